<script setup lang="ts">
import { Mountain, Pause, Play } from '@lucide/vue';
import { LAYERS, useDiffusion } from '../stores/diffusion.ts';
import ChoiceButtons from './ChoiceButtons.vue';

const diffusion = useDiffusion();
</script>

<template>
  <template v-if="diffusion.open">
    <ChoiceButtons v-model="diffusion.layer" label="Colour by" :choices="LAYERS" />
    <button
      :aria-label="diffusion.playing ? 'Pause' : 'Play'"
      :title="diffusion.playing ? 'Pause' : 'Play'"
      @click="diffusion.togglePlaying()"
    >
      <Pause v-if="diffusion.playing" /><Play v-else />
    </button>
    <label class="row slider">
      <input
        v-model.number="diffusion.step"
        type="range"
        min="0"
        :max="diffusion.open.years.length - 1"
        aria-label="Time"
        :aria-valuetext="diffusion.moment"
        @pointerdown="diffusion.playing = false"
      />
      <span class="muted" style="min-width: 78px">{{ diffusion.moment }}</span>
    </label>
    <button
      title="Add the final heights to the project, for further studies"
      @click="diffusion.keepAsLandscape()"
    >
      <Mountain /> Keep as landscape
    </button>
  </template>
</template>
