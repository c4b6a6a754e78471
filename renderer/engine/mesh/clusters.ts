import { least } from 'd3-array';
import { minus, plus, vectorAt } from './vectors.ts';

// Places here are in a box about the origin whose diagonal is 1.

const MOST_CLUSTERS = 160;
const SMALLEST_CELL = 1 / 30;

/** The places among some points, grouped by the cells of a grid that is coarse enough. */
export function clustered(count: number, pointOf: (index: number) => number[]): number[][] {
  const points = Array.from({ length: count }, (_, index) => pointOf(index));
  for (let cell = SMALLEST_CELL; ; cell *= 1.4) {
    const cells = new Map<number, number[]>();
    const along = (place: number) => Math.round(place / cell);
    for (let index = 0; index < count && cells.size <= MOST_CLUSTERS; index++) {
      const [x, y, z] = points[index];
      const key = along(x) + 128 * (along(y) + 128 * along(z));
      const members = cells.get(key);
      if (members) members.push(index);
      else cells.set(key, [index]);
    }
    if (cells.size <= MOST_CLUSTERS) return [...cells.values()];
  }
}

export function middleOf(places: Float32Array, nodes: number[]): number[] {
  return nodes.reduce(
    (sum, node) => plus(sum, vectorAt(places, node), 1 / nodes.length),
    [0, 0, 0],
  );
}

export function nearestOf(places: Float32Array, nodes: number[], point: number[]): number {
  return least(nodes, (node) => Math.hypot(...minus(vectorAt(places, node), point))) ?? nodes[0];
}
