<script setup lang="ts">
import { shallowRef } from 'vue';
import MapView from '../../views/map/MapView.vue';
import { momentOf, type Moment } from '../../views/map/moment.ts';
import { watchLatest } from '../latest.ts';
import { useMap } from '../stores/map.ts';
import { useWeather } from '../stores/weather.ts';

const [weather, map] = [useWeather(), useMap()];
const moment = shallowRef<Moment>();
watchLatest(
  () => ({ shown: weather.shown, time: weather.time, level: weather.level }),
  async ({ shown, time, level }) =>
    void (moment.value = shown && (await momentOf(shown, time, level))),
);
</script>

<template>
  <MapView
    v-if="weather.shown"
    v-slot="lens"
    v-model:camera="map.camera"
    :grid="weather.shown.grid"
    :moment="moment"
    :layers="map.layers"
    :palette="map.palette"
    :caption="[]"
    @hover="map.hovered = $event"
  >
    <slot v-bind="lens" />
  </MapView>
</template>
