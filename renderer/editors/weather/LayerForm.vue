<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { formatField } from '#engine/studies/fields.ts';
import type { Layer } from '#engine/weather/edits/schema.ts';
import { counted } from '#engine/wording.ts';
import SchemaFields from '../../app/components/SchemaFields.vue';
import { TITLES } from './drawing.ts';
import { useLayerForm } from './layer-form.ts';

const props = defineProps<{ index: number; layer: Layer }>();
const { schema, texts, problem, track, type, setWaypoint, removeWaypoint } = useLayerForm(props);
const canTravel = computed(
  () => track.value.length > 0 || 'at' in props.layer || props.layer.kind === 'front',
);
const textIn = ({ target }: Event) => (target as HTMLInputElement).value;
</script>

<template>
  <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
  <SchemaFields
    :model-value="texts"
    :schema="schema"
    :blank="TITLES[layer.kind]"
    @update:model-value="type"
  />
  <p v-if="layer.kind === 'heading'" class="muted">
    {{ counted(layer.strokes.length, 'stroke') }}. Paint with the brush (B), and rub out with the
    eraser (E). Elsewhere the birds take the study's heading.
  </p>
  <template v-else-if="canTravel">
    <h3>Track <span class="muted">(UTC; lon, lat)</span></h3>
    <div v-for="({ time, at }, place) in track" :key="time" class="waypoint">
      <input
        :value="time"
        :aria-label="`Time of waypoint ${place + 1}`"
        @change="setWaypoint(place, 'time', textIn($event))"
      />
      <input
        :value="formatField(at)"
        :aria-label="`Place of waypoint ${place + 1}`"
        @change="setWaypoint(place, 'at', textIn($event))"
      />
      <button
        v-if="track.length > 1"
        class="quiet"
        :aria-label="`Remove waypoint ${place + 1}`"
        @click="removeWaypoint(place)"
      >
        <X />
      </button>
    </div>
    <p class="muted">
      {{ track.length > 1 ? 'For another waypoint' : 'It stands still. To make it travel' }}, move
      the timeline and then drag it on the map.
    </p>
  </template>
</template>

<style scoped>
.problem {
  position: sticky;
  top: -10px;
  z-index: 1;
  padding: 4px 0;
  background: var(--panel);
}
h3 span {
  font-weight: 400;
}
.waypoint {
  display: flex;
  gap: 2px;
  margin-top: -4px;
}
.waypoint input {
  flex: 6;
  width: 0;
  padding: 0 3px;
  font-size: 11px;
}
.waypoint input + input {
  flex: 5;
}
.waypoint button {
  padding: 0;
}
</style>
