<script setup lang="ts">
import { counted } from '#engine/wording.ts';
import { LAYERS, useAnisotropy } from '../stores/anisotropy.ts';

const anisotropy = useAnisotropy();
</script>

<template>
  <template v-if="anisotropy.open">
    <div class="layers" role="group" aria-label="Colour by">
      <button
        v-for="(title, layer) in LAYERS"
        :key="layer"
        :aria-pressed="anisotropy.layer === layer"
        @click="anisotropy.layer = layer"
      >
        {{ title }}
      </button>
    </div>
    <label class="row"><input v-model="anisotropy.showTicks" type="checkbox" />Ticks</label>
    <label class="row radius">
      Radius
      <input
        v-model.number="anisotropy.step"
        type="range"
        min="0"
        :max="anisotropy.open.radii.length - 1"
        :disabled="anisotropy.open.radii.length < 2"
        :aria-valuetext="counted(anisotropy.radius?.lags ?? 0, 'cell')"
      />
      <span class="muted">{{ counted(anisotropy.radius?.lags ?? 0, 'cell') }}</span>
    </label>
  </template>
</template>

<style scoped>
.layers {
  display: flex;
}
.layers button {
  margin-left: -1px;
  border-radius: 0;
}
.layers button:first-child {
  border-radius: 5px 0 0 5px;
}
.layers button:last-child {
  border-radius: 0 5px 5px 0;
}
.layers button[aria-pressed='true'] {
  z-index: 1;
  border-color: var(--accent);
  background: var(--chosen);
}
label {
  gap: 4px;
  white-space: nowrap;
}
.radius {
  flex: 1 1 150px;
  max-width: 300px;
  margin-left: 6px;
}
.radius input {
  flex: 1;
  width: 40px;
}
.radius span {
  min-width: 52px;
}
</style>
