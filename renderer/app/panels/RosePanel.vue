<script setup lang="ts">
import { computed } from 'vue';
import { axialMean } from '#engine/studies/anisotropy/tally.ts';
import { roseChart } from '../../views/anisotropy/charts.ts';
import EChart from '../../views/EChart.vue';
import { useAnisotropy } from '../stores/anisotropy.ts';
import { useTheme } from '../stores/theme.ts';

const [anisotropy, theme] = [useAnisotropy(), useTheme()];

const rose = computed(() => {
  const counts = anisotropy.rose;
  const mean = counts && axialMean(counts);
  if (!counts || !mean) return undefined;
  const rim = (100 * Math.max(...counts)) / counts.reduce((sum, count) => sum + count);
  return { option: roseChart(counts, theme.colours), mean, rim };
});
</script>

<template>
  <div class="panel">
    <template v-if="rose">
      <EChart :option="rose.option" label="Rose diagram of azimuths in view" />
      <p class="muted" data-testid="rose">
        In view: mean {{ Math.round(rose.mean.azimuth) % 180 }}°, alignment
        {{ rose.mean.alignment.toFixed(2) }}<br />
        Equal-area; the rim is {{ rose.rim.toFixed(0) }}% of cells
      </p>
    </template>
    <p v-else-if="anisotropy.rose" class="hint">
      No cell in view has an azimuth at this radius. Zoom out, or choose a smaller radius.
    </p>
    <p v-else class="hint">Open a finished run to see the azimuths of the cells in view.</p>
  </div>
</template>

<style scoped>
.panel {
  gap: 0;
  padding-block: 2px 6px;
  overflow: hidden;
  text-align: center;
}
</style>
