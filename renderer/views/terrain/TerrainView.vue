<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watchEffect } from 'vue';
import SceneCanvas from '../SceneCanvas.vue';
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

const canvas = useTemplateRef('canvas');
const scene = shallowRef<TerrainScene>();
const lens = shallowRef<Lens>();
const svg = computed(() => (lens.value ? overlay(lens.value, props.annotations) : ''));

const create = (element: HTMLCanvasElement) =>
  TerrainScene.create(element, {
    drawn: (drawn) => (lens.value = drawn),
    settled: (viewport) => emit('settled', viewport),
  });
watchEffect(() => scene.value?.show(props.scenery));

function cellUnder({ offsetX, offsetY }: PointerEvent): Cell | null {
  return lens.value?.pickCell(offsetX, offsetY) ?? null;
}

function hover(event: PointerEvent | null): void {
  const cell = event && cellUnder(event);
  emit('hover', cell && { ...cell, height: lens.value?.ground.heightAt(cell) ?? NaN });
}

defineExpose({
  lookAtAll: (tilt: keyof typeof TILT) => scene.value?.lookAtAll(TILT[tilt]),
  takePicture: computed(() => canvas.value?.takePicture),
});
</script>

<template>
  <SceneCanvas
    ref="canvas"
    label="Terrain"
    :svg="svg"
    :backdrop="backdrop"
    :create="create"
    @ready="scene = $event"
    @pick="emit('pick', cellUnder($event))"
    @hover="hover"
  />
</template>
