<script setup lang="ts">
import { BarChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts';
import {
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  PolarComponent,
  TooltipComponent,
  VisualMapComponent,
} from 'echarts/components';
import { init, use, type EChartsCoreOption, type EChartsType } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watchEffect } from 'vue';

use([BarChart, HeatmapChart, LineChart, ScatterChart, CanvasRenderer]);
use([
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  PolarComponent,
  TooltipComponent,
  VisualMapComponent,
]);

const props = defineProps<{ option: EChartsCoreOption; label: string }>();
const box = useTemplateRef('box');
const chart = shallowRef<EChartsType>();
const resizes = new ResizeObserver(() => chart.value?.resize());

onMounted(() => {
  if (!box.value) return;
  chart.value = init(box.value);
  resizes.observe(box.value);
});
// Drawn by instalments, a chart would go on after its panel had closed.
watchEffect(() =>
  chart.value?.setOption({ animation: false, progressive: 0, ...props.option }, { notMerge: true }),
);
onBeforeUnmount(() => {
  resizes.disconnect();
  chart.value?.dispose();
});
</script>

<template>
  <div ref="box" class="chart" role="img" :aria-label="label" />
</template>

<style scoped>
.chart {
  flex: 1;
  min-width: 0;
  min-height: 0;
  overflow: hidden;
}
</style>
