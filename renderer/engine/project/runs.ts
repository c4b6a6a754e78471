import { InputError, messageOf } from '../errors.ts';
import type { Loaded } from '../models/kinds.ts';
import { allOf } from '../pool.ts';
import { wholeOf } from '../raster/patch.ts';
import type { Timings } from '../stopwatch.ts';
import type { Outputs, TableOutput } from '../studies/outputs.ts';
import type { Findings, RunContext, Study } from '../studies/study.ts';
import { readPatch, readWhole, stripsOf, writeWindow } from './arrays.ts';
import type { Contents, ProjectStore, Run, SavedStudy } from './store.ts';

const HEARTBEAT_MS = 3000;

export interface RunRequest {
  study: Study;
  inputs: Record<string, Loaded>;
  parameters: Record<string, unknown>;
}

/**
 * Runs a study and keeps it in the history of the `saved` one, however it ends. Results go to the
 * project, and to `outputs` as well.
 */
export async function recordRun(
  store: ProjectStore,
  saved: Pick<SavedStudy, 'id' | 'inputs'>,
  { study, inputs, parameters }: RunRequest,
  context: Omit<RunContext, 'outputs'> & { outputs?: Outputs },
): Promise<Findings & { id: number; preview: string }> {
  const { device, signal, stopwatch } = context;
  const id = await store.beginRun({
    study: saved.id,
    inputs: saved.inputs,
    parameters,
    device: device.description,
  });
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
    async table(output, columns) {
      const array = await store.addOutput({ run: id, output });
      const window = wholeOf({ rows: 1, columns: output.rows });
      await allOf([
        context.outputs?.table(output, columns) ?? Promise.resolve(),
        stopwatch.time('store', () => writeWindow(store, array, window, columns)),
      ]);
    },
    async file(output, pieces) {
      const array = await store.addOutput({ run: id, output });
      await allOf([
        context.outputs?.file(output, pieces) ?? Promise.resolve(),
        stopwatch.time('store', async () => {
          let column = 0;
          for (const piece of pieces.filter(({ length }) => length > 0)) {
            await writeWindow(store, array, { row: 0, column, rows: 1, columns: piece.length }, [
              piece,
            ]);
            column += piece.length;
          }
        }),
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

/** Gives a stored output to `outputs`, as its run did. */
export async function replayOutput(
  store: ProjectStore,
  { array, ...output }: Run['outputs'][number],
  outputs: Outputs,
  signal?: AbortSignal,
): Promise<void> {
  if ('bytes' in output) {
    const shape = { id: array, type: 'uint8', rows: 1, columns: output.bytes } as const;
    return outputs.file(output, [(await readWhole(store, shape)) as Uint8Array]);
  }
  if (output.format !== 'tif') return outputs.table(output, await readTable(store, array, output));
  const write = await outputs.raster(output);
  for (const strip of stripsOf(wholeOf(output.grid))) {
    for (const band of output.bands.keys()) {
      signal?.throwIfAborted();
      const { values } = await readPatch(store, array, band, strip);
      await write(strip, [values as Float32Array], band);
    }
  }
}

export async function readTable(
  store: ProjectStore,
  id: number,
  { rows, columns }: TableOutput,
): Promise<Float64Array[]> {
  const array = { id, type: 'float64', rows: 1, columns: rows } as const;
  const read: Float64Array[] = [];
  for (const band of columns.keys())
    read.push((await readWhole(store, array, band)) as Float64Array);
  return read;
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
