<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, shallowRef, useTemplateRef } from 'vue';
import type { Place } from '#engine/geography/sphere.ts';
import { sunAt } from '#engine/geography/sun.ts';
import { boundsOf, type WeatherGrid } from '#engine/weather/grid.ts';
import { paintGround } from './ground.ts';
import { isobarsOf } from './isobars.ts';
import { Lattice } from './lattice.ts';
import type { Layers } from './layers.ts';
import { Lens, type Camera, type Pixel } from './lens.ts';
import type { Moment } from './moment.ts';
import { navigation } from './navigation.ts';
import { overlay } from './overlay.ts';
import PaintedSheet from './PaintedSheet.vue';
import { rainScale, speedScale, type Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import { nightOver, paintIsobars, paintWashes, tinted } from './sky.ts';
import { Streaks } from './streaks.ts';

const props = defineProps<{
  grid: WeatherGrid;
  moment?: Moment;
  layers: Layers;
  palette: Palette;
  caption: string[];
}>();
/** Without one, the map shows the whole grid. */
const camera = defineModel<Camera>('camera');
const emit = defineEmits<{ hover: [place: Place | null] }>();
defineSlots<{
  /** It lies over the map, from its top left corner. A pointer event that it stops does not pan. */
  default?(map: {
    toScreen: (place: Place) => Pixel;
    toPlace: (x: number, y: number) => Place;
    width: number;
    height: number;
  }): unknown;
}>();

const box = useTemplateRef('box');
const size = shallowRef<[width: number, height: number]>();
const resizes = new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width * contentRect.height > 0)
    size.value = [contentRect.width, contentRect.height];
});
onMounted(() => box.value && resizes.observe(box.value));
onBeforeUnmount(() => resizes.disconnect());

const bounds = computed(() => boundsOf(props.grid));
const lens = computed(
  () =>
    size.value &&
    (camera.value
      ? new Lens(...size.value, camera.value)
      : Lens.fitting(...size.value, bounds.value)),
);
const lattice = computed(() => lens.value && new Lattice(lens.value, props.grid, 4));
const breeze = computed(() => {
  const [u, v] = (['u', 'v'] as const).map(
    (field) => props.moment && lattice.value?.sample(props.moment, field),
  );
  return lattice.value && u && v && { lattice: lattice.value, u, v };
});
const streaks = new Streaks();

const ground = (pen: Pen) => lens.value && paintGround(pen, lens.value, props.palette, props.grid);
function sky(pen: Pen): void {
  const { moment, layers, palette } = props;
  if (!lattice.value || !moment) return;
  const rain = layers.rain && lattice.value.sample(moment, 'rain');
  const wind = layers.speed && breeze.value;
  const speeds = wind && wind.u.map((u, i) => Math.hypot(u, wind.v[i]));
  const washes = [
    speeds && tinted(speeds, speedScale(palette), () => 0.6),
    layers.night && nightOver(lattice.value, sunAt(moment.time), palette),
    rain && tinted(rain, rainScale(palette), (position) => Math.min(0.75, 4 * position)),
  ];
  paintWashes(
    pen,
    lattice.value,
    washes.filter((wash) => !!wash),
  );
  const pressures = layers.isobars && lattice.value.sample(moment, 'pressure');
  if (pressures)
    paintIsobars(pen, lattice.value.lens, palette, isobarsOf(lattice.value, pressures));
  if (layers.wind && breeze.value) streaks.paint(pen, breeze.value, palette.streak);
}
const svg = computed(() => (lens.value ? overlay(lens.value, props.palette, props.caption) : ''));

const listeners = navigation({
  lens: () => lens.value,
  move: (moved) => (camera.value = moved),
  hover: (pixel) => emit('hover', pixel && lens.value ? lens.value.toPlace(...pixel) : null),
  pick: () => undefined,
});
</script>

<template>
  <div ref="box" class="map" role="application" aria-label="Map" tabindex="0" v-on="listeners">
    <template v-if="lens">
      <PaintedSheet :width="lens.width" :height="lens.height" :paint="ground" />
      <PaintedSheet :width="lens.width" :height="lens.height" :paint="sky" />
      <!-- eslint-disable-next-line vue/no-v-html -- The figure code escapes every word. -->
      <div style="position: absolute; pointer-events: none" v-html="svg" />
      <slot
        :to-screen="lens.toScreen"
        :to-place="lens.toPlace"
        :width="lens.width"
        :height="lens.height"
      />
    </template>
  </div>
</template>

<style scoped>
.map {
  position: relative;
  min-width: 0;
  min-height: 0;
  overflow: hidden;
  outline: none;
  cursor: crosshair;
  touch-action: none;
  user-select: none;
}
</style>
