import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError, messageOf } from '#engine/errors.ts';
import { migrations as released } from './migrations.ts';

/** "FBch", in the file's header. */
const APPLICATION_ID = 0x46426368;
const BUSY_TIMEOUT_MS = 30_000;

/**
 * Opens a project file and brings it to the current format. Any other file is refused untouched.
 * The journal is SQLite's default and not WAL, so between transactions the one file holds it all.
 */
export function openDatabase(path: string, create: boolean, migrations = released): Database {
  if (!create && !existsSync(path)) throw new InputError(`${path}: there is no such project.`);
  let database: Database | undefined;
  try {
    if (create) mkdirSync(dirname(path), { recursive: true });
    database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    database.pragma('trusted_schema = OFF');
    database.pragma('foreign_keys = ON');
    const format = formatOf(database, create);
    if (format > migrations.length) {
      throw new Error(
        `it was saved by a newer Fieldbench (format ${format}). Update Fieldbench to open it`,
      );
    }
    if (format < migrations.length) migrate(database, format, migrations);
    return database;
  } catch (error) {
    database?.close();
    const foreign = error instanceof Sqlite.SqliteError && error.code === 'SQLITE_NOTADB';
    throw new InputError(
      `${path}: ${foreign ? 'this is not a Fieldbench project' : messageOf(error)}.`,
    );
  }
}

function formatOf(database: Database, create: boolean): number {
  const { id, format, tables } = database
    .prepare<[], { id: number; format: number; tables: number }>(
      `SELECT application_id AS id, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .all()[0];
  if (id === APPLICATION_ID) return format;
  if (create && id === 0 && tables === 0) return 0;
  throw new Error('this is not a Fieldbench project');
}

function migrate(database: Database, format: number, migrations: string[]): void {
  if (format === 0) {
    database.pragma('page_size = 16384');
    database.pragma('auto_vacuum = FULL');
  } else {
    const backup = `${database.name}.format-${format}.backup`;
    rmSync(backup, { force: true });
    database.prepare('VACUUM INTO ?').run(backup);
  }
  database
    .transaction(() => {
      // Another process may have got here first.
      for (const step of migrations.slice(formatOf(database, true))) database.exec(step);
      database.pragma(`application_id = ${APPLICATION_ID}`);
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

/** One transaction. It takes the write lock at once, so that two writers queue and never deadlock. */
export function change<T>(database: Database, work: () => T): Promise<T> {
  return new Promise((resolve) => resolve(database.transaction(work).immediate()));
}

export function insert(database: Database, query: string, ...values: unknown[]): number {
  const { changes, lastInsertRowid } = database.prepare(query).run(...values);
  if (changes === 0) throw new InputError('What this refers to is no longer in the project.');
  return Number(lastInsertRowid);
}
