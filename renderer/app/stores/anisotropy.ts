import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { readPatch } from '#engine/project/arrays.ts';
import type { Model, Run } from '#engine/project/store.ts';
import { cellSides } from '#engine/raster/grid.ts';
import { overlap, valueAt, type Patch } from '#engine/raster/patch.ts';
import { roseOf, ticksOf } from '#engine/studies/anisotropy/fabric.ts';
import { probeCell, type Probe } from '#engine/studies/anisotropy/probe.ts';
import { radiiInLags, radiusLabel } from '#engine/studies/anisotropy/radii.ts';
import { azimuthScale, ratioScale, strengthScale } from '#engine/studies/anisotropy/scales.ts';
import { anisotropy } from '#engine/studies/anisotropy/study.ts';
import { formatNumber } from '#engine/wording.ts';
import type { Cell } from '../../views/terrain/viewport.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { patchOf } from './patches.ts';
import { useProject } from './project.ts';
import { useTerrain } from './terrain.ts';

export const LAYERS = {
  height: 'Height',
  ratio: 'Ratio',
  strength: 'Strength',
  azimuth: 'Azimuth',
};
const TICK_SPACING_PIXELS = 30;

interface Shown {
  model: Model<'landscape'>;
  run: Run;
  radius: number;
  band: number;
  sheets: { heights: Patch; ratio: Patch; azimuth: Patch }[];
}

/** How the open anisotropy run is being explored. */
export const useAnisotropy = defineStore('anisotropy', () => {
  const project = useProject();
  const terrain = useTerrain();
  const layer = ref<keyof typeof LAYERS>('ratio');
  const showTicks = ref(true);
  /** The slider's place among the radii. */
  const step = ref(0);
  const shown = shallowRef<Shown>();
  const probe = shallowRef<Probe | null>(null);

  const open = computed(() => {
    const { run, landscape: model } = project;
    if (run?.kind !== anisotropy.id || run.status !== 'done' || !model) return undefined;
    const parameters = anisotropy.parameters.parse(run.parameters);
    const asked = radiiInLags(model.grid, parameters);
    const radii = [...new Set(asked)]
      .sort((a, b) => a - b)
      .map((lags) => ({ lags, band: asked.indexOf(lags) }));
    return { run, model, parameters, radii };
  });
  const radius = computed(() => open.value?.radii.at(step.value));

  watch(open, (opened) => (step.value = (opened?.radii.length ?? 0) >> 1), {
    flush: 'sync',
    immediate: true,
  });

  watchLatest(
    () => ({ opened: open.value, at: radius.value, loaded: terrain.loaded }),
    async ({ opened, at, loaded }) => {
      if (!opened || !at || loaded?.model !== opened.model) return void (shown.value = undefined);
      const { run, model } = opened;
      const arrays = Object.fromEntries(run.outputs.map(({ name, array }) => [name, array]));
      const sheets = loaded.sheets.map(async (heights) => {
        const [ratio, azimuth] = await Promise.all(
          [arrays.ratio, arrays.azimuth].map((array) => patchOf(array, at.band, heights)),
        );
        return { heights, ratio, azimuth };
      });
      shown.value = {
        model,
        run,
        radius: at.lags,
        band: at.band,
        sheets: await Promise.all(sheets),
      };
    },
  );

  watchLatest(
    () => ({ opened: open.value, cell: terrain.picked }),
    async ({ opened, cell }) => {
      if (!opened || !cell) return void (probe.value = null);
      const { model, parameters } = opened;
      probe.value = await probeCell(model.grid, parameters, cell, (window) =>
        readPatch(api, model.arrays.heights.id, 0, window),
      );
    },
  );

  /** The results to lay on the terrain, unless it is to show its heights. */
  const drape = computed(() => {
    const kind = layer.value;
    if (!shown.value || kind === 'height' || shown.value.model !== terrain.loaded?.model)
      return undefined;
    const { run, band, sheets } = shown.value;
    const high = Number(run.findings?.results[band].highRatio) || null;
    const scale = { ratio: ratioScale(high), strength: strengthScale, azimuth: azimuthScale }[kind];
    return {
      scale,
      sheets: sheets.map(({ heights, ratio, azimuth }) => ({
        heights,
        values: (kind === 'azimuth' ? azimuth : ratio).values,
      })),
    };
  });

  const loading = computed(
    () => shown.value?.run !== open.value?.run || shown.value?.band !== radius.value?.band,
  );

  const caption = computed(
    () =>
      shown.value &&
      `Radius ${radiusLabel(shown.value.model.grid, shown.value.radius)}${layer.value === 'height' ? '' : '; grey: no result'}`,
  );

  const ticks = computed(() => {
    const { viewport } = terrain;
    if (!shown.value || !viewport || !showTicks.value) return undefined;
    const { model, sheets } = shown.value;
    const { ratio, azimuth } = sheets[sheets.length - 1];
    // Steps of √2 keep the ticks in place through a small zoom.
    const metres =
      Math.SQRT2 ** Math.round(2 * Math.log2(TICK_SPACING_PIXELS * viewport.metresPerPixel));
    const sides = cellSides(model.grid);
    const [columns, rows] = sides.map((side) => Math.max(1, Math.round(metres / side)));
    return {
      ticks: ticksOf(ratio, azimuth, viewport.focus, { rows, columns }),
      metres: Math.min(columns * sides[0], rows * sides[1]),
    };
  });

  const annotations = computed(() => ({
    caption: caption.value,
    ticks: ticks.value,
    picked: terrain.picked,
  }));

  const rose = computed(() => {
    const { viewport } = terrain;
    if (!shown.value || !viewport) return undefined;
    const { window, contains } = viewport;
    const coversView = ({ azimuth }: Shown['sheets'][number]) => {
      const { rows, columns } = overlap(azimuth.window, window);
      return rows === window.rows && columns === window.columns;
    };
    const sheet = shown.value.sheets.findLast(coversView);
    return sheet && roseOf(sheet.azimuth, window, contains);
  });

  function describe({ row, column }: Cell): string[] {
    const finest = (name: 'ratio' | 'azimuth') =>
      shown.value?.sheets
        .map((sheet) => valueAt(sheet[name], row, column))
        .findLast((value) => !Number.isNaN(value));
    const [ratio, azimuth] = [finest('ratio'), finest('azimuth')];
    return [
      ...(ratio === undefined ? [] : [`ratio ${formatNumber(ratio)}`]),
      ...(azimuth === undefined ? [] : [`azimuth ${azimuth}°`]),
    ];
  }

  return {
    layer,
    showTicks,
    step,
    open,
    radius,
    loading,
    drape,
    annotations,
    rose,
    probe,
    describe,
  };
});
