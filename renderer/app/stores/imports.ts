import { proxy } from 'comlink';
import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { z } from 'zod';
import { InputError } from '#engine/errors.ts';
import { isSidecar, isSidecarOf } from '#engine/formats/sidecars.ts';
import type { Reading } from '#engine/models/kinds.ts';
import { GENERATED } from '#engine/models/matrix-model.ts';
import { READ_OPTIONS, type ReadOptions } from '#engine/models/origin.ts';
import type { Model } from '#engine/project/store.ts';
import type { Adoption } from '#engine/studies/adopt.ts';
import type { InputSlot } from '#engine/studies/study.ts';
import { counted } from '#engine/wording.ts';
import { desktop } from '../api.ts';
import type { Dropped } from '../jobs/dropped.ts';
import { jobs } from '../jobs/jobs.ts';
import type { Example } from '../jobs/worker.ts';
import { useNotices } from './notices.ts';
import { useObserved } from './observed.ts';
import { useProject } from './project.ts';
import { useSetup } from './setup.ts';

/** A question to the user about how a file is to be read. */
interface Rereading {
  name: string;
  /** The options that bear on its kind of file. */
  schema: z.ZodObject;
  options: ReadOptions;
  apply(options: ReadOptions): Promise<void>;
}

export const useImports = defineStore('imports', () => {
  const project = useProject();
  const setup = useSetup();
  const notices = useNotices();
  const reading = shallowRef<string | null>(null);
  /** How far an import of weather has got. Others are too short to say. */
  const fraction = shallowRef<number>();
  const rereading = shallowRef<Rereading | null>(null);
  const generating = shallowRef(false);
  const choosingCalm = shallowRef(false);
  /** The files that points came from, by their hashes, to be read again with other options. */
  const sources = new Map<string, Dropped[]>();

  /** Adds a model, and hands it to `use`. */
  async function add(name: string, read: () => Promise<number | null>, use = open): Promise<void> {
    reading.value = name;
    try {
      const id = await read();
      await project.refresh();
      const model = project.contents.models.find((candidate) => candidate.id === id);
      if (model) await use(model);
    } finally {
      reading.value = null;
      fraction.value = undefined;
    }
  }

  /** Columns that fit the open matrix are taken as its right-hand side. */
  async function open(model: Model): Promise<void> {
    const [own, order] = [model.kind === 'matrix' && model.structure, project.matrix?.structure];
    if (own && own.columns < own.rows && own.rows === order?.rows && order.columns === own.rows) {
      await setup.setInput('rhs', model.id);
      notices.inform(`${model.name} is now the right-hand side.`);
    } else if (model.kind === 'tracks' && project.weather)
      notices.inform(`${model.name} now lies over the map.`, {
        label: 'Zoom to it',
        run: () => useObserved().lookAt(model),
      });
    else if (model.kind === 'tracks')
      notices.inform(`${model.name} is in the project, and can be laid over a weather map.`);
    else await setup.open(model);
  }

  async function importFiles(given: Dropped[], as?: Reading, use = open): Promise<void> {
    const isWeather = as ? [] : await jobs.weatherAmong(given);
    const weather = given.filter((_, place) => isWeather[place]);
    await importEach(
      given.filter((_, place) => !isWeather[place]),
      as,
      use,
    );
    if (weather.length > 0) await importWeather(weather);
  }

  /** All that come together are one data set. */
  function importWeather(files: Dropped[]): Promise<void> {
    const name = files.length > 1 ? counted(files.length, 'weather file') : files[0].name;
    const report = (done: number) => {
      if (reading.value) fraction.value = done;
    };
    return importOne(name, READ_OPTIONS.weather, (options) =>
      add(name, () => jobs.importWeather(files, options, proxy(report))),
    );
  }

  async function importEach(files: Dropped[], as: Reading | undefined, use: typeof open) {
    const includes = await jobs.includesAmong(files);
    // Of decks that include each other, each is read, to be refused.
    const isIncluded = (place: number) =>
      includes.some((places, other) => places.includes(place) && !includes[place].includes(other));
    const mains = files.filter(
      ({ name }, place) => !isSidecar(name) && !/\.ovr$/i.test(name) && !isIncluded(place),
    );
    if (mains.length === 0 && files.length > 0) {
      notices.fail(`${files[0].name} only describes a grid. Open it together with that grid.`);
    }
    // A matrix is larger than its right-hand side, and has to come before it.
    const before = project.selection;
    for (const file of mains.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      if (/\.fieldbench$/i.test(file.name)) openProject(file);
      else {
        const together = [
          file,
          ...files.filter(({ name }) => isSidecarOf(name, file.name)),
          ...includes[files.indexOf(file)].map((place) => files[place]),
        ];
        const afterMatrix = project.matrix && project.selection !== before;
        const own =
          as ?? (afterMatrix && /\.(csv|tsv|txt|dat)$/i.test(file.name) ? 'vectors' : undefined);
        const isMatrix = own === 'matrix' || own === 'vectors';
        const asked = isMatrix ? 'matrix' : own === 'points' ? own : 'landscape';
        await importOne(file.name, READ_OPTIONS[asked], (options) =>
          addFile(together, options, own, use),
        );
      }
    }
  }

  function addFile(files: Dropped[], options: ReadOptions, as?: Reading, use = open) {
    const remember = (model: Model) => {
      // A File is only a handle. Bytes may be gigabytes, so only the latest stay.
      for (const [hash, [file]] of sources) if (!(file instanceof File)) sources.delete(hash);
      if (model.kind === 'points') sources.set(model.source.sha256, files);
      return use(model);
    };
    return add(files[0].name, () => jobs.importModel(files, options, as), remember);
  }

  /** Adds the points of a model's file as other options have them. */
  function readAgain({ source }: Model<'points'>, files: Dropped[], options: ReadOptions) {
    const file = files.find(({ name }) => !isSidecar(name));
    if (!file) throw new InputError(`Choose ${source.file}, so that it can be read again.`);
    const sidecars = files.filter(({ name }) => isSidecarOf(name, file.name));
    return addFile([file, ...sidecars], options, 'points');
  }

  async function importOne(
    name: string,
    schema: z.ZodObject,
    apply: Rereading['apply'],
  ): Promise<void> {
    await apply({}).catch((error: unknown) => {
      const run = () => (rereading.value = { name, schema, options: {}, apply });
      const askable = /decimal mark|map units|reading option/.test(String(error));
      notices.fail(error, askable ? { label: 'Reading options…', run } : undefined);
    });
  }

  /** For one of the open study's further inputs. */
  function importInput({ name, kind, reading: as }: InputSlot & { name: string }, files: File[]) {
    const target = project.study;
    return importFiles(files, as ?? kind, ({ id }) => setup.setInput(name, id, target));
  }

  function openProject(file: Dropped): void {
    if (desktop && file instanceof File) desktop.openProject(file);
    else
      notices.fail(
        `In a browser, a project is opened from the command line: fieldbench serve "${file.name}"`,
      );
  }

  /** Adds a revised copy, made from the file as it was first read, so that any slip can be undone. */
  function askToReinterpret(model: Model<'landscape'>): void {
    const first = project.contents.models
      .filter((other) => other.kind === 'landscape')
      .find(({ source }) => source.sha256 === model.source.sha256);
    const apply = (options: ReadOptions) =>
      add(model.name, () => jobs.reinterpret(first ?? model, options));
    rereading.value = {
      name: model.source.file,
      schema: READ_OPTIONS.landscape,
      options: model.source.options,
      apply,
    };
  }

  return {
    reading,
    fraction,
    cancel: () => jobs.cancelImport(),
    rereading,
    generating,
    choosingCalm,
    importFiles,
    importInput,
    askToReinterpret,
    filesOf: ({ source }: Model) => sources.get(source.sha256) ?? [],
    readAgain,
    importExample: (kind: Example) => add('the example', () => jobs.importExample(kind)),
    generate: (system: string, order: number) =>
      add(system, () => jobs.generate(`${GENERATED}${system}:${order}`)),
    generateWeather: (title: string, name: string) => add(title, () => jobs.generateWeather(name)),
    adoptResult: (adoption: Adoption) => add(adoption.name, () => jobs.adoptResult(adoption)),
  };
});

function sizeOf(file: Dropped): number {
  return file instanceof File ? file.size : file.bytes.length;
}
