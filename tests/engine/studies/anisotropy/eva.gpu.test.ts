import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { describe, test } from 'vitest';
import { wholeOf } from '#engine/raster/patch.ts';
import { eva } from '#engine/studies/anisotropy/eva.ts';
import { jobOf, planOf } from '#engine/studies/anisotropy/job.ts';
import { parametersSchema } from '#engine/studies/anisotropy/parameters.ts';
import { analysed, jobContext, openGpu, openPlainGpu, serial } from '../../../support/analysis.ts';
import { assertMatchesDefinition } from '../../../support/eva-reference.ts';
import { gridOf, landscapeOf, ridges, rough, scatter } from '../../../support/landscapes.ts';

const gpu = await openGpu();
const plain = (await openPlainGpu()).gpu;
const inDegrees = (latitude, step = -0.01) => ({
  unit: 'degrees',
  corner: [10, latitude],
  step: [0.01, step],
});

/** The same device, with so little memory that the grid must be cut up. */
function cramped(device, maxArrayBytes) {
  return { description: device.description, lanes: 2, maxArrayBytes, run: device.run.bind(device) };
}

for (const [name, device, tolerance] of [
  ['the twin', serial, 2e-7],
  [`the GPU (${gpu.description.name})`, gpu, 2e-5],
]) {
  describe(`EVA on ${name}`, () => {
    const frames = {
      'north-up': { step: [10, -10] },
      'south-up': { step: [10, 10] },
      'east-to-west': { step: [-10, -10] },
      'wide-celled': { step: [25, -10] },
      'tall-celled, south-up': { step: [10, 17] },
      'sixtieth-parallel': inDegrees(60.4),
      'south-up southern': inDegrees(-60.4, 0.01),
    };
    for (const [frame, more] of Object.entries(frames)) {
      test(`finds the strike of ridges on a ${frame} grid`, async () => {
        const grid = gridOf(91, 81, more);
        // At 60°, a degree is 55.80 km from west to east and 111.41 km from south to north.
        const [dx, dy] =
          grid.unit === 'degrees' ? [55800 * grid.step[0], 111412 * grid.step[1]] : grid.step;
        for (const strike of [0, 20, 45, 90, 115, 160]) {
          const height = ridges(strike, 40 * Math.max(Math.abs(dx), Math.abs(dy)));
          const dem = landscapeOf(grid, (row, column) => height(column * dx, row * dy));
          const { azimuth } = await analysed(dem, { radii: [12] }, device);
          const found = azimuth[0].filter((value) => !Number.isNaN(value));
          assert.ok(found.length > 1000);
          assert.deepEqual([...new Set(found)], [strike]);
        }
      });
    }

    test('gives the ratio of a quadratic bowl at its bottom', async () => {
      // z = 3x² + y², so V along an axis goes as the square of that axis's coefficient.
      const dem = landscapeOf(
        gridOf(21, 21),
        (row, column) => 3 * (column - 10) ** 2 + (row - 10) ** 2,
      );
      const { ratio, azimuth } = await analysed(dem, { radii: [10] }, device);
      assert.equal(azimuth[0][220], 0);
      assert.ok(Math.abs(ratio[0][220] - 9) < 1e-5);
      assert.equal(ratio[0].filter((value) => value > 0).length, 1);
    });

    test('has no ratio where the strike is level, and no azimuth where all is', async () => {
      const centre = async (height) => {
        const { ratio, azimuth } = await analysed(
          landscapeOf(gridOf(9, 9), height),
          { radii: [4] },
          device,
        );
        return [ratio[0][40], azimuth[0][40]];
      };
      assert.deepEqual(await centre(() => 7), [NaN, NaN]);
      // Within four lags, 85° samples the same cells as 90°, and the first wins.
      assert.deepEqual(await centre((row) => row), [NaN, 85]);
      // Only the axes from 40° to 50° reach this bump, so most are level with their perpendiculars.
      assert.deepEqual(await centre((row, column) => Number(row === 1 && column === 7)), [NaN, 0]);
    });

    test('gives a tie to the first axis where 175° meets the same cells as 0°', async () => {
      const dem = landscapeOf(gridOf(60, 40), (row, column) =>
        Math.fround(9 * column + scatter(row, column)),
      );
      const { azimuth } = await analysed(dem, { radii: [1, 2, 5] }, device);
      for (const band of azimuth) assert.deepEqual([...new Set(band)], [NaN, 0]);
    });

    test('gives a tie of all axes to the first', async () => {
      const pit = landscapeOf(gridOf(9, 9), (row, column) => Number(row !== 4 || column !== 4));
      const { ratio, azimuth } = await analysed(pit, { radii: [1, 4] }, device);
      assert.deepEqual([azimuth[0][40], azimuth[1][40]], [0, 0]);
      assert.ok(Math.abs(ratio[1][40] - 1) < 1e-6);
    });

    for (const sampling of ['nearest', 'bilinear']) {
      test(`keeps centimetre relief at 4,000 m beside ground at sea level, sampling ${sampling}`, async () => {
        const dem = landscapeOf(
          gridOf(61, 31),
          (row, column) => (column < 30 ? 4000 : 0) + rough(row, column) / 1e4,
        );
        const parameters = { radii: [1, 6], sampling };
        const result = await analysed(dem, parameters, device);
        assert.equal(
          assertMatchesDefinition(dem, parameters, result, tolerance),
          59 * 29 + 49 * 19,
        );
      });
    }

    test('follows the definition for any grid and settings', async () => {
      const cases = fc.record({
        columns: fc.integer({ min: 33, max: 70 }),
        rows: fc.integer({ min: 17, max: 27 }),
        frame: fc.constantFrom(
          ...Object.values(frames).slice(0, 3),
          { step: [7, -10] },
          { step: [12, 10] },
          inDegrees(48),
          inDegrees(0.1),
        ),
        radii: fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 3 }),
        window: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined, freq: 2 }),
        minValid: fc.constantFrom(1, 1, 1, 0.9, 0.5, 0),
        sampling: fc.constantFrom('nearest', 'bilinear'),
        holes: fc.constantFrom(0, 0.003),
        round: fc.constantFrom(Math.round, Math.fround, Number),
        seed: fc.nat(1000),
      });
      const check = async ({ columns, rows, frame, holes, round, seed, ...parameters }) => {
        const height = (row, column) =>
          scatter(column, row, seed) < holes ? NaN : round(rough(row, column, seed));
        const dem = landscapeOf(gridOf(columns, rows, frame), height);
        const result = await analysed(dem, parameters, device);

        assert.ok(assertMatchesDefinition(dem, parameters, result, tolerance) > 0);
      };
      await fc.assert(fc.asyncProperty(cases, check), { numRuns: 60, seed: 2016 });
    });

    test('works up to the pole', async () => {
      const grid = gridOf(72, 9, { unit: 'degrees', corner: [-180, 92.5], step: [5, -5] });
      const dem = landscapeOf(grid, rough);
      const parameters = { radii: [2], minValid: 0.5 };
      assert.ok(
        assertMatchesDefinition(
          dem,
          parameters,
          await analysed(dem, parameters, device),
          tolerance,
        ) > 200,
      );
    });

    test('gives the same bits however the grid is cut', async () => {
      const dem = landscapeOf(gridOf(131, 57, inDegrees(45)), (row, column) =>
        row === 30 && column === 60 ? NaN : rough(row, column),
      );
      const parameters = { radii: [9, 2] };
      const whole = await analysed(dem, parameters, device);
      const cut = await analysed(dem, parameters, cramped(device, 32_000));
      assert.equal(whole.pieces, 1);
      assert.ok(cut.pieces >= 6);
      assert.deepEqual({ ...cut, pieces: 1 }, whole);
    });
  });
}

