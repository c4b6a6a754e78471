<script setup lang="ts">
import { useTimeline } from '../stores/timeline.ts';
import MapControls from './MapControls.vue';
import MapFooter from './MapFooter.vue';
import ScenarioMap from './ScenarioMap.vue';

const timeline = useTimeline();
</script>

<template>
  <div class="row tools">
    <MapControls />
  </div>
  <div class="maps" @keydown="timeline.press">
    <!-- Its slot is MapView's. -->
    <ScenarioMap />
  </div>
  <MapFooter />
</template>

<style scoped>
.maps {
  display: grid;
  flex: 1;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-template-rows: minmax(0, 1fr);
  gap: 3px;
  min-height: 0;
}
</style>
