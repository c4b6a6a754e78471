import type { Database } from 'better-sqlite3';
import type { ProjectStore } from '#engine/project/store.ts';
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

    beginModel: ({ info: { name, ...description }, type }) =>
      change(database, () => {
        run(
          'DELETE FROM models WHERE NOT finished AND created < ?',
          new Date(Date.now() - DAY_MS).toISOString(),
        );
        const id = insert(
          database,
          `INSERT INTO models (kind, name, description, created) VALUES ('landscape', ?, ?, ?)`,
          name,
          JSON.stringify(description),
          new Date().toISOString(),
        );
        const { rows, columns } = description.grid;
        const array = {
          model: id,
          run: null,
          name: 'heights',
          type,
          bands: 1,
          rows,
          columns,
          description: {},
        };
        return { id, array: addArray(database, array) };
      }),

    finishModel: ({ id }) =>
      change(database, () => run('UPDATE models SET finished = 1 WHERE id = ?', id)),

    removeModel: ({ id }) =>
      change(database, () => {
        run(
          'DELETE FROM studies WHERE EXISTS (SELECT 1 FROM json_each(inputs) WHERE value = ?)',
          id,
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

    updateStudy: ({ id, parameters }) =>
      change(database, () =>
        run('UPDATE studies SET parameters = ? WHERE id = ?', JSON.stringify(parameters), id),
      ),
  };
}
