<script setup lang="ts">
import { ref } from 'vue';
import { mapValues } from '#engine/records.ts';
import { formatField } from '#engine/studies/fields.ts';
import { useImports } from '../stores/imports.ts';
import FieldsDialog from './FieldsDialog.vue';

const imports = useImports();
const texts = ref(mapValues(imports.rereading?.options ?? {}, formatField));
</script>

<template>
  <FieldsDialog
    v-if="imports.rereading"
    v-model="texts"
    :title="`How to read ${imports.rereading.name}`"
    confirm="Apply"
    :schema="imports.rereading.schema"
    blank="as in the file"
    :apply="imports.rereading.apply"
    @close="imports.rereading = null"
  />
</template>
