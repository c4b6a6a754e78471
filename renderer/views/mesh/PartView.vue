<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { svgDocument } from '#engine/figures/svg.ts';
import { rayAt, type Bearing, type Viewpoint } from '#engine/figures/viewpoint.ts';
import type { Ray } from '#engine/mesh/picking.ts';
import { annotated, type Annotations } from '#engine/studies/fem/view/annotations.ts';
import type { Highlight, Scenery } from '#engine/studies/fem/view/exhibit.ts';
import SceneCanvas from '../SceneCanvas.vue';
import { MeshScene } from './mesh-scene.ts';

const props = defineProps<{
  scenery: Scenery;
  /** The part is framed again when this changes. */
  occasion: string;
  highlight?: Highlight;
  banded: boolean;
  edges: boolean;
  tags: Annotations['tags'];
  pivot?: number[];
  colours: Record<'ink' | 'panel' | 'backdrop', string>;
}>();
const emit = defineEmits<{
  turned: [bearing: Bearing];
  pick: [ray: Ray];
  hover: [ray: Ray | undefined];
}>();

const canvas = useTemplateRef('canvas');
const scene = shallowRef<MeshScene>();
const viewpoint = shallowRef<Viewpoint>();
const svg = computed(() => {
  if (!viewpoint.value) return '';
  const { scenery, highlight, banded, tags, colours } = props;
  const { notes, symbols } = scenery;
  const rings = highlight?.rings ?? [];
  const annotations = { banded, notes, symbols, tags, rings, panel: colours.panel };
  const { width, height } = viewpoint.value;
  return svgDocument(width, height, colours.ink, annotated(viewpoint.value, scenery, annotations));
});

const create = (element: HTMLCanvasElement) =>
  MeshScene.create(element, {
    drawn: (drawn) => (viewpoint.value = drawn),
    pivot: () => props.pivot,
  });
watch([scene, () => props.scenery, () => props.occasion], ([, , occasion], [, , before]) => {
  scene.value?.show(props.scenery);
  if (occasion !== before) scene.value?.keepFramed();
});
watchEffect(() => scene.value?.dress(props.scenery, props));
watchEffect(() => scene.value?.highlight(props.highlight));
watch(
  () => viewpoint.value?.bearing,
  (bearing) => bearing && emit('turned', bearing),
);

function rayUnder(event: PointerEvent | null): Ray | undefined {
  return event && viewpoint.value
    ? rayAt(viewpoint.value, event.offsetX, event.offsetY)
    : undefined;
}

function pick(event: PointerEvent): void {
  const ray = rayUnder(event);
  if (ray) emit('pick', ray);
}

defineExpose({
  frame: (bearing?: Bearing) => scene.value?.frame(bearing),
  takePicture: computed(() => canvas.value?.takePicture),
});
</script>

<template>
  <SceneCanvas
    ref="canvas"
    label="Part"
    :svg="svg"
    :backdrop="colours.backdrop"
    :create="create"
    @ready="scene = $event"
    @pick="pick"
    @hover="emit('hover', rayUnder($event))"
  />
</template>
