import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { openProject } from '#main/store/project.ts';
import { readLandscape } from '#main/store/input-files.ts';
import { serial } from '../support/analysis.ts';
import { fieldbench, startFieldbench, temporaryFolder } from '../support/command.ts';
import { writeRidges } from '../support/dem-files.ts';
import {
  largestGap,
  marketText,
  noise,
  ones,
  solved,
  times,
  trueResidual,
} from '../support/systems.ts';

const folder = temporaryFolder();
const at = (...names) => join(folder, ...names);
const textOf = (...names) => readFileSync(at(...names), 'utf8');
const summaryIn = (out) => JSON.parse(textOf(out, 'summary.json'));
const solutionIn = (out) => Float64Array.from(textOf(out, 'x.mtx').trim().split('\n').slice(2));
const sameFile = (a, b, name) => readFileSync(at(a, name)).equals(readFileSync(at(b, name)));

async function succeed(line) {
  const { status, stdout, stderr } = await fieldbench(line.split(' '), { cwd: folder });
  expect(status, stderr).toBe(0);
  return stdout;
}

const { matrix } = testSystems['poisson-2d'].make(400);
const b = noise(400);
writeFileSync(at('a.mtx'), marketText(matrix));
writeFileSync(at('b.mtx'), `%%MatrixMarket matrix array real general\n400 1\n${b.join('\n')}\n`);

test.each(['cpu', 'gpu'])(
  'solve on the %s writes an x that meets the tolerance',
  async (device) => {
    await succeed(
      `solve a.mtx b.mtx --method cg --tolerance 1e-11 --device ${device} --out ${device}`,
    );
    expect(readdirSync(at(device)).sort()).toEqual([
      'convergence.csv',
      'preview.png',
      'summary.json',
      'x.mtx',
    ]);
    expect(textOf(device, 'x.mtx')).toMatch(/^%%MatrixMarket matrix array real general\n400 1\n/);
    expect(trueResidual(matrix, b, solutionIn(device))).toBeLessThan(1e-11);
    expect(textOf(device, 'convergence.csv')).toMatch(
      /^method,iteration,seconds,residual\ncg,0,0,1\n/,
    );
    expect(summaryIn(device)).toMatchObject({
      inputs: { matrix: { rows: 400, columns: 400 }, rhs: { file: 'b.mtx' } },
      results: [{ method: 'cg', outcome: 'converged' }],
    });
    expect(new Set(decode(readFileSync(at(device, 'preview.png'))).data).size).toBeGreaterThan(100);
  },
);

test('a failure has its status and one message, and leaves no files', async () => {
  writeFileSync(at('wide.mtx'), '%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n');
  for (const [line, status, reason] of [
    ['a.mtx --method jacobi --weight 1.5', 1, /^error: Jacobi diverges/m],
    ['wide.mtx', 2, /not square/],
    ['a.mtx absent.mtx', 2, /absent.mtx: there is no such file/],
  ]) {
    const outcome = await fieldbench(`solve ${line} --out failed`.split(' '), { cwd: folder });
    expect(outcome).toMatchObject({ status, stderr: expect.stringMatching(reason) });
    expect(outcome.stderr).not.toMatch(/\n\s+at /);
    expect(existsSync(at('failed'))).toBe(false);
  }
});

test('inspect describes a matrix, and devices checks their arithmetic', async () => {
  expect(JSON.parse(await succeed('inspect a.mtx --json'))).toMatchObject({
    kind: 'matrix',
    rows: 400,
    columns: 400,
    nonzeros: 1920,
    symmetric: true,
  });
  expect(JSON.parse(await succeed('devices --json'))[0]).toMatchObject({
    device: 'gpu',
    precision: { exact: true },
  });
});

test('a project keeps the system and its solution to the bit, and loses only the runs of a removed b', async () => {
  await succeed('solve a.mtx b.mtx --device cpu --project p.fieldbench --out first');
  await succeed('run p.fieldbench --device cpu --out again');
  await succeed('export p.fieldbench 1 --out exported');
  expect([
    sameFile('first', 'again', 'x.mtx'),
    sameFile('first', 'exported', 'x.mtx'),
    sameFile('first', 'exported', 'convergence.csv'),
  ]).toEqual([true, true, true]);

  await succeed('solve a.mtx --project p.fieldbench');
  const { store } = openProject(at('p.fieldbench'));
  await store.removeModel({ id: 2 });
  const { models, studies, runs } = await store.contents({});
  expect([models.length, studies.map(({ inputs }) => inputs), runs.map(({ id }) => id)]).toEqual([
    1,
    [{ matrix: 1 }, { matrix: 1 }],
    [3],
  ]);
});

