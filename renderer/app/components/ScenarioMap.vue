<script setup lang="ts">
import { computed, onBeforeUnmount, useTemplateRef } from 'vue';
import { formatTime } from '#engine/weather/time.ts';
import MapView from '../../views/map/MapView.vue';
import { useMapLegend } from '../stores/map-legend.ts';
import { useMap, type Side } from '../stores/map.ts';
import { useObserved } from '../stores/observed.ts';
import { useOutcomes } from '../stores/outcomes.ts';
import { usePane } from '../stores/panes.ts';
import { useScenarios } from '../stores/scenarios.ts';
import { useWeather } from '../stores/weather.ts';

const { side = 'main' } = defineProps<{ side?: Side }>();
const [weather, map, pane] = [useWeather(), useMap(), usePane(side)];
const [scenarios, outcomes, observed] = [useScenarios(), useOutcomes(), useObserved()];
const legend = useMapLegend();
const view = useTemplateRef('view');

const followed = computed(
  () =>
    pane.diary && {
      ...pane.diary.track,
      times: pane.diary.times,
      name: `Bird ${pane.diary.bird + 1}`,
    },
);
const annotations = computed(() => ({
  time: weather.time,
  caption: [
    `${pane.scenario?.title} · ${formatTime(weather.time)} UTC`,
    ...(pane.census && map.layers.birds ? [pane.census] : []),
    ...(outcomes.scale && pane.scenario?.isControl ? ['A control keeps no density'] : []),
  ],
  followed: followed.value,
}));
const warning = computed(() => pane.problem ?? (side === 'other' ? scenarios.seedWarning : ''));

onBeforeUnmount(() => (pane.scene = undefined));
defineExpose({ picture: () => view.value?.picture() });
</script>

<template>
  <MapView
    v-if="pane.shown"
    ref="view"
    v-slot="lens"
    v-model:framing="map.framing"
    :aria-busy="pane.isBusy || !pane.scene"
    :grid="pane.shown.grid"
    :moment="pane.moment"
    :layers="legend.layers"
    :palette="map.palette"
    :density="outcomes.densities[side]"
    :density-scale="outcomes.scale"
    :observed="observed.individuals"
    :annotations="annotations"
    @ready="pane.scene = $event"
    @hover="map.hovered = $event && { side, place: $event }"
    @pick="pane.pick"
  >
    <slot v-bind="lens" />
    <p v-if="warning" class="note caution" role="status">{{ warning }}</p>
    <progress v-if="pane.isBusy" :key="weather.time" aria-label="Flying the birds" />
  </MapView>
</template>

<style scoped>
.note {
  position: absolute;
  top: 46px;
  left: 10px;
  max-width: min(420px, 100% - 20px);
  padding: 4px 8px;
  border: 1px solid var(--line);
  border-radius: 5px;
  background: var(--panel);
  pointer-events: none;
}
/* It shows only where the wait is long enough to notice. */
progress {
  position: absolute;
  top: 10px;
  right: 10px;
  width: 70px;
  animation: appear 0.5s step-end;
}
@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
