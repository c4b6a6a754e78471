import type { Database } from 'better-sqlite3';
import { InputError } from '#engine/errors.ts';
import type { ProjectStore } from '#engine/project/store.ts';
import type { Output } from '#engine/studies/outputs.ts';
import { version } from '../version.ts';
import { addArray } from './arrays.ts';
import { compress, decompress } from './compression.ts';
import { change, insert } from './database.ts';
import { DAY_MS, hasExited, isSilent, thisOwner, type Owner } from './liveness.ts';

type RunCall = 'beginRun' | 'touchRun' | 'addOutput' | 'finishRun' | 'abandonRun' | 'readPreview';

export function runCalls(database: Database): Pick<ProjectStore, RunCall> {
  const end = (id: number, status: string, error: string | null = null) => {
    const { changes } = database
      .prepare(
        `UPDATE runs SET status = ?, error = ?, host = NULL, process = NULL, heartbeat = NULL
         WHERE id = ? AND status = 'running'`,
      )
      .run(status, error, id);
    if (changes === 0) throw new InputError(`Run ${id} has already ended, or was removed.`);
    if (status !== 'done') database.prepare('DELETE FROM arrays WHERE run = ?').run(id);
  };
  /** A silent run may belong to a laptop that is asleep, so its tiles are kept for a day. */
  const clearInterrupted = () => {
    const running = database
      .prepare<[], Owner & { id: number }>(
        `SELECT id, host, process, heartbeat FROM runs WHERE status = 'running'`,
      )
      .all();
    for (const run of running)
      if (hasExited(run) || isSilent(run, DAY_MS)) end(run.id, 'interrupted');
  };

  return {
    beginRun: ({ study, inputs, parameters, device }) =>
      change(database, () => {
        clearInterrupted();
        return insert(
          database,
          `INSERT INTO runs (study, kind, inputs, parameters, status, started, version, device, host, process, heartbeat)
           SELECT id, kind, :inputs, :parameters, 'running', :started, :version, :device, :host, :process, :heartbeat
           FROM studies WHERE id = :study`,
          {
            study,
            inputs: JSON.stringify(inputs),
            parameters: JSON.stringify(parameters),
            started: new Date().toISOString(),
            version,
            device: JSON.stringify(device),
            ...thisOwner(),
          },
        );
      }),

    touchRun: ({ id }) =>
      change(database, () => {
        database
          .prepare(`UPDATE runs SET heartbeat = ? WHERE id = ? AND status = 'running'`)
          .run(Date.now(), id);
      }),

    addOutput: ({ run, output }) =>
      change(database, () => {
        const { name, ...description } = output;
        return addArray(database, { model: null, run, name, ...shapeOf(output), description });
      }),

    async finishRun({ id, timings, findings, preview }) {
      const data = await compress(new TextEncoder().encode(preview));
      await change(database, () => {
        end(id, 'done');
        database
          .prepare('UPDATE runs SET timings = ?, findings = ? WHERE id = ?')
          .run(JSON.stringify(timings), JSON.stringify(findings), id);
        database.prepare('INSERT INTO previews VALUES (?, ?)').run(id, data);
      });
    },

    abandonRun: ({ id, status, error }) => change(database, () => end(id, status, error)),

    async readPreview({ id }) {
      const data = database
        .prepare<[number], Buffer>('SELECT data FROM previews WHERE run = ?')
        .pluck()
        .get(id);
      if (!data) throw new InputError(`Run ${id} has no results.`);
      return (await decompress(data)).toString();
    },
  };
}

/** A table has a band for each column, of one long row. */
function shapeOf(output: Output) {
  if ('bytes' in output)
    return { type: 'uint8', bands: 1, rows: 1, columns: output.bytes } as const;
  if (output.format !== 'tif')
    return {
      type: 'float64',
      bands: output.columns.length,
      rows: 1,
      columns: output.rows,
    } as const;
  const { rows, columns } = output.grid;
  return { type: 'float32', bands: output.bands.length, rows, columns } as const;
}
