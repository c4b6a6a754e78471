<script setup lang="ts">
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import { useShortcuts } from '../shortcuts.ts';
import ToolStrip from '../ToolStrip.vue';
import { TOOLS } from './tools.ts';

const editor = useWeatherEditor();
useShortcuts({
  Escape: editor.escape,
  Delete: editor.remove,
  Backspace: editor.remove,
  'Ctrl+D': editor.duplicate,
});
</script>

<template>
  <div class="editor">
    <ToolStrip
      v-model="editor.tool"
      label="Weather editor"
      :tools="TOOLS"
      :history="editor.history"
    />
    <slot />
  </div>
</template>

<style scoped>
.editor {
  display: flex;
  flex: 1;
  min-height: 0;
}
</style>
