<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { useBoxSize } from '../../views/box-size.ts';
import { keyStrip } from '../../views/map/keys.ts';
import { useMapLegend } from '../stores/map-legend.ts';
import { useMap } from '../stores/map.ts';
import TimelineBar from './TimelineBar.vue';

const [map, legend] = [useMap(), useMapLegend()];
const size = useBoxSize(useTemplateRef('box'));
const svg = computed(() => size.value && keyStrip(legend.keys, size.value[0], map.palette).svg);
</script>

<template>
  <!-- eslint-disable-next-line vue/no-v-html -- The figure code escapes every word. -->
  <div ref="box" class="legend" data-testid="legend" v-html="svg" />
  <TimelineBar />
</template>

<style scoped>
.legend {
  flex: none;
  overflow: hidden;
  border-top: 1px solid var(--line);
  background: var(--panel);
}
.legend :deep(svg) {
  display: block;
}
</style>
