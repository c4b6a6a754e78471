import assert from 'node:assert/strict';
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { cloudOf, queriesOf } from '#engine/scatter/cloud.ts';
import { columnIn, estimate } from '#engine/scatter/combine.ts';
import { METHODS } from '#engine/scatter/fit.ts';
import { batchesOf, findNeighbours, neighbourhoodsIn } from '#engine/scatter/neighbours.ts';
import { findShapes, shapesIn, SURVEY } from '#engine/scatter/shapes.ts';
import { fillOf } from '#engine/workspace.ts';
import { jobContext, serial } from '../support/analysis.ts';
import { csvOf, franke } from '../support/interpolation.ts';
import { placesOf, SCATTERS, uniform } from '../support/scatter.ts';
import { median } from './inputs.ts';
import { cupyPeer, ms, printRatio, printTime } from './peers.ts';
import { printHeadings, printStudy, timedCommand } from './timed-command.ts';

const FIT = { method: 'standard', weight: 'wendland', degree: 2, neighbours: 20, gain: 2048 };
const field = ([x, y, z = 0]) => franke([x, y]) + z * z;

/** The queries are drawn as the points are. All are f32s, so that the peer has the same. */
function caseOf(scatter, count, dimension) {
  const all = SCATTERS[scatter](2 * count, dimension, uniform(1)).map((place) =>
    place.map(Math.fround),
  );
  const [points, queries] = [0, 1].map((half) => all.filter((_, i) => i % 2 === half));
  return { points, queries, values: Float32Array.from(points, field) };
}

/** `seconds` is by the host's clock, less the transfers, as the peer's is. `compute` is the kernels' alone. */
function timed(device, { points, queries: places, values }, fit) {
  const context = jobContext();
  const sources = [points, places].map(placesOf);
  return device.work(async (space) => {
    const column = await columnIn(space, values.length, fillOf(values));
    const before = context.stopwatch.timings();
    const cloud = await cloudOf(space, sources[0]);
    const queries = await queriesOf(space, sources[1]);
    const lists = neighbourhoodsIn(space, cloud, fit.neighbours, queries.count);
    const shapes = shapesIn(space, lists, false);
    const gathered = space.array('gathered', 'wide', shapes.functions.length);
    const estimates = {
      values: space.array('estimates', 'wide', queries.count),
      details: space.array('details', 'narrow', SURVEY.planes * queries.count),
    };
    await space.run(
      ...batchesOf(queries, lists).flatMap((batch) => [
        ...findNeighbours(cloud, queries, batch, lists),
        findShapes(lists, batch, fit, shapes),
        ...estimate(queries, lists, shapes, { ...fit, column, gathered, batch }, estimates),
      ]),
    );
    await space.read(estimates.values, { start: 0, length: 1 });
    const { total, upload, compute } = context.stopwatch.timings();
    const seconds = total - before.total - (upload - before.upload);
    return { seconds, compute, values: await space.read(estimates.values) };
  }, context);
}

async function timedWarm(gpu, given, fit = FIT) {
  const runs = [await timed(gpu, given, fit)];
  for (const start = performance.now(); runs.length < 4 || performance.now() - start < 1000;)
    runs.push(await timed(gpu, given, fit));
  const [seconds, compute] = ['seconds', 'compute'].map((key) =>
    median(runs.slice(1).map((run) => run[key])),
  );
  return { seconds, compute, values: runs[0].values };
}

/** The peer's normal equations in f32 go wrong at a few queries. */
function compare(name, ours, theirs) {
  const differences = ours.map((value, q) => Math.abs(value - theirs[q])).sort();
  const [usual, rare] = [0.5, 0.99].map((share) => differences[Math.floor(share * ours.length)]);
  console.log(
    `  against ${name}: half within ${usual.toExponential(1)}, and 99% within ${rare.toExponential(1)}`,
  );
  assert.ok(rare < 1e-3, `results disagree with ${name}`);
}

function runPeer({ points, queries, values }, folder) {
  for (const [name, list] of Object.entries({ points, queries }))
    writeFileSync(join(folder, name), Float32Array.from(list.flat()));
  writeFileSync(join(folder, 'values'), values);
  const times = cupyPeer('mls', folder, String(points[0].length));
  if (!times) return null;
  const { buffer } = new Uint8Array(readFileSync(join(folder, 'estimates')));
  return { times: times.map((time) => time / 1000), values: new Float32Array(buffer) };
}

