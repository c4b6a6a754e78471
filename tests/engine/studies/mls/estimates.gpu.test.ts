import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { metresPerDegree } from '#engine/raster/grid.ts';
import { readModel } from '#main/store/input-files.ts';
import { openCrampedGpu, openGpu, serial } from '../../../support/analysis.ts';
import { franke, interpolated, sampledAt, tableOf } from '../../../support/interpolation.ts';
import { SCATTERS, uniform } from '../../../support/scatter.ts';

const gpu = await openGpu();
const cramped = await openCrampedGpu(2 ** 14);
const DEVICES = [serial, gpu];

const rms = (errors) =>
  Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / errors.length);
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const allNear = (actual, expected, tolerance) => {
  assert.equal(actual.length, expected.length);
  actual.forEach((value, i) => near(value, expected[i], tolerance));
};

test("on Franke's function, the error falls as the spacing to the power of the degree plus 1", async () => {
  const queries = SCATTERS.uniform(1500, 2, uniform(1)).map((place) =>
    place.map((x) => 0.1 + 0.8 * x),
  );
  for (const degree of [0, 1, 2]) {
    const errors = [];
    for (const count of [2000, 32000]) {
      const points = SCATTERS.uniform(count, 2, uniform(2));
      const { values } = await sampledAt(
        points,
        franke,
        queries,
        { degree, checkPoints: 100 },
        gpu,
      );
      errors.push(rms(values.value.map((value, q) => value - franke(queries[q]))));
    }
    const order = Math.log(errors[0] / errors[1]) / Math.log(4);
    assert.ok(order > degree + 0.85 && order < degree + 1.7, `degree ${degree}: ${order}`);
  }
});

test('a plane in UTM coordinates, with points 5 cm apart, is exact to a micrometre even outside them', async () => {
  const utm = ([x, y]) => [612345.678 + 2 * x, 5274357.144 + 2 * y];
  const plane = ([x, y]) => 805.372 + 0.3 * (x - 612345) - 0.7 * (y - 5274357);
  const points = SCATTERS.uniform(1600, 2, uniform(3)).map(utm);
  const queries = SCATTERS.uniform(200, 2, uniform(4)).map((place) =>
    utm(place.map((x) => 1.4 * x - 0.2)),
  );
  for (const device of DEVICES) {
    const { values, results } = await sampledAt(
      points,
      plane,
      queries,
      { gradients: 'yes' },
      device,
    );
    allNear(values.value, queries.map(plane), 1e-6);
    allNear(
      values['value-dx'],
      queries.map(() => 0.3),
      1e-4,
    );
    allNear(
      values['value-dy'],
      queries.map(() => -0.7),
      1e-4,
    );
    assert.equal(results[0].reduced, 0);
  }
});

test('a stretched distance gives the values of stretched points, and gradients in the axes of the file', async () => {
  const next = uniform(5);
  const [points, queries] = [900, 60].map((count) => SCATTERS.uniform(count, 3, next));
  const field = ([x, y, z]) => franke([x, y]) + z * z;
  const given = {
    strike: 90,
    dip: 30,
    acrossScale: 2,
    verticalScale: 3,
    gradients: 'yes',
    maxGain: 100,
  };
  // The strike is east, so the layers dip to the south.
  const [sine, cosine] = [0.5, Math.sqrt(0.75)];
  const stretched = ([x, y, z]) => [x, 2 * (-cosine * y - sine * z), 3 * (cosine * z - sine * y)];
  const byPlace = new Map(points.map((place) => [stretched(place), field(place)]));
  const { values: plain } = await sampledAt(
    [...byPlace.keys()],
    (place) => byPlace.get(place),
    queries.map(stretched),
    { gradients: 'yes', maxGain: 100 },
    serial,
  );
  for (const device of DEVICES) {
    const { values } = await sampledAt(points, field, queries, given, device);
    allNear(values.value, plain.value, 1e-6);
    allNear(values['value-dx'], plain['value-dx'], 1e-4);
    const upward = plain['value-dy'].map(
      (dy, q) => -2 * sine * dy + 3 * cosine * plain['value-dz'][q],
    );
    allNear(values['value-dz'], upward, 1e-4);
  }
});

test('degrees are distances on the ground, across the date line and at a pole', async () => {
  const next = uniform(6);
  const radians = Math.PI / 180;
  const globe = Array.from({ length: 6000 }, () => [
    360 * next() - 180,
    Math.asin(2 * next() - 1) / radians,
  ]);
  const field = ([x, y]) => Math.cos(y * radians) * Math.sin(x * radians) + Math.sin(y * radians);
  const queries = [
    [180, 10],
    [-179.9, -60],
    [300, 70],
    [0, 90],
    [45, -89.9],
    [0, 0],
  ];
  const given = { coordinates: 'degrees', degree: 2, gradients: 'yes', checkPoints: 100 };
  for (const device of DEVICES) {
    const { values } = await sampledAt(globe, field, queries, given, device);
    allNear(values.value, queries.map(field), 5e-5);
    queries.slice(0, 3).forEach(([x, y], q) => {
      const [east, north] = metresPerDegree(y);
      near(
        values['value-dx'][q] * east,
        (field([x + 1e-4, y]) - field([x - 1e-4, y])) / 2e-4,
        2e-5,
      );
      near(
        values['value-dy'][q] * north,
        (field([x, y + 1e-4]) - field([x, y - 1e-4])) / 2e-4,
        2e-5,
      );
    });
  }
  // At 60°, a degree of longitude is half as long as one of latitude.
  const few = [
    [10.015, 60],
    [10, 60.01],
    [11, 61],
  ];
  const { values } = await sampledAt(
    few,
    ([x]) => x,
    [[10, 60]],
    { coordinates: 'degrees', degree: 0, neighbours: 1 },
    serial,
  );
  assert.equal(values.value[0], 10.015);
  near(values.nearest[0], 0.015 * metresPerDegree(60)[0], 0.01);
});

