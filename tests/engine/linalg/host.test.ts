import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { factorBand } from '#engine/linalg/band-lu.ts';
import { bandOf } from '#engine/linalg/matrix.ts';
import { flawOf } from '#engine/linalg/methods.ts';
import { refine, residualOnHost } from '#engine/linalg/refine.ts';
import { inNewOrder, inOldOrder, renumbered } from '#engine/linalg/renumber.ts';
import { equilibrated } from '#engine/linalg/scaling.ts';
import { structureOf } from '#engine/linalg/structure.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { fromTriplets } from '#engine/linalg/triplets.ts';
import { jobContext } from '../../support/analysis.ts';
import {
  largestGap,
  matrixOf,
  noise,
  rowsOf,
  shuffled,
  times,
  trueResidual,
} from '../../support/systems.ts';

const entry = fc.oneof(fc.constant(0), fc.integer({ min: -3, max: 3 }));
const squares = fc
  .integer({ min: 1, max: 8 })
  .chain((n) =>
    fc.array(fc.array(entry, { minLength: n, maxLength: n }), { minLength: n, maxLength: n }),
  );

/** Exact, by expansion in minors. */
function determinant([first, ...rest]) {
  if (!first) return 1;
  const minor = (column) => determinant(rest.map((row) => row.toSpliced(column, 1)));
  return first.reduce(
    (sum, value, column) => sum + (value && (column % 2 ? -value : value) * minor(column)),
    0,
  );
}

test('entries in any order add up, with their mirrors', () => {
  const triplet = fc.tuple(fc.nat(2), fc.nat(199), fc.integer({ min: -2, max: 2 }));
  fc.assert(
    fc.property(
      fc.array(triplet, { maxLength: 400, size: 'max' }),
      fc.constantFrom(-1, 0, 1),
      (entries, mirror) => {
        const expected = Array.from({ length: 200 }, () => Array(200).fill(0));
        for (const [i, j, value] of entries) {
          expected[i][j] += value;
          if (i !== j) expected[j][i] += mirror * value;
        }
        const [rowIndices, columnIndices] = [0, 1].map((at) =>
          Uint32Array.from(entries, (each) => each[at]),
        );
        const values = Float64Array.from(entries, (each) => each[2]);
        const matrix = fromTriplets(
          { rows: 200, columns: 200 },
          { rowIndices, columnIndices, values },
          mirror,
        );
        const lists = ({ rowStarts, columnIndices, values }) =>
          [rowStarts, columnIndices, values].join(';');
        expect(lists(matrix)).toBe(lists(matrixOf(expected)));
      },
    ),
  );
});

test('symmetry is that of the values, to within rounding', () => {
  fc.assert(
    fc.property(squares, (rows) => {
      const mirrored = rows.map((row, i) =>
        row.map((value, j) => (j > i ? rows[j][i] * (1 + 4e-16) : value)),
      );
      expect(structureOf(matrixOf(mirrored)).symmetric).toBe(true);
      const symmetric = rows.every((row, i) => row.every((value, j) => value === rows[j][i]));
      expect(structureOf(matrixOf(rows)).symmetric).toBe(symmetric);
    }),
  );
});

test('elimination solves exactly those matrices whose determinant is not zero', async () => {
  await fc.assert(
    fc.asyncProperty(squares, fc.nat(8), fc.nat(8), async (full, below, above) => {
      const rows = full.map((row, i) =>
        row.map((value, j) => (j - i <= above && i - j <= below ? value : 0)),
      );
      const matrix = matrixOf(rows);
      const solve = flawOf(structureOf(matrix))
        ? null
        : await factorBand(equilibrated(matrix), jobContext());
      expect(solve === null).toBe(determinant(rows) === 0);
      const b = noise(rows.length);
      if (solve) expect(trueResidual(matrix, b, solve(b))).toBeLessThan(1e-11);
    }),
    { numRuns: 1000 },
  );
});

test('renumbering finds the band of a shuffled grid', () => {
  const matrix = shuffled(testSystems['poisson-2d'].make(900).matrix);
  expect(bandOf(matrix).below).toBeGreaterThan(800);
  expect(bandOf(renumbered(matrix, true).matrix).below).toBeLessThanOrEqual(31);
  expect(renumbered(testSystems['poisson-1d'].make(50).matrix, true)).toBeUndefined();
});

test('a renumbered matrix is the same operator, connected or not', () => {
  let tried = 0;
  fc.assert(
    fc.property(squares, fc.boolean(), (rows, claimsSymmetry) => {
      const matrix = matrixOf(rows);
      const order = renumbered(matrix, claimsSymmetry);
      if (!order) return;
      tried++;
      const x = noise(rows.length);
      expect(
        largestGap(inOldOrder(order, times(order.matrix, inNewOrder(order, x))), times(matrix, x)),
      ).toBeLessThan(1e-14);
    }),
    { numRuns: 400 },
  );
  expect(tried).toBeGreaterThan(30);
});

test('refinement believes the true residual, and not the solver', async () => {
  const matrix = matrixOf([
    [3, 0],
    [0, 7],
  ]);
  const b = Float64Array.of(1, 0.3);
  const run = (share, reduction) => {
    const correct = async (r) => ({
      values: r.map((value, i) => (share * value) / rowsOf(matrix)[i][i]),
      iterations: 1,
      stop: 'converged',
    });
    const goal = { reduction, maxIterations: 100, report() {} };
    return refine(b, async (x) => residualOnHost(matrix, b, x), { reach: 0, correct }, goal);
  };
  expect(await run(0.999, 1e-8)).toMatchObject({ stop: 'converged', iterations: 3 });
  expect(await run(0.1, 1e-8)).toMatchObject({ stop: 'stalled', residual: expect.closeTo(0.9) });
  expect(await run(NaN, 1e-8)).toMatchObject({ stop: 'stalled', residual: 1 });
});
