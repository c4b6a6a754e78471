import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { readTable } from '#engine/project/runs.ts';
import { curvesInTable } from '#engine/studies/linear-system/curves.ts';
import type { Curve } from '#engine/studies/study.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

/** How the residual fell in the open run, or falls in the current one. */
export const useConvergence = defineStore('convergence', () => {
  const [project, study] = [useProject(), useStudy()];
  const stored = shallowRef<Curve[]>([]);

  watchLatest(
    () => project.run?.outputs.find(({ name }) => name === 'convergence'),
    async (output) => {
      stored.value =
        output?.format === 'csv'
          ? curvesInTable(output, await readTable(api, output.array, output))
          : [];
    },
  );

  const curves = computed(() => study.live?.curves ?? stored.value);
  const tolerance = computed(
    () => Number((study.live ?? project.run)?.parameters.tolerance) || 1e-8,
  );

  return { curves, tolerance };
});
