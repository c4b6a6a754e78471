import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '#engine/errors.ts';
import { stemOf } from '#engine/formats/terrain-file.ts';
import { netcdfPieces } from '#engine/formats/weather/netcdf-writer.ts';
import { loadModel } from '#engine/project/models.ts';
import { finishedRun, replayOutput } from '#engine/project/runs.ts';
import { fileOf } from '#engine/studies/outputs.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import type { Project } from '../store/project.ts';
import { StagedFiles } from '../store/staged-files.ts';
import { requests, type Api, type Delivery, type Reply } from './api.ts';

/** What differs between the desktop and the browser. The window never names a path. */
export interface Host {
  example: boolean;
  /** Picks a path for a file of about this name, has it written, and gets it to the user. */
  deliver(name: string, write: (path: string) => Promise<void>): Promise<Delivery>;
}

export type Answer = (method: unknown, request: unknown) => Promise<Reply>;

/** Checks each request against its schema, and carries it out on the project. */
export function answerFor(project: Project, host: Host): Answer {
  const api = apiFor(project, host) as Record<string, (request: unknown) => Promise<unknown>>;
  return async (method, request) => {
    if (typeof method !== 'string' || !Object.hasOwn(requests, method))
      return { error: 'There is no such call.' };
    const parsed = requests[method as keyof Api].safeParse(request);
    if (!parsed.success)
      return { error: `Bad request to ${method}: ${z.prettifyError(parsed.error)}` };
    try {
      return { value: await api[method](parsed.data) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  };
}

function apiFor({ path, store }: Project, host: Host): Api {
  return {
    ...store,
    session: () => Promise.resolve({ name: stemOf(path), path, example: host.example }),

    async exportOutput({ run, file }) {
      const { outputs } = finishedRun(await store.contents({}), run);
      const output = outputs.find((candidate) => fileOf(candidate) === file);
      if (!output) throw new InputError(`Run ${run} has no output "${file}".`);
      return host.deliver(`run-${run}-${file}`, (target) =>
        StagedFiles.write(dirname(target), (files) =>
          replayOutput(
            store,
            output,
            files.outputs(() => basename(target)),
          ),
        ),
      );
    },

    async exportWeather({ model: id, edits }) {
      const model = (await store.contents({})).models.find((candidate) => candidate.id === id);
      if (model?.kind !== 'weather') throw new InputError(`The project has no weather ${id}.`);
      const source = await loadModel<'weather'>(store, model);
      const weather = edited(source, edits);
      // The name becomes part of a path and of an HTTP header.
      const name = model.name.replace(/[^\w-]+/g, '_').slice(0, 100);
      return host.deliver(`${name}${weather === source ? '' : '-edited'}.nc`, (target) =>
        StagedFiles.write(dirname(target), (files) =>
          files.file(basename(target), netcdfPieces(weather)),
        ),
      );
    },
  };
}
