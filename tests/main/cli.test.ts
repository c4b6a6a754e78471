import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { readLandscape } from '#main/store/input-files.ts';
import { fieldbench, startFieldbench, temporaryFolder } from '../support/command.ts';
import { writeRidges } from '../support/dem-files.ts';

const folder = temporaryFolder();
const dem = writeRidges(folder, 'ridges é & co.tif');
const at = (...names) => join(folder, ...names);
const summaryIn = (out) => JSON.parse(readFileSync(at(out, 'summary.json'), 'utf8'));
const sameFile = (a, b, name) => readFileSync(at(a, name)).equals(readFileSync(at(b, name)));

async function succeed(...words) {
  const { status, stdout, stderr } = await fieldbench(words, { cwd: folder });
  expect(status, stderr).toBe(0);
  return stdout;
}
const historyOf = async (project) => JSON.parse(await succeed('history', project, '--json'));

test.each(['cpu', 'gpu'])('anisotropy on the %s writes its four files', async (device) => {
  await succeed('anisotropy', dem, '--radii', '12,5', '--device', device, '--out', device);
  expect(readdirSync(at(device)).sort()).toEqual([
    'azimuth.tif',
    'preview.png',
    'ratio.tif',
    'summary.json',
  ]);

  const summary = summaryIn(device);
  expect(summary.device.kind === 'cpu').toBe(device === 'cpu');
  expect(summary.inputs.dem.sha256).toBe(
    createHash('sha256').update(readFileSync(dem)).digest('hex'),
  );
  expect(summary.results[0]).toMatchObject({
    radiusCells: 12,
    radiusMetres: 120,
    validCells: 136 * 96,
    meanAzimuth: 30,
  });
  expect(summary.timings.compute).toBeGreaterThan(0);

  const azimuth = await readLandscape(at(device, 'azimuth.tif'), {});
  expect(azimuth.grid).toEqual((await readLandscape(dem, {})).grid);
  expect(azimuth.statistics).toMatchObject({ min: 30, max: 30, missing: 160 * 120 - 136 * 96 });
  const { data } = decode(readFileSync(at(device, 'preview.png')));
  expect(new Set(new Uint32Array(data.slice().buffer)).size).toBeGreaterThan(1000);
});

test('a project gives the same files again, by export and by running its study', async () => {
  await succeed(
    'anisotropy',
    dem,
    '--radii',
    '3-6',
    '--min-valid',
    '0,5',
    '--project',
    'p.fieldbench',
    '--out',
    'first',
  );
  await succeed('export', 'p.fieldbench', '1', '--out', 'exported');
  await succeed('run', 'p.fieldbench', '--out', 'again');
  for (const name of ['ratio.tif', 'azimuth.tif', 'preview.png']) {
    expect([sameFile('first', 'exported', name), sameFile('first', 'again', name)]).toEqual([
      true,
      true,
    ]);
  }
  expect({ ...summaryIn('exported'), timings: 0 }).toEqual({ ...summaryIn('first'), timings: 0 });
  const parameters = { radii: [3, 4, 5, 6], minValid: 0.5 };
  expect(await historyOf('p.fieldbench')).toMatchObject(
    [1, 2].map((id) => ({ id, status: 'done', parameters })),
  );
  expect(await succeed('history', 'p.fieldbench')).toMatch(
    /1 +done +ridges é & co anisotropy +Radii 3-6; Minimum valid share 0.5/,
  );
});

test('the example runs from its study file, and shows the fabric that it was given', async () => {
  await succeed('examples');
  await succeed('run', join('examples', 'fold-belt.study.json'));
  // Its folds strike between 20° and 70°.
  const { meanAzimuth, alignment } = summaryIn('fold-belt-anisotropy').results[1];
  expect(Math.abs(meanAzimuth - 45)).toBeLessThan(10);
  expect(alignment).toBeGreaterThan(0.3);
});

