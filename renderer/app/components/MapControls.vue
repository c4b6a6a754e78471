<script setup lang="ts">
import { Maximize } from '@lucide/vue';
import { useMapLegend } from '../stores/map-legend.ts';
import { useMap } from '../stores/map.ts';
import { useScenarios } from '../stores/scenarios.ts';
import { useWeather } from '../stores/weather.ts';
import LayerMenu from './LayerMenu.vue';

const [weather, map, scenarios] = [useWeather(), useMap(), useScenarios()];
const legend = useMapLegend();
</script>

<template>
  <LayerMenu />
  <select
    v-if="weather.source && weather.source.levels.length > 1"
    v-model="weather.level"
    aria-label="Level shown"
    title="The level whose wind is drawn. The birds fly at the form's"
  >
    <option v-for="(level, index) in weather.source.levels" :key="index" :value="index">
      {{ level }} hPa
    </option>
  </select>
  <select
    v-model="scenarios.against"
    class="compare clipped"
    aria-label="Compare with"
    title="Show another scenario beside this one"
  >
    <option value="">{{ scenarios.against === '' ? 'Compare with…' : 'No comparison' }}</option>
    <option v-for="{ value, label } in scenarios.choices" :key="value" :value="value">
      {{ label }}
    </option>
  </select>
  <button title="See all of the weather" @click="map.framing = undefined"><Maximize /> Fit</button>
  <span class="readout muted" data-testid="readout">{{ legend.readout }}</span>
</template>

<style scoped>
.compare {
  width: 140px;
}
.readout {
  flex: 1 1 280px;
  align-content: center;
  height: 28px;
  overflow: hidden;
  font-size: 12px;
  line-height: 14px;
  text-align: right;
}
</style>
