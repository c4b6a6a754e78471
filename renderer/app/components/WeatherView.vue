<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import DrawingSheet from '../../editors/weather/DrawingSheet.vue';
import EditorOverlay from '../../editors/weather/EditorOverlay.vue';
import EditorTools from '../../editors/weather/EditorTools.vue';
import { pictureOfMaps } from '../../views/map/map-picture.ts';
import { useMapLegend } from '../stores/map-legend.ts';
import { useMap } from '../stores/map.ts';
import { useScenarios } from '../stores/scenarios.ts';
import { useTimeline } from '../stores/timeline.ts';
import { useWeather } from '../stores/weather.ts';
import MapControls from './MapControls.vue';
import MapFooter from './MapFooter.vue';
import ScenarioMap from './ScenarioMap.vue';

const [timeline, scenarios, map, legend] = [
  useTimeline(),
  useScenarios(),
  useMap(),
  useMapLegend(),
];
const weather = useWeather();
const views = [useTemplateRef('main'), useTemplateRef('other')];
const compared = computed(() => {
  const parameters = scenarios.other?.flight?.parameters;
  return parameters && { ...parameters, edits: parameters.edits ?? [] };
});

map.takePicture = () =>
  pictureOfMaps(
    views.flatMap((view) => view.value?.picture() ?? []),
    legend.keys,
    map.palette,
  );
</script>

<template>
  <div class="row tools">
    <MapControls />
  </div>
  <EditorTools>
    <div class="maps" @keydown="timeline.press">
      <ScenarioMap ref="main" v-slot="lens"><EditorOverlay v-bind="lens" /></ScenarioMap>
      <ScenarioMap v-if="scenarios.other" ref="other" v-slot="lens" side="other">
        <DrawingSheet
          v-if="compared"
          :map="lens"
          :drawing="compared"
          :clock="weather.clock"
          is-fixed
        />
      </ScenarioMap>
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
.maps > * + * {
  box-shadow: -3px 0 var(--line);
}
</style>
