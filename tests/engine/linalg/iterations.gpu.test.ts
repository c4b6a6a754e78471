import assert from 'node:assert/strict';
import { test } from 'vitest';
import { byRows } from '#engine/linalg/matrix.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { openCrampedGpu, openGpu, serial } from '../../support/analysis.ts';
import {
  largestGap,
  matrixOf,
  noise,
  ones,
  rowsOf,
  shuffled,
  solved,
  times,
  trueResidual,
} from '../../support/systems.ts';

const gpu = await openGpu();
const cramped = await openCrampedGpu(2 ** 15);
const make = (name, order) => testSystems[name].make(order).matrix;

/** Both reach the tolerance in f64, by the same first steps and in about as many. */
async function followsTwin(device, matrix, method, settings = {}) {
  const b = noise(matrix.rows).map((value) => value + 1);
  const ours = await solved(matrix, b, method, device, settings);
  const twin = await solved(matrix, b, method, serial, settings);
  for (const { stop, x, residual } of [ours, twin]) {
    assert.equal(stop, 'converged');
    assert.ok(residual <= 1e-8 && Math.abs(trueResidual(matrix, b, x) / residual - 1) < 1e-3);
  }
  for (let i = 0; i < 4; i++)
    assert.ok(Math.abs(ours.readings[i][1] / twin.readings[i][1] - 1) < 1e-4);
  const slack = settings.sweeps === 'folded' ? 1 : 0.15;
  assert.ok(
    Math.abs(ours.iterations / twin.iterations - 1) <= slack,
    `${ours.iterations}, ${twin.iterations}`,
  );
  return ours;
}

test('conjugate gradients, with each preconditioner', async () => {
  const matrix = make('poisson-2d', 900);
  const plain = await followsTwin(gpu, matrix, 'cg');
  const line = await followsTwin(gpu, matrix, 'cg', { preconditioner: 'line' });
  assert.ok(line.iterations < 0.9 * plain.iterations);
  // The diagonal is constant, so it makes no difference.
  assert.equal(
    (await followsTwin(gpu, matrix, 'cg', { preconditioner: 'none' })).iterations,
    plain.iterations,
  );
});

test('conjugate gradients end in as many steps as there are distinct eigenvalues', async () => {
  const matrix = byRows({ rows: 600, columns: 600 }, 600, (row, add) => add(row, 1 + (row % 5)));
  const { iterations, stop } = await solved(matrix, noise(600), 'cg', gpu, {
    preconditioner: 'none',
  });
  assert.deepEqual([stop, iterations], ['converged', 5]);
});

test('BiCGSTAB, on an unsymmetric matrix', async () => {
  await followsTwin(gpu, make('convection-2d', 900), 'bicgstab');
  await followsTwin(gpu, make('convection-2d', 400), 'bicgstab', { preconditioner: 'line' });
});

test('rows that several threads share, in several pages', async () => {
  const order = 170;
  const matrix = byRows({ rows: order, columns: order }, order ** 2, (row, add) => {
    for (let column = row - 30; column <= row + 30; column++)
      add(column, column === row ? 8 + row / 50 : -1 / Math.abs(column - row));
  });
  for (const method of ['cg', 'bicgstab', 'jacobi']) await followsTwin(cramped, matrix, method);
});

test('a beam, whose condition number of 3e8 is beyond f32, is solved to the tolerance', async () => {
  const order = 200;
  const matrix = byRows({ rows: order, columns: order }, 5 * order, (row, add) =>
    [1, -4, row % (order - 1) ? 6 : 5, -4, 1].forEach((value, k) => add(row + k - 2, value / 3)),
  );
  const b = times(matrix, noise(order));
  const { x, stop } = await solved(matrix, b, 'cg', gpu, { tolerance: 1e-13 });
  assert.equal(stop, 'converged');
  assert.ok(largestGap(x, noise(order)) < 1e-5);
});

