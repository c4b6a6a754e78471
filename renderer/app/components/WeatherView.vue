<script setup lang="ts">
import EditorOverlay from '../../editors/weather/EditorOverlay.vue';
import EditorTools from '../../editors/weather/EditorTools.vue';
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
  <EditorTools>
    <div class="maps" @keydown="timeline.press">
      <ScenarioMap v-slot="lens"><EditorOverlay v-bind="lens" /></ScenarioMap>
    </div>
  </EditorTools>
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
