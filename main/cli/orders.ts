import { dirname, resolve } from 'node:path';
import { InputError } from '#engine/errors.ts';
import { inputsOf, loadLandscape } from '#engine/project/models.ts';
import type { RunRequest } from '#engine/project/runs.ts';
import type { Contents, ProjectStore, SavedStudy } from '#engine/project/store.ts';
import { readOptionsSchema, type Landscape } from '#engine/raster/landscape.ts';
import { mapValuesInTurn } from '#engine/records.ts';
import { checkFields, parseFields } from '#engine/studies/fields.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { readStudyFile } from '#engine/studies/study-file.ts';
import type { Study } from '#engine/studies/study.ts';
import { readInput, readLandscape } from '../store/input-files.ts';

/** What to run, from wherever it was asked for. */
export interface Order extends Omit<RunRequest, 'inputs'> {
  /** The files that it reads. */
  paths: string[];
  read(): Promise<Record<string, Landscape>>;
  /** Where it is a study of a project already. */
  home?: Home;
}

export interface Home {
  store: ProjectStore;
  study: number;
}

export function orderInFlags(
  study: Study,
  paths: string[],
  flags: Partial<Record<string, string>>,
): Order {
  const parameters = parseFields(study.parameters, flags);
  const options = parseFields(readOptionsSchema, flags);
  const named = Object.fromEntries(
    Object.keys(study.inputs).map((name, index) => [name, paths[index]]),
  );
  const read = () => mapValuesInTurn(named, (path) => readLandscape(path, options));
  return { study, parameters, paths, read };
}

export async function orderInStudyFile(path: string): Promise<Order> {
  const { name, bytes } = await readInput(path);
  const { study, inputs, parameters } = readStudyFile(name, new TextDecoder().decode(bytes));
  const beside = (input: string) => resolve(dirname(path), input);
  return {
    study,
    parameters,
    paths: Object.values(inputs).map((input) => beside(input.path)),
    read: () =>
      mapValuesInTurn(inputs, ({ path: input, ...options }) =>
        readLandscape(beside(input), options),
      ),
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
    read: () => mapValuesInTurn(inputsOf(contents, saved), (model) => loadLandscape(store, model)),
    home: { store, study: saved.id },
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
