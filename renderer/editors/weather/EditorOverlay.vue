<script setup lang="ts">
import { computed, onMounted, onUnmounted, useTemplateRef } from 'vue';
import type { Place } from '#engine/geography/sphere.ts';
import { paintedHeading } from '#engine/weather/edits/headings.ts';
import type { Edits } from '#engine/weather/edits/schema.ts';
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import type { Pixel } from '../../views/map/lens.ts';
import { endFigures } from './end-figures.ts';
import { layerFigures } from './layer-figures.ts';
import MapFigure from './MapFigure.vue';
import { circlePath } from './marks.ts';
import { usePointing } from './pointing.ts';
import { headingPaths } from './symbols.ts';
import { TOOLS } from './tools.ts';

const map = defineProps<{
  toScreen: (place: Place) => Pixel;
  toPlace: (x: number, y: number) => Place;
  width: number;
  height: number;
}>();
const editor = useWeatherEditor();
const sheet = useTemplateRef('sheet');
const { clock, hovered, pixelOf, draw, grab, pluck, letGo } = usePointing(map, () => sheet.value);

/** The selected one lies on top, so that its handles can be reached. */
const figures = computed(() => {
  const { drawing, edits, selected } = editor;
  return [
    ...endFigures(map, drawing, selected),
    ...layerFigures(map, edits, clock.value, selected),
  ].sort((a, b) => Number(a.selection === selected) - Number(b.selection === selected));
});

// As text, so that the arrows are not worked out again while another layer is dragged.
const strokes = computed(() =>
  JSON.stringify(editor.edits.filter(({ kind }) => kind === 'heading')),
);
const headings = computed(() => {
  const painted = paintedHeading(JSON.parse(strokes.value) as Edits);
  return painted && headingPaths(map, painted);
});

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
  <svg ref="sheet" class="drawing" :width="width" :height="height" data-testid="drawing">
    <g v-if="headings" class="headings" data-testid="headings">
      <path class="tint" :d="headings.tint" />
      <path class="arrows" :d="headings.arrows" />
    </g>
    <MapFigure
      v-for="figure in figures"
      :key="figure.selection"
      :figure="figure"
      :is-selected="figure.selection === editor.selected"
      @grab="(event, grip) => grab(event, figure, grip)"
      @pluck="pluck(figure, $event)"
    />
    <path v-if="bristles" class="bristles" :d="bristles" />
    <rect
      v-if="editor.tool !== 'select'"
      :width="width"
      :height="height"
      @pointerdown="draw"
      @pointermove="hovered = pixelOf($event)"
      @pointerleave="hovered = undefined"
    />
  </svg>
  <p v-if="editor.tool !== 'select'" class="floating" role="status">
    {{ TOOLS[editor.tool].hint }} <span class="muted">Esc to stop</span>
  </p>
</template>

<style scoped>
.drawing {
  position: absolute;
  pointer-events: none;
}
rect {
  fill: none;
  pointer-events: all;
}
.headings {
  color: light-dark(#8a5a00, #e3b341);
}
.tint {
  fill: currentColor;
  opacity: 0.13;
  shape-rendering: crispEdges;
}
.arrows,
.bristles {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.3;
  stroke-linecap: round;
  stroke-linejoin: round;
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
