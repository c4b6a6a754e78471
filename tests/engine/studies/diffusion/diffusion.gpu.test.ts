import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { test } from 'vitest';
import { cellCentre } from '#engine/raster/grid.ts';
import { diffusion } from '#engine/studies/diffusion/study.ts';
import { openCrampedGpu, openGpu, outcomeOf, serial } from '../../../support/analysis.ts';
import { gridOf, landscapeOf, rough, scatter } from '../../../support/landscapes.ts';

const gpu = await openGpu();
const run = (dem, parameters, device = serial, maps = {}) =>
  outcomeOf(diffusion, { dem, ...maps }, parameters, device);
const sum = (values) => values.reduce((total, value) => total + (value || 0), 0);

/** Nodata must match. */
function gap(values, expected) {
  return values.reduce((most, value, i) => {
    assert.equal(Number.isNaN(value), Number.isNaN(expected[i]));
    return Math.max(most, Math.abs(value - expected[i]) || 0);
  }, 0);
}

/** A hill that has spread for some years at a diffusivity of 1, on a square of 1,000 m with oblong cells. */
function gaussian(columns, years) {
  const rows = 0.8 * columns;
  const grid = gridOf(columns, rows, { corner: [-500, 500], step: [1000 / columns, -1000 / rows] });
  const variance = 50 ** 2 + 2 * years;
  return landscapeOf(grid, (row, column) => {
    const [x, y] = cellCentre(grid, row, column);
    return ((100 * 50 ** 2) / variance) * Math.exp(-(x * x + y * y) / (2 * variance));
  });
}

const holed = (grid, seed = 0) =>
  landscapeOf(grid, (row, column) =>
    scatter(row, column, seed + 1) < 0.12 ? NaN : 2000 + rough(row, column, seed),
  );
const patchy = (grid) =>
  landscapeOf(
    grid,
    (row, column) => [0.5, 0.02, NaN, 0][((row >> 2) % 2) + 2 * ((column >> 3) % 2)],
  );

test('a Gaussian hill spreads as theory says, on both devices', async () => {
  for (const device of [serial, gpu]) {
    const { elevation, frames } = await run(
      gaussian(150, 0),
      { diffusivity: 1, years: 2000, frames: 4 },
      device,
    );
    assert.ok(gap(elevation[0], gaussian(150, 2000).heights) < 0.15);
    assert.ok(gap(frames[1], gaussian(150, 1000).heights) < 0.2);
    assert.deepEqual(frames[3], elevation[0]);
  }
});

test('the error falls fourfold as cells and steps are halved', async () => {
  const errors = [];
  for (const columns of [50, 100, 200]) {
    const { elevation } = await run(gaussian(columns, 0), {
      diffusivity: 1,
      years: 2000,
      timeStep: 10_000 / columns,
    });
    errors.push(gap(elevation[0], gaussian(columns, 2000).heights));
  }
  for (const at of [0, 1])
    assert.ok(Math.abs(Math.log2(errors[at] / errors[at + 1]) - 2) < 0.1, String(errors));
});

test('it is of second order in time alone, around nodata too', async () => {
  const dem = holed(gridOf(40, 30));
  const changes = [];
  for (const timeStep of [20, 10, 5])
    changes.push((await run(dem, { diffusivity: 1, years: 400, timeStep })).change[0]);
  const order = Math.log2(gap(changes[0], changes[1]) / gap(changes[1], changes[2]));
  assert.ok(Math.abs(order - 2) < 0.1, String(order));
});

/** The same finite volumes, by very many explicit steps. */
function explicitly({ grid, heights }, diffusivityAt, years, steps) {
  const z = Float64Array.from(heights);
  const faces = [...z.keys()].flatMap((cell) =>
    [(cell + 1) % grid.columns && cell + 1, cell + grid.columns].flatMap((other) => {
      if (!other || !Number.isFinite(z[cell] + z[other])) return [];
      return [
        [cell, other, 2 / (1 / diffusivityAt(cell) + 1 / diffusivityAt(other)) / grid.step[0] ** 2],
      ];
    }),
  );
  for (let step = 0; step < steps; step++) {
    const old = z.slice();
    for (const [cell, other, conductance] of faces) {
      const flux = (years / steps) * conductance * (old[cell] - old[other]);
      z[cell] -= flux;
      z[other] += flux;
    }
  }
  return z.map((height, cell) => height - heights[cell]);
}

test('the default steps are converged, from a moment to an age', async () => {
  const grid = gridOf(36, 28);
  const map = patchy(grid);
  const cases = [
    [landscapeOf(grid, rough), {}, () => 1],
    [holed(grid), {}, () => 1],
    [
      holed(grid),
      { diffusivityMap: map },
      (cell) => (Number.isNaN(map.heights[cell]) ? 1 : map.heights[cell]),
    ],
  ];
  for (const [dem, maps, diffusivityAt] of cases) {
    for (const years of [30, 3000, 60_000]) {
      const expected = explicitly(dem, diffusivityAt, years, 12_000);
      const { change, results } = await run(dem, { diffusivity: 1, years }, serial, maps);
      const largest = Math.max(results[0].largestFall, results[0].largestRise);
      assert.ok(
        gap(change[0], expected) < 5e-4 * largest,
        `${years}: ${gap(change[0], expected) / largest}`,
      );
    }
  }
});

