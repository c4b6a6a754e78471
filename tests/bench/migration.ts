import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stopwatch } from '#engine/stopwatch.ts';
import { reachOf } from '#engine/studies/migration/area.ts';
import { Flock } from '#engine/studies/migration/flock.ts';
import { surfaceIn } from '#engine/studies/migration/states.ts';
import { tablesOf } from '#engine/studies/migration/tables.ts';
import { generateWeather } from '#engine/weather/generated.ts';
import { readModel } from '#main/store/input-files.ts';
import { jobContext, serial } from '../support/analysis.ts';
import { flown, planned } from '../support/migration.ts';
import { median } from './inputs.ts';
import { cudaPeer, printRatio, printTime } from './peers.ts';
import { printHeadings, printStudy } from './timed-command.ts';

const ERA = join(
  process.env.FIELDBENCH_SAMPLES ?? '',
  'weather',
  'erainterim_925hPa_1980-09_north_america.nc',
);
const BOREAL_FOREST = [
  [-120, 54],
  [-75, 54],
  [-75, 62],
  [-120, 62],
];
const PEER_FIELDS = ['u', 'v', 'u10', 'v10', 'rain', 'pressure'];
const PEER_RECORD = 12;

export async function migrationCases(birds) {
  const autumn = await generateWeather('generated:autumn');
  const weathers = existsSync(ERA) ? [await readModel(ERA, {}, 'weather'), autumn] : [autumn];
  const given = { birds, startRegion: BOREAL_FOREST, heading: 160, goalLatitude: 31 };
  return Promise.all(weathers.map((weather) => planned({ weather }, given)));
}

/** The compute time of release, flight and the tallies' sum, with the weather on the card as the peer has it. */
export function timedWarm(plan, gpu) {
  const stopwatch = new Stopwatch();
  return gpu.work(async (space) => {
    const { birds, tracks } = plan.parameters;
    const flock = await Flock.release(space, plan, { first: 0, count: birds, tracked: tracks });
    await flock.advanceTo(plan.hours);
    const times = [];
    for (const start = performance.now(); times.length < 3 || performance.now() - start < 1500;) {
      const before = stopwatch.timings().compute;
      await flock.advanceTo(0);
      await flock.advanceTo(plan.hours);
      await flock.tallies();
      times.push(stopwatch.timings().compute - before);
    }
    return median(times);
  }, jobContext({ stopwatch }));
}

export async function runPeer(plan, folder) {
  const peer = cudaPeer('migration', folder, '-use_fast_math');
  if (!peer) return null;
  const { weather, surfaces, density, origin, hours, parameters } = plan;
  const { grid, times } = weather;
  const fields = PEER_FIELDS.filter((field) => weather.fields.includes(field));
  const floats = (...values) => new Uint8Array(Float32Array.from(values).buffer);
  const integers = (...values) => new Uint8Array(Int32Array.from(values).buffer);
  const lattice = ({ west, south, perDegree, columns, rows }) => [
    floats(west, south, perDegree),
    integers(columns, rows),
  ];
  const pieces = [
    integers(parameters.birds, hours, times.length, fields.length),
    floats((times[1] - times[0]) / 3600),
    ...[
      { ...grid, ...reachOf(grid), perDegree: 1 / grid.step[0] },
      surfaces.lattice,
      density,
    ].flatMap(lattice),
    floats(
      origin.west,
      origin.south,
      origin.east,
      origin.north,
      parameters.heading,
      parameters.goalLatitude,
    ),
  ];
  for (const field of fields)
    for (const time of times.keys())
      pieces.push(new Uint8Array((await weather.frame(field, time)).slice().buffer));
  const { values, almanac } = tablesOf(plan);
  pieces.push(
    floats(...values.subarray(4 * almanac.sunRow, 4 * (almanac.sunRow + hours + 2))),
    new Uint8Array(surfaces.lattice.columns * surfaces.lattice.rows).map((_, cell) =>
      surfaceIn(surfaces.words, cell),
    ),
  );
  const [input, output] = ['weather.bin', 'birds.bin'].map((name) => join(folder, name));
  writeFileSync(input, Buffer.concat(pieces));
  const untallied = peer(input, output, 'untallied');
  const seconds = peer(input, output);
  const { buffer } = new Uint8Array(readFileSync(output));
  const birds = new Float32Array(buffer, 0, PEER_RECORD * parameters.birds);
  const column = (place) =>
    Float64Array.from({ length: parameters.birds }, (_, bird) => birds[PEER_RECORD * bird + place]);
  return {
    seconds,
    untallied,
    records: { latitude: column(1), state: column(2), flightHours: column(4) },
    tallies: { passage: new Uint32Array(buffer, birds.byteLength) },
  };
}

