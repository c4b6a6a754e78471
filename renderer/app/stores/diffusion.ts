import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { heightScale } from '#engine/figures/colour-scales.ts';
import type { Model, Run } from '#engine/project/store.ts';
import { heightUnit } from '#engine/raster/grid.ts';
import { statisticsOf } from '#engine/raster/landscape.ts';
import { valueAt, wholeOf, type Patch } from '#engine/raster/patch.ts';
import { frameCells, frameGrid, yearOf } from '#engine/studies/diffusion/frames.ts';
import { changeScale } from '#engine/studies/diffusion/scales.ts';
import { diffusion } from '#engine/studies/diffusion/study.ts';
import { counted, formatNumber } from '#engine/wording.ts';
import type { Cell } from '../../views/terrain/viewport.ts';
import { watchLatest } from '../latest.ts';
import { useImports } from './imports.ts';
import { patchOf } from './patches.ts';
import { useProject } from './project.ts';
import { useTerrain } from './terrain.ts';

export const LAYERS = { height: 'Height', change: 'Change' };
const FRAME_MS = 180;

interface Shown {
  run: Run;
  step: number;
  /** With the range of heights over the whole run. */
  landscape: Model<'landscape'>;
  sheets: { heights: Patch; change: Patch }[];
}

/** How the open diffusion run is being played back. */
export const useDiffusion = defineStore('diffusion', () => {
  const project = useProject();
  const terrain = useTerrain();
  const imports = useImports();
  const layer = ref<keyof typeof LAYERS>('change');
  /** The slider's place among the years. */
  const step = ref(0);
  const playing = ref(false);
  const shown = shallowRef<Shown>();

  const open = computed(() => {
    const { run, landscape: model } = project;
    if (run?.kind !== diffusion.id || run.status !== 'done' || !model) return undefined;
    const frames = run.outputs.find(({ name }) => name === 'frames');
    if (frames?.format !== 'tif') return undefined;
    const arrays = Object.fromEntries(run.outputs.map(({ name, array }) => [name, array]));
    return { run, model, arrays, years: [0, ...frames.bands.map(yearOf)] };
  });
  const lastStep = computed(() => (open.value?.years.length ?? 1) - 1);

  watch(open, () => ([step.value, playing.value] = [lastStep.value, false]), {
    flush: 'sync',
    immediate: true,
  });

  watchLatest(
    () => ({ opened: open.value, at: step.value, loaded: terrain.loaded }),
    async ({ opened, at, loaded }) => {
      if (!opened || loaded?.model !== opened.model) return void (shown.value = undefined);
      const { run, model, arrays, years } = opened;
      const between = async () => {
        const cells = frameCells(model.grid);
        const [start, { values }] = await Promise.all([
          patchOf(model.arrays.heights.id, 0, cells),
          patchOf(arrays.frames, at - 1, { window: wholeOf(frameGrid(model.grid)), stride: 1 }),
        ]);
        const change = values.map((height, i) => height - start.values[i]);
        return { heights: { ...cells, values }, change: { ...cells, values: change } };
      };
      // The two ends have every cell, and follow the zoom.
      const atEnd = async (start: Patch) =>
        at === 0
          ? {
              heights: start,
              change: { ...start, values: start.values.map((height) => 0 * height) },
            }
          : {
              heights: await patchOf(arrays.elevation, 0, start),
              change: await patchOf(arrays.change, 0, start),
            };
      const sheets = await Promise.all(
        at % (years.length - 1) === 0 ? loaded.sheets.map(atEnd) : [between()],
      );
      const landscape =
        shown.value?.run === run
          ? shown.value.landscape
          : spanning(model, await patchOf(arrays.elevation, 0, loaded.sheets[0]));
      shown.value = { run, step: at, landscape, sheets };
    },
  );

  const loading = computed(() => shown.value?.run !== open.value?.run);

  // Playback waits for each frame, so that a slow machine shows them all.
  watch([playing, shown], (_now, _before, onCleanup) => {
    if (!playing.value || shown.value?.step !== step.value) return;
    if (step.value === lastStep.value) return void (playing.value = false);
    const timer = setTimeout(() => step.value++, FRAME_MS);
    onCleanup(() => clearTimeout(timer));
  });

  function togglePlaying(): void {
    if (!playing.value && step.value === lastStep.value) step.value = 0;
    playing.value = !playing.value;
  }

  const drape = computed(() => {
    if (!shown.value || shown.value.landscape.id !== terrain.loaded?.model.id) return undefined;
    const { run, landscape, sheets } = shown.value;
    const { grid, statistics } = landscape;
    const figure = (name: string) => Number(run.findings?.results[0][name]);
    const largest = Math.max(figure('largestFall'), figure('largestRise'));
    const ofChange = layer.value === 'change';
    return {
      landscape,
      scale: ofChange
        ? changeScale(grid, figure('highChange'), largest)
        : heightScale(statistics.min ?? 0, statistics.max ?? 1, heightUnit(grid).symbol),
      sheets: sheets.map(({ heights, change }) => ({
        heights,
        values: (ofChange ? change : heights).values,
      })),
    };
  });

  const yearsAt = (at: number) => counted(open.value?.years.at(at) ?? 0, 'year');
  const moment = computed(() => yearsAt(step.value));
  const annotations = computed(
    () => shown.value && { caption: `After ${yearsAt(shown.value.step)}` },
  );

  function describe({ row, column }: Cell): string[] {
    if (!shown.value) return [];
    const changes = shown.value.sheets.map(({ change }) => valueAt(change, row, column));
    const change = changes.findLast((value) => !Number.isNaN(value));
    const { symbol } = heightUnit(shown.value.landscape.grid);
    return change === undefined ? [] : [`change ${formatNumber(change)} ${symbol}`];
  }

  async function keepAsLandscape(): Promise<void> {
    if (!open.value) return;
    const { run, model } = open.value;
    const name = `${model.name} after ${counted(Number(run.parameters.years), 'year')}`;
    await imports.adoptResult({ run, output: 'elevation', band: 0, name });
  }

  return {
    layer,
    step,
    playing,
    open,
    moment,
    loading,
    drape,
    annotations,
    togglePlaying,
    describe,
    keepAsLandscape,
  };
});

function spanning(model: Model<'landscape'>, end: Patch): Model<'landscape'> {
  const both = [model.statistics, statisticsOf(end.values)];
  const min = Math.min(...both.map((each) => each.min ?? Infinity));
  const max = Math.max(...both.map((each) => each.max ?? -Infinity));
  return { ...model, statistics: { ...model.statistics, min, max } };
}
