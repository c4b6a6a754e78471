<script setup lang="ts">
import { FolderInput } from '@lucide/vue';
import { useTemplateRef } from 'vue';
import { useImports } from '../stores/imports.ts';

defineProps<{ primary?: boolean }>();
const imports = useImports();
const picker = useTemplateRef('picker');

async function take(): Promise<void> {
  if (!picker.value) return;
  const files = [...(picker.value.files ?? [])];
  picker.value.value = '';
  await imports.importFiles(files);
}
</script>

<template>
  <button :class="{ primary }" @click="picker?.click()"><FolderInput /> Import landscape</button>
  <input ref="picker" type="file" multiple hidden @change="take" />
</template>