/** A rounding error at a coast or a threshold sends a few birds another way. */
export function compare(name, ours, theirs) {
  const [a, b] = [ours.records, theirs.records];
  const alike = a.state.filter(
    (state, bird) =>
      state === b.state[bird] &&
      a.flightHours[bird] === b.flightHours[bird] &&
      Math.abs(a.latitude[bird] - b.latitude[bird]) < 0.01,
  ).length;
  const { passage } = ours.tallies;
  const total = passage.reduce((sum, hours) => sum + hours);
  const moved = passage.reduce(
    (sum, hours, cell) => sum + Math.abs(hours - theirs.tallies.passage[cell]),
    0,
  );
  const [same, apart] = [alike / a.state.length, moved / total / 2];
  console.log(
    `  against ${name}: ${(100 * same).toFixed(2)}% of birds end alike; ${(100 * apart).toFixed(2)}% of passage lies in other cells`,
  );
  assert.ok(same > 0.9 && apart < 0.05, `results disagree with ${name}`);
}

export async function benchMigration(gpu, folder) {
  const birds = gpu.description.kind === 'gpu' ? 1e6 : 2e4;
  for (const plan of await migrationCases(birds)) {
    const timedOnce = async (device) => {
      const context = jobContext();
      const outcome = await flown(plan, device, {}, context);
      return { ...outcome, seconds: context.stopwatch.timings().compute };
    };
    const ours = await timedOnce(gpu);
    const flightHours = ours.records.flightHours.reduce((sum, hours) => sum + hours) / birds;
    console.log(
      `\n${birds} birds for ${plan.hours} hours through ${plan.weather.name}, ${flightHours.toFixed(0)} hours of flight each: compute time`,
    );
    const seconds = await timedWarm(plan, gpu);
    printTime('ours', seconds);
    printTime('ours, once, on an idle card', ours.seconds, 'with the packing of the weather');
    const peer = await runPeer(plan, folder);
    if (peer) {
      printRatio('CUDA peer', peer.seconds, seconds, 2);
      printRatio('CUDA peer, keeping no density', peer.untallied, seconds);
      compare('the peer', ours, peer);
    } else console.log('  CUDA peer     not run: it needs nvcc and an NVIDIA card');
    const twin = await timedOnce(serial);
    printRatio('serial twin', twin.seconds, seconds, 500);
    compare('the twin', ours, twin);
  }
}

export async function benchMigrateCommands(gpu, folder) {
  const many = gpu.description.kind === 'gpu' ? 1e6 : 1e5;
  const words = (weather, birds) => [
    'migrate',
    weather,
    '--start=-100,57',
    '--heading',
    '160',
    '--goal-latitude',
    '31',
    '--birds',
    String(birds),
  ];
  printHeadings('Whole migrate commands');
  for (const [name, weather] of [
    ['ERA-Interim', ERA],
    ['autumn', 'generated:autumn'],
  ]) {
    if (weather === ERA && !existsSync(ERA)) continue;
    await printStudy(`${name}, 10,000 birds`, words(weather, 1e4), folder);
    await printStudy(`${name}, ${many} birds`, words(weather, many), folder);
    await printStudy('  with --project', [...words(weather, many), '--project'], folder);
    await printStudy('  on the CPU', [...words(weather, many), '--device', 'cpu'], folder);
  }
}
