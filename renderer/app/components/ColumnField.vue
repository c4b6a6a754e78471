<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed } from 'vue';
import type { Field } from '#engine/studies/fields.ts';
import type { Role } from '#engine/studies/mls/view/roles.ts';
import { useColumns } from '../stores/columns.ts';

const props = defineProps<{ id: string; field: Field }>();
const columns = useColumns();
const role = computed(() => props.field.key as Role);
const places = computed(() => columns.roles?.[role.value] ?? []);
const names = computed(() => places.value.map((place) => columns.list[place].name).join(', '));

function choose({ target }: Event): Promise<void> {
  const { value } = target as HTMLSelectElement;
  return columns.assign(role.value, value === '' ? [] : [Number(value)]);
}

/** The last one stays, since a study needs a value. */
function toggle(place: number): Promise<void> {
  const others = places.value.filter((other) => other !== place);
  return columns.assign('value', others.length < places.value.length ? others : [...others, place]);
}
</script>

<template>
  <select v-if="role !== 'value'" :id="id" :value="places[0] ?? ''" @change.stop="choose">
    <option v-if="role === 'z'" value="">{{ field.blank }}</option>
    <option
      v-for="{ name, place, hasNumbers } in columns.list"
      :key="place"
      :value="place"
      :disabled="!hasNumbers"
    >
      {{ name }}
    </option>
  </select>
  <PopoverRoot v-else>
    <PopoverTrigger :id="id" class="opener" :title="names">
      <span class="clipped">{{ names || 'choose…' }}</span><ChevronDown />
    </PopoverTrigger>
    <PopoverPortal>
      <PopoverContent align="end" :side-offset="4" as-child>
        <div class="floating choices">
          <div v-for="{ name, place, hasNumbers } in columns.list" :key="place" class="row">
            <label class="row spacer clipped" :class="{ muted: !hasNumbers }" :title="name">
              <input
                type="checkbox"
                :checked="places.includes(place)"
                :disabled="places.includes(place) ? places.length === 1 : !hasNumbers"
                @change="toggle(place)"
              /><span class="clipped">{{ name }}</span>
            </label>
            <button
              v-if="hasNumbers"
              class="quiet muted"
              :aria-label="`Only ${name}`"
              @click="columns.assign('value', [place])"
            >
              only
            </button>
          </div>
        </div>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.opener {
  justify-content: space-between;
  padding: 0 2px 0 12px;
}
.choices {
  width: 230px;
  max-height: var(--reka-popover-content-available-height);
  padding: 6px 4px 6px 8px;
  overflow: auto;
}
.choices label {
  gap: 5px;
  height: 26px;
  font-size: inherit;
}
.choices button {
  height: 22px;
  font-size: 12px;
  color: var(--muted);
}
</style>
