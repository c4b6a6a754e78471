import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { heightScale } from '#engine/figures/colour-scales.ts';
import { naturalExaggeration } from '#engine/figures/relief.ts';
import type { Model } from '#engine/project/store.ts';
import { heightUnit } from '#engine/raster/grid.ts';
import { strideFor, wholeOf, type Patch } from '#engine/raster/patch.ts';
import type { Scenery } from '../../views/terrain/terrain-scene.ts';
import type { Cell, Viewport } from '../../views/terrain/viewport.ts';
import { watchLatest } from '../latest.ts';
import { patchOf, type Frame } from './patches.ts';
import { useProject } from './project.ts';

/** The most samples of a sheet each way. A larger grid is thinned, and a second sheet follows the zoom. */
const SHEET_SIDE = 1536;

/** The open landscape as the view needs it, and what the view sees of it. */
export const useTerrain = defineStore('terrain', () => {
  const project = useProject();
  /** Heights of the whole grid, then perhaps finer ones of the part in focus. */
  const loaded = shallowRef<{ model: Model<'landscape'>; sheets: Patch[] }>();
  const viewport = shallowRef<Viewport>();
  const exaggeration = ref(1);
  const picked = shallowRef<Cell | null>(null);
  const takePicture = shallowRef<() => Promise<Blob>>();

  watch(
    () => project.landscape,
    () => {
      viewport.value = undefined;
      picked.value = null;
    },
    { flush: 'sync' },
  );

  watchLatest(
    () => ({ model: project.landscape, focus: viewport.value?.focus }),
    async ({ model, focus }) => {
      if (!model) return void (loaded.value = undefined);
      const frames: Frame[] = [
        { window: wholeOf(model.grid), stride: strideFor(model.grid, SHEET_SIDE) },
      ];
      const stride = focus && strideFor(focus, SHEET_SIDE);
      if (focus && stride && stride < frames[0].stride) frames.push({ window: focus, stride });
      const sheets = await Promise.all(
        frames.map((frame) => patchOf(model.arrays.heights.id, 0, frame)),
      );
      const old = loaded.value;
      if (old?.model !== model) exaggeration.value = naturalExaggeration(model.grid, sheets[0]);
      else if (old.sheets.length === sheets.length && old.sheets.at(-1) === sheets.at(-1)) return;
      loaded.value = { model, sheets };
    },
  );

  /** The terrain coloured by its own heights. */
  const bare = computed((): Scenery | undefined => {
    if (!loaded.value) return undefined;
    const { model, sheets } = loaded.value;
    const { min, max } = model.statistics;
    return {
      landscape: model,
      exaggeration: exaggeration.value,
      scale: heightScale(min ?? 0, max ?? 1, heightUnit(model.grid).symbol),
      sheets: sheets.map((heights) => ({ heights, values: heights.values })),
    };
  });

  return { loaded, bare, viewport, exaggeration, picked, takePicture };
});
