<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed, useTemplateRef } from 'vue';
import EChart from '../EChart.vue';
import { MARGINS, type Period } from './charts.ts';

const props = defineProps<{ option: EChartsOption; label: string; period: Period; time: number }>();
const emit = defineEmits<{ seek: [time: number] }>();
const plot = useTemplateRef('plot');
const { top, right, bottom, left } = MARGINS;
const share = computed(() => (props.time - props.period[0]) / (props.period[1] - props.period[0]));

function seek({ buttons, clientX }: PointerEvent): void {
  if (buttons !== 1 || !plot.value) return;
  const { x, width } = plot.value.getBoundingClientRect();
  const [first, last] = props.period;
  emit('seek', first + (last - first) * Math.max(0, Math.min((clientX - x) / width, 1)));
}
</script>

<template>
  <div class="time-chart" @pointerdown="seek" @pointermove="seek">
    <EChart :option="option" :label="label" />
    <div ref="plot" class="plot" :style="{ inset: `${top}px ${right}px ${bottom}px ${left}px` }">
      <i
        v-if="share >= 0 && share <= 1"
        data-testid="cursor"
        :style="{ left: `${100 * share}%` }"
      />
    </div>
  </div>
</template>

<style scoped>
.time-chart {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
}
.plot {
  position: absolute;
  pointer-events: none;
}
i {
  position: absolute;
  height: 100%;
  border-left: 1.5px solid var(--ink);
}
</style>
