import { max } from 'd3-array';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { readTable } from '#engine/project/runs.ts';
import type { Run } from '#engine/project/store.ts';
import { strideFor, wholeOf } from '#engine/raster/patch.ts';
import type { Findings } from '#engine/studies/study.ts';
import type { Density } from '../../views/map/density.ts';
import { densityScale } from '../../views/map/palette.ts';
import { courseIn, type Course } from '../../views/migration/course.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useMap } from './map.ts';
import { patchOf } from './patches.ts';
import { CONTROLS, useScenarios } from './scenarios.ts';

export const DENSITIES = { passage: 'Passage', stopover: 'Stopover' };
const MOST_CELLS_ACROSS = 2048;

/** A run or its control, with its row of the results. */
export interface Outcome {
  name: string;
  course: Course;
  figures: Findings['results'][number];
}

async function outcomesOf(run?: Run): Promise<Outcome[]> {
  const output = run?.outputs.find(({ name }) => name === 'hourly');
  if (!run || output?.format !== 'csv') return [];
  const columns = await readTable(api, output.array, output);
  const table = new Map(output.columns.map(({ heading }, index) => [heading, columns[index]]));
  const control = run.parameters.control === 'unedited' ? CONTROLS.unedited : CONTROLS['still-air'];
  return [courseIn(table), courseIn(table, 'control-')].flatMap((course, row) => {
    const name = row === 0 ? `Run ${run.id}` : control;
    const figures = run.findings?.results.at(row);
    return course && figures ? [{ name, course, figures }] : [];
  });
}

async function densityOf(run: Run | undefined, band: string): Promise<Density | undefined> {
  const output = run?.outputs.find(({ name }) => name === 'density');
  if (output?.format !== 'tif' || !output.bands.includes(band)) return undefined;
  const { grid, array, bands } = output;
  const frame = { window: wholeOf(grid), stride: strideFor(grid, MOST_CELLS_ACROSS) };
  return { grid, patch: await patchOf(array, bands.indexOf(band), frame) };
}

/** What the runs on the maps found. */
export const useOutcomes = defineStore('outcomes', () => {
  const [scenarios, map] = [useScenarios(), useMap()];
  const band = ref<keyof typeof DENSITIES | ''>('');

  const [main, other] = [
    computed(() => scenarios.main.run),
    computed(() => (scenarios.other?.isControl ? undefined : scenarios.other?.run)),
  ].map((run) => {
    const [outcomes, density] = [shallowRef<Outcome[]>([]), shallowRef<Density>()];
    watchLatest(run, async (open) => void (outcomes.value = await outcomesOf(open)));
    watchLatest(
      () => [run.value, band.value] as const,
      async (wanted) => void (density.value = await densityOf(...wanted)),
    );
    return { run, outcomes, density };
  });

  /** The open run and its control, and then the run that it is compared with. */
  const all = computed(() => [
    ...main.outcomes.value,
    ...(other.run.value === main.run.value ? [] : other.outcomes.value.slice(0, 1)),
  ]);

  /** One scale serves both maps. */
  const scale = computed(() => {
    const most = max([main, other], ({ density }) => max(density.value?.patch.values ?? []));
    return band.value && most !== undefined
      ? densityScale(map.palette, DENSITIES[band.value], most)
      : undefined;
  });
  const densities = computed(() => ({ main: main.density.value, other: other.density.value }));

  return { all, band, densities, scale };
});