test('closed edges and nodata conserve volume, and uplift adds its own', async () => {
  const side = fc.integer({ min: 1, max: 30 });
  await fc.assert(
    fc.asyncProperty(
      side,
      side,
      fc.nat(99),
      fc.constantFrom(0, 1e-3),
      async (columns, rows, seed, uplift) => {
        const dem = holed(gridOf(columns, rows, { step: [7, 11] }), seed);
        const cells = columns * rows - dem.statistics.missing;
        fc.pre(cells > 0);
        const { change, results } = await run(dem, { uplift, years: 20_000 }, serial, {
          diffusivityMap: patchy(dem.grid),
        });
        assert.ok(Math.abs(sum(change[0]) / cells - uplift * 20_000) < 1e-5);
        assert.ok(Math.abs(results[0].netVolume / (77 * cells) - uplift * 20_000) < 1e-9);
      },
    ),
    { numRuns: 25 },
  );
});

test('the GPU agrees with the twin and conserves volume, in both precisions and in pages', async () => {
  const grid = gridOf(70, 150, { unit: 'degrees', corner: [7, 60], step: [0.001, -0.001] });
  const maps = {
    diffusivityMap: patchy(grid),
    upliftMap: landscapeOf(grid, (row) => (row < 60 ? NaN : 1e-6 * row)),
  };
  const cramped = await openCrampedGpu(2 ** 16);
  for (const [device, parameters, given] of [
    [gpu, { years: 1e4 }, {}],
    [gpu, { years: 4e8, timeStep: 1e8 }, {}],
    [cramped, { years: 1e4, timeStep: 2000, uplift: 2e-4, edges: 'outline' }, maps],
  ]) {
    const ours = await run(holed(grid), parameters, device, given);
    const twin = await run(holed(grid), parameters, serial, given);
    const [{ largestFall, volumeLost }] = twin.results;
    assert.ok(
      gap(ours.change[0], twin.change[0]) < 2e-5 * largestFall,
      String(gap(ours.change[0], twin.change[0]) / largestFall),
    );
    assert.ok(gap(ours.frames[1], twin.frames[1]) < 2e-5 * largestFall + 3e-4);
    if (!parameters.uplift) assert.ok(Math.abs(ours.results[0].netVolume) < 1e-6 * volumeLost);
  }
});

test('between fixed edges, uplift settles into the parabola of theory, in feet too', async () => {
  const grid = gridOf(21, 301, { unit: 'feet', metresPerUnit: [0.3048, 0.3048] });
  const { elevation } = await run(
    landscapeOf(grid, () => 0),
    { edges: 'fixed', uplift: 1e-4, years: 1e6 },
  );
  const across = elevation[0].subarray(150 * 21, 151 * 21);
  const metres = (i) => (1e-4 / (2 * 0.01)) * i * (20 - i) * 3.048 ** 2;
  assert.ok(
    gap(
      across,
      across.map((_, i) => metres(i) / 0.3048),
    ) < 1e-3,
  );
});

test('fixed holds the outer cells, and outline those beside nodata too', async () => {
  const dem = landscapeOf(gridOf(9, 9), (row, column) =>
    row === 4 && column === 4 ? NaN : rough(row, column),
  );
  const held = async (edges) =>
    (await run(dem, { edges })).change[0].filter((value) => value === 0).length;
  assert.deepEqual([await held('closed'), await held('fixed'), await held('outline')], [0, 32, 36]);
});

test("on the globe, the first zonal harmonic decays at a sphere's rate", async () => {
  // Rows may also be centred on the poles.
  for (const rows of [90, 91]) {
    const grid = gridOf(4, rows, { unit: 'degrees', corner: [0, rows], step: [90, -2] });
    const dem = landscapeOf(
      grid,
      (row) => 1000 * Math.sin((cellCentre(grid, row, 0)[1] * Math.PI) / 180),
    );
    const { elevation } = await run(dem, { diffusivity: 1e6, years: 2e7 });
    const left = Math.exp((-2 * 1e6 * 2e7) / 6_371_000 ** 2);
    assert.ok(
      gap(
        elevation[0],
        dem.heights.map((height) => left * height),
      ) < 3,
    );
  }
});

test("a large grid's frames are its own cells, in their places", async () => {
  const grid = gridOf(1601, 5);
  const { frames, elevation, described } = await run(
    landscapeOf(grid, rough),
    { frames: 1, timeStep: 5000 },
    gpu,
  );
  assert.deepEqual(cellCentre(described.frames.grid, 1, 100), cellCentre(grid, 3, 300));
  assert.equal(frames[0][described.frames.grid.columns + 100], elevation[0][3 * 1601 + 300]);
  assert.deepEqual(described.frames.bands, ['year 10000']);
});

test('what cannot be run is refused by its cause', async () => {
  const dem = holed(gridOf(8, 8));
  const map = (grid, value = 1) => ({ diffusivityMap: landscapeOf(grid, () => value) });
  for (const [model, parameters, maps, reason] of [
    [holed(gridOf(8, 8, { unit: 'cells' })), {}, {}, /size of a cell/],
    [dem, { timeStep: 1e-3 }, {}, /10,000,000 time steps/],
    [dem, {}, map(gridOf(8, 9)), /8 × 9 cells/],
    [dem, {}, map(gridOf(8, 8, { corner: [5, 0] })), /do not lie on/],
    [dem, {}, map(gridOf(8, 8, { corner: [0, -80], step: [10, 10] })), /same order/],
    [dem, {}, map(gridOf(8, 8), -1), /negative/],
  ])
    await assert.rejects(run(model, parameters, serial, maps), reason);
  assert.equal(
    gap((await run(dem, { diffusivity: 0 })).elevation[0], dem.heights.map(Math.fround)),
    0,
  );
});
