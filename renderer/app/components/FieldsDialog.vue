<script setup lang="ts" generic="Schema extends z.ZodObject">
import { ref } from 'vue';
import type { z } from 'zod';
import { messageOf } from '#engine/errors.ts';
import { parseFields } from '#engine/studies/fields.ts';
import ModalDialog from './ModalDialog.vue';
import SchemaFields from './SchemaFields.vue';

/** It closes once `apply` has succeeded, and until then shows why not. */
const props = defineProps<{
  title: string;
  confirm: string;
  schema: Schema;
  blank: string;
  apply: (values: z.output<Schema>) => Promise<void>;
}>();
const texts = defineModel<Record<string, string>>({ required: true });
const emit = defineEmits<{ close: [] }>();
const problem = ref('');

async function submit(): Promise<void> {
  try {
    await props.apply(parseFields(props.schema, texts.value));
    emit('close');
  } catch (error) {
    problem.value = messageOf(error);
  }
}
</script>

<template>
  <ModalDialog :title="title" :confirm="confirm" @confirm="submit" @close="emit('close')">
    <SchemaFields v-model="texts" :schema="schema" :blank="blank" />
    <slot />
    <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
  </ModalDialog>
</template>
