import { InputError } from '../errors.ts';
import { modelInfoSchema, type Loaded, type ModelInfo } from '../models/kinds.ts';
import { mapValues } from '../records.ts';
import type { Contents, Model, ProjectStore, Setup } from './store.ts';

/**
 * Adds a model, unless the project has the same file read the same way. Gives its id. `progress` may
 * throw, to stop it.
 */
export async function addModel(
  store: ProjectStore,
  model: Loaded,
  progress: (fraction: number) => void = () => undefined,
): Promise<number> {
  if (model.kind === 'landscape' && model.statistics.mean === null)
    throw new InputError(`${model.source.file}: every cell is nodata.`);
  const { models } = await store.contents({});
  const same = models.find((other) => identityOf(other) === identityOf(model));
  if (same) return same.id;

  const layout = (await import('./model-arrays.ts')).layoutOf(model);
  const begun = await store.beginModel({
    info: { ...modelInfoSchema.parse(model), name: unusedName(model.name, models) },
    arrays: layout.shapes,
  });
  const { id } = begun;
  try {
    await layout.write(store, begun.arrays, progress);
    await store.finishModel({ id });
    return id;
  } catch (error) {
    await Promise.allSettled([store.removeModel({ id })]);
    throw error;
  }
}

/** Weather is left in the project, and read from it a frame at a time. */
export async function loadModel<Kind>(store: ProjectStore, model: Model<Kind>) {
  const { modelIn } = await import('./model-arrays.ts');
  return (await modelIn(store, model)) as Extract<Loaded, { kind: Kind }>;
}

function identityOf(model: ModelInfo): string {
  const { sha256 } = model.source;
  if (model.kind === 'mesh' || model.kind === 'tracks') return sha256;
  if (model.kind === 'weather')
    return JSON.stringify([sha256, model.source.modified, model.source.options, model.levels]);
  if (model.kind === 'points') {
    const { points, reference, columns } = model;
    const means = columns.map(({ name, missing, mean }) => [name, missing, mean]);
    return JSON.stringify([sha256, points, reference?.crs?.name, reference?.unit, means]);
  }
  if (model.kind === 'matrix')
    return JSON.stringify([sha256, model.source.format, model.structure.sum]);
  const { corner, step, unit, crs } = model.grid;
  const { missing, mean } = model.statistics;
  return JSON.stringify([sha256, corner, step, unit, crs?.name, missing, mean]);
}

export function inputsOf(
  { models }: Contents,
  { inputs }: Pick<Setup, 'inputs'>,
): Record<string, Model> {
  return mapValues(inputs, (id) => {
    const model = models.find((candidate) => candidate.id === id);
    if (!model) throw new InputError('An input of this study is no longer in the project.');
    return model;
  });
}

export function subjectIn(setup: Setup | undefined): number | undefined {
  return Object.values(setup?.inputs ?? {}).at(0);
}

/** The project's study of this kind on these models, which is added if there is none. */
export async function studyFor(store: ProjectStore, setup: Setup): Promise<number> {
  const contents = await store.contents({});
  const same = contents.studies.find(
    ({ kind, inputs }) =>
      kind === setup.kind &&
      Object.keys({ ...inputs, ...setup.inputs }).every(
        (name) => inputs[name] === setup.inputs[name],
      ),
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
