<script setup lang="ts">
import { computed } from 'vue';
import { counted, formatNumber } from '#engine/wording.ts';
import EChart from '../../views/EChart.vue';
import { agreementChart, trialsChart } from '../../views/points/charts.ts';
import FactList from '../components/FactList.vue';
import { usePoints } from '../stores/points.ts';
import { useTheme } from '../stores/theme.ts';

const [points, theme] = [usePoints(), useTheme()];

const shown = computed(() => {
  if (!points.outcome?.checks) return undefined;
  const { checks, trials, fit } = points.outcome;
  const facts: [string, string][] = [
    ['Fit', `degree ${fit.degree}, ${counted(fit.neighbours, 'neighbour')}`],
    ['RMSE', formatNumber(fit.rmse)],
    ['MAE', formatNumber(fit.mae)],
    ['Bias', formatNumber(fit.bias)],
  ];
  return {
    facts,
    agreement: agreementChart(checks, theme.colours),
    trials: trials.length > 0 ? trialsChart(trials, fit, theme.colours) : undefined,
  };
});
</script>

<template>
  <div class="panel">
    <template v-if="shown">
      <div class="figures">
        <p class="clipped">
          <strong>{{ points.exhibit?.title }}</strong>
        </p>
        <p class="muted">Each point is left out, and predicted from the others.</p>
        <FactList :facts="shown.facts" data-testid="fit" />
        <button
          v-if="shown.trials"
          title="Put this degree and these neighbours in the form"
          @click="points.takeChoice()"
        >
          Use this fit
        </button>
        <p v-else class="muted">Set Choose in Study to compare neighbours and degrees.</p>
      </div>
      <EChart class="agreement" :option="shown.agreement" label="Observed against predicted" />
      <EChart v-if="shown.trials" :option="shown.trials" label="RMSE by neighbours and degree" />
    </template>
    <p v-else-if="points.outcome" class="hint">
      There are too few points to leave one out. Lower the neighbours to check the fit.
    </p>
    <p v-else class="hint">Run the study to see how well each point is predicted by the others.</p>
  </div>
</template>

<style scoped>
.panel {
  flex-direction: row;
  padding-block: 6px 2px;
  overflow: hidden;
}
.figures {
  display: grid;
  flex: 0 0 190px;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 6px;
  overflow: auto;
}
.agreement {
  max-width: 380px;
}
.figures dl {
  grid-template-columns: 36px minmax(0, 1fr);
}
</style>