test("the CPU's threads give the very bits of one thread", async () => {
  await succeed('solve generated:poisson-3d:125000 --device cpu --out threads');
  const cube = testSystems['poisson-3d'].make(125_000).matrix;
  const { x } = await solved(cube, times(cube, ones(cube.rows)), 'cg', serial);
  expect(largestGap(solutionIn('threads'), x)).toBe(0);
});

test('Ctrl-C stops a long solve, and leaves nothing', async () => {
  const words =
    'solve generated:poisson-2d:1000000 --method jacobi --max-iterations 10000000 --device cpu --out stopped';
  const child = startFieldbench(words.split(' '), { cwd: folder });
  await once(child.stderr, 'data');
  setTimeout(() => child.kill('SIGINT'), 1500);
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(existsSync(at('stopped'))).toBe(false);
});

test('diffuse writes heights on the same grid, which can be diffused again', async () => {
  const dem = await readLandscape(writeRidges(folder, 'ridges.tif'), {});
  await succeed(
    'diffuse ridges.tif --diffusivity 0.1 --years 5000 --out half --project d.fieldbench',
  );
  await succeed('diffuse half/elevation.tif --diffusivity 0.1 --years 5000 --frames 1 --out twice');
  await succeed('diffuse ridges.tif --diffusivity 0.1 --years 10000 --out once');
  await succeed('export d.fieldbench 1 --out kept');
  expect(readdirSync(at('kept')).sort()).toEqual([
    'change.tif',
    'elevation.tif',
    'frames.tif',
    'preview.png',
    'summary.json',
  ]);
  expect(sameFile('half', 'kept', 'frames.tif')).toBe(true);

  const [whole, halves] = await Promise.all(
    ['once', 'twice'].map((out) => readLandscape(at(out, 'elevation.tif'), {})),
  );
  expect(whole.grid).toMatchObject({
    corner: dem.grid.corner,
    step: dem.grid.step,
    crs: { name: dem.grid.crs.name },
  });
  expect(largestGap(whole.heights, halves.heights)).toBeLessThan(0.005);
  // Ridges 300 m apart lose height as exp(−k² D t).
  expect(Math.max(...whole.heights.subarray(60 * 160 + 40, 60 * 160 + 120)) - 500.1).toBeCloseTo(
    50 * Math.exp(-1000 * ((2 * Math.PI) / 300) ** 2),
    0,
  );
});

test('a map is given by its flag', async () => {
  writeFileSync(at('flat.txt'), '0 0 0 0\n'.repeat(3));
  writeFileSync(at('rates.txt'), '0.001 0.001 0.001 0.001\n'.repeat(3));
  await succeed('diffuse flat.txt --cell-size 5 --uplift-map rates.txt --years 2000 --out lifted');
  expect(summaryIn('lifted').results[0].netVolume).toBeCloseTo(2 * 25 * 12, 4);
});

test("the landscape's nodata is a value like any other in a map", async () => {
  writeFileSync(at('slope.txt'), '1 2 3 4\n'.repeat(3));
  await succeed('diffuse slope.txt --cell-size 5 --nodata 0 --diffusivity-map flat.txt --out rock');
  expect(summaryIn('rock').results[0].largestFall).toBe(0);
});

test('the examples run, and give what theory says', async () => {
  await succeed('examples');
  for (const name of ['heated-rod', 'methods', 'fold-belt-diffusion', 'soil-slope'])
    await succeed(`run examples/${name}.study.json --out ${name}`);
  expect(
    largestGap(
      solutionIn('heated-rod'),
      ones(99).map((_, i) => ((i + 1) * (99 - i)) / 100),
    ),
  ).toBeLessThan(1e-9);
  expect(summaryIn('methods').results.map(({ outcome }) => outcome)).toEqual(
    Array(4).fill('converged'),
  );
  const [{ netVolume, volumeLost }] = summaryIn('fold-belt-diffusion').results;
  expect(Math.abs(netVolume)).toBeLessThan(1e-6 * volumeLost);
  const ofSlope = (name) =>
    summaryIn('soil-slope').results.find(({ quantity }) => quantity === name).value;
  expect(ofSlope('Reaction along y')).toBeCloseTo(9.81 * (2 * 600 + 1.8 * 300), 3);
  expect(ofSlope('Points with no fit') + ofSlope('Points with a reduced fit')).toBe(0);
});
