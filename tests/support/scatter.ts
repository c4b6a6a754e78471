import { cloudOf, queriesOf } from '#engine/scatter/cloud.ts';
import { batchesOf, findNeighbours, neighbourhoodsIn } from '#engine/scatter/neighbours.ts';
import { findShapes, shapesIn } from '#engine/scatter/shapes.ts';
import { fillOf } from '#engine/workspace.ts';
import { jobContext } from './analysis.ts';

/** Uniform in [0, 1), by Park and Miller's generator. */
export function uniform(seed) {
  let state = 12345 + 7919 * seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Each gives `count` places of this dimension, most of them in the unit cube. */
export const SCATTERS = {
  uniform: (count, dimension, next) => listOf(count, () => listOf(dimension, next)),
  /** Clusters whose widths go down to a millionth. */
  clustered(count, dimension, next) {
    const centres = SCATTERS.uniform(13, dimension, next);
    return listOf(count, (i) =>
      centres[i % 13].map(
        (x) => x + 10 ** (-(i % 13) / 2) * (next() + next() + next() - 1.5) * 0.2,
      ),
    );
  },
  lines: (count, dimension, next) =>
    listOf(count, (i) => {
      const [line, along] = [Math.floor((9 * i) / count), next()];
      return [along, line / 9 + 0.3 * along, (line % 3) / 3 - 0.1 * along].slice(0, dimension);
    }),
  repeated(count, dimension, next) {
    const places = SCATTERS.uniform(40, dimension, next);
    return listOf(count, () => places[Math.floor(40 * next() ** 4)]);
  },
  outlier: (count, dimension, next) =>
    SCATTERS.uniform(count, dimension, next).with(
      7,
      listOf(dimension, () => -3e8),
    ),
  lattice: (count, dimension) => {
    const side = Math.ceil(count ** (1 / dimension));
    return listOf(count, (i) => listOf(dimension, (a) => (Math.floor(i / side ** a) % side) / 32));
  },
};

export const placesOf = (places) => ({
  dimension: places[0].length,
  count: places.length,
  coordinates: fillOf(Float64Array.from(places.flat())),
});

export const distance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

/** For each query: its `members` and their `offsets`, and with a fit its `functions`, `slopes` and `dropped`. */
export function neighboursOn(device, points, places, neighbours, { fit, leftOut } = {}) {
  return device.work(async (space) => {
    const cloud = await cloudOf(space, placesOf(points));
    const queries = await queriesOf(space, placesOf(places));
    if (leftOut) {
      queries.leftOut = space.array('left out', 'index', leftOut.length);
      await space.write(queries.leftOut, leftOut);
    }
    const lists = neighbourhoodsIn(space, cloud, neighbours, queries.count);
    const shapes = shapesIn(space, lists, true);
    const order = await space.readIndices(queries.order);
    const { axes, stride } = lists;
    const results = [];
    for (const batch of batchesOf(queries, lists)) {
      await space.run(...findNeighbours(cloud, queries, batch, lists));
      if (fit) await space.run(findShapes(lists, batch, { ...fit, neighbours }, shapes));
      const read = [];
      for (const array of [lists.members, lists.offsets, ...Object.values(shapes)])
        read.push(await space.read(array));
      const [members, offsets, functions, slopes, survey] = read;
      for (let q = 0; q < batch.count; q++) {
        const vectors = (values, count) =>
          listOf(count, (j) => listOf(axes, (axis) => values[(j * axes + axis) * stride + q]));
        results[order[batch.first + q]] = {
          members: listOf(neighbours + 1, (j) => members[j * stride + q]),
          offsets: vectors(offsets, neighbours + 1),
          functions: listOf(neighbours, (j) => functions[j * stride + q]),
          slopes: vectors(slopes, neighbours),
          dropped: survey[2 * stride + q],
        };
      }
    }
    return results;
  }, jobContext());
}
