<script setup lang="ts">
import { Box, Map } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { describeCell } from '#engine/raster/facts.ts';
import { heightUnit } from '#engine/raster/grid.ts';
import { formatNumber } from '#engine/wording.ts';
import TerrainView from '../../views/terrain/TerrainView.vue';
import type { Cell } from '../../views/terrain/viewport.ts';
import { useAnisotropy } from '../stores/anisotropy.ts';
import { useDiffusion } from '../stores/diffusion.ts';
import { useProject } from '../stores/project.ts';
import { useTerrain } from '../stores/terrain.ts';
import { useTheme } from '../stores/theme.ts';
import AnisotropyControls from './AnisotropyControls.vue';
import DiffusionControls from './DiffusionControls.vue';
import VerticalScale from './VerticalScale.vue';

const [project, terrain, theme] = [useProject(), useTerrain(), useTheme()];
/** Each shows the runs of one study on the terrain. */
const explorers = [
  {
    store: useAnisotropy(),
    controls: AnisotropyControls,
    hint: ', click a cell for its variogram',
  },
  { store: useDiffusion(), controls: DiffusionControls, hint: '' },
];
const explorer = computed(() => explorers.find(({ store }) => store.open));
const view = useTemplateRef('view');
const hovered = shallowRef<(Cell & { height: number }) | null>(null);

const scenery = computed(() => terrain.bare && { ...terrain.bare, ...explorer.value?.store.drape });
const annotations = computed(
  () =>
    scenery.value && {
      scale: scenery.value.scale,
      ...explorer.value?.store.annotations,
      colours: theme.colours,
    },
);
const readout = computed(() => {
  const [place, grid] = [hovered.value, project.landscape?.grid];
  if (explorer.value?.store.loading || terrain.loaded?.model !== project.landscape)
    return 'Loading…';
  if (!place || !grid)
    return `Drag to turn, right-drag to pan, scroll to zoom${explorer.value?.hint ?? ''}`;
  const height = `${formatNumber(place.height)} ${heightUnit(grid).symbol}`;
  return [
    describeCell(grid, place.row, place.column),
    height,
    ...(explorer.value?.store.describe(place) ?? []),
  ].join('  ·  ');
});

watch(
  () => project.landscape,
  () => (hovered.value = null),
);
watchEffect(() => (terrain.takePicture = view.value?.takePicture));
</script>

<template>
  <template v-if="scenery && annotations">
    <div class="row tools">
      <component :is="explorer.controls" v-if="explorer" />
      <span v-else class="muted">Run the study to drape its results here.</span>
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
      <VerticalScale v-model="terrain.exaggeration" />
    </div>
  </template>
</template>
