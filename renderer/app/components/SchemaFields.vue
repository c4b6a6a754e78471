<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { computed } from 'vue';
import type { z } from 'zod';
import { sectionsOf } from '#engine/studies/form.ts';
import SchemaField from './SchemaField.vue';

/** `blank` says what an optional field means when it is left empty. */
const props = defineProps<{ schema: z.ZodObject; blank: string }>();
const texts = defineModel<Record<string, string>>({ required: true });
const sections = computed(() => sectionsOf(props.schema, texts.value));
</script>

<template>
  <component
    :is="group ? 'details' : 'div'"
    v-for="{ group, fields, changed } in sections"
    :key="group ?? ''"
  >
    <summary v-if="group" class="row">
      <ChevronRight /><strong>{{ group }}</strong>
      <span class="clipped" :title="changed.map(({ title }) => title).join(', ')">
        {{ changed.map(({ title }) => title).join(', ') }}
      </span>
    </summary>
    <div class="fields">
      <SchemaField
        v-for="field in fields"
        :key="field.key"
        :field="field"
        :text="texts[field.key]"
        :blank="blank"
        :is-marked="group !== undefined && changed.includes(field)"
        @enter="texts = { ...texts, [field.key]: $event }"
      />
    </div>
  </component>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
details {
  border-top: 1px solid var(--line);
}
details + details {
  margin-top: -10px;
}
details:last-of-type {
  border-bottom: 1px solid var(--line);
}
details .fields {
  padding-bottom: 10px;
}
summary {
  gap: 4px;
  height: 30px;
  cursor: pointer;
}
summary span {
  margin-left: auto;
  padding-left: 8px;
  font-size: 12px;
  color: var(--accent);
}
details[open] summary svg {
  rotate: 90deg;
}
</style>
