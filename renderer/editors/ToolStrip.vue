<script setup lang="ts" generic="Name extends string">
import { Redo2, Undo2 } from '@lucide/vue';
import { useShortcuts } from './shortcuts.ts';
import type { Tool } from './tool.ts';

/** An editor's tools with their keys, and its undo and redo. */
const props = defineProps<{
  label: string;
  tools: Record<Name, Tool>;
  history: { undoLabel?: string; redoLabel?: string; undo(): void; redo(): void };
}>();
const chosen = defineModel<Name>({ required: true });
const entries = Object.entries(props.tools) as [Name, Tool][];

useShortcuts({
  ...Object.fromEntries(entries.map(([name, { key }]) => [key, () => (chosen.value = name)])),
  'Ctrl+Z': () => props.history.undo(),
  'Ctrl+Shift+Z': () => props.history.redo(),
  'Ctrl+Y': () => props.history.redo(),
});
</script>

<template>
  <div role="toolbar" aria-orientation="vertical" :aria-label="label">
    <button
      v-for="[name, tool] in entries"
      :key="name"
      class="quiet"
      :class="{ apart: tool.startsGroup }"
      :aria-label="tool.title"
      :aria-pressed="chosen === name"
      :aria-keyshortcuts="tool.key"
      :title="`${tool.title} (${tool.key})\n${tool.hint}`"
      @click="chosen = name"
    >
      <strong v-if="typeof tool.icon === 'string'">{{ tool.icon }}</strong>
      <component :is="tool.icon" v-else />
    </button>
    <button
      class="quiet apart"
      aria-label="Undo"
      :title="`Undo${history.undoLabel ? `: ${history.undoLabel}` : ''} (Ctrl+Z)`"
      :disabled="!history.undoLabel"
      @click="history.undo()"
    >
      <Undo2 />
    </button>
    <button
      class="quiet"
      aria-label="Redo"
      :title="`Redo${history.redoLabel ? `: ${history.redoLabel}` : ''} (Ctrl+Shift+Z)`"
      :disabled="!history.redoLabel"
      @click="history.redo()"
    >
      <Redo2 />
    </button>
  </div>
</template>

<style scoped>
div {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 1px;
  padding: 4px;
  overflow: hidden auto;
  border-right: 1px solid var(--line);
  background: var(--panel);
}
button {
  position: relative;
  flex: 0 1 28px;
  width: 30px;
  min-height: 20px;
  padding: 0;
}
strong {
  font-size: 15px;
}
.apart {
  margin-top: 7px;
}
.apart::before {
  content: '';
  position: absolute;
  inset: -5px 2px auto;
  border-top: 1px solid var(--line);
}
button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--chosen);
}
</style>
