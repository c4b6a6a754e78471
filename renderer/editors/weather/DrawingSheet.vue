<script setup lang="ts">
import { computed } from 'vue';
import { paintedHeading } from '#engine/weather/edits/headings.ts';
import type { Edits } from '#engine/weather/edits/schema.ts';
import type { Drawing, Selection } from './drawing.ts';
import { endFigures } from './end-figures.ts';
import { layerFigures } from './layer-figures.ts';
import type { Projection } from './lines.ts';
import MapFigure from './MapFigure.vue';
import type { Figure, Grip } from './marks.ts';
import type { Clock } from './moves.ts';
import { headingPaths } from './symbols.ts';

const {
  map,
  drawing,
  clock,
  selected = undefined,
  isFixed,
} = defineProps<{
  map: Projection;
  drawing: Drawing;
  clock: Clock;
  selected?: Selection;
  /** The pointer passes through it. */
  isFixed?: boolean;
}>();
const emit = defineEmits<{
  grab: [event: PointerEvent, figure: Figure, grip: Grip];
  pluck: [figure: Figure, grip: Grip];
}>();

/** The selected one lies on top, so that its handles can be reached. */
const figures = computed(() =>
  [...endFigures(map, drawing, selected), ...layerFigures(map, drawing.edits, clock, selected)]
    .map((figure) =>
      isFixed
        ? { ...figure, marks: figure.marks.map((mark) => ({ ...mark, grip: undefined })) }
        : figure,
    )
    .sort((a, b) => Number(a.selection === selected) - Number(b.selection === selected)),
);

// As text, so that the arrows are not worked out again while another layer is dragged.
const strokes = computed(() =>
  JSON.stringify(drawing.edits.filter(({ kind }) => kind === 'heading')),
);
const headings = computed(() => {
  const painted = paintedHeading(JSON.parse(strokes.value) as Edits);
  return painted && headingPaths(map, painted);
});
</script>

<template>
  <svg class="drawing" :width="map.width" :height="map.height">
    <g v-if="headings" data-testid="headings">
      <path class="tint" :d="headings.tint" />
      <path class="arrows" :d="headings.arrows" />
    </g>
    <MapFigure
      v-for="figure in figures"
      :key="figure.selection"
      :figure="figure"
      :is-selected="figure.selection === selected"
      @grab="(event, grip) => emit('grab', event, figure, grip)"
      @pluck="emit('pluck', figure, $event)"
    />
    <slot />
  </svg>
</template>

<style scoped>
.drawing {
  --heading: light-dark(#8a5a00, #e3b341);
  position: absolute;
  pointer-events: none;
}
.tint {
  fill: var(--heading);
  opacity: 0.13;
  shape-rendering: crispEdges;
}
.arrows {
  fill: none;
  stroke: var(--heading);
  stroke-width: 1.3;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
