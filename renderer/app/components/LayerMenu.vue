<script setup lang="ts">
import { ChevronDown, Layers, ScanSearch } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { LAYERS } from '../../views/map/layers.ts';
import { useImports } from '../stores/imports.ts';
import { useMapLegend } from '../stores/map-legend.ts';
import { useMap } from '../stores/map.ts';
import { useObserved } from '../stores/observed.ts';
import { DENSITIES, useOutcomes } from '../stores/outcomes.ts';
import ChoiceButtons from './ChoiceButtons.vue';
import ImportButton from './ImportButton.vue';

const [map, legend, outcomes] = [useMap(), useMapLegend(), useOutcomes()];
const [observed, imports] = [useObserved(), useImports()];
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger><Layers /> Show <ChevronDown /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent align="start" :side-offset="4" as-child>
        <div class="floating layers">
          <label v-for="(title, layer) in LAYERS" :key="layer" class="row">
            <input v-model="map.layers[layer]" type="checkbox" />{{ title }}
            <span v-if="!legend.available[layer]" class="muted">none to show</span>
            <span v-else-if="map.layers[layer] && !legend.layers[layer]" class="muted"
              >not over a density</span
            >
          </label>
          <h3>Density</h3>
          <ChoiceButtons
            v-if="outcomes.all.length > 0"
            v-model="outcomes.band"
            label="Density"
            :choices="{ '': 'None', ...DENSITIES }"
          />
          <p v-else class="muted">Open a finished run to see where its birds passed and rested.</p>
          <h3>Observed tracks</h3>
          <div v-for="model in observed.models" :key="model.id" class="row">
            <label class="row spacer clipped" :title="model.name">
              <input
                type="checkbox"
                :checked="!observed.hidden[model.id]"
                @change="observed.hidden[model.id] = !observed.hidden[model.id]"
              /><span class="clipped">{{ model.name }}</span>
            </label>
            <button
              class="quiet"
              :aria-label="`Zoom to ${model.name}`"
              title="Zoom to these tracks"
              @click="observed.lookAt(model)"
            >
              <ScanSearch />
            </button>
          </div>
          <ImportButton @files="imports.importFiles">Import a Movebank file</ImportButton>
        </div>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.layers {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
  width: 250px;
  max-height: var(--reka-popover-content-available-height);
  padding: 10px 12px 12px;
  overflow: auto;
}
label {
  gap: 5px;
}
label .muted {
  margin-left: auto;
}
h3 {
  margin-top: 6px;
}
</style>
