import type { Database } from 'better-sqlite3';
import type { ProjectStore } from '#engine/project/store.ts';
import { mapValues } from '#engine/records.ts';
import { addArray } from './arrays.ts';
import { readContents } from './contents.ts';
import { change, insert } from './database.ts';
import { DAY_MS } from './liveness.ts';

type ModelCall =
  'contents' | 'beginModel' | 'finishModel' | 'removeModel' | 'addStudy' | 'updateStudy';

export function modelCalls(database: Database): Pick<ProjectStore, ModelCall> {
  const run = (query: string, ...values: unknown[]) => void database.prepare(query).run(...values);
  return {
    contents: () => new Promise((resolve) => resolve(readContents(database))),

    beginModel: ({ info: { kind, name, ...description }, arrays }) =>
      change(database, () => {
        run(
          'DELETE FROM models WHERE NOT finished AND created < ?',
          new Date(Date.now() - DAY_MS).toISOString(),
        );
        const id = insert(
          database,
          `INSERT INTO models (kind, name, description, created) VALUES (?, ?, ?, ?)`,
          kind,
          name,
          JSON.stringify(description),
          new Date().toISOString(),
        );
        const owner = { model: id, run: null, description: {} };
        return {
          id,
          arrays: mapValues(arrays, (shape, name) =>
            addArray(database, { ...owner, ...shape, bands: shape.bands ?? 1, name }),
          ),
        };
      }),

    finishModel: ({ id }) =>
      change(database, () => run('UPDATE models SET finished = 1 WHERE id = ?', id)),

    removeModel: ({ id }) =>
      change(database, () => {
        const uses = 'FROM json_each(inputs) WHERE value = :id';
        run(`DELETE FROM runs WHERE EXISTS (SELECT 1 ${uses})`, { id });
        // A study goes with its subject. It only loses any other input.
        run('DELETE FROM studies WHERE (SELECT value FROM json_each(inputs) LIMIT 1) = ?', id);
        run(
          `UPDATE studies SET inputs = (SELECT json_group_object(key, value) FROM json_each(inputs) WHERE value != :id)
           WHERE EXISTS (SELECT 1 ${uses})`,
          { id },
        );
        run('DELETE FROM models WHERE id = ?', id);
      }),

    addStudy: ({ kind, name, inputs, parameters }) =>
      change(database, () =>
        insert(
          database,
          'INSERT INTO studies (kind, name, inputs, parameters) VALUES (?, ?, ?, ?)',
          kind,
          name,
          JSON.stringify(inputs),
          JSON.stringify(parameters),
        ),
      ),

    updateStudy: ({ id, inputs, parameters }) =>
      change(database, () =>
        run(
          'UPDATE studies SET inputs = ?, parameters = ? WHERE id = ?',
          JSON.stringify(inputs),
          JSON.stringify(parameters),
          id,
        ),
      ),
  };
}