test('inspect and devices describe what there is', async () => {
  writeFileSync(at('small.csv'), '1;2;3;4\n5;;7;8\n');
  expect(JSON.parse(await succeed('inspect', 'small.csv', '--json'))).toMatchObject({
    columns: 4,
    rows: 2,
    missing: 1,
    min: 1,
    max: 8,
    mean: 30 / 7,
  });
  expect(await succeed('inspect', dem)).toMatch(/System +EPSG:32611, in metres/);
  const devices = JSON.parse(await succeed('devices', '--json'));
  expect(devices.map(({ device }) => device)).toEqual(['gpu', 'cpu']);
  expect(devices.filter(({ auto }) => auto)).toMatchObject([
    { kind: expect.stringMatching(/^(gpu|cpu)$/) },
  ]);
});

describe('bad input gets one message, status 2, no files, and an untouched project', async () => {
  writeFileSync(at('cut.tif'), readFileSync(dem).subarray(0, 30_000));
  writeFileSync(
    at('void.asc'),
    `ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\nnodata_value -1\n${'-1 -1 -1 -1\n'.repeat(3)}`,
  );
  writeFileSync(
    at('typo.study.json'),
    JSON.stringify({
      study: 'anisotropy',
      inputs: { dem: { path: dem } },
      parameters: { radius: [2] },
    }),
  );
  await succeed('anisotropy', dem, '--radii', '2', '--project', 'kept.fieldbench');
  const before = readFileSync(at('kept.fieldbench'));

  test.each([
    [['anisotropy', 'cut.tif'], /cut.tif: the file is cut short/],
    [['anisotropy', 'void.asc', '--radii', '1'], /every cell is nodata/],
    [
      ['anisotropy', dem, '--radii', '5,200'],
      /too large for a grid of 160 × 120 cells. The largest that fits is 59/,
    ],
    [['anisotropy', dem, '--radii', 'five'], /"five" is not a number/],
    [['anisotropy', dem, '--radius', '5'], /unknown option '--radius'/],
    [['anisotropy', dem, '--device', 'tpu'], /auto, gpu, cpu/],
    [['anisotropy', 'absent.tif'], /absent.tif: there is no such file/],
    [['anisotropy', 'kept.fieldbench'], /neither a GeoTIFF/],
    [['run', 'typo.study.json'], /typo.study.json: .*"radius"/],
  ])('%j', async (words, message) => {
    const { status, stderr } = await fieldbench(
      [...words, '--out', 'never/here', '--project', 'kept.fieldbench'],
      { cwd: folder },
    );
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/^error: [^\n]+\n(\(Did you mean.*\n)?$/);
    expect([
      status,
      existsSync(at('never')),
      readFileSync(at('kept.fieldbench')).equals(before),
    ]).toEqual([2, false, true]);
  });
});

test('a result never replaces its input', async () => {
  const own = temporaryFolder();
  copyFileSync(dem, join(own, 'ratio.tif'));
  const { status, stderr } = await fieldbench(
    ['anisotropy', 'ratio.tif', '--radii', '2', '--out', '.'],
    { cwd: own },
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(/would replace this input/)]);
});

describe.skipIf(process.platform === 'win32')('a run cut short', () => {
  const large = writeRidges(folder, 'large.tif', { columns: 1500, rows: 1500 });

  test.each([
    ['SIGINT', 'cancelled'],
    ['SIGKILL', 'interrupted'],
  ])('by %s shows as %s', async (signal, status) => {
    const project = `${status}.fieldbench`;
    const words = [
      'anisotropy',
      large,
      '--radii',
      '400',
      '--min-valid',
      '0',
      '--device',
      'cpu',
      '--project',
      project,
      '--out',
      status,
    ];
    const child = startFieldbench(words, { cwd: folder, stdio: 'ignore' });
    await expect
      .poll(async () => (await fieldbench(['history', at(project)])).stdout)
      .toMatch(/running/);
    child.kill(signal);
    const [code] = await once(child, 'exit');
    expect(await historyOf(project)).toMatchObject([{ status }]);
    expect(existsSync(at(status, 'ratio.tif'))).toBe(false);
    if (signal === 'SIGINT') expect([code, existsSync(at(status))]).toEqual([130, false]);
    expect((await fieldbench(['export', at(project), '1', '--out', at('none')])).stderr).toMatch(
      `its status is ${status}`,
    );
  });
});
