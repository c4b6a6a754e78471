<script setup lang="ts">
import { ref } from 'vue';
import { messageOf } from '#engine/errors.ts';
import { readOptionsSchema } from '#engine/models/origin.ts';
import { mapValues } from '#engine/records.ts';
import { formatField, parseFields } from '#engine/studies/fields.ts';
import { useImports } from '../stores/imports.ts';
import ModalDialog from './ModalDialog.vue';
import SchemaFields from './SchemaFields.vue';

const imports = useImports();
const texts = ref(mapValues(imports.rereading?.options ?? {}, formatField));
const problem = ref('');

async function apply(): Promise<void> {
  try {
    await imports.rereading?.apply(parseFields(readOptionsSchema, texts.value));
    imports.rereading = null;
  } catch (error) {
    problem.value = messageOf(error);
  }
}
</script>

<template>
  <ModalDialog
    :title="`How to read ${imports.rereading?.name}`"
    confirm="Apply"
    @confirm="apply"
    @close="imports.rereading = null"
  >
    <SchemaFields v-model="texts" :schema="readOptionsSchema" blank="as in the file" />
    <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
  </ModalDialog>
</template>
