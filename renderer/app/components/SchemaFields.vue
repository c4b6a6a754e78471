<script setup lang="ts">
import { useId } from 'vue';
import type { z } from 'zod';
import { fieldsOf, formatField } from '#engine/studies/fields.ts';

/** `blank` says what an optional field means when it is left empty. */
defineProps<{ schema: z.ZodObject; blank: string }>();
const texts = defineModel<Record<string, string>>({ required: true });
const id = useId();

function set(key: string, { target }: Event): void {
  texts.value = { ...texts.value, [key]: (target as HTMLInputElement | HTMLSelectElement).value };
}
</script>

<template>
  <div v-for="field in fieldsOf(schema)" :key="field.key" class="field">
    <label :for="id + field.key">
      {{ field.title }} <span v-if="field.unit" class="muted">({{ field.unit }})</span>
    </label>
    <select
      v-if="field.kind === 'choice'"
      :id="id + field.key"
      :value="texts[field.key] ?? formatField(field.default)"
      :aria-describedby="`${id}${field.key}-help`"
      @input="set(field.key, $event)"
    >
      <option v-if="field.default === undefined" value="">{{ blank }}</option>
      <option v-for="choice in field.choices" :key="choice">{{ choice }}</option>
    </select>
    <input
      v-else
      :id="id + field.key"
      :value="texts[field.key]"
      :placeholder="formatField(field.default) || blank"
      :aria-describedby="`${id}${field.key}-help`"
      autocomplete="off"
      spellcheck="false"
      @input="set(field.key, $event)"
    />
    <p :id="`${id}${field.key}-help`" class="muted">{{ field.description }}.</p>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  align-items: center;
  gap: 2px 8px;
}
label {
  line-height: 1.15;
}
p {
  grid-column: 1 / -1;
  font-size: 11px;
  line-height: 1.3;
}
</style>
