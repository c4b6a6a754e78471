<script setup lang="ts">
import { counted } from '#engine/wording.ts';
import { LAYERS, useAnisotropy } from '../stores/anisotropy.ts';
import ChoiceButtons from './ChoiceButtons.vue';

const anisotropy = useAnisotropy();
</script>

<template>
  <template v-if="anisotropy.open">
    <ChoiceButtons v-model="anisotropy.layer" label="Colour by" :choices="LAYERS" />
    <label class="row"><input v-model="anisotropy.showTicks" type="checkbox" />Ticks</label>
    <label class="row slider">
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
