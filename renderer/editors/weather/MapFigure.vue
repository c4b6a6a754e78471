<script setup lang="ts">
import type { Figure, Grip } from './marks.ts';

defineProps<{ figure: Figure; isSelected: boolean }>();
const emit = defineEmits<{ grab: [event: PointerEvent, grip: Grip]; pluck: [grip: Grip] }>();
</script>

<template>
  <g
    :class="[figure.tone, { faint: figure.isFaint, selected: isSelected }]"
    :data-figure="figure.name"
  >
    <g
      v-for="(mark, index) in figure.marks"
      :key="index"
      :class="[mark.role, { grip: mark.grip }]"
      @pointerdown="mark.grip && emit('grab', $event, mark.grip)"
      @dblclick="mark.grip && emit('pluck', mark.grip)"
    >
      <title v-if="mark.grip">{{ figure.name }}: {{ mark.grip.hint }}</title>
      <template v-if="'path' in mark">
        <path class="target" :d="mark.path" />
        <path class="shown" :d="mark.path" />
      </template>
      <text v-else-if="'text' in mark" :x="mark.at[0]" :y="mark.at[1]">{{ mark.text }}</text>
      <template v-else>
        <circle class="target" :cx="mark.at[0]" :cy="mark.at[1]" r="3" />
        <circle class="shown" :cx="mark.at[0]" :cy="mark.at[1]" r="4.5" />
      </template>
    </g>
  </g>
</template>

<style scoped>
/* As on a weather chart, lows and warm fronts are red, and highs and cold fronts blue. */
.low,
.warm {
  color: light-dark(#c62828, #ff8a80);
}
.high,
.cold {
  color: light-dark(#1d4fc4, #82b1ff);
}
.flow {
  color: var(--accent);
}
.wind {
  color: light-dark(#8e35a8, #dba0f0);
}
.start {
  color: light-dark(#2a7a2e, #8bd48f);
}
.goal {
  color: var(--ink);
}
.faint {
  opacity: 0.4;
}
.faint.selected {
  opacity: 0.65;
}

.shown {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.target {
  fill: none;
  stroke-width: 12;
}
.grip {
  cursor: move;
}
.grip path.target {
  pointer-events: stroke;
}
.grip circle,
.grip text,
.selected .area .target {
  pointer-events: all;
}
.area .shown {
  fill: currentColor;
  fill-opacity: 0.06;
}
.selected .area .shown {
  fill-opacity: 0.12;
}
.line .shown,
.selected .parallel .shown {
  stroke-width: 2.5;
}
/* A front lies on its own rain. */
.line .shown,
.pips .shown {
  filter: drop-shadow(0 0 0.6px var(--panel)) drop-shadow(0 0 0.6px var(--panel))
    drop-shadow(0 0 0.6px var(--panel));
}
.pips .shown,
.pin .shown,
.waypoint .shown {
  fill: currentColor;
}
.pin .shown,
.waypoint .shown {
  stroke: var(--panel);
}
.reach .shown,
.parallel .shown {
  stroke-dasharray: 6 5;
}
.parallel {
  cursor: ns-resize;
}
.track .shown {
  stroke-dasharray: 1 5;
  stroke-width: 2;
}
.corner,
.between,
.waypoint {
  cursor: pointer;
}
.corner .shown {
  fill: var(--panel);
  stroke-width: 2;
}
.between .shown {
  r: 3px;
  fill: var(--panel);
  stroke-width: 1;
}
.between:hover .shown,
.corner:hover .shown {
  fill: currentColor;
}

text {
  font-size: 11px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
  fill: currentColor;
  stroke: var(--panel);
  stroke-width: 3;
  stroke-opacity: 0.85;
  stroke-linejoin: round;
  paint-order: stroke;
}
.letter text {
  font-size: 30px;
  stroke-width: 5;
}
.note text {
  font-size: 10px;
  font-weight: 400;
}
</style>
