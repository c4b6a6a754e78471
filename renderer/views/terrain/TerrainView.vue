<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watchEffect } from 'vue';
import { pictureOf } from '../picture.ts';
import type { Lens } from './lens.ts';
import { overlay, type Annotations } from './overlay.ts';
import { TerrainScene, TILT, type Scenery } from './terrain-scene.ts';
import type { Cell, Viewport } from './viewport.ts';

const props = defineProps<{ scenery: Scenery; annotations: Annotations; backdrop: string }>();
const emit = defineEmits<{
  settled: [viewport: Viewport];
  pick: [cell: Cell | null];
  hover: [place: (Cell & { height: number }) | null];
}>();

const CLICK_SLOP = 4;
const canvas = useTemplateRef('canvas');
const scene = shallowRef<TerrainScene>();
const lens = shallowRef<Lens>();
const svg = computed(() => (lens.value ? overlay(lens.value, props.annotations) : ''));
const pressed = shallowRef<PointerEvent>();

onMounted(async () => {
  if (!canvas.value) return;
  scene.value = await TerrainScene.create(canvas.value, {
    drawn: (drawn) => (lens.value = drawn),
    settled: (viewport) => emit('settled', viewport),
  });
});
onBeforeUnmount(() => scene.value?.dispose());
watchEffect(() => scene.value?.show(props.scenery));
watchEffect(() => scene.value?.setBackdrop(props.backdrop));

function cellUnder({ offsetX, offsetY }: PointerEvent): Cell | null {
  return lens.value?.pickCell(offsetX, offsetY) ?? null;
}

function hover(event: PointerEvent): void {
  const cell = event.buttons === 0 ? cellUnder(event) : null;
  emit('hover', cell && { ...cell, height: lens.value?.ground.heightAt(cell) ?? NaN });
}

function release(event: PointerEvent): void {
  const start = pressed.value;
  const moved = start ? Math.hypot(event.x - start.x, event.y - start.y) : Infinity;
  if (event.button === 0 && moved < CLICK_SLOP) emit('pick', cellUnder(event));
}

defineExpose({
  lookAtAll: (tilt: keyof typeof TILT) => scene.value?.lookAtAll(TILT[tilt]),
  takePicture: () =>
    scene.value
      ? pictureOf(svg.value, scene.value.drawInto.bind(scene.value))
      : Promise.reject(new Error('The view is not ready.')),
});
</script>

<template>
  <div class="terrain">
    <canvas
      ref="canvas"
      aria-label="Terrain"
      @pointerdown="pressed = $event"
      @pointerup="release"
      @pointermove="hover"
      @pointerleave="emit('hover', null)"
      @contextmenu.prevent
    />
    <!-- eslint-disable-next-line vue/no-v-html -- The figure code escapes every word. -->
    <div class="overlay" data-testid="overlay" v-html="svg" />
  </div>
</template>

<style scoped>
.terrain {
  position: relative;
  overflow: hidden;
}
canvas,
.overlay {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  outline: none;
}
canvas {
  cursor: crosshair;
}
.overlay {
  pointer-events: none;
}
</style>
