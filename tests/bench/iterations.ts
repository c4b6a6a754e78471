import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { byRows, entryAt } from '#engine/linalg/matrix.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { jacobi } from '#engine/linalg/jacobi.ts';
import { krylovCorrector } from '#engine/linalg/correctors.ts';
import { conjugateGradients } from '#engine/linalg/krylov.ts';
import { equilibrated, scaledSymmetrically } from '#engine/linalg/scaling.ts';
import { median } from './inputs.ts';
import { jobContext, serial } from '../support/analysis.ts';
import { largestGap, noise, solved, trueResidual } from '../support/systems.ts';
import { cudaPeer, cupyPeer, ms, printRatio, printTime } from './peers.ts';

/** The median solve by its time on the device. `whole` adds the host's scaling, transfers and checks. */
export async function timedSolve(runs, matrix, b, method, device, settings) {
  const outcomes = [];
  for (let run = 0; run < runs; run++) {
    const stopwatch = new Stopwatch();
    const outcome = await solved(matrix, b, method, device, settings, { stopwatch });
    const { compute, total } = stopwatch.timings();
    outcomes.push({ ...outcome, seconds: compute, whole: total });
  }
  return outcomes.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1];
}

function remarkOn({ stop, iterations, residual, whole }) {
  assert.equal(stop, 'converged');
  return `${iterations} iterations to ${residual.toExponential(1)}; ${ms(whole)} with the host's work`;
}

function runJacobiPeer(matrix, b, sweeps, folder) {
  const peer = cudaPeer('linalg', folder, '-lcusparse', '-lcublas');
  if (!peer) return null;
  const { rows, rowStarts, columnIndices, values } = matrix;
  const iteration = new Float32Array(rows * (rows + 1));
  for (let row = 0; row < rows; row++) {
    const diagonal = entryAt(matrix, row, row);
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++)
      iteration[row * (rows + 1) + columnIndices[k]] = -values[k] / diagonal;
    iteration[row * (rows + 1) + row] = 0;
    iteration[row * (rows + 1) + rows] = b[row] / diagonal;
  }
  const [input, output] = ['iteration.f32', 'solution.f32'].map((name) => join(folder, name));
  writeFileSync(input, iteration);
  const seconds = peer('jacobi', rows, sweeps, input, output);
  return {
    seconds,
    x: new Float64Array(new Float32Array(new Uint8Array(readFileSync(output)).buffer)),
  };
}

export async function benchJacobi(gpu, folder) {
  const real = gpu.description.kind === 'gpu';
  const { matrix, rightSide: b } = testSystems.dense.make(real ? 500 : 100);
  console.log(`\nJacobi, dense ${matrix.rows}, spectral radius 0.99: time to 1e-5`);
  const run = (runs, device, sweeps, tolerance = 1e-5) =>
    timedSolve(runs, matrix, b, 'jacobi', device, { sweeps, tolerance });
  const plain = await run(21, gpu, 'plain');
  const folded = await run(21, gpu, 'folded');
  printTime('ours, folded, f32', folded.seconds, remarkOn(folded));
  printTime('ours, plain, f32', plain.seconds, remarkOn(plain));
  for (const sweeps of ['folded', 'plain']) {
    const refined = await run(21, gpu, sweeps, 1e-8);
    printTime(`ours, ${sweeps}, refined to 1e-8`, refined.seconds, remarkOn(refined));
  }
  const twin = await run(3, serial, 'plain');
  // The peer is told the sweeps that exact arithmetic needs.
  const [sweeps, share] = twin.readings.findLast(([, share]) => share > 1e-5);
  const needed = sweeps + Math.ceil(Math.log(1e-5 / share) / Math.log(0.99));
  const peer = runJacobiPeer(matrix, b, needed, folder);
  if (peer) {
    assert.ok(largestGap(peer.x, twin.x) < 1e-3 * twin.x[0]);
    const reached = trueResidual(matrix, b, peer.x).toExponential(1);
    printRatio(
      'cuBLAS in a graph',
      peer.seconds,
      folded.seconds,
      2,
      `${needed} sweeps to ${reached}`,
    );
  }
  printRatio('serial twin, plain', twin.seconds, folded.seconds, real && 90);
  if (real) await benchSweep(gpu, folder);
}

