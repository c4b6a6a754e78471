import assert from 'node:assert/strict';
import { test } from 'vitest';
import { METHODS, WEIGHTS } from '#engine/scatter/fit.ts';
import { openGpu, serial } from '../../support/analysis.ts';
import { distance, neighboursOn, SCATTERS, uniform } from '../../support/scatter.ts';

const gpu = await openGpu();
const PLAIN = { method: 'standard', weight: 'wendland', degree: 1, gain: 1000 };
const shapesOn = (device, points, queries, fit, k = 20) =>
  neighboursOn(device, points, queries, k, { fit: { ...PLAIN, ...fit } });

const sum = (values) => values.reduce((total, value) => total + value, 0);
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** What the shape functions make of a field: its value, and then its gradient. */
function fitted({ members, functions, slopes }, points, field) {
  const values = functions.map((_, j) => field(points[members[j]]));
  const rises = (shares) => sum(shares.map((share, j) => share * (values[j] - values[0])));
  return [
    values[0] + rises(functions),
    ...slopes[0].map((_, axis) => rises(slopes.map((slope) => slope[axis]))),
  ];
}

const wavy = ([x, y, z = 0]) => Math.sin(7 * x + 3 * z) * Math.cos(5 * y);
const POLYNOMIALS = [
  () => [3, 0, 0, 0],
  ([x, y, z = 0]) => [3 + 2 * x - y + z / 2, 2, -1, 0.5],
  ([x, y, z = 0]) => [
    x * x - 2 * x * y + y * z + z * z - y,
    2 * x - 2 * y,
    z - 2 * x - 1,
    y + 2 * z,
  ],
];

const CASES = [2, 3].flatMap((dimension) =>
  METHODS.flatMap((method, m) =>
    [0, 1, 2].map((degree) => ({
      dimension,
      method,
      degree,
      weight: WEIGHTS[(dimension + 2 * m + degree) % WEIGHTS.length],
    })),
  ),
);

for (const { dimension, ...fit } of CASES) {
  test(`${fit.method}, degree ${fit.degree} and ${fit.weight} in ${dimension}D`, async () => {
    const next = uniform(dimension);
    const points = SCATTERS.uniform(600, dimension, next);
    const queries = SCATTERS.uniform(60, dimension, next);
    const twins = await shapesOn(serial, points, queries, fit);
    const ours = await shapesOn(gpu, points, queries, fit);
    const polynomial = POLYNOMIALS[fit.degree];

    for (const [all, tolerance] of [
      [twins, 1e-11],
      [ours, 2e-5],
    ]) {
      all.forEach((shapes, q) => {
        assert.equal(shapes.dropped, 0);
        near(sum(shapes.functions), 1, tolerance);
        near(sum(shapes.slopes.map(([slope]) => slope)), 0, 20 * tolerance);
        fitted(shapes, points, (place) => polynomial(place)[0]).forEach((value, i) =>
          near(value, polynomial(queries[q])[i], (i > 0 ? 50 : 1) * tolerance),
        );
      });
    }

    ours.forEach((shapes, q) => {
      assert.deepEqual(shapes.members, twins[q].members);
      const gain = sum(twins[q].functions.map(Math.abs));
      shapes.functions.forEach((value, j) => near(value, twins[q].functions[j], 1e-4 * gain));
      const steepest = Math.max(...twins[q].slopes.flat().map(Math.abs));
      shapes.slopes.forEach((slope, j) =>
        near(distance(slope, twins[q].slopes[j]), 0, 3e-4 * steepest),
      );
    });

    // The full derivative is that of the values themselves.
    for (let axis = 0; axis < dimension; axis++) {
      const moved = (by) => queries.map((query) => query.with(axis, query[axis] + by));
      const below = await shapesOn(serial, points, moved(-1e-7), fit);
      const above = await shapesOn(serial, points, moved(1e-7), fit);
      twins.forEach((shapes, q) => {
        const rise = fitted(above[q], points, wavy)[0] - fitted(below[q], points, wavy)[0];
        near(fitted(shapes, points, wavy)[1 + axis], rise / 2e-7, 1e-6);
      });
    }
  });
}

test('at degree 0, the functions are the weights as they are defined', async () => {
  const bells = {
    wendland: (r) => (1 - r) ** 4 * (4 * r + 1),
    cubic: (r) => (r <= 0.5 ? 2 / 3 - 4 * r ** 2 + 4 * r ** 3 : (4 / 3) * (1 - r) ** 3),
    quartic: (r) => 1 - 6 * r ** 2 + 8 * r ** 3 - 3 * r ** 4,
    tricube: (r) => (1 - r ** 3) ** 3,
    gaussian: (r) => Math.exp(-((r / 0.4) ** 2)) - Math.exp(-((1 / 0.4) ** 2)),
  };
  const points = [1, -3, 6, 8, -10].map((x) => [x, 0]);
  for (const weight of WEIGHTS) {
    const [{ functions }] = await shapesOn(serial, points, [[0, 0]], { degree: 0, weight }, 4);
    const weights = [0.1, 0.3, 0.6, 0.8].map(bells[weight]);
    functions.forEach((value, j) => near(value, weights[j] / sum(weights), 1e-14));
  }
});