test('heights above the ellipsoid are a third axis', async () => {
  const scatter = (count, seed) =>
    SCATTERS.uniform(count, 3, uniform(seed)).map(([x, y, z]) => [
      7 + x / 100,
      46 + y / 100,
      100 * z,
    ]);
  const given = { coordinates: 'degrees', verticalScale: 10, gradients: 'yes' };
  for (const device of DEVICES) {
    const { values } = await sampledAt(
      scatter(500, 1),
      ([, , z]) => 2 * z,
      scatter(20, 2),
      given,
      device,
    );
    allNear(
      values.value,
      values.z.map((z) => 2 * z),
      0.005,
    );
    allNear(
      values['value-dz'],
      values.z.map(() => 2),
      0.001,
    );
  }
});

test('a level follows the curve of the Earth between stations far apart', async () => {
  const casts = (count, seed) =>
    SCATTERS.uniform(count, 3, uniform(seed)).map(([x, y, z]) => [4 * x, 20 + 4 * y, -4000 * z]);
  const given = { coordinates: 'degrees', verticalScale: 3, checkPoints: 100 };
  for (const device of DEVICES) {
    const { values } = await sampledAt(casts(500, 1), ([, , z]) => z, casts(50, 2), given, device);
    // The tangent plane would be 70 m out at 30 km.
    allNear(values.value, values.z, 0.1);
  }
});

test('a plane comes back from a slab that is much thinner than its points are apart', async () => {
  const slab = (count, seed) =>
    SCATTERS.uniform(count, 3, uniform(seed)).map(([x, y, z]) => [1000 * x, 1000 * y, 10 * z]);
  const plane = ([x, y, z]) => x - y + 100 * z;
  const queries = slab(300, 2);
  for (const device of DEVICES) {
    const { values } = await sampledAt(slab(500, 1), plane, queries, {}, device);
    allNear(values.value, queries.map(plane), 0.01);
  }
});

test('several columns with gaps give what each gives alone, in however many pieces', async () => {
  const next = uniform(7);
  const rows = SCATTERS.uniform(2600, 2, next).map((place, i) => [
    ...place,
    franke(place),
    i % 5 ? 1e25 * place[0] ** 2 : '',
    1e-40 * next(),
  ]);
  const points = await tableOf('x,y,a,b,c', rows);
  const at = await tableOf('x,y', SCATTERS.uniform(400, 2, next));
  const given = { checkPoints: 100 };
  const { values, results } = await interpolated(
    { points, at },
    { ...given, value: 'a,b,c' },
    cramped,
  );
  assert.deepEqual(
    results.map(({ points }) => points),
    [2600, 2080, 2600],
  );
  for (const [value, size] of Object.entries({ a: 1, b: 1e25, c: 1e-40 })) {
    const alone = await interpolated({ points, at }, { ...given, value }, serial);
    allNear(values[value], alone.values.value, 2e-6 * size);
  }
});

const sample = (name) => join(process.env.FIELDBENCH_SAMPLES ?? '', 'points', name);
const read = (name) => readModel(sample(name), {}, 'points');

if (existsSync(sample('meuse.csv'))) {
  for (const [name, given, expected] of [
    ['meuse.csv', { value: 'zinc' }, '217.184'],
    ['jura-semicolon.csv', { x: 'Xloc', y: 'Yloc', value: 'Ni' }, '5.33900'],
    ['topography-ground.xyz', {}, '0.172419'],
  ]) {
    test(`${name} has the leave-one-out error that SciPy gives`, async () => {
      const [points, at] = [await read(name), await tableOf('x,y', [[0, 0]])];
      for (const device of DEVICES) {
        const { results } = await interpolated({ points, at }, given, device);
        assert.equal(results[0].rmse.toPrecision(6), expected);
      }
    });
  }

  test('SIC97 and Walker Lake have the errors that SciPy gives at their other places', async () => {
    for (const [name, whole, given, skipped, expected] of [
      ['sic97_obs.dat', 'sic97_full.dat', { x: '2', y: '3', value: '4' }, true, '60.273'],
      ['walker.dat', 'walker_exhaustive.csv', { value: 'V' }, false, '152.993'],
    ]) {
      const [points, at] = [await read(name), await read(whole)];
      for (const device of DEVICES) {
        const { values } = await interpolated({ points, at }, given, device);
        const errors = values.value.map((value, q) => value - at.values[3][q]);
        assert.equal(
          rms(errors.filter((_, q) => !skipped || values.nearest[q] > 0)).toFixed(3),
          expected,
        );
      }
    }
  });

  test('boreholes give grades near those of the data, beside the holes and far from them', async () => {
    const points = await read('babbitt_boreholes.csv');
    const next = uniform(8);
    const places = Array.from({ length: 6000 }, (_, i) =>
      [1, 2, 3].map((axis) => points.values[axis][3 * i] + 10 ** (i % 5) * (next() - 0.5)),
    );
    const at = await tableOf('x,y,z', places);
    for (const degree of [1, 2]) {
      for (const device of DEVICES) {
        const given = { z: 'z', value: 'cu', degree, checkPoints: 2000 };
        const { values, results } = await interpolated({ points, at }, given, device);
        // The assays run from 0 to 24.4.
        assert.ok(
          values.value.every((value) => value > -5 && value < 24.4),
          JSON.stringify(results),
        );
        assert.ok(values.value.filter((value) => value < -0.5).length < 0.01 * places.length);
        assert.ok(results[0].reduced > 0.85 * places.length);
      }
    }
  });
}
