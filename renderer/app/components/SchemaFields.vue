<script setup lang="ts">
import { computed, useId } from 'vue';
import type { z } from 'zod';
import { fieldsOf, formatField } from '#engine/studies/fields.ts';

/** `blank` says what an optional field means when it is left empty. */
const props = defineProps<{ schema: z.ZodObject; blank: string }>();
const texts = defineModel<Record<string, string>>({ required: true });
const id = useId();

const fields = computed(() => {
  const all = fieldsOf(props.schema);
  const choiceOf = (key: string) =>
    texts.value[key] || formatField(all.find((field) => field.key === key)?.default);
  return all.filter(({ onlyWith }) => onlyWith?.[1].includes(choiceOf(onlyWith[0])) ?? true);
});

function set(key: string, { target }: Event): void {
  texts.value = { ...texts.value, [key]: (target as HTMLInputElement | HTMLSelectElement).value };
}
</script>

<template>
  <div v-for="field in fields" :key="field.key" class="field">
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
      <option v-if="field.default === undefined" value="">{{ field.blank ?? blank }}</option>
      <option v-for="choice in field.choices" :key="choice">{{ choice }}</option>
    </select>
    <textarea
      v-else-if="field.kind === 'json'"
      :id="id + field.key"
      :value="texts[field.key]"
      :placeholder="field.example"
      :aria-describedby="`${id}${field.key}-help`"
      rows="2"
      spellcheck="false"
      @input="set(field.key, $event)"
    />
    <input
      v-else
      :id="id + field.key"
      :value="texts[field.key]"
      :placeholder="formatField(field.default) || field.blank || blank"
      :aria-describedby="`${id}${field.key}-help`"
      autocomplete="off"
      spellcheck="false"
      @input="set(field.key, $event)"
    />
    <p :id="`${id}${field.key}-help`" class="muted">{{ field.description }}.</p>
  </div>
</template>

<style scoped>
textarea {
  grid-column: 1 / -1;
  box-sizing: border-box;
  width: 100%;
  min-height: 44px;
  max-height: 220px;
  field-sizing: content;
  padding: 5px 8px;
  border: 1px solid var(--line);
  border-radius: 5px;
  font:
    12px/1.4 ui-monospace,
    monospace;
  color: inherit;
  background: var(--panel);
  resize: vertical;
}
</style>