test('Gram and Schmidt give the functions of the standard method', async () => {
  const next = uniform(4);
  const [points, queries] = [300, 40].map((count) => SCATTERS.uniform(count, 3, next));
  const standard = await shapesOn(serial, points, queries, { degree: 2 });
  const orthogonal = await shapesOn(serial, points, queries, { degree: 2, method: 'orthogonal' });
  standard.forEach(({ functions }, q) =>
    functions.forEach((value, j) => near(value, orthogonal[q].functions[j], 1e-11)),
  );
});

test('the interpolating method passes through the data, with a slope that is continuous there', async () => {
  const points = SCATTERS.uniform(400, 2, uniform(5));
  const fit = { method: 'interpolating', degree: 2, weight: 'tricube' };
  const on = await shapesOn(serial, points, points.slice(0, 30), fit);
  for (const device of [serial, gpu]) {
    for (const by of [0, 1e-12, 1e-9, 1e-7, 1e-6]) {
      const beside = points.slice(0, 30).map(([x, y]) => [x + by, y]);
      (await shapesOn(device, points, beside, fit)).forEach((shapes, q) => {
        const [value, ...gradient] = fitted(shapes, points, wavy);
        near(value, wavy(points[q]), 1e-9 + 10 * by);
        near(distance(gradient, fitted(on[q], points, wavy).slice(1)), 0, 5e-3);
      });
    }
  }
});

test('on an oblique line, only the terms along it are kept', async () => {
  const direction = [2 / 7, 3 / 7, 6 / 7];
  const along = (place) => sum(place.map((x, axis) => x * direction[axis]));
  const points = Array.from({ length: 60 }, (_, i) => direction.map((x) => x * (i + (i % 3) / 4)));
  // Both are as far along it as 28.
  const queries = [0, 1].map((off) => [8 + 3 * off, 12 - 2 * off, 24]);
  for (const device of [serial, gpu]) {
    for (const shapes of await shapesOn(device, points, queries, {
      degree: 2,
      weight: 'quartic',
    })) {
      assert.equal(shapes.dropped, 7);
      near(fitted(shapes, points, (place) => along(place) ** 2)[0], 28 ** 2, 1e-3);
    }
  }
});

test('points that coincide give their mean, at them and away from them', async () => {
  const points = Array.from({ length: 30 }, () => [5, 5]);
  for (const device of [serial, gpu]) {
    for (const { functions, slopes, dropped } of await shapesOn(
      device,
      points,
      [
        [5, 5],
        [9, 1],
      ],
      {
        degree: 2,
        weight: 'tricube',
        method: 'interpolating',
      },
    )) {
      functions.forEach((value) => near(value, 1 / 20, 1e-6));
      assert.deepEqual([Math.max(...slopes.flat().map(Math.abs)), dropped], [0, 5]);
    }
  }
});

test('a fit has no step where its terms fade', async () => {
  const points = SCATTERS.uniform(300, 2, uniform(9));
  const path = Array.from({ length: 2000 }, (_, i) => [0.9 + i / 2000, 0.5]);
  const all = await shapesOn(serial, points, path, { degree: 2, weight: 'gaussian', gain: 6 });
  const values = all.map((shapes) => fitted(shapes, points, wavy)[0]);
  assert.ok(all[0].dropped === 0 && all.at(-1).dropped >= 2);
  for (let i = 1; i < path.length; i++) near(values[i], values[i - 1], 0.05);
});

test('no scatter gives functions that multiply errors by much more than the gain', async () => {
  for (const scatter of Object.values(SCATTERS)) {
    const next = uniform(8);
    const points = scatter(1000, 3, next);
    const queries = [...SCATTERS.uniform(100, 3, next), [1e6, 0, 0], ...points.slice(0, 20)];
    for (const device of [serial, gpu]) {
      for (const { functions, slopes } of await shapesOn(device, points, queries, { gain: 8 })) {
        // By Cauchy and Schwarz, from three axes with a gain of 8 each.
        assert.ok(sum(functions.map(Math.abs)) <= Math.sqrt(1 + 3 * 8 ** 2));
        assert.ok(slopes.flat().every(Number.isFinite));
      }
    }
  }
});