describe('the GPU against its twin', () => {
  for (const [columns, rows] of [
    [3, 3],
    [33, 5],
    [31, 129],
    [257, 67],
  ]) {
    test(`agrees on every azimuth of ${columns} × ${rows} whole heights, at default limits`, async () => {
      // Sums of whole squares are exact in f32, so even ties must fall the same way.
      const dem = landscapeOf(gridOf(columns, rows), (row, column) =>
        Math.round(rough(row, column) / 8),
      );
      const radii = [1, 2, 3, 7, 15].filter((radius) => 2 * radius < Math.min(columns, rows));
      const [ours, twin] = [
        await analysed(dem, { radii }, plain),
        await analysed(dem, { radii }, serial),
      ];
      assert.deepEqual(ours.azimuth, twin.azimuth);
      twin.ratio.forEach((band, index) => assertRatiosAgree(ours.ratio[index], band, 1e-6));
    });
  }

  test('reaches a radius of 1,000 cells at default limits', async () => {
    // A software adapter would take an hour over the whole grid, so this is one piece of it.
    const dem = landscapeOf(gridOf(2043, 2011), rough);
    const parameters = parametersSchema.parse({ radii: [400, 1000] });
    const piece = { row: 998, column: 997, rows: 5, columns: 37 };
    const source = { window: wholeOf(dem.grid), stride: 1, values: dem.heights };
    const job = jobOf(planOf(dem.grid, parameters.radii, parameters), source, piece, false);
    const ours = await plain.run(eva, job, jobContext());
    const twin = await serial.run(eva, job, jobContext());
    assert.equal(twin.ratio.filter((value) => value > 0).length, 5 * 37 + 3 * 34);
    assertRatiosAgree(ours.ratio, twin.ratio, 2e-5);
  });
});

function assertRatiosAgree(found, expected, tolerance) {
  expected.forEach((ratio, cell) => {
    const close = Object.is(found[cell], ratio) || Math.abs(found[cell] / ratio - 1) < tolerance;
    assert.ok(close, `cell ${cell}: ratio ${found[cell]}, expected ${ratio}`);
  });
}
