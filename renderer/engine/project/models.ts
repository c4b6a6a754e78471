import { InputError } from '../errors.ts';
import { inLanes } from '../pool.ts';
import type { Landscape } from '../raster/landscape.ts';
import { typeOf, valueTypes, wholeOf } from '../raster/patch.ts';
import { mapValues } from '../records.ts';
import { readPatch, stripsOf, writeWindow } from './arrays.ts';
import type { Contents, Model, ProjectStore, Setup } from './store.ts';

/** Adds a landscape, unless the project has the same file read the same way. Gives the model's id. */
export async function addLandscape(store: ProjectStore, landscape: Landscape): Promise<number> {
  const { heights, ...info } = landscape;
  if (info.statistics.mean === null)
    throw new InputError(`${info.source.file}: every cell is nodata.`);
  const identity = ({ source, grid, statistics }: typeof info) =>
    JSON.stringify([
      source.sha256,
      grid.corner,
      grid.step,
      grid.unit,
      grid.crs?.name,
      statistics.missing,
      statistics.mean,
    ]);
  const { models } = await store.contents({});
  const same = models.find((model) => identity(model) === identity(info));
  if (same) return same.id;

  const name = unusedName(info.name, models);
  const { id, array } = await store.beginModel({ info: { ...info, name }, type: typeOf(heights) });
  try {
    await writeWindow(store, array, wholeOf(info.grid), [heights]);
    await store.finishModel({ id });
    return id;
  } catch (error) {
    await Promise.allSettled([store.removeModel({ id })]);
    throw error;
  }
}

export async function loadLandscape(store: ProjectStore, model: Model): Promise<Landscape> {
  const { grid } = model;
  const heights = new valueTypes[model.type](grid.rows * grid.columns);
  await inLanes(stripsOf(wholeOf(grid)), 2, async (strip) => {
    const { values } = await readPatch(store, model.array, 0, strip);
    heights.set(values, strip.row * grid.columns);
  });
  return { ...model, heights };
}

export function inputsOf({ models }: Contents, { inputs }: Setup): Record<string, Model> {
  return mapValues(inputs, (id) => {
    const model = models.find((candidate) => candidate.id === id);
    if (!model) throw new InputError('The landscape of this study is no longer in the project.');
    return model;
  });
}

/** The project's study of this kind on these models, which is added if there is none. */
export async function studyFor(store: ProjectStore, setup: Setup): Promise<number> {
  const contents = await store.contents({});
  const same = contents.studies.find(
    ({ kind, inputs }) =>
      kind === setup.kind &&
      Object.entries(setup.inputs).every(([name, id]) => inputs[name] === id),
  );
  if (same) return same.id;
  const names = Object.values(inputsOf(contents, setup)).map(({ name }) => name);
  return store.addStudy({
    ...setup,
    name: unusedName(`${names.join(' ')} ${setup.kind}`, contents.studies),
  });
}

function unusedName(wanted: string, others: { name: string }[]): string {
  const taken = new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  return name;
}
