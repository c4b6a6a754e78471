<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import type { Pen } from './pen.ts';

/** It is painted again whenever something that `paint` has read changes. */
const props = defineProps<{ width: number; height: number; paint: (pen: Pen) => void }>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => {
  const pen = canvas.value?.getContext('2d');
  if (!pen) return;
  const [width, height] = [props.width, props.height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  props.paint(pen);
});
</script>

<template>
  <canvas ref="canvas" aria-hidden="true" />
</template>

<style scoped>
canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
</style>
