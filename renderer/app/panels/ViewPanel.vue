<script setup lang="ts">
import { Box, Map } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { describeCell } from '#engine/raster/facts.ts';
import { heightUnit } from '#engine/raster/grid.ts';
import { formatNumber } from '#engine/wording.ts';
import TerrainView from '../../views/terrain/TerrainView.vue';
import type { Cell } from '../../views/terrain/viewport.ts';
import AnisotropyControls from '../components/AnisotropyControls.vue';
import WelcomeScreen from '../components/WelcomeScreen.vue';
import { useAnisotropy } from '../stores/anisotropy.ts';
import { useProject } from '../stores/project.ts';
import { useTerrain } from '../stores/terrain.ts';
import { useTheme } from '../stores/theme.ts';

const [project, terrain, anisotropy, theme] = [
  useProject(),
  useTerrain(),
  useAnisotropy(),
  useTheme(),
];
const view = useTemplateRef('view');
const hovered = shallowRef<(Cell & { height: number }) | null>(null);

const scenery = computed(() => terrain.bare && { ...terrain.bare, ...anisotropy.drape });
const annotations = computed(
  () =>
    scenery.value && {
      scale: scenery.value.scale,
      caption: anisotropy.caption,
      ticks: anisotropy.ticks,
      picked: terrain.picked,
      colours: theme.colours,
    },
);
const readout = computed(() => {
  const [place, grid] = [hovered.value, project.model?.grid];
  if (anisotropy.loading || terrain.loaded?.model !== project.model) return 'Loading…';
  if (!place || !grid)
    return 'Drag to turn, right-drag to pan, scroll to zoom, click a cell for its variogram';
  const height = `${formatNumber(place.height)} ${heightUnit(grid).symbol}`;
  return [describeCell(grid, place.row, place.column), height, ...anisotropy.describe(place)].join(
    '  ·  ',
  );
});

watch(
  () => project.model,
  () => (hovered.value = null),
);
watchEffect(() => (terrain.takePicture = view.value?.takePicture));
</script>

<template>
  <div class="view">
    <template v-if="scenery && annotations">
      <div class="row tools">
        <AnisotropyControls />
        <span v-if="!anisotropy.open" class="muted">Run the study to drape its results here.</span>
        <span class="spacer" />
        <button title="See it all from above" @click="view?.lookAtAll('map')"><Map /> Map</button>
        <button title="See it all from the south" @click="view?.lookAtAll('oblique')">
          <Box /> 3D
        </button>
      </div>
      <TerrainView
        ref="view"
        class="spacer"
        :scenery="scenery"
        :annotations="annotations"
        :backdrop="theme.colours.backdrop"
        @settled="terrain.viewport = $event"
        @pick="terrain.picked = $event"
        @hover="hovered = $event"
      />
      <div class="row status muted">
        <span class="spacer clipped" data-testid="readout">{{ readout }}</span>
        <label class="row">
          Vertical scale ×
          <input
            :value="terrain.exaggeration"
            inputmode="decimal"
            @change="terrain.setExaggeration(($event.target as HTMLInputElement).value)"
          />
        </label>
      </div>
    </template>
    <WelcomeScreen v-else-if="project.session && !project.model" />
  </div>
</template>

<style scoped>
.view {
  display: flex;
  flex-direction: column;
  height: 100%;
  background: var(--backdrop);
}
.tools,
.status {
  padding: 5px 10px;
  background: var(--panel);
}
.tools {
  flex-wrap: wrap;
  border-bottom: 1px solid var(--line);
}
.status {
  padding-block: 2px;
  white-space: pre;
}
.status label {
  gap: 4px;
}
.status label input {
  width: 52px;
  height: 20px;
  padding: 0 4px;
}
</style>
