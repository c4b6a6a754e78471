<script setup lang="ts">
import { extent } from 'd3-array';
import { computed } from 'vue';
import {
  arrivalsChart,
  statesChart,
  survivalChart,
  type Period,
} from '../../views/migration/charts.ts';
import TimeChart from '../../views/migration/TimeChart.vue';
import { useMap } from '../stores/map.ts';
import { useOutcomes } from '../stores/outcomes.ts';
import { useScenarios } from '../stores/scenarios.ts';
import { useTheme } from '../stores/theme.ts';
import { useTimeline } from '../stores/timeline.ts';
import { useWeather } from '../stores/weather.ts';

const [outcomes, scenarios, map, theme] = [useOutcomes(), useScenarios(), useMap(), useTheme()];
const [weather, timeline] = [useWeather(), useTimeline()];

const named = computed(() =>
  outcomes.all.map((each, index) => ({ ...each, colour: map.palette.outcomes[index] })),
);
const period = computed(
  () => extent(named.value.flatMap(({ course }) => [...course.times])) as Period,
);
const compared = computed(() => scenarios.other?.title);
const charts = computed(() => {
  const [all, span, { colours }] = [named.value, period.value, theme];
  const mapped = all.filter(({ name }, index) => index === 0 || name === compared.value);
  const arrives = all.some(({ course }) => course.arrived.at(-1));
  return [
    {
      title: 'Birds by state',
      aside: mapped.length > 1 ? `${mapped[0].name} above, ${mapped[1].name} below` : '',
      options: mapped.map(({ course }) => statesChart(course, span, colours, map.palette)),
    },
    { title: 'Survival (%)', aside: '95% band', options: [survivalChart(all, span, colours)] },
    { title: 'Arrivals a day', options: arrives ? [arrivalsChart(all, span, colours)] : [] },
  ];
});
</script>

<template>
  <div class="panel">
    <template v-if="named.length > 0">
      <div class="charts">
        <section v-for="{ title, aside, options } in charts" :key="title">
          <h3 class="clipped">
            {{ title }} <span class="muted">{{ aside }}</span>
          </h3>
          <TimeChart
            v-for="(option, index) in options"
            :key="index"
            :option="option"
            :label="title"
            :period="period"
            :time="weather.time"
            @seek="timeline.pauseAt"
          />
          <p v-if="options.length === 0" class="hint">
            No bird arrived. The form's Goal says where one counts as arrived.
          </p>
        </section>
      </div>
      <div class="row key" data-testid="outcomes">
        <span v-for="{ name, colour } in named" :key="name" class="row">
          <i :style="{ background: colour }" />{{ name }}
        </span>
        <span v-if="scenarios.other?.isControl && !scenarios.other.run" class="muted clipped">
          Set Control to {{ scenarios.against }} and run again for the figures of the right map.
        </span>
      </div>
    </template>
    <p v-else class="hint">Press Run, or open a finished run, to see how its birds fared.</p>
  </div>
</template>

<style scoped>
.panel {
  gap: 0;
  padding: 6px 6px 4px 10px;
  overflow: hidden;
}
.charts {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 4fr) repeat(2, minmax(0, 3fr));
  gap: 6px;
  min-height: 0;
}
section {
  display: flex;
  flex-direction: column;
}
h3 {
  flex: none;
  font-size: 12px;
}
h3 span {
  margin-left: 4px;
  font-weight: 400;
}
.key {
  justify-content: end;
  gap: 14px;
  padding-right: 14px;
  font-size: 12px;
  white-space: nowrap;
}
.key .row {
  gap: 5px;
}
i {
  width: 14px;
  height: 3px;
}
</style>
