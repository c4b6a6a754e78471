import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { readPatch } from '#engine/project/arrays.ts';
import { addModel, loadModel, studyFor } from '#engine/project/models.ts';
import { recordRun } from '#engine/project/runs.ts';
import { wholeOf } from '#engine/raster/patch.ts';
import { anisotropy } from '#engine/studies/anisotropy/study.ts';
import { openDatabase } from '#main/store/database.ts';
import { migrations } from '#main/store/migrations.ts';
import { openProject } from '#main/store/project.ts';
import { analysed, jobContext, serial } from '../support/analysis.ts';
import { temporaryFolder } from '../support/command.ts';
import { gridOf, landscapeOf, rough } from '../support/landscapes.ts';

const dem = landscapeOf(gridOf(1100, 530), (row, column) => (row === 9 ? NaN : rough(row, column)));
const parameters = anisotropy.parameters.parse({ radii: [2, 1] });
const newPath = () => join(temporaryFolder(), 'test.fieldbench');

async function projectWithStudy() {
  const project = openProject(newPath(), { create: true });
  const model = await addModel(project.store, dem);
  const id = await studyFor(project.store, {
    kind: 'anisotropy',
    inputs: { dem: model },
    parameters,
  });
  const study = { id, inputs: { dem: model } };
  const run = (device = serial, more = {}) =>
    recordRun(
      project.store,
      study,
      { study: anisotropy, inputs: { dem }, parameters },
      jobContext({ device, ...more }),
    );
  const count = (table) =>
    new Sqlite(project.path).prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  return { ...project, model, study, run, count };
}

/** A device on which the second piece does `what`. */
function troubled(what) {
  let pieces = 0;
  return {
    ...serial,
    run: async (...job) => (pieces++ === 1 && (await what()), serial.run(...job)),
  };
}

test('a copy of the one file, taken while it is open, holds the landscape and the run exactly', async () => {
  const { path, run } = await projectWithStudy();
  await run();
  const copy = newPath();
  copyFileSync(path, copy);

  const { store } = openProject(copy);
  const { models, runs } = await store.contents({});
  expect(
    Buffer.compare(
      Buffer.from((await loadModel(store, models[0])).heights.buffer),
      Buffer.from(dem.heights.buffer),
    ),
  ).toBe(0);
  expect(runs).toMatchObject([{ status: 'done', parameters, device: serial.description }]);
  const direct = await analysed(dem, parameters, serial);
  for (const { name, array } of runs[0].outputs) {
    const { values } = await readPatch(store, array, 1, wholeOf(dem.grid));
    expect(Buffer.compare(Buffer.from(values.buffer), Buffer.from(direct[name][1].buffer))).toBe(0);
  }
  expect(runs[0].outputs.map(({ name }) => name)).toEqual(['ratio', 'azimuth']);
});

test('the same landscape and the same results are kept once, and go with their last user', async () => {
  const { store, model, run, count } = await projectWithStudy();
  await run();
  const chunks = count('chunks');
  await run();
  expect(await addModel(store, dem)).toBe(model);
  expect(count('chunks')).toBe(chunks);
  await store.removeModel({ id: model });
  expect(['models', 'studies', 'runs', 'previews', 'arrays', 'tiles', 'chunks'].map(count)).toEqual(
    Array(7).fill(0),
  );
});

test('failed and cancelled runs are in the history, and leave no values', async () => {
  const { store, run, count } = await projectWithStudy();
  const chunks = count('chunks');
  await expect(
    run(troubled(() => Promise.reject(new Error('The device was lost.')))),
  ).rejects.toThrow('lost');
  const cancellation = new AbortController();
  await expect(
    run(
      troubled(() => cancellation.abort()),
      { signal: cancellation.signal },
    ),
  ).rejects.toThrow('abort');
  expect((await store.contents({})).runs).toMatchObject([
    { status: 'cancelled', outputs: [] },
    { status: 'failed', error: 'The device was lost.', outputs: [] },
  ]);
  expect(count('chunks')).toBe(chunks);
});

test('a run that falls silent shows as interrupted, and can still finish', async () => {
  const { store, run } = await projectWithStudy();
  const seen = [];
  const look = async () => seen.push((await store.contents({})).runs[0].status);
  await run(
    troubled(async () => {
      await look();
      const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
      await look();
      later.mockRestore();
    }),
  );
  await look();
  expect(seen).toEqual(['running', 'interrupted', 'done']);
});

test('a damaged chunk is reported, and never read as values', async () => {
  const { store, path } = await projectWithStudy();
  const database = new Sqlite(path);
  const { hash, data } = database.prepare('SELECT * FROM chunks').get();
  data[data.length >> 1] ^= 1;
  database.prepare('UPDATE chunks SET data = ? WHERE hash = ?').run(data, hash);
  await expect(loadModel(store, (await store.contents({})).models[0])).rejects.toThrow(/damaged/);
});

test.each([
  ['a text file', (path) => writeFileSync(path, 'words '.repeat(100)), /not a Fieldbench project/],
  [
    "another program's database",
    (path) => new Sqlite(path).exec('CREATE TABLE t (x)').close(),
    /not a Fieldbench project/,
  ],
  [
    'a newer project',
    (path) => openDatabase(path, true, [...migrations, 'CREATE TABLE t (x)']).close(),
    /newer Fieldbench/,
  ],
])('%s is refused and left untouched', (_, make, reason) => {
  const path = newPath();
  make(path);
  const before = readFileSync(path);
  expect(() => openProject(path, { create: true })).toThrow(reason);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a migration backs up first, keeps the contents, and is all or nothing', async () => {
  const { path, close, count } = await projectWithStudy();
  close();
  expect(() =>
    openDatabase(path, false, [...migrations, 'DROP TABLE studies; SELECT nonsense']),
  ).toThrow();
  expect(count('studies')).toBe(1);

  const database = openDatabase(path, false, [
    ...migrations,
    "ALTER TABLE models ADD note TEXT DEFAULT 'new'",
  ]);
  expect(database.prepare('SELECT name, note FROM models').all()).toEqual([
    { name: 'made', note: 'new' },
  ]);
  expect(database.pragma('user_version', { simple: true })).toBe(migrations.length + 1);
  const backup = `${path}.format-${migrations.length}.backup`;
  expect(existsSync(backup)).toBe(true);
  expect((await openProject(backup).store.contents({})).models).toHaveLength(1);
});
