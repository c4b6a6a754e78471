import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { readPatch } from '#engine/project/arrays.ts';
import type { Model, Run } from '#engine/project/store.ts';
import { mapValues } from '#engine/records.ts';
import { formatField } from '#engine/studies/fields.ts';
import { centreOf } from '#engine/studies/mls/view/block.ts';
import { readDots, type Reader } from '#engine/studies/mls/view/dots.ts';
import { Exhibit, type Look, type Subject } from '#engine/studies/mls/view/exhibit.ts';
import { readOutcome } from '#engine/studies/mls/view/outcome.ts';
import { rolesOf } from '#engine/studies/mls/view/roles.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useColumns } from './columns.ts';
import { useImports } from './imports.ts';
import { patchOf } from './patches.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

export const LAYERS = { values: 'Values', residuals: 'Residuals' };
/** By the axis that each cuts. */
export const SLICES = ['North–south', 'East–west', 'Horizontal'];

interface Wanted extends Subject {
  model: Model<'points'>;
  /** The open run, where it has these columns, and the place of this value among its own. */
  result?: { run: Run; field: number };
}

/** The layers of a volume would crowd all else out of the patches that are kept. */
const readOnce: Reader = (array, band, { window, stride }) =>
  readPatch(api, array, band, window, stride);

/** The open points and their results as the view needs them, and how the user wants them shown. */
export const usePoints = defineStore('points', () => {
  const [project, study, columns, imports] = [useProject(), useStudy(), useColumns(), useImports()];
  const chosen = ref<number>();
  const wish = reactive<Pick<Look, 'layer' | 'hasPoints'> & { axis: number }>({
    layer: 'values',
    hasPoints: true,
    axis: 2,
  });
  /** Left unset, each follows the data. */
  const flatness = ref<boolean>();
  const stretch = ref<number>();
  const indices = ref<(number | undefined)[]>([]);
  const loaded = shallowRef<{ wanted: Wanted; exhibit: Exhibit }>();
  const takePicture = shallowRef<() => Promise<Blob>>();

  const values = computed(() =>
    columns.list.filter(({ roles, hasNumbers }) => hasNumbers && roles.includes('value')),
  );
  const value = computed({
    get: () =>
      (values.value.find(({ place }) => place === chosen.value) ?? values.value.at(0))?.place,
    set: (place) => (chosen.value = place),
  });

  const wanted = computed<Wanted | undefined>((old) => {
    const [{ points: model, run }, { roles }] = [project, columns];
    if (!model || !roles?.x.length || !roles.y.length) return undefined;
    const axes = [...roles.x, ...roles.y, ...roles.z];
    if (axes.some((place) => model.columns[place].mean === null)) return undefined;
    const fresh: Wanted = { model, axes, value: value.value, inDegrees: roles.inDegrees };
    if (run?.status === 'done') {
      const {
        x,
        y,
        z,
        inDegrees,
        value: own,
      } = rolesOf(model, mapValues(run.parameters, formatField));
      const field = own.indexOf(value.value ?? -1);
      if (field >= 0 && [...x, ...y, ...z].join() === axes.join() && inDegrees === roles.inDegrees)
        fresh.result = { run, field };
    }
    return JSON.stringify(fresh) === JSON.stringify(old) ? old : fresh;
  });

  watchLatest(wanted, async (now) => {
    if (!now) return void (loaded.value = undefined);
    const { model, axes, value, result } = now;
    const [dots, outcome] = await Promise.all([
      readDots(patchOf, model, axes, value),
      result && readOutcome(readOnce, result.run, result.field),
    ]);
    const before = loaded.value?.wanted;
    const isSame = before?.model.id === model.id && before.axes.join() === axes.join();
    if (!isSame) [flatness.value, indices.value, wish.layer] = [undefined, [], 'values'];
    if (!isSame || (axes.length === 2 && before.value !== value)) stretch.value = undefined;
    loaded.value = { wanted: now, exhibit: new Exhibit(now, dots, outcome) };
  });
  // A column that has just been ticked is the one to show.
  watch(values, (now, before) => {
    const added = now.filter(({ place }) => before.every((own) => own.place !== place));
    if (added.length === 1) chosen.value = added[0].place;
  });

  /** The last stays until the next, unless it is of other points. */
  const exhibit = computed(() =>
    loaded.value?.wanted.model.id === project.points?.id ? loaded.value?.exhibit : undefined,
  );
  const isLoading = computed(() => wanted.value !== loaded.value?.wanted);
  const outcome = computed(() => exhibit.value?.outcome);
  const isFlat = computed({
    get: () => flatness.value ?? !exhibit.value?.isSolid,
    set: (is) => (flatness.value = is),
  });
  const exaggeration = computed({
    get: () => stretch.value ?? exhibit.value?.exaggeration ?? 1,
    set: (factor) => (stretch.value = factor),
  });

  /** The slice of a 3D grid. It starts in the middle. */
  const slice = computed(() => {
    const [block, { axis }] = [outcome.value?.block, wish];
    if (!block || !exhibit.value?.isSolid) return undefined;
    const last = block.counts[axis] - 1;
    const index = Math.min(indices.value[axis] ?? Math.ceil(last / 2), last);
    const place = exhibit.value.coordinate(axis, centreOf(block, { axis, index }));
    return { axis, index, last, words: `${'xyz'[axis]} = ${place}` };
  });
  const moveSlice = (index: number) => (indices.value[wish.axis] = index);

  const scenery = computed(() =>
    exhibit.value?.draw({
      layer: wish.layer,
      hasPoints: wish.hasPoints,
      isFlat: isFlat.value,
      exaggeration: exaggeration.value,
      cut: slice.value ?? { axis: 2, index: 0 },
    }),
  );

  async function keepAsLandscape(): Promise<void> {
    if (!loaded.value?.wanted.result) return;
    const { model, result } = loaded.value.wanted;
    const name = `${model.name} ${loaded.value.exhibit.title}, run ${result.run.id}`;
    await imports.adoptResult({ run: result.run, output: 'surface', band: result.field, name });
  }

  /** Puts the fit that cross-validation chose in the form. */
  async function takeChoice(): Promise<void> {
    if (!outcome.value) return;
    const { degree, neighbours } = outcome.value.fit;
    study.texts = {
      ...study.texts,
      degree: `${degree}`,
      neighbours: `${neighbours}`,
      choose: 'nothing',
    };
    await study.save();
  }

  return {
    wish,
    values,
    value,
    exhibit,
    outcome,
    isLoading,
    isFlat,
    exaggeration,
    slice,
    scenery,
    takePicture,
    moveSlice,
    keepAsLandscape,
    takeChoice,
  };
});
