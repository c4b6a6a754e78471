<script setup lang="ts">
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { onBeforeUnmount, onMounted, useTemplateRef, watchPostEffect } from 'vue';
import { colourOf } from '#engine/studies/linear-system/curves.ts';
import { formatNumber } from '#engine/wording.ts';
import { plotOf, type Convergence } from './plot.ts';

const props = defineProps<Convergence>();
const box = useTemplateRef('box');
let drawn: { plot: uPlot; look: string } | undefined;

const size = () => ({ width: box.value?.clientWidth ?? 0, height: box.value?.clientHeight ?? 0 });
const resizes = new ResizeObserver(() => drawn?.plot.setSize(size()));

// While only the numbers change, the same plot takes them.
watchPostEffect(() => {
  const { look, options, data } = plotOf(props);
  if (drawn?.look === look) return drawn.plot.setData(data);
  drawn?.plot.destroy();
  drawn = box.value
    ? { look, plot: new uPlot({ ...options, ...size() }, data, box.value) }
    : undefined;
});
onMounted(() => box.value && resizes.observe(box.value));
onBeforeUnmount(() => {
  resizes.disconnect();
  drawn?.plot.destroy();
});
</script>

<template>
  <figure>
    <div ref="box" role="img" aria-label="Convergence chart" />
    <figcaption data-testid="curves">
      <span v-for="curve in curves" :key="curve.name" class="row">
        <i :style="{ borderColor: colourOf(curve) }" />{{ curve.name }}
        <span class="muted">
          {{ formatNumber(curve.residuals.at(-1) ?? 1) }} at
          {{ formatNumber(curve.iterations.at(-1) ?? 0) }}
        </span>
      </span>
      <span class="row muted"><i style="border-top: 1px dashed" />tolerance</span>
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  margin: 0;
  overflow: hidden;
}
figcaption {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 2px 16px;
}
.row {
  gap: 5px;
}
i {
  width: 16px;
  border-top: 3px solid;
}
</style>
