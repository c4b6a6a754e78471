import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { sparsityFigure } from '#engine/figures/sparsity.ts';
import { at, element } from '#engine/figures/svg.ts';
import { flawOf } from '#engine/linalg/methods.ts';
import { readWhole } from '#engine/project/arrays.ts';
import { readTable } from '#engine/project/runs.ts';
import { curvesInTable } from '#engine/studies/linear-system/curves.ts';
import { parametersSchema } from '#engine/studies/linear-system/parameters.ts';
import type { Curve } from '#engine/studies/study.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

export const AXES = { iterations: 'Iteration', seconds: 'Time' };

/** The open matrix's picture, and the convergence of its open or current run. */
export const useLinearSystem = defineStore('linear system', () => {
  const project = useProject();
  const study = useStudy();
  const axis = ref<keyof typeof AXES>('iterations');
  const picture = ref('');
  const stored = shallowRef<Curve[]>([]);

  watchLatest(
    () => project.matrix,
    async (matrix) => {
      if (!matrix) return void (picture.value = '');
      const figure = sparsityFigure(
        matrix.structure,
        await readWhole(api, matrix.arrays.pattern),
        260,
      );
      picture.value = element(
        'svg',
        { viewBox: '0 0 340 360', 'font-size': 12 },
        at(70, 26, figure),
      );
    },
  );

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
    () =>
      parametersSchema.safeParse((study.live ?? project.run)?.parameters).data?.tolerance ?? 1e-8,
  );
  const canCompare = computed(
    () => !study.progress && project.matrix !== undefined && !flawOf(project.matrix.structure),
  );

  function compare(): Promise<void> {
    study.texts = { ...study.texts, method: 'compare' };
    return study.run();
  }

  return { axis, picture, curves, tolerance, canCompare, compare };
});
