import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stopwatch } from '#engine/stopwatch.ts';
import { jobContext, serial } from '../support/analysis.ts';
import { dominantBatch, largestGap, loadBatch } from '../support/systems.ts';
import { median } from './inputs.ts';
import { cudaPeer, ms, printRatio, printTime } from './peers.ts';

/**
 * As the peer is timed: the median of runs of solves back to back, with the data on the card. Under
 * Vulkan a card lowers its clock unless it is kept busy, so the runs are long, and the later half count.
 */
export function timedBatch(device, precision, layout, values, spell = 2000) {
  const stopwatch = new Stopwatch();
  return device.work(async (space) => {
    const { batch, routine } = await loadBatch(space, precision, layout, values);
    const { values: x } = await routine(1, batch.unknowns);
    const runs = [stopwatch.timings().compute];
    for (const start = performance.now(); performance.now() - start < spell;) {
      const before = stopwatch.timings().compute;
      const { times } = await routine(500);
      runs.push((stopwatch.timings().compute - before) / times);
    }
    return { x, first: runs[0], seconds: median(runs.slice(runs.length >> 1)) };
  }, jobContext({ stopwatch }));
}

export async function benchTridiagonal(gpu, folder) {
  const cases =
    gpu.description.kind === 'gpu'
      ? [
          [1, 2 ** 18, 2],
          [1, 2 ** 24, 2.5],
          [16_384, 512, 3],
          [1, 1_000_003],
          [1, 2 ** 26],
          [10_007, 777],
          [16_384, 512, undefined, true],
        ]
      : [[1, 2 ** 18]];
  const peer = cudaPeer('linalg', folder, '-lcusparse', '-lcublas');
  const [input, output] = ['systems.f32', 'solution.f32'].map((name) => join(folder, name));
  for (const [systems, length, target, strided = false] of cases) {
    console.log(`\nTridiagonal, ${systems} of ${length}${strided ? ', strided' : ''}`);
    const layout = { systems, length, strided };
    const values = dominantBatch(systems * length);
    const twin = await timedBatch(serial, 'wide', layout, values, 0);
    const checked = (x, bound) => {
      const gap = largestGap(x, twin.x);
      assert.ok(gap < bound, `a solution is ${gap} from the twin's`);
      return `within ${gap.toExponential(1)} of the twin`;
    };
    const narrow = await timedBatch(gpu, 'narrow', layout, values);
    printTime(
      'ours, f32',
      narrow.seconds,
      `${checked(narrow.x, 1e-5)}; ${ms(narrow.first)} once, on an idle card`,
    );
    const wide = await timedBatch(gpu, 'wide', layout, values);
    printTime('ours, extended', wide.seconds, checked(wide.x, 1e-12));
    if (peer && !strided) {
      writeFileSync(input, '');
      for (const array of Object.values(values)) writeFileSync(input, array, { flag: 'a' });
      const seconds = peer('tridiagonal', systems, length, input, output);
      const x = new Float32Array(readFileSync(output).buffer);
      printRatio('cuSPARSE, f32', seconds, narrow.seconds, target, checked(x, 1e-4));
    }
    printRatio('serial twin', twin.seconds, narrow.seconds);
  }
}
