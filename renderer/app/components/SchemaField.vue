<script setup lang="ts">
import { useId } from 'vue';
import { formatField, type Field } from '#engine/studies/fields.ts';
import ColumnField from './ColumnField.vue';

defineProps<{ field: Field; text?: string; blank: string; isMarked?: boolean }>();
const emit = defineEmits<{ enter: [text: string] }>();
const id = useId();

const enter = ({ target }: Event) => emit('enter', (target as HTMLInputElement).value);
</script>

<template>
  <div class="field">
    <label :for="id" :class="{ changed: isMarked }">
      {{ field.title }} <span v-if="field.unit" class="muted">({{ field.unit }})</span>
    </label>
    <ColumnField v-if="field.column" :id="id" :field="field" />
    <select
      v-else-if="field.kind === 'choice'"
      :id="id"
      :value="text ?? formatField(field.default)"
      :aria-describedby="`${id}-help`"
      @input="enter"
    >
      <option v-if="field.default === undefined" value="">{{ field.blank ?? blank }}</option>
      <option v-for="choice in field.choices" :key="choice">{{ choice }}</option>
    </select>
    <textarea
      v-else-if="field.kind === 'json'"
      :id="id"
      :value="text"
      :placeholder="field.example"
      :aria-describedby="`${id}-help`"
      rows="2"
      spellcheck="false"
      @input="enter"
    />
    <input
      v-else
      :id="id"
      :value="text"
      :placeholder="formatField(field.default) || field.blank || blank"
      :aria-describedby="`${id}-help`"
      autocomplete="off"
      spellcheck="false"
      @input="enter"
    />
    <p v-if="!field.column" :id="`${id}-help`" class="muted">{{ field.description }}.</p>
  </div>
</template>

<style scoped>
.changed {
  font-weight: 600;
  color: var(--accent);
}
.changed span {
  font-weight: 400;
}
input {
  text-overflow: ellipsis;
}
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