export async function benchMls(gpu, folder) {
  const count = gpu.description.kind === 'gpu' ? 1e6 : 1e4;
  for (const dimension of [2, 3]) {
    console.log(
      `\nMLS in ${dimension}D: ${count} points and queries, 20 neighbours, degree 2, with the search's set-up`,
    );
    const even = caseOf('uniform', count, dimension);
    const ours = await timedWarm(gpu, even);
    printTime('ours', ours.seconds, `${ms(ours.compute)} in kernels`);
    const peer = runPeer(even, folder);
    if (peer) {
      const [searching, fitting] = peer.times;
      printRatio('CuPy', searching + fitting, ours.seconds, 10, `${ms(searching)} searching`);
      compare('the peer', ours.values, peer.values);
    } else console.log('  CuPy          not run: it needs CuPy and an NVIDIA card');
    for (const scatter of ['clustered', 'lines', 'repeated', 'outlier']) {
      const { seconds, compute } = await timedWarm(gpu, caseOf(scatter, count, dimension));
      printTime(
        scatter,
        seconds,
        `${(seconds / ours.seconds).toFixed(2)} times as long (target 3); ${ms(compute)} in kernels`,
      );
    }
  }
}

/** The comparison of Ding and others (2018). The cores' time is that of a command, whose threads they are. */
export async function benchMlsSizes(gpu, folder) {
  const sizes = [1e4, 5e4, 1e5, 5e5, 1e6].slice(0, gpu.description.kind === 'gpu' ? 5 : 2);
  const [pointsPath, queriesPath, out] = ['points.csv', 'queries.csv', 'out'].map((name) =>
    join(folder, name),
  );
  for (const count of sizes) {
    console.log(`\n${count} points and queries in 2D, 20 neighbours, degree 2: compute time`);
    const given = caseOf('uniform', count, 2);
    writeFileSync(
      pointsPath,
      csvOf(
        'x,y,v',
        given.points.map((place, i) => [...place, given.values[i]]),
      ),
    );
    writeFileSync(queriesPath, csvOf('x,y', given.queries));
    for (const method of METHODS) {
      const ours = await timedWarm(gpu, given, { ...FIT, method });
      const twin = await timed(serial, given, { ...FIT, method });
      const flags = `--method ${method} --degree 2 --max-gain ${FIT.gain} --check-points 100 --device cpu`;
      const { timings } = await timedCommand(
        ['interpolate', pointsPath, '--at', queriesPath, '--out', out, ...flags.split(' ')],
        { repeats: 1, after: () => JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) },
      );
      printTime(`${method}, GPU`, ours.compute);
      printRatio('  all cores', timings.compute, ours.compute);
      printRatio('  serial', twin.compute, ours.compute);
      compare('the twin', ours.values, twin.values);
    }
  }
}

/** Heights to the centimetre, in no order, over a square of 2 km in UTM coordinates. */
function writeSurvey(path, count) {
  const [file, next] = [openSync(path, 'w'), uniform(2)];
  const line = (x = next(), y = next()) =>
    `${(5e5 + 2000 * x).toFixed(2)},${(52e5 + 2000 * y).toFixed(2)},${(400 + 300 * franke([x, y])).toFixed(2)}\n`;
  writeSync(file, 'x,y,z\n');
  for (let left = count; left > 0; left -= 1e5)
    writeSync(file, Array.from({ length: Math.min(left, 1e5) }, () => line()).join(''));
  closeSync(file);
}

export async function benchInterpolateCommands(gpu, folder) {
  const path = join(folder, 'survey.csv');
  const words = (cell) => ['interpolate', path, '--cell', String(cell)];
  printHeadings('Whole interpolate commands');
  writeSurvey(path, 1e4);
  await printStudy('10,000 points to 200²', words(10), folder);
  writeSurvey(path, 5e6);
  await printStudy('5M points to 2,000² (target 4 s)', words(1), folder);
  await printStudy('  with --project', [...words(1), '--project'], folder);
  if (gpu.description.kind === 'gpu')
    await printStudy('  on the CPU', [...words(1), '--device', 'cpu'], folder);
  writeSurvey(path, 5e7);
  await printStudy('50M points to 2,000² (target 4 GB)', words(1), folder, 1);
}
