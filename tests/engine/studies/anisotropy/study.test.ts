import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cut, wholeOf } from '#engine/raster/patch.ts';
import { roseOf, ticksOf } from '#engine/studies/anisotropy/fabric.ts';
import { planOf } from '#engine/studies/anisotropy/job.ts';
import { MAX_RADIUS, parametersSchema } from '#engine/studies/anisotropy/parameters.ts';
import { piecesOf } from '#engine/studies/anisotropy/pieces.ts';
import { probeCell } from '#engine/studies/anisotropy/probe.ts';
import { largestFullRadius } from '#engine/studies/anisotropy/radii.ts';
import { anisotropy } from '#engine/studies/anisotropy/study.ts';
import { analysed, serial } from '../../../support/analysis.ts';
import { variancesAt } from '../../../support/eva-reference.ts';
import { gridOf, landscapeOf, rough } from '../../../support/landscapes.ts';

const hills = landscapeOf(gridOf(41, 31, { step: [10, -30] }), rough);
const side = fc.integer({ min: 9, max: 40 });
const frames = fc.constantFrom(
  {},
  { step: [10, -25] },
  { step: [17, 10] },
  { unit: 'degrees', corner: [0, 70], step: [0.5, -0.5] },
);

test('radii in metres are counted in the longer side of a cell, and bands keep the order asked', async () => {
  const metres = await analysed(hills, { radii: [125, 30, 120], radiusUnit: 'metres' }, serial);
  const cells = await analysed(hills, { radii: [1, 4] }, serial);
  expect(metres.ratio).toEqual([cells.ratio[1], cells.ratio[0], cells.ratio[1]]);
  expect(metres.results.map(({ radiusMetres }) => radiusMetres)).toEqual([120, 30, 120]);
});

test('the headline figures are those of the rasters', async () => {
  const { results, ratio, azimuth } = await analysed(hills, { radii: [3] }, serial);
  const sorted = ratio[0].filter((value) => value > 0).sort();
  const doubled = [...azimuth[0].filter((value) => value >= 0)].map(
    (degrees) => (degrees * Math.PI) / 90,
  );
  const [x, y] = [Math.cos, Math.sin].map(
    (part) => doubled.reduce((sum, angle) => sum + part(angle), 0) / doubled.length,
  );
  expect(results[0].validCells).toBe((41 - 18) * (31 - 6));
  expect(results[0].medianRatio / sorted[sorted.length >> 1]).toBeCloseTo(1, 1.8);
  expect(results[0].meanAzimuth).toBeCloseTo(((Math.atan2(y, x) * 90) / Math.PI + 180) % 180, 1);
  expect(results[0].alignment).toBeCloseTo(Math.hypot(x, y), 2.9);
});

test('the largest radius offered leaves a cell with a result, and one more does not', () => {
  fc.assert(
    fc.property(side, side, frames, (columns, rows, frame) => {
      const dem = landscapeOf(gridOf(columns, rows, frame), rough);
      const someCell = (radius) =>
        Array.from({ length: rows }).some((_, row) => variancesAt(dem, row, columns >> 1, radius));
      const largest = largestFullRadius(dem.grid);
      expect([someCell(largest), someCell(largest + 1)]).toEqual([true, false]);
      expect(() =>
        anisotropy.check({ dem }, parametersSchema.parse(anisotropy.suggest({ dem }))),
      ).not.toThrow();
    }),
    { numRuns: 30 },
  );
});

test.each([
  [
    hills,
    { radii: [7] },
    /too large for a grid of 41 × 31.*largest that fits is 6 cells \(180 m\)/,
  ],
  [hills, { radii: [41], minValid: 0.1 }, /too large/],
  [hills, { radii: [2.5] }, /not a whole number of cells/],
  [hills, { radii: [5], radiusUnit: 'metres' }, /less than half a cell/],
  [
    landscapeOf(gridOf(9, 9, { unit: 'cells' }), rough),
    { radii: [2], radiusUnit: 'metres' },
    /no cell size/,
  ],
  [landscapeOf(gridOf(9, 9), () => NaN), { radii: [1] }, /every cell is nodata/],
])('a run that cannot succeed is refused: %#', (dem, parameters, reason) =>
  expect(analysed(dem, parameters, serial)).rejects.toThrow(reason),
);

test('a radius with no result anywhere is pointed out', async () => {
  const { notes } = await analysed(
    landscapeOf(gridOf(9, 9), () => 5),
    { radii: [1] },
    serial,
  );
  expect(notes).toEqual([expect.stringMatching(/No cell has a result at a radius of 1 cell/)]);
});

test("pieces of the largest jobs cover the grid within WebGPU's default limit", () => {
  const limit = 2 ** 27;
  const large = fc.integer({ min: 3601, max: 20_000 });
  const radii = fc.constantFrom(
    [1],
    [5, 20, 100],
    [1000],
    [MAX_RADIUS],
    Array.from({ length: 1000 }, (_, i) => i + 1),
  );
  fc.assert(
    fc.property(
      large,
      large,
      radii,
      fc.constantFrom(4, 8),
      fc.constantFrom('gpu', 'cpu'),
      (columns, rows, radii, heightBytes, kind) => {
        const plan = planOf(gridOf(columns, rows), radii, parametersSchema.parse({}));
        const pieces = piecesOf(plan, heightBytes, { description: { kind }, maxArrayBytes: limit });
        const [first] = pieces;
        expect(pieces.reduce((cells, piece) => cells + piece.rows * piece.columns, 0)).toBe(
          columns * rows,
        );
        expect(first.rows * first.columns).toBeGreaterThan(4000);
        expect(4 * first.rows * first.columns * radii.length).toBeLessThanOrEqual(limit);
        expect(
          (first.rows + 2 * radii.at(-1)) * (first.columns + 2 * radii.at(-1)) * heightBytes,
        ).toBeLessThanOrEqual(limit);
      },
    ),
    { numRuns: 40 },
  );
});

test("a probe gives a cell's variances at every radius", async () => {
  const read = async (window) => cut(wholeOf(hills.grid), hills.heights, window);
  const probe = await probeCell(
    hills.grid,
    parametersSchema.parse({ radii: [6] }),
    { row: 4, column: 20 },
    read,
  );
  expect(probe.variances.map((row) => row !== null)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
  variancesAt(hills, 4, 20, 3).forEach((expected, axis) =>
    expect(probe.variances[2][axis]).toBeCloseTo(expected, 9),
  );
});

test('ticks average axes across north, and the rose counts only what is in view', () => {
  const window = wholeOf({ rows: 2, columns: 4 });
  const patch = (...values) => ({ window, stride: 1, values: Float32Array.from(values) });
  const azimuth = patch(10, 160, 90, 90, 160, 10, 90, NaN);
  const ticks = ticksOf(patch(...Array(8).fill(4)), azimuth, window, { rows: 2, columns: 2 });
  expect(ticks).toMatchObject([
    {
      row: 0.5,
      column: 0.5,
      azimuth: expect.closeTo(175),
      length: expect.closeTo(0.75 * Math.cos(Math.PI / 6)),
    },
    { column: 2.5, azimuth: expect.closeTo(90), length: expect.closeTo(0.75) },
  ]);
  const rose = roseOf(azimuth, window, (_, column) => column > 0);
  expect([rose[2], rose[18], rose[32]]).toEqual([1, 3, 1]);
});
