import type { Database } from 'better-sqlite3';
import { InputError } from '#engine/errors.ts';
import { contentsSchema, type Contents } from '#engine/project/store.ts';
import { hasExited, isSilent, type Owner } from './liveness.ts';

const MODELS = `
  SELECT json_set(description, '$.id', id, '$.kind', kind, '$.name', name, '$.arrays', json((
    SELECT json_group_object(name, json_object('id', id, 'type', type, 'rows', rows, 'columns', columns))
    FROM arrays WHERE model = models.id)))
  FROM models WHERE finished ORDER BY id`;

const STUDIES = `
  SELECT json_object('id', id, 'kind', kind, 'name', name, 'inputs', json(inputs), 'parameters', json(parameters))
  FROM studies ORDER BY id`;

const RUNS = `
  SELECT json_object(
    'id', id, 'study', study, 'kind', kind, 'inputs', json(inputs), 'parameters', json(parameters),
    'status', status, 'started', started, 'version', version, 'device', json(device),
    'timings', json(timings), 'findings', json(findings), 'error', error,
    'host', host, 'process', process, 'heartbeat', heartbeat,
    'outputs', json((
      SELECT json_group_array(json_set(description, '$.name', name, '$.array', arrays.id))
      FROM arrays WHERE run = runs.id AND status = 'done')))
  FROM runs ORDER BY id DESC`;

/** Everything but the arrays. It is checked like any input, since a project may come from anyone. */
export function readContents(database: Database): Contents {
  const rows = (query: string) =>
    database
      .prepare<[], string>(query)
      .pluck()
      .all()
      .map((row): unknown => JSON.parse(row));
  const read = database.transaction(() => ({
    models: rows(MODELS),
    studies: rows(STUDIES),
    runs: (rows(RUNS) as (Owner & { status: string })[]).map((run) =>
      run.status === 'running' && (isSilent(run) || hasExited(run))
        ? { ...run, status: 'interrupted' }
        : run,
    ),
  }));
  const parsed = contentsSchema.safeParse(read());
  if (parsed.success) return parsed.data;
  throw new InputError(
    `${database.name}: the project is damaged, at ${parsed.error.issues[0].path.join('.')}.`,
  );
}
