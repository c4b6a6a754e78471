import { defineStore } from 'pinia';
import { computed, reactive, shallowRef } from 'vue';
import { loadModel } from '#engine/project/models.ts';
import type { Model } from '#engine/project/store.ts';
import { individualsOf, type Individual } from '../../views/map/observed.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useMap } from './map.ts';
import { useProject } from './project.ts';

/** In degrees, round the tracks of an animal that hardly moved. */
const LEAST_MARGIN = 0.02;

/** The project's observed tracks, which lie over every map until they are switched off. */
export const useObserved = defineStore('observed', () => {
  const [project, map] = [useProject(), useMap()];
  const hidden = reactive<Record<number, boolean>>({});
  const individuals = shallowRef<Individual[]>([]);
  const loaded = new WeakMap<Model, Individual[]>();
  const models = computed(() => project.contents.models.filter((model) => model.kind === 'tracks'));

  watchLatest(
    () => (project.weather ? models.value.filter(({ id }) => !hidden[id]) : []),
    async (shown) => {
      for (const model of shown.filter((each) => !loaded.has(each)))
        loaded.set(model, individualsOf(await loadModel<'tracks'>(api, model)));
      individuals.value = shown.flatMap((model) => loaded.get(model) ?? []);
    },
  );

  function lookAt({ id, bounds: { west, south, east, north } }: Model<'tracks'>): void {
    const margin = Math.max(LEAST_MARGIN, 0.1 * (east - west), 0.1 * (north - south));
    hidden[id] = false;
    map.framing = {
      west: west - margin,
      south: south - margin,
      east: east + margin,
      north: north + margin,
    };
  }

  return { models, hidden, individuals, lookAt };
});
