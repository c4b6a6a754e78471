<script setup lang="ts">
import { FlipHorizontal2 } from '@lucide/vue';
import { computed } from 'vue';
import { formatValue } from '#engine/wording.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import NumberInput from '../components/NumberInput.vue';
import { SECTIONS, useMesh } from '../stores/mesh.ts';
import { useProject } from '../stores/project.ts';

const SLIDER_STEPS = 200;
const [project, mesh] = [useProject(), useMesh()];
const contours = computed(() => {
  const key = mesh.shown?.scenery.key;
  return key && 'quantity' in key ? key : undefined;
});
const span = computed(() => mesh.cut && project.mesh?.box[mesh.cut.axis]);
</script>

<template>
  <div v-if="mesh.shown" class="panel">
    <div class="switches">
      <label class="row"><input v-model="mesh.dress.edges" type="checkbox" />Edges</label>
      <label class="row"
        ><input v-model="mesh.wish.conditions" type="checkbox" />Supports and loads</label
      >
      <template v-if="mesh.shown.physics">
        <label class="row"><input v-model="mesh.dress.extremes" type="checkbox" />Extremes</label>
        <label class="row"
          ><input v-model="mesh.wish.reactions" type="checkbox" />Reaction arrows</label
        >
        <label class="row"><input v-model="mesh.dress.banded" type="checkbox" />Bands</label>
      </template>
    </div>
    <div v-if="contours" class="row">
      <span class="name">Range</span>
      <NumberInput
        aria-label="Lowest contour"
        :value="mesh.wish.low"
        :placeholder="formatValue(contours.least)"
        @enter="mesh.setEnd('low', $event)"
      />
      to
      <NumberInput
        aria-label="Highest contour"
        :value="mesh.wish.high"
        :placeholder="formatValue(contours.greatest)"
        @enter="mesh.setEnd('high', $event)"
      />
    </div>
    <div v-if="!mesh.shown.scenery.isPlane" class="row">
      <span class="name">Section</span>
      <ChoiceButtons v-model="mesh.section" class="axes" label="Section" :choices="SECTIONS" />
      <button
        :disabled="!mesh.cut"
        aria-label="Flip"
        title="Keep the other side"
        @click="mesh.flipCut()"
      >
        <FlipHorizontal2 />
      </button>
    </div>
    <div v-if="mesh.cut && span" class="row">
      <input
        type="range"
        aria-label="Move the section"
        :min="span[0]"
        :max="span[1]"
        :step="(span[1] - span[0]) / SLIDER_STEPS"
        :value="mesh.cut.position"
        @input="mesh.moveCut(($event.target as HTMLInputElement).value)"
      />
      <NumberInput
        aria-label="Position of the section"
        :value="mesh.cut.position"
        @enter="mesh.moveCut"
      />
    </div>
  </div>
</template>

<style scoped>
.panel {
  gap: 8px;
}
.switches {
  display: grid;
  grid-template-columns: auto auto;
  gap: 3px 8px;
}
.switches label {
  gap: 3px;
  white-space: nowrap;
}
.name {
  flex: 0 0 48px;
}
input:not([type='checkbox']) {
  flex: 1;
  width: 0;
}
input[type='range'] {
  flex: 2.4;
}
.row > .axes {
  flex: 1;
}
</style>
