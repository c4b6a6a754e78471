import { InputError, messageOf } from '../errors.ts';
import { allOf } from '../pool.ts';
import type { Landscape } from '../raster/landscape.ts';
import { wholeOf } from '../raster/patch.ts';
import type { Timings } from '../stopwatch.ts';
import type { Findings, Outputs, RunContext, Study } from '../studies/study.ts';
import { readPatch, stripsOf, writeWindow } from './arrays.ts';
import type { Contents, ProjectStore, Run } from './store.ts';

const HEARTBEAT_MS = 3000;

export interface RunRequest {
  study: Study;
  inputs: Record<string, Landscape>;
  parameters: Record<string, unknown>;
}

/**
 * Runs a study and keeps it in the history of `savedStudy`, however it ends. Results go to the
 * project, and to `outputs` as well.
 */
export async function recordRun(
  store: ProjectStore,
  savedStudy: number,
  { study, inputs, parameters }: RunRequest,
  context: Omit<RunContext, 'outputs'> & { outputs?: Outputs },
): Promise<Findings & { id: number; preview: string }> {
  const { device, signal, stopwatch } = context;
  const id = await store.beginRun({ study: savedStudy, parameters, device: device.description });
  // A missed beat only makes the run look interrupted until the next one.
  const heartbeat = setInterval(
    () => void Promise.allSettled([store.touchRun({ id })]),
    HEARTBEAT_MS,
  );
  const outputs: Outputs = {
    async raster(output) {
      const array = await store.addOutput({ run: id, output });
      const also = await context.outputs?.raster(output);
      return (window, bands, firstBand) =>
        allOf([
          also?.(window, bands, firstBand) ?? Promise.resolve(),
          stopwatch.time('store', () => writeWindow(store, array, window, bands, firstBand)),
        ]);
    },
  };
  try {
    const { preview, ...findings } = await study.run(inputs, parameters, { ...context, outputs });
    signal.throwIfAborted();
    await store.finishRun({ id, timings: stopwatch.timings(), findings, preview });
    return { id, preview, ...findings };
  } catch (error) {
    const ending = signal.aborted
      ? ({ status: 'cancelled', error: null } as const)
      : ({ status: 'failed', error: messageOf(error) } as const);
    // Where the store itself has failed, the first error is the one to report.
    await Promise.allSettled([store.abandonRun({ id, ...ending })]);
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

/** Gives a stored raster to `outputs`, as its run did. */
export async function replayOutput(
  store: ProjectStore,
  { array, ...output }: Run['outputs'][number],
  outputs: Outputs,
  signal?: AbortSignal,
): Promise<void> {
  const write = await outputs.raster(output);
  for (const strip of stripsOf(wholeOf(output.grid))) {
    for (const band of output.bands.keys()) {
      signal?.throwIfAborted();
      const { values } = await readPatch(store, array, band, strip);
      await write(strip, [values as Float32Array], band);
    }
  }
}

export function finishedRun(
  { runs }: Contents,
  id: number,
): Run & { findings: Findings; timings: Timings } {
  const run = runs.find((candidate) => candidate.id === id);
  if (!run) throw new InputError(`The project has no run ${id}.`);
  const { status, findings, timings } = run;
  if (status !== 'done' || !findings || !timings)
    throw new InputError(`Run ${id} has no results: its status is ${status}.`);
  return { ...run, findings, timings };
}
