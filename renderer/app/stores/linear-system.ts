import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { sparsityFigure } from '#engine/figures/sparsity.ts';
import { at, element } from '#engine/figures/svg.ts';
import { flawOf } from '#engine/linalg/methods.ts';
import { readWhole } from '#engine/project/arrays.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

export const AXES = { iterations: 'Iteration', seconds: 'Time' };

/** The open matrix's picture, and its methods compared. */
export const useLinearSystem = defineStore('linear system', () => {
  const project = useProject();
  const study = useStudy();
  const axis = ref<keyof typeof AXES>('iterations');
  const picture = ref('');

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

  const canCompare = computed(
    () => !study.progress && project.matrix !== undefined && !flawOf(project.matrix.structure),
  );

  function compare(): Promise<void> {
    study.texts = { ...study.texts, method: 'compare' };
    return study.run();
  }

  return { axis, picture, canCompare, compare };
});
