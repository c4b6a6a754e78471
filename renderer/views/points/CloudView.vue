<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { svgDocument } from '#engine/figures/svg.ts';
import type { Viewpoint } from '#engine/figures/viewpoint.ts';
import { annotated } from '#engine/studies/mls/view/annotations.ts';
import type { Scenery } from '#engine/studies/mls/view/exhibit.ts';
import { touch } from '#engine/studies/mls/view/touch.ts';
import SceneCanvas from '../SceneCanvas.vue';
import { PointsScene } from './points-scene.ts';

const props = defineProps<{
  scenery: Scenery;
  colours: Record<'ink' | 'panel' | 'backdrop', string>;
}>();

const canvas = useTemplateRef('canvas');
const scene = shallowRef<PointsScene>();
const viewpoint = shallowRef<Viewpoint>();
const pointer = shallowRef<[number, number]>();
const touched = computed(
  () => viewpoint.value && pointer.value && touch(props.scenery, viewpoint.value, ...pointer.value),
);
const svg = computed(() => {
  if (!viewpoint.value) return '';
  const { scenery, colours } = props;
  const { width, height } = viewpoint.value;
  const ringed = touched.value?.isMark ? touched.value.point : undefined;
  return svgDocument(
    width,
    height,
    colours.ink,
    annotated(viewpoint.value, scenery, colours.panel, ringed),
  );
});

const create = (element: HTMLCanvasElement) =>
  PointsScene.create(element, {
    drawn: (drawn) => (viewpoint.value = drawn),
    pivot: () => touched.value?.point,
  });
const frame = () => scene.value?.frame(props.scenery.bearing);

watch([scene, () => props.scenery], ([, now], [, before]) => {
  scene.value?.show(now);
  const [axes, old] = [now, before].map(({ exhibit }) => exhibit.subject.axes.join());
  if (now.bearing !== before.bearing || axes !== old) frame();
  else scene.value?.keepFramed();
});

defineExpose({
  frame,
  words: computed(() => touched.value?.words),
  takePicture: computed(() => canvas.value?.takePicture),
});
</script>

<template>
  <SceneCanvas
    ref="canvas"
    label="Points"
    :svg="svg"
    :backdrop="colours.backdrop"
    :create="create"
    @ready="scene = $event"
    @hover="pointer = $event ? [$event.offsetX, $event.offsetY] : undefined"
  />
</template>
