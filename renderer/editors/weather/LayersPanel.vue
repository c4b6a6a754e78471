<script setup lang="ts">
import { ArrowDown, ArrowUp, Copy, Eye, EyeOff, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import SchemaFields from '../../app/components/SchemaFields.vue';
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import { nameOf } from './drawing.ts';
import { brushSchema } from './forms.ts';
import LayerForm from './LayerForm.vue';
import { TOOLS } from './tools.ts';

const editor = useWeatherEditor();
/** The top one first. */
const rows = computed(() =>
  editor.edits
    .map((layer, index) => ({
      index,
      layer,
      name: nameOf(layer),
      icon: TOOLS[layer.kind === 'heading' ? 'brush' : layer.kind].icon,
    }))
    .reverse(),
);
const actions = computed(() => [
  {
    label: 'Raise',
    hint: 'Raise: a layer acts on those beneath it',
    icon: ArrowUp,
    act: () => editor.raise(1),
    isSpent: editor.selected === editor.edits.length - 1,
  },
  { label: 'Lower', icon: ArrowDown, act: () => editor.raise(-1), isSpent: editor.selected === 0 },
  { label: 'Duplicate', hint: 'Duplicate (Ctrl+D)', icon: Copy, act: editor.duplicate },
  { label: 'Delete', hint: 'Delete (Del)', icon: Trash2, act: editor.remove },
]);
const isPainting = computed(() => editor.tool === 'brush' || editor.tool === 'eraser');
</script>

<template>
  <div class="layers">
    <template v-if="rows.length > 0">
      <ul aria-label="Layers">
        <li
          v-for="{ index, layer, name, icon } in rows"
          :key="index"
          :class="{ chosen: index === editor.selected, hidden: layer.hidden }"
        >
          <button
            class="quiet name"
            :aria-label="name"
            :aria-pressed="index === editor.selected"
            @click="editor.selected = index"
          >
            <strong v-if="typeof icon === 'string'">{{ icon }}</strong>
            <component :is="icon" v-else />
            <span class="clipped">{{ name }}</span>
          </button>
          <button
            class="quiet"
            :aria-label="`${layer.hidden ? 'Show' : 'Hide'} ${name}`"
            :title="layer.hidden ? 'Show' : 'Hide: it then changes nothing'"
            @click="editor.toggleHidden(index)"
          >
            <EyeOff v-if="layer.hidden" /><Eye v-else />
          </button>
        </li>
      </ul>
      <div class="actions">
        <button
          v-for="{ label, hint, icon, act, isSpent } in actions"
          :key="label"
          class="quiet"
          :aria-label="label"
          :title="hint ?? label"
          :disabled="!editor.layer || isSpent"
          @click="act()"
        >
          <component :is="icon" />
        </button>
      </div>
    </template>
    <div class="panel">
      <SchemaFields v-if="isPainting" v-model="editor.brush" :schema="brushSchema" blank="" />
      <LayerForm
        v-if="editor.layer && typeof editor.selected === 'number'"
        :key="editor.selected"
        :index="editor.selected"
        :layer="editor.layer"
      />
      <p v-else-if="typeof editor.selected === 'string'" class="hint">
        Drag it or its handles on the map, or press Delete to remove it. Its numbers are in the
        study's form.
      </p>
      <p v-else-if="rows.length > 0" class="hint">
        Select a layer, here or on the map, to change it.
      </p>
      <p v-else-if="!isPainting" class="hint">
        Edits lie in layers over the weather, which stays as it was read. Take a tool beside the
        map: press L and click to add a low, or S to place the birds' start.
      </p>
    </div>
  </div>
</template>

<style scoped>
.layers {
  position: relative;
  display: flex;
  flex-direction: column;
  height: 100%;
}
ul {
  flex: none;
  max-height: 32%;
  margin: 0;
  padding: 4px 6px 0;
  overflow: auto;
}
li {
  display: flex;
  border-radius: 5px;
}
li button {
  height: 24px;
}
.chosen {
  background: var(--chosen);
}
.hidden {
  color: var(--muted);
}
.name {
  flex: 1;
  justify-content: start;
  min-width: 0;
}
strong {
  flex: 0 0 15px;
}
.actions {
  display: flex;
  justify-content: end;
  padding: 0 6px 2px;
  border-bottom: 1px solid var(--line);
}
.panel {
  gap: 8px;
  min-height: 0;
}
/* Room is short, so only the field in use has its help, at the foot. */
.panel:has(.field) {
  padding-bottom: 48px;
  scroll-padding-bottom: 48px;
}
.panel :deep(.fields) {
  gap: 4px;
}
.panel :deep(.field p) {
  position: absolute;
  inset: auto 0 0;
  z-index: 1;
  padding: 5px 12px;
  border-top: 1px solid var(--line);
  background: var(--bar);
  pointer-events: none;
}
.panel :deep(.field:not(:focus-within) p) {
  display: none;
}
</style>