test('values far outside the range of an f32, of either sign, change nothing', async () => {
  const rows = rowsOf(make('poisson-2d', 64));
  const scale = (i) => 10 ** ((i % 3) - 1);
  for (const unit of [1e200, -1e-200]) {
    const matrix = matrixOf(
      rows.map((row, i) => row.map((value, j) => unit * value * scale(i) * scale(j))),
    );
    for (const method of ['cg', 'bicgstab', 'jacobi']) {
      const { x, stop } = await solved(matrix, times(matrix, ones(64)), method, gpu);
      assert.equal(stop, 'converged', method);
      assert.ok(largestGap(x, ones(64)) < 1e-4, method);
    }
  }
});

test('rows held by a penalty do not hide the others', async () => {
  const rows = rowsOf(make('poisson-2d', 100));
  for (const penalty of [1e8, 1e20, 1e30]) {
    const matrix = matrixOf(rows.map((row, i) => (i < 10 ? row.with(i, penalty) : row)));
    for (const method of ['cg', 'bicgstab', 'jacobi']) {
      for (const device of [gpu, serial]) {
        const { x, stop } = await solved(matrix, times(matrix, ones(100)), method, device);
        assert.equal(stop, 'converged', `${method} at ${penalty}`);
        assert.ok(largestGap(x, ones(100)) < 1e-4, `${method} at ${penalty}`);
      }
    }
  }
});

test('renumbering leaves x in the order given', async () => {
  const { renumbered } = await followsTwin(gpu, shuffled(make('poisson-2d', 144)), 'cg', {
    renumber: 'always',
  });
  assert.ok(renumbered);
});

test('an indefinite matrix stops conjugate gradients', async () => {
  const matrix = matrixOf([
    [1, 3, 0],
    [3, 1, 1],
    [0, 1, 2],
  ]);
  assert.equal((await solved(matrix, Float64Array.of(1, -1, 0), 'cg', gpu)).stop, 'broke down');
});

test('sparse Jacobi converges at the rate of theory, weighted or not', async () => {
  for (const weight of [1, 0.7]) {
    const { rate } = await followsTwin(gpu, make('poisson-2d', 81), 'jacobi', { weight });
    assert.ok(Math.abs(rate - (1 - weight * (1 - Math.cos(Math.PI / 10)))) < 1e-4, String(rate));
  }
});

test('dense Jacobi, plain and folded, has the same iterates', async () => {
  const matrix = make('dense', 45);
  const plain = await followsTwin(gpu, matrix, 'jacobi');
  const folded = await followsTwin(gpu, matrix, 'jacobi', { sweeps: 'folded' });
  for (const sweeps of [16, 128, 512]) {
    const [a, b] = [plain, folded].map(
      ({ readings }) => readings.find(([count]) => count === sweeps)[1],
    );
    assert.ok(Math.abs(a / b - 1) < 1e-3);
  }
  assert.ok(Math.abs(plain.rate - 0.99) < 1e-4);
});

test('dense sweeps that share their loads, across pages too, are the plain ones', async () => {
  const cases = [
    [cramped, 203],
    ...(gpu.description.kind === 'gpu' ? [[await openCrampedGpu(2 ** 25), 6203]] : []),
  ];
  for (const [device, order] of cases) {
    const { matrix, rightSide } = testSystems.dense.make(order);
    const ours = await solved(matrix, rightSide, 'jacobi', device, { maxIterations: 32 });
    const twin = await solved(matrix, rightSide, 'jacobi', serial, { maxIterations: 32 });
    assert.equal(ours.stop, 'too slow');
    assert.ok(largestGap(ours.x, twin.x) < 1e-5 * twin.x[0]);
  }
});

test('divergence is found early, with its rate', async () => {
  const matrix = make('poisson-2d', 81);
  const radius = 1.1 * (1 + Math.cos(Math.PI / 10)) - 1;
  for (const sweeps of ['plain', 'folded']) {
    const { stop, rate, iterations } = await solved(matrix, noise(81), 'jacobi', gpu, {
      weight: 1.1,
      sweeps,
    });
    assert.equal(stop, 'diverged');
    assert.ok(iterations <= 128 && Math.abs(rate - radius) < 0.01, `${iterations}, ${rate}`);
  }
});

test('a cancel is heard between submissions', async () => {
  const cancellation = new AbortController();
  const more = { signal: cancellation.signal, report: () => cancellation.abort() };
  await assert.rejects(solved(make('poisson-2d', 900), ones(900), 'cg', gpu, {}, more), {
    name: 'AbortError',
  });
});
