import { expect, test } from 'vitest';
import { byRows } from '#engine/linalg/matrix.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { curvesInTable } from '#engine/studies/linear-system/curves.ts';
import { linearSystem } from '#engine/studies/linear-system/study.ts';
import { outcomeOf, serial } from '../../../support/analysis.ts';
import {
  largestGap,
  matrixOf,
  modelOf,
  noise,
  ones,
  rowsOf,
  trueResidual,
} from '../../../support/systems.ts';

const make = (name, order) => testSystems[name].make(order).matrix;
const banded = (order, ...values) =>
  byRows({ rows: order, columns: order }, values.length * order, (row, add) =>
    values.forEach((value, k) => add(row + k - (values.length >> 1), value)),
  );

async function solve(matrix, parameters = {}, rhs = undefined, more = {}) {
  const inputs = {
    matrix: await modelOf(matrix),
    ...(rhs && { rhs: await modelOf(matrixOf(rhs)) }),
  };
  const outcome = await outcomeOf(linearSystem, inputs, parameters, serial, more);
  return { ...outcome, methods: outcome.results.map(({ method }) => method) };
}
const column = (vector) => Array.from(vector, (value) => [value]);
/** The Laplacian of a grid with free edges, whose null vector is all ones. */
const floating = (name, order) =>
  matrixOf(
    rowsOf(make(name, order)).map((row, i) => row.with(i, row[i] - row.reduce((a, b) => a + b))),
  );

test.each([
  [['tridiagonal'], make('tridiagonal', 300)],
  [['tridiagonal'], matrixOf([[5]])],
  [['cg'], make('poisson-3d', 512)],
  [['bicgstab'], make('convection-2d', 1600)],
  [['direct'], make('convection-2d', 100)],
  [['direct'], banded(3000, 1, -4, 6.5, -4, 1)],
  [['cg', 'direct'], banded(40, 1, 3, 1.1, 3, 1)],
  [['tridiagonal', 'direct'], banded(50_000, 1, 0, 1)],
])('auto uses %j', async (methods, matrix) => {
  const outcome = await solve(matrix);
  expect(outcome.methods).toEqual(methods);
  expect(largestGap(outcome.x[0], ones(matrix.rows))).toBeLessThan(1e-5);
  expect(outcome.results.at(-1).error).toBe(largestGap(outcome.x[0], ones(matrix.rows)));
});

test('a tridiagonal system that needs pivoting is solved on the host, and the notes say so', async () => {
  const [matrix, b] = [banded(1000, 1, 0, -1), noise(1000)];
  const { x, notes } = await solve(matrix, { method: 'tridiagonal' }, column(b));
  expect(trueResidual(matrix, b, x[0])).toBeLessThan(1e-12);
  expect(notes.join()).toMatch(/needs pivoting.*with pivoting, on the host/);
});

test('b may be several columns, a row, or zero', async () => {
  const [matrix, b] = [make('poisson-2d', 25), noise(25)];
  const { x } = await solve(
    matrix,
    {},
    Array.from(b, (value) => [value, 0, -2 * value]),
  );
  expect(trueResidual(matrix, b, x[0])).toBeLessThan(1e-8);
  expect([
    largestGap(x[1], Array(25).fill(0)),
    largestGap(
      x[2],
      x[0].map((value) => -2 * value),
    ),
  ]).toEqual([0, 0]);
  expect((await solve(matrix, {}, [[...b]])).x).toEqual([x[0]]);
  await expect(solve(matrix, {}, column(ones(24)))).rejects.toThrow(
    /has 24 rows, and the matrix has 25/,
  );
});

test('where rounding keeps the residual above the tolerance, the floor is reported', async () => {
  const [matrix, b] = [banded(200_000, -0.3, 0.6, -0.3), ones(200_000)];
  const { results, notes, x } = await solve(matrix, {}, column(b));
  expect(results).toMatchObject([{ outcome: 'at the limit of rounding' }]);
  expect(results[0].residual).toBeGreaterThan(1e-8);
  expect(trueResidual(matrix, b, x[0]) / results[0].residual).toBeCloseTo(1, 0);
  expect(notes.join()).toMatch(/rounding of double precision/);
});

test.each([
  ['with no b', floating('poisson-2d', 36), {}, undefined],
  ['with a b that it cannot reach', floating('poisson-2d', 36), { method: 'cg' }, column(ones(36))],
  ['and tridiagonal', floating('poisson-1d', 2500), {}, column(ones(2500))],
  [
    'where it looks like a floor',
    floating('poisson-1d', 2500),
    { method: 'tridiagonal' },
    column(noise(2500).map((value) => value + 1e-4)),
  ],
  [
    'and unsymmetric',
    matrixOf([
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ]),
    {},
    undefined,
  ],
])('a singular matrix is refused as such, %s', async (_, matrix, parameters, b) => {
  await expect(solve(matrix, parameters, b)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/singular/),
  });
});

test.each([
  ['jacobi', banded(9, 1, 0, 1), /zero in row 1 and 8 others\. Use the method tridiagonal/],
  ['jacobi', banded(90, 1, 1, 2.5, 1, 1), /diverges.*about 1\.[56]\d.*Use the method cg/],
  ['jacobi', make('poisson-1d', 900), /too slow.*Use the method tridiagonal/],
  ['cg', make('convection-2d', 9), /need a symmetric matrix/],
  ['tridiagonal', make('poisson-2d', 9), /not tridiagonal.*3 places/],
])('%s says why it will not do', async (method, matrix, reason) => {
  await expect(solve(matrix, { method })).rejects.toThrow(reason);
});

test('a matrix that is only badly scaled or conditioned is not called singular', async () => {
  const scale = (i) => (i < 2 ? 1 : 1e-16);
  const scaled = rowsOf(make('poisson-1d', 4)).map((row, i) =>
    row.map((value, j) => value * scale(i) * scale(j)),
  );
  expect((await solve(matrixOf(scaled), { method: 'direct' })).results[0].outcome).toBe(
    'converged',
  );
  const { results } = await solve(banded(5000, 1, -4, 6, -4, 1), {}, column(ones(5000)));
  expect(results[0].outcome).toBe('at the limit of rounding');
});

test('the limit on iterations fails the run', async () => {
  await expect(solve(make('poisson-2d', 400), { method: 'cg', maxIterations: 5 })).rejects.toThrow(
    /did not converge after 5 iterations/,
  );
});

test('a comparison has a row and a curve for each method, and the curves grow live', async () => {
  const live = [];
  const outcome = await solve(make('poisson-2d', 3600), { method: 'compare' }, undefined, {
    trace: (curve) => live.push(curve),
  });
  expect(outcome.methods).toEqual(['cg', 'bicgstab', 'jacobi', 'direct']);
  const curves = curvesInTable(outcome.described.convergence, outcome.convergence);
  outcome.results.forEach(({ method, iterations, residual }, index) => {
    const curve = curves[index];
    expect([curve.name, curve.iterations.at(-1), curve.residuals.at(-1)]).toEqual([
      method,
      iterations,
      residual,
    ]);
    expect(curve).toEqual(live.findLast(({ name }) => name === method));
  });
  expect(live.filter(({ name }) => name === 'cg').length).toBeGreaterThan(3);
});

test('a long curve is thinned, and keeps its ends', async () => {
  const { convergence, results } = await solve(make('poisson-1d', 5000), { method: 'cg' });
  const [, iterations] = convergence;
  expect(iterations.length).toBeGreaterThan(400);
  expect(iterations.length).toBeLessThanOrEqual(1001);
  expect([iterations[0], iterations.at(-1)]).toEqual([0, results[0].iterations]);
});
