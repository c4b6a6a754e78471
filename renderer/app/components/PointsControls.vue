<script setup lang="ts">
import { Mountain } from '@lucide/vue';
import { computed } from 'vue';
import { LAYERS, SLICES, usePoints } from '../stores/points.ts';
import ChoiceButtons from './ChoiceButtons.vue';

const points = usePoints();
const showsValues = computed(() => points.wish.layer === 'values' || !points.outcome?.checks);
</script>

<template>
  <select
    v-if="points.values.length > 0"
    v-model="points.value"
    class="value"
    aria-label="Colour by"
  >
    <option v-for="{ name, place } in points.values" :key="place" :value="place">{{ name }}</option>
  </select>
  <ChoiceButtons
    v-if="points.outcome?.checks"
    v-model="points.wish.layer"
    label="Show"
    :choices="LAYERS"
  />
  <template v-if="points.outcome && showsValues">
    <label class="row"><input v-model="points.wish.hasPoints" type="checkbox" />Show points</label>
    <template v-if="points.slice">
      <select v-model="points.wish.axis" aria-label="Slice">
        <option v-for="axis in [2, 1, 0]" :key="axis" :value="axis">{{ SLICES[axis] }}</option>
      </select>
      <div class="row slider">
        <input
          :key="points.slice.axis"
          type="range"
          min="0"
          :max="points.slice.last"
          :value="points.slice.index"
          aria-label="Move the slice"
          :aria-valuetext="points.slice.words"
          @input="points.moveSlice(($event.target as HTMLInputElement).valueAsNumber)"
        />
      </div>
    </template>
  </template>
  <button
    v-if="points.outcome?.block && !points.slice"
    title="Add the surface to the project, for anisotropy or diffusion"
    @click="points.keepAsLandscape()"
  >
    <Mountain /> Keep as landscape
  </button>
</template>

<style scoped>
.value {
  max-width: 130px;
}
.slider {
  flex-basis: 80px;
}
</style>
