<script setup lang="ts">
import ConvergenceChart from '../../views/linear-system/ConvergenceChart.vue';
import { useConvergence } from '../stores/convergence.ts';
import { useStudy } from '../stores/study.ts';
import { useTheme } from '../stores/theme.ts';

const [convergence, study, theme] = [useConvergence(), useStudy(), useTheme()];
</script>

<template>
  <div class="panel">
    <ConvergenceChart
      v-if="convergence.curves.length > 0"
      class="spacer"
      :curves="convergence.curves"
      axis="iterations"
      :tolerance="convergence.tolerance"
      :colours="theme.colours"
    />
    <p v-else class="hint">
      {{ study.progress ? 'Setting up…' : 'Press Run to watch the residual fall here.' }}
    </p>
  </div>
</template>

<style scoped>
.panel {
  padding-block: 2px 4px;
}
</style>
