import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stopwatch } from '#engine/stopwatch.ts';
import { analysed, serial } from '../support/analysis.ts';
import { generated, median, thesisGrid } from './inputs.ts';
import { cudaPeer, ms } from './peers.ts';

const TARGET = 10;
const radii = Array.from({ length: 100 }, (_, i) => i + 1);

/** The compute time of the study, run once as users run it, and its results. */
async function timedOnce(dem, parameters, device) {
  const stopwatch = new Stopwatch();
  const result = await analysed(dem, parameters, device, { stopwatch });
  return { ...result, seconds: stopwatch.timings().compute };
}

/**
 * The same as the peer is timed: each piece's dispatch is repeated with its data on the card, and
 * the medians are summed. A card that has been idle runs at a fraction of its clock at first.
 */
async function timedWarm(dem, parameters, gpu) {
  let seconds = 0;
  const dispatch = gpu.dispatch;
  gpu.dispatch = async (launch, context) => {
    const times = [];
    for (const start = performance.now(); times.length < 1 || performance.now() - start < 1000;) {
      const stopwatch = new Stopwatch();
      await dispatch.call(gpu, launch, { ...context, stopwatch });
      times.push(stopwatch.timings().compute);
    }
    seconds += median(times);
  };
  const result = await analysed(dem, parameters, gpu);
  gpu.dispatch = dispatch;
  return { ...result, seconds };
}

function runPeer({ grid, heights }, folder) {
  const peer = cudaPeer('eva', folder, '-use_fast_math');
  if (!peer) return null;
  const [input, output] = ['heights.f32', 'results.f32'].map((name) => join(folder, name));
  writeFileSync(input, heights);
  const seconds = peer(input, grid.columns, grid.rows, output);
  const values = new Float32Array(readFileSync(output).buffer);
  const bands = (first) =>
    radii.map((_, band) =>
      values.subarray((first + band) * heights.length, (first + band + 1) * heights.length),
    );
  return { seconds, ratio: bands(0), azimuth: bands(radii.length) };
}

/** Nodata must match. Azimuths may differ only in the rare cells where two axes tie to rounding. */
function compare(name, ours, theirs) {
  let [valid, turned, worst] = [0, 0, 0];
  ours.ratio.forEach((ratios, band) => {
    const [azimuths, otherRatios, otherAzimuths] = [
      ours.azimuth[band],
      theirs.ratio[band],
      theirs.azimuth[band],
    ];
    for (let cell = 0; cell < ratios.length; cell++) {
      if (Number.isNaN(ratios[cell]) !== Number.isNaN(otherRatios[cell]))
        assert.fail(`nodata differs from ${name}`);
      if (Number.isNaN(ratios[cell])) continue;
      valid++;
      if (azimuths[cell] !== otherAzimuths[cell]) turned++;
      else worst = Math.max(worst, Math.abs(ratios[cell] / otherRatios[cell] - 1));
    }
  });
  console.log(
    `  against ${name}: ${turned} of ${valid} azimuths differ; ratios within ${worst.toExponential(1)}`,
  );
  assert.ok(valid > 0 && turned < 1e-4 * valid && worst < 1e-4, `results disagree with ${name}`);
}

export async function benchEva(gpu, folder) {
  const real = gpu.description.kind === 'gpu';
  const dem = real ? await thesisGrid() : generated(241, 221);
  console.log(
    `\nEVA of ${dem.name}, ${dem.grid.columns} × ${dem.grid.rows}, all radii 1 to 100: compute time`,
  );
  const ours = await timedWarm(dem, { radii }, gpu);
  console.log(`  ours          ${ms(ours.seconds)}`);
  const peer = runPeer(dem, folder);
  if (peer) {
    const ratio = peer.seconds / ours.seconds;
    console.log(
      `  CUDA peer     ${ms(peer.seconds)}   ${ratio.toFixed(2)}× (target ${TARGET}×: ${ratio >= TARGET ? 'met' : 'missed'})`,
    );
    compare('the peer', ours, peer);
  } else {
    console.log('  CUDA peer     not run: it needs nvcc and an NVIDIA card');
  }
  const twin = await timedOnce(dem, { radii }, serial);
  console.log(`  serial twin   ${ms(twin.seconds)}   ${(twin.seconds / ours.seconds).toFixed(1)}×`);
  compare('the twin', ours, twin);
  const idle = await timedOnce(dem, { radii }, gpu);
  console.log(`  ours, once, on a card that has been idle   ${ms(idle.seconds)}`);
  if (real) await benchVariants(gpu);
}

async function benchVariants(gpu) {
  console.log('\nOther settings, on 2,003 × 1,999 at radii 5, 20 and 100: compute time');
  const plain = generated(2003, 1999);
  const holed = plain.heights.map((height, cell) => (cell === 0 ? NaN : height));
  const variants = {
    defaults: [plain, {}],
    'a grid with nodata': [
      { ...plain, heights: holed, statistics: { ...plain.statistics, missing: 1 } },
      {},
    ],
    'a grid in degrees': [
      generated(2003, 1999, { unit: 'degrees', corner: [7, 46], step: [1 / 3600, -1 / 3600] }),
      {},
    ],
    'f64 heights': [
      { ...plain, heights: Float64Array.from(plain.heights, (height) => height + 1e-3) },
      {},
    ],
    'minimum valid share 0.5': [plain, { minValid: 0.5 }],
    bilinear: [plain, { sampling: 'bilinear' }],
    'window of 5': [plain, { window: 5 }],
    'radius 900 alone': [plain, { radii: [900] }],
  };
  for (const [name, [dem, parameters]] of Object.entries(variants)) {
    console.log(`  ${name.padEnd(26)}${ms((await timedWarm(dem, parameters, gpu)).seconds)}`);
  }
}
