<script setup lang="ts">
import { computed } from 'vue';
import { describeCell } from '#engine/raster/facts.ts';
import { ratioChart, variogramChart } from '../../views/anisotropy/charts.ts';
import EChart from '../../views/EChart.vue';
import { useAnisotropy } from '../stores/anisotropy.ts';
import { useTheme } from '../stores/theme.ts';

const [anisotropy, theme] = [useAnisotropy(), useTheme()];

const cell = computed(() => {
  const { probe, open } = anisotropy;
  if (!probe || !open || probe.azimuth.every(Number.isNaN)) return undefined;
  const { grid } = open.model;
  return {
    probe,
    grid,
    place: describeCell(grid, probe.row, probe.column),
    variogram: variogramChart(probe, grid, theme.colours),
  };
});
const ratio = computed(
  () =>
    cell.value &&
    ratioChart(cell.value.probe, cell.value.grid, anisotropy.radius?.lags ?? 0, theme.colours),
);
</script>

<template>
  <div class="panel">
    <template v-if="cell && ratio">
      <figure>
        <figcaption class="clipped">
          <strong>Variogram</strong>
          <span class="muted">mean up to each lag; dots mark the strike</span>
        </figcaption>
        <EChart :option="cell.variogram" label="Variogram by direction and lag" />
      </figure>
      <figure>
        <figcaption class="clipped">
          <strong>Ratio against radius</strong>
          <span class="muted" data-testid="cell">at {{ cell.place }}</span>
        </figcaption>
        <EChart :option="ratio" label="Ratio against radius" />
      </figure>
    </template>
    <p v-else-if="anisotropy.probe" class="hint">
      This cell has no result: it is flat, or beside nodata or an edge. Click another.
    </p>
    <p v-else class="hint">
      Open a finished run and click the terrain to see the variogram of a cell.
    </p>
  </div>
</template>

<style scoped>
.panel {
  flex-direction: row;
  padding-block: 6px 2px;
  overflow: hidden;
}
figure {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  margin: 0;
}
strong {
  margin-right: 6px;
}
</style>
