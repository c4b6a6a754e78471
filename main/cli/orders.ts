import { dirname, resolve } from 'node:path';
import { InputError } from '#engine/errors.ts';
import type { Loaded } from '#engine/models/kinds.ts';
import { GENERATED } from '#engine/models/matrix-model.ts';
import { readOptionsSchema, type ReadOptions } from '#engine/models/origin.ts';
import { inputsOf, loadModel } from '#engine/project/models.ts';
import type { RunRequest } from '#engine/project/runs.ts';
import type { Contents, ProjectStore, SavedStudy } from '#engine/project/store.ts';
import { mapValuesInTurn } from '#engine/records.ts';
import { checkFields, parseFields } from '#engine/studies/fields.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { readStudyFile } from '#engine/studies/study-file.ts';
import type { Study } from '#engine/studies/study.ts';
import { readInput, readModel, readWeatherFiles } from '../store/input-files.ts';

/** What to run, from wherever it was asked for. */
export interface Order extends Omit<RunRequest, 'inputs'> {
  /** The files that it reads. */
  paths: string[];
  read(): Promise<Record<string, Loaded>>;
  /** Where it is a study of a project already. */
  home?: Home;
}

export interface Home {
  store: ProjectStore;
  study: Pick<SavedStudy, 'id' | 'inputs'>;
}

export function orderInFlags(
  study: Study,
  paths: string[],
  flags: Partial<Record<string, string>>,
): Order {
  const parameters = parseFields(study.parameters, flags);
  const options = parseFields(readOptionsSchema, flags);
  const names = Object.keys(study.inputs).filter((name) => !study.inputs[name].flag);
  const isOfWeather = study.inputs[names[0]].kind === 'weather';
  return orderOfFiles(study, parameters, (name) => {
    if (isOfWeather && name === names[0]) return { path: paths, ...options };
    const path = study.inputs[name].flag ? flags[name] : paths.at(names.indexOf(name));
    // What marks the sea in a landscape may well be a value in a map.
    const own =
      name === names[0]
        ? options
        : isOfWeather
          ? {}
          : { ...options, nodata: undefined, classes: undefined };
    return path === undefined ? undefined : { path, ...own };
  });
}

export async function orderInStudyFile(path: string): Promise<Order> {
  const { name, bytes } = await readInput(path);
  const { study, inputs, parameters } = readStudyFile(name, new TextDecoder().decode(bytes));
  return orderOfFiles(study, parameters, (name) => {
    if (!Object.hasOwn(inputs, name)) return undefined;
    const beside = (own: string) => (own.startsWith(GENERATED) ? own : resolve(dirname(path), own));
    return { ...inputs[name], path: [inputs[name].path].flat().map(beside) };
  });
}

function orderOfFiles(
  study: Study,
  parameters: Order['parameters'],
  fileFor: (input: string) => (ReadOptions & { path: string | string[] }) | undefined,
): Order {
  const files = Object.keys(study.inputs).flatMap((name) => {
    const file = fileFor(name);
    return file ? [[name, file] as const] : [];
  });
  return {
    study,
    parameters,
    paths: files.flatMap(([, { path }]) => path),
    read: () =>
      mapValuesInTurn(Object.fromEntries(files), ({ path, ...options }, name) => {
        const [paths, { reading, kind }] = [[path].flat(), study.inputs[name]];
        return paths.length > 1
          ? readWeatherFiles(paths, options)
          : readModel(paths[0], options, reading ?? kind);
      }),
  };
}

export async function orderInProject(path: string, wanted: string | undefined): Promise<Order> {
  const store = await openStore(path, false);
  const contents = await store.contents({});
  const saved = chosenStudy(contents, wanted);
  const study = studyNamed(saved.kind);
  return {
    study,
    parameters: checkFields(study.parameters, saved.parameters),
    paths: [],
    read: () => mapValuesInTurn(inputsOf(contents, saved), (model) => loadModel(store, model)),
    home: { store, study: saved },
  };
}

function chosenStudy({ studies }: Contents, wanted: string | undefined): SavedStudy {
  const matches = studies.filter(
    ({ id, name }) => wanted === undefined || [name, String(id)].includes(wanted),
  );
  if (matches.length === 1) return matches[0];
  const list = studies.map(({ id, name }) => `${id} "${name}"`).join(', ');
  throw new InputError(
    list ? `Name one of the project's studies: ${list}.` : 'The project has no studies.',
  );
}

/** SQLite loads only for a run that has a project. */
export async function openStore(path: string, create: boolean): Promise<ProjectStore> {
  const { openProject } = await import('../store/project.ts');
  return openProject(path, { create }).store;
}
