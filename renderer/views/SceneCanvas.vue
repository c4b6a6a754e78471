<script setup lang="ts" generic="Shown extends ViewScene">
import { onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watchEffect } from 'vue';
import { pictureOf } from './picture.ts';
import type { ViewScene } from './view-scene.ts';

const props = defineProps<{
  label: string;
  /** Drawn over the scene. */
  svg: string;
  backdrop: string;
  create: (canvas: HTMLCanvasElement) => Promise<Shown>;
}>();
const emit = defineEmits<{
  ready: [scene: Shown];
  pick: [event: PointerEvent];
  /** Null once the pointer has left, and during a drag. */
  hover: [event: PointerEvent | null];
}>();

const CLICK_SLOP = 4;
const canvas = useTemplateRef('canvas');
const scene = shallowRef<Shown>();
const pressed = shallowRef<PointerEvent>();

onMounted(async () => {
  if (!canvas.value) return;
  const created = await props.create(canvas.value);
  if (!canvas.value) return created.dispose();
  scene.value = created;
  emit('ready', created);
});
onBeforeUnmount(() => scene.value?.dispose());
watchEffect(() => scene.value?.setBackdrop(props.backdrop));

function release(event: PointerEvent): void {
  const start = pressed.value;
  const moved = start ? Math.hypot(event.x - start.x, event.y - start.y) : Infinity;
  if (event.button === 0 && moved < CLICK_SLOP) emit('pick', event);
}

defineExpose({
  takePicture: () =>
    scene.value
      ? pictureOf(props.svg, scene.value.drawInto.bind(scene.value))
      : Promise.reject(new Error('The view is not ready.')),
});
</script>

<template>
  <div class="scene">
    <canvas
      ref="canvas"
      :aria-label="label"
      @pointerdown="pressed = $event"
      @pointerup="release"
      @pointermove="emit('hover', $event.buttons === 0 ? $event : null)"
      @pointerleave="emit('hover', null)"
      @contextmenu.prevent
    />
    <!-- eslint-disable-next-line vue/no-v-html -- The figure code escapes every word. -->
    <div class="overlay" data-testid="overlay" v-html="svg" />
  </div>
</template>

<style scoped>
.scene {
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
  touch-action: none;
}
.overlay {
  pointer-events: none;
}
</style>
