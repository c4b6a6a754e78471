<script setup lang="ts">
import { computed, onMounted, onUnmounted, useTemplateRef } from 'vue';
import type { Place } from '#engine/geography/sphere.ts';
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import { useWeather } from '../../app/stores/weather.ts';
import type { Pixel } from '../../views/map/lens.ts';
import DrawingSheet from './DrawingSheet.vue';
import { circlePath } from './marks.ts';
import { usePointing } from './pointing.ts';
import { TOOLS } from './tools.ts';

const map = defineProps<{
  toScreen: (place: Place) => Pixel;
  toPlace: (x: number, y: number) => Place;
  width: number;
  height: number;
}>();
const [editor, weather] = [useWeatherEditor(), useWeather()];
const drawn = useTemplateRef('drawn');
const sheet = computed(() => drawn.value?.$el as SVGElement | null);
const { hovered, pixelOf, draw, grab, pluck, letGo } = usePointing(map, () => sheet.value);

const bristles = computed(() => {
  const km = Number(editor.brush.radius);
  const isPainting = editor.tool === 'brush' || editor.tool === 'eraser';
  return (
    isPainting && hovered.value && km > 0 && circlePath(map, map.toPlace(...hovered.value), km)
  );
});

const listening = new AbortController();
onMounted(() =>
  sheet.value?.parentElement?.addEventListener('pointerdown', letGo, { signal: listening.signal }),
);
onUnmounted(() => listening.abort());
</script>

<template>
  <DrawingSheet
    ref="drawn"
    :map="map"
    :drawing="editor.drawing"
    :clock="weather.clock"
    :selected="editor.selected"
    data-testid="drawing"
    @grab="grab"
    @pluck="pluck"
  >
    <path v-if="bristles" class="bristles" :d="bristles" />
    <rect
      v-if="editor.tool !== 'select'"
      :width="width"
      :height="height"
      @pointerdown="draw"
      @pointermove="hovered = pixelOf($event)"
      @pointerleave="hovered = undefined"
    />
  </DrawingSheet>
  <p v-if="editor.tool !== 'select'" class="floating" role="status">
    {{ TOOLS[editor.tool].hint }} <span class="muted">Esc to stop</span>
  </p>
</template>

<style scoped>
rect {
  fill: none;
  pointer-events: all;
}
.bristles {
  fill: none;
  stroke: var(--heading);
  stroke-width: 1.3;
}
p {
  position: absolute;
  top: 8px;
  right: 0;
  left: 0;
  z-index: 1;
  width: fit-content;
  max-width: 90%;
  margin: auto;
  padding: 4px 10px;
  font-size: 12px;
  text-align: center;
  pointer-events: none;
  box-shadow: 0 2px 8px #0003;
}
p span {
  margin-left: 6px;
  white-space: nowrap;
}
</style>
