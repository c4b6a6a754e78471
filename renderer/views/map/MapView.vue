<script setup lang="ts">
import { computed, shallowRef, triggerRef, useTemplateRef, watch, watchEffect } from 'vue';
import type { ColourScale } from '#engine/figures/colour-scales.ts';
import type { Place } from '#engine/geography/sphere.ts';
import { boundsOf, type WeatherGrid } from '#engine/weather/grid.ts';
import { useBoxSize } from '../box-size.ts';
import { standalone } from '../picture.ts';
import SceneCanvas from '../SceneCanvas.vue';
import { useAnimation } from './animation.ts';
import { densityPainter, type Density } from './density.ts';
import { paintGround } from './ground.ts';
import { Lattice } from './lattice.ts';
import type { Layers } from './layers.ts';
import { Lens, type Framing, type Pixel } from './lens.ts';
import { MapScene } from './map-scene.ts';
import type { MapPicture } from './map-picture.ts';
import type { Moment } from './moment.ts';
import { navigation } from './navigation.ts';
import { paintObserved } from './observed.ts';
import { overlay, type Annotations } from './overlay.ts';
import PaintedSheet from './PaintedSheet.vue';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import { paintSky } from './sky.ts';
import { breezeOf, Streaks } from './streaks.ts';

const props = defineProps<{
  grid: WeatherGrid;
  moment?: Moment;
  layers: Layers;
  palette: Palette;
  density?: Density;
  densityScale?: ColourScale;
  observed: Annotations['observed'];
  annotations: Omit<Annotations, 'observed'>;
}>();
/** Without one, the map shows the whole grid. */
const framing = defineModel<Framing>('framing');
const emit = defineEmits<{
  ready: [scene: MapScene];
  hover: [place: Place | null];
  pick: [lens: Lens, pixel: Pixel];
}>();
defineSlots<{
  /** It lies over the map, from its top left corner. A pointer event that it stops does not pan. */
  default?(map: {
    toScreen: (place: Place) => Pixel;
    toPlace: (x: number, y: number) => Place;
    width: number;
    height: number;
  }): unknown;
}>();

/** The most points at which the weather is sampled, and the most pictures a second of its streaks. */
const EFFORT = { full: { points: 60_000, rate: 30 }, frugal: { points: 16_000, rate: 8 } };

const box = useTemplateRef('box');
const size = useBoxSize(box);
const scene = shallowRef<MapScene>();
const effort = computed(
  () => EFFORT[scene.value?.gpu?.description.kind === 'gpu' ? 'full' : 'frugal'],
);
const bounds = computed(() => boundsOf(props.grid));
const lens = computed(
  () => (size.value?.[1] && Lens.of(...size.value, framing.value ?? bounds.value)) || undefined,
);
const lattice = computed(
  () => lens.value && new Lattice(lens.value, props.grid, effort.value.points),
);
const breeze = computed(
  () => lattice.value && props.moment && breezeOf(lattice.value, props.moment),
);
const paintDensity = computed(
  () => props.density && props.densityScale && densityPainter(props.density, props.densityScale),
);
const svg = computed(() =>
  lens.value
    ? overlay(lens.value, props.palette, { ...props.annotations, observed: props.observed })
    : '',
);

const streaks = shallowRef(new Streaks());
const wake = useAnimation(
  () => effort.value.rate,
  (seconds) => {
    if (!props.layers.wind || !breeze.value) return;
    streaks.value.drift(breeze.value, seconds);
    triggerRef(streaks);
  },
);
watch([breeze, () => props.layers.wind], wake);

/** From the lowest up. Each is painted again only when its own subject changes. */
const sheets = [
  (pen: Pen) => {
    const through = lens.value;
    if (!through) return;
    paintGround(pen, through, props.palette, props.grid, () => paintDensity.value?.(pen, through));
    paintObserved(pen, through, props.palette, props.observed);
  },
  (pen: Pen) => {
    if (lattice.value && props.moment)
      paintSky(pen, lattice.value, props.moment, props.layers, props.palette);
  },
  (pen: Pen) => {
    if (props.layers.wind && breeze.value)
      streaks.value.paint(pen, breeze.value, props.palette.streak);
  },
];

watchEffect(() => lens.value && scene.value?.look(lens.value, props.palette, props.layers.birds));
watch(scene, (created) => created && emit('ready', created));

const listeners = navigation({
  lens: () => lens.value,
  move: (camera) => (framing.value = camera),
  hover(pixel) {
    wake();
    emit('hover', pixel && lens.value ? lens.value.toPlace(...pixel) : null);
  },
  pick: (pixel) => lens.value && emit('pick', lens.value, pixel),
});

defineExpose({
  picture(): MapPicture | undefined {
    const slotted = Array.from(box.value?.querySelectorAll(':scope > svg') ?? [], standalone);
    const markup = svg.value + slotted.join('');
    return lens.value && { lens: lens.value, sheets, scene: scene.value, svg: markup };
  },
});
</script>

<template>
  <div ref="box" class="map" role="application" aria-label="Map" tabindex="0" v-on="listeners">
    <template v-if="lens">
      <PaintedSheet
        v-for="(paint, index) in sheets"
        :key="index"
        :width="lens.width"
        :height="lens.height"
        :paint="paint"
      />
      <SceneCanvas
        class="birds"
        label="The flock"
        backdrop="#00000000"
        :svg="svg"
        :create="MapScene.create"
        @ready="scene = $event"
      />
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
.map > .birds {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
</style>
