<script setup lang="ts">
import { ChartSpline } from '@lucide/vue';
import ConvergenceChart from '../../views/linear-system/ConvergenceChart.vue';
import { useConvergence } from '../stores/convergence.ts';
import { AXES, useLinearSystem } from '../stores/linear-system.ts';
import { useStudy } from '../stores/study.ts';
import { useTheme } from '../stores/theme.ts';
import ChoiceButtons from './ChoiceButtons.vue';

const [system, study, theme] = [useLinearSystem(), useStudy(), useTheme()];
const convergence = useConvergence();
</script>

<template>
  <div class="row tools">
    <span class="muted">Residual by</span>
    <ChoiceButtons v-model="system.axis" label="Residual by" :choices="AXES" />
    <span class="spacer" />
    <button
      :disabled="!system.canCompare"
      title="Run every method that applies to this matrix"
      @click="system.compare()"
    >
      <ChartSpline /> Compare methods
    </button>
  </div>
  <div class="figures">
    <!-- eslint-disable-next-line vue/no-v-html -- The figure code escapes every word. -->
    <div class="sparsity" role="img" aria-label="Sparsity pattern" v-html="system.picture" />
    <ConvergenceChart
      v-if="convergence.curves.length > 0"
      :curves="convergence.curves"
      :axis="system.axis"
      :tolerance="convergence.tolerance"
      :colours="theme.colours"
    />
    <p v-else-if="study.verdict.problem" class="hint">
      The form on the right says why this cannot run.
    </p>
    <p v-else-if="study.verdict.parameters" class="hint">
      {{ study.progress ? 'Setting up…' : 'Press Run to watch the residual fall here.' }}
    </p>
  </div>
</template>

<style scoped>
.figures {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 2fr) minmax(0, 3fr);
  gap: 8px;
  min-height: 0;
  padding: 10px;
  background: var(--panel);
}
.sparsity :deep(svg) {
  width: 100%;
  height: 100%;
}
.sparsity :deep(image) {
  image-rendering: pixelated;
}
</style>
