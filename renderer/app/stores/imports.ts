import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { isSidecar, isSidecarOf } from '#engine/formats/sidecars.ts';
import type { NamedBytes } from '#engine/formats/terrain-file.ts';
import { inputsOf, studyFor } from '#engine/project/models.ts';
import type { Model } from '#engine/project/store.ts';
import type { ReadOptions } from '#engine/raster/landscape.ts';
import { studies } from '#engine/studies/registry.ts';
import { api, desktop } from '../api.ts';
import { jobs } from '../jobs/jobs.ts';
import { useNotices } from './notices.ts';
import { useProject } from './project.ts';

type Dropped = File | NamedBytes;

/** A question to the user about how a landscape is to be read. */
interface Rereading {
  name: string;
  options: ReadOptions;
  apply(options: ReadOptions): Promise<void>;
}

export const useImports = defineStore('imports', () => {
  const project = useProject();
  const notices = useNotices();
  const reading = shallowRef<string | null>(null);
  const rereading = shallowRef<Rereading | null>(null);

  /** Adds a landscape, sets up the first study on it, and opens it. */
  async function add(name: string, read: () => Promise<number>): Promise<number> {
    reading.value = name;
    try {
      const id = await read();
      const [study] = studies;
      const setup = {
        kind: study.id,
        inputs: { [Object.keys(study.inputs)[0]]: id },
        parameters: {},
      };
      const suggested = study.suggest(inputsOf(await api.contents({}), setup));
      await studyFor(api, { ...setup, parameters: study.parameters.parse(suggested) });
      await project.refresh();
      project.selection = { kind: 'model', id };
      return id;
    } finally {
      reading.value = null;
    }
  }

  async function importFiles(files: Dropped[]): Promise<void> {
    const grids = files.filter(({ name }) => !isSidecar(name) && !/\.ovr$/i.test(name));
    if (grids.length === 0 && files.length > 0) {
      notices.fail(`${files[0].name} only describes a grid. Open it together with that grid.`);
    }
    for (const file of grids) {
      if (/\.fieldbench$/i.test(file.name)) openProject(file);
      else await importGrid([file, ...files.filter(({ name }) => isSidecarOf(name, file.name))]);
    }
  }

  async function importGrid(files: Dropped[]): Promise<void> {
    const [{ name }] = files;
    const apply = async (options: ReadOptions) => {
      await add(name, () => jobs.importLandscape(files, options));
    };
    await apply({}).catch((error: unknown) => {
      const run = () => (rereading.value = { name, options: {}, apply });
      notices.fail(
        error,
        /decimal mark|map units/.test(String(error))
          ? { label: 'Reading options…', run }
          : undefined,
      );
    });
  }

  function openProject(file: Dropped): void {
    if (desktop && file instanceof File) desktop.openProject(file);
    else
      notices.fail(
        `In a browser, a project is opened from the command line: fieldbench serve "${file.name}"`,
      );
  }

  async function importExample(): Promise<void> {
    await add('the example', () => jobs.importExample());
  }

  /** Adds a revised copy, made from the file as it was first read, so that any slip can be undone. */
  function askToReinterpret(model: Model): void {
    const first =
      project.contents.models.find(({ source }) => source.sha256 === model.source.sha256) ?? model;
    const apply = async (options: ReadOptions) => {
      await add(model.name, () => jobs.reinterpret(first, options));
    };
    rereading.value = { name: model.source.file, options: model.source.options, apply };
  }

  return { reading, rereading, importFiles, importExample, askToReinterpret };
});
