<script setup lang="ts">
import { Maximize } from '@lucide/vue';
import { computed, useTemplateRef, watchEffect } from 'vue';
import CloudView from '../../views/points/CloudView.vue';
import { usePoints } from '../stores/points.ts';
import { useTheme } from '../stores/theme.ts';
import ChoiceButtons from './ChoiceButtons.vue';
import PointsControls from './PointsControls.vue';
import VerticalScale from './VerticalScale.vue';

const [points, theme] = [usePoints(), useTheme()];
const view = useTemplateRef('view');
const readout = computed(() => {
  if (points.isLoading) return 'Loading…';
  const moves = points.isFlat ? 'Drag to pan' : 'Drag to turn, right-drag to pan';
  return view.value?.words ?? `${moves}, scroll to zoom, point at a dot to read it`;
});

watchEffect(() => (points.takePicture = view.value?.takePicture));
</script>

<template>
  <template v-if="points.scenery">
    <div class="row tools">
      <PointsControls />
      <div class="row ways">
        <ChoiceButtons
          :model-value="points.isFlat ? 'flat' : 'solid'"
          label="View"
          :choices="{ flat: points.exhibit?.isSolid ? 'Flat' : 'Map', solid: '3D' }"
          @update:model-value="points.isFlat = $event === 'flat'"
        />
        <button title="See it all" aria-label="Fit" @click="view?.frame()"><Maximize /></button>
      </div>
    </div>
    <CloudView ref="view" class="spacer" :scenery="points.scenery" :colours="theme.colours" />
    <div class="row status muted">
      <span class="spacer clipped" data-testid="readout">{{ readout }}</span>
      <VerticalScale v-if="points.scenery.stage.factors[2] > 0" v-model="points.exaggeration" />
    </div>
  </template>
  <p v-else class="hint">
    {{
      points.isLoading ? 'Loading…' : 'Choose the columns of x and y in Study, to see the points.'
    }}
  </p>
</template>

<style scoped>
.ways {
  margin-left: auto;
}
.status {
  flex: none;
  height: 24px;
}
.status span {
  white-space: pre;
}
</style>