/** The same correction again and again, as the peers run theirs: an idle card lowers its clock. */
function timedWarm(gpu, prepare, b, goal) {
  const stopwatch = new Stopwatch();
  return gpu.work(async (space) => {
    const corrector = await prepare(space);
    const runs = [];
    for (const start = performance.now(); runs.length < 5 || performance.now() - start < 3000;) {
      const before = stopwatch.timings().compute;
      const outcome = await corrector.correct(b, { maxIterations: 1e5, report() {}, ...goal });
      runs.push({ ...outcome, seconds: stopwatch.timings().compute - before });
    }
    const later = runs.slice(runs.length >> 1).map(({ seconds }) => seconds);
    return { ...runs[0], x: runs[0].values, first: runs[0].seconds, seconds: median(later) };
  }, jobContext({ stopwatch }));
}

async function benchSweep(gpu, folder) {
  const { matrix, rightSide: b } = testSystems.dense.make(8192);
  console.log('\nJacobi, dense 8,192: one plain sweep, with its share of the convergence tests');
  const sweeps = 1024;
  const prepare = (space) => jacobi(space, equilibrated(matrix), { weight: 1, folded: false });
  const ours = await timedWarm(gpu, prepare, b, { reduction: 1e-8, maxIterations: sweeps });
  assert.equal(ours.iterations, sweeps);
  printTime('ours, f32', ours.seconds / sweeps, `${ms(ours.first / sweeps)} in the first run`);
  const peer = runJacobiPeer(matrix, b, sweeps, folder);
  if (!peer) return;
  const gap = largestGap(peer.x, ours.x) / ours.x[0];
  assert.ok(gap < 1e-3);
  printRatio(
    'cuBLAS in a graph',
    peer.seconds / sweeps,
    ours.seconds / sweeps,
    1.1,
    `within ${gap.toExponential(1)}`,
  );
}

/** Three unknowns at each node of a cube, coupled to those of 27 nodes: the pattern of elasticity. */
export function bricks(side) {
  const rows = 3 * side ** 3;
  return byRows({ rows, columns: rows }, 81 * rows, (row, add) => {
    const node = Math.floor(row / 3);
    const [x, y, z] = [node % side, Math.floor(node / side) % side, Math.floor(node / side ** 2)];
    for (let k = Math.max(0, z - 1); k <= Math.min(side - 1, z + 1); k++)
      for (let j = Math.max(0, y - 1); j <= Math.min(side - 1, y + 1); j++)
        for (let i = Math.max(0, x - 1); i <= Math.min(side - 1, x + 1); i++)
          for (let axis = 0; axis < 3; axis++) {
            const other = (k * side + j) * side + i;
            add(3 * other + axis, (other === node ? 26 : -1) * (axis === row % 3 ? 1 : 0.3));
          }
  });
}

export async function benchCg(gpu, folder) {
  const scale = gpu.description.kind === 'gpu' ? 1 : 1 / 500;
  const cases = {
    'poisson-2d': () => testSystems['poisson-2d'].make(1e6 * scale).matrix,
    'poisson-3d': () => testSystems['poisson-3d'].make(8e6 * scale).matrix,
    '81 entries a row': () => bricks(Math.round(65 * Math.cbrt(scale))),
  };
  for (const [name, make] of Object.entries(cases)) {
    const matrix = make();
    const b = noise(matrix.rows);
    console.log(`\nConjugate gradients to 1e-8, ${name}, ${matrix.rows} unknowns`);
    const prepare = (space) =>
      krylovCorrector(space, scaledSymmetrically(matrix), conjugateGradients, 'diagonal');
    const ours = await timedWarm(gpu, prepare, b, { reduction: 0.99e-8 });
    assert.ok(trueResidual(matrix, b, ours.x) <= 1e-8);
    printTime(
      'ours, extended',
      ours.seconds,
      `${ours.iterations} iterations; ${ms(ours.first)} in the first run`,
    );
    const { rowStarts, columnIndices, values } = matrix;
    for (const [file, array] of Object.entries({ rowStarts, columnIndices, values, b }))
      writeFileSync(join(folder, file), array);
    const peer = cupyPeer('cg', folder);
    if (peer) printRatio('CuPy, f64', peer[0] / 1000, ours.seconds, 0, `${peer[1]} iterations`);
  }
}
