import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { test } from 'vitest';
import { cloudOf } from '#engine/scatter/cloud.ts';
import { hilbertIndex } from '#engine/scatter/order.twin.ts';
import { jobContext, openCrampedGpu, openGpu, serial } from '../../support/analysis.ts';
import { distance, neighboursOn, placesOf, SCATTERS, uniform } from '../../support/scatter.ts';

const gpu = await openGpu();
const cramped = await openCrampedGpu(2 ** 14);

/** Among points that tie, any may be taken, so it is the distances that must be those of brute force. */
async function assertExact(device, points, queries, k, leftOut) {
  const found = await neighboursOn(device, points, queries, k, { leftOut });
  queries.forEach((query, q) => {
    const { members, offsets } = found[q];
    const others = leftOut ? points.toSpliced(leftOut[q], 1) : points;
    const expected = Float64Array.from(others, (point) => distance(point, query)).sort();
    assert.equal(new Set(members).size, k + 1);
    assert.ok(!members.includes(leftOut?.[q]));
    members.forEach((member, j) => {
      const offset = points[member].map((x, axis) => x - query[axis]);
      const tolerance = 4e-7 * expected[j] + 1e-14 * Math.hypot(...query);
      assert.ok(Math.abs(Math.hypot(...offset) - expected[j]) <= tolerance, `query ${q}, ${j}`);
      assert.ok(distance(offset, offsets[j]) <= tolerance);
    });
  });
}

function queriesAbout(points, next) {
  const dimension = points[0].length;
  return [
    ...points.slice(0, 30),
    ...points.slice(30, 70).map((point) => point.map((x) => x + 1e-7 * next())),
    ...SCATTERS.uniform(40, dimension, next),
    ...SCATTERS.uniform(20, dimension, next).map((place) => place.map((x) => 200 * x - 100)),
  ];
}

for (const [name, scatter] of Object.entries(SCATTERS)) {
  for (const dimension of [2, 3]) {
    test(`${name} points in ${dimension}D have the neighbours that brute force finds`, async () => {
      const next = uniform(dimension);
      const points = scatter(2000, dimension, next);
      const queries = queriesAbout(points, next);
      for (const device of [serial, gpu]) await assertExact(device, points, queries, 20);
    });

    test(`${name} points in ${dimension}D fall into leaves that are small for their spacing`, async () => {
      const points = scatter(6000, dimension, uniform(1));
      for (const device of [serial, gpu]) {
        const [{ leafLength }, ids] = await device.work(async (space) => {
          const [tree] = (await cloudOf(space, placesOf(points))).trees;
          return [tree, await space.readIndices(tree.ids)];
        }, jobContext());
        assert.deepEqual(ids.toSorted(), Uint32Array.from(points.keys()));
        // In no order, the ends of a leaf would have thousands of points nearer each other.
        const ranks = Array.from({ length: 100 }, (_, i) => {
          const [first, last] = [0, leafLength - 1].map((j) => points[ids[5 * leafLength * i + j]]);
          const across = distance(first, last);
          return points.filter((point) => distance(point, first) < across).length;
        }).sort((a, b) => a - b);
        assert.ok(ranks[50] < 5 * leafLength && ranks[85] < 15 * leafLength, `${ranks}`);
      }
    });
  }
}

test('64 neighbours, several trees and several batches, with a point left out', async () => {
  const next = uniform(5);
  const points = SCATTERS.clustered(1500, 3, next);
  const leftOut = Array.from({ length: 70 }, (_, i) => 21 * i);
  const queries = leftOut.map((point) => points[point]);
  for (const device of [serial, cramped]) await assertExact(device, points, queries, 64, leftOut);
});

test('points a millimetre apart, and ten thousand kilometres from the origin', async () => {
  const next = uniform(6);
  const far = (place) => place.map((x) => 1e7 + 0.03 * x);
  const [points, queries] = [900, 50].map((count) => SCATTERS.uniform(count, 2, next).map(far));
  await assertExact(gpu, points, queries, 20);
});

test('any few points, on a coarse lattice where many tie or coincide', () => {
  const place = fc.tuple(fc.nat(6), fc.nat(2));
  const places = (minLength) => fc.array(place, { minLength, maxLength: 90, size: 'max' });
  return fc.assert(
    fc.asyncProperty(places(4), places(1), async (points, queries) => {
      for (const device of [serial, gpu]) await assertExact(device, points, queries, 3);
    }),
    { numRuns: 25 },
  );
});

test('the order is the same each time', async () => {
  const points = SCATTERS.repeated(5000, 2, uniform(7));
  const run = () => neighboursOn(gpu, points, points.slice(0, 50), 20);
  assert.deepEqual(await run(), await run());
});

test("Hilbert's curve goes through every cell, a step at a time", () => {
  for (const dimension of [2, 3]) {
    const path = [];
    for (const place of SCATTERS.lattice(8 ** dimension, dimension)) {
      const cell = place.map((x) => 32 * x);
      path[hilbertIndex(Int32Array.from(cell), dimension, 3)] = cell;
    }
    for (let i = 1; i < 8 ** dimension; i++) assert.equal(distance(path[i - 1], path[i]), 1);
  }
});
