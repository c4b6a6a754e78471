<script setup lang="ts">
import { FolderInput } from '@lucide/vue';
import { useTemplateRef } from 'vue';

defineOptions({ inheritAttrs: false });
const emit = defineEmits<{ files: [files: File[]] }>();
const picker = useTemplateRef('picker');

function take(): void {
  if (!picker.value) return;
  const files = [...(picker.value.files ?? [])];
  picker.value.value = '';
  emit('files', files);
}
</script>

<template>
  <button type="button" v-bind="$attrs" @click="picker?.click()"><FolderInput /><slot /></button>
  <input ref="picker" type="file" multiple hidden @change.stop="take" />
</template>
