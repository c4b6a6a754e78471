import type { Part, Plain } from '../workspace.ts';
import type { Enclosing } from './cloud.ts';

const EMPTY = -1e18;
const MARGIN = 1 + 1e-12;

/** Each level needs the one below it, so the first part does it all. */
export function enclose({ dimension, tree, places }: Plain<Enclosing>, part: Part): void {
  if (part.index > 0) return;
  const { count, leaves, leafLength, points, ids, boxes } = tree;
  for (let slot = 0; slot < count; slot++) {
    for (let axis = 0; axis < dimension; axis++)
      points[dimension * slot + axis] = places[dimension * ids[slot] + axis];
  }
  for (let node = 2 * leaves - 1; node > 0; node--) {
    for (let axis = 0; axis < dimension; axis++) {
      let low = Infinity;
      let high = -Infinity;
      if (node >= leaves) {
        const start = (node - leaves) * leafLength;
        for (let slot = start; slot < Math.min(count, start + leafLength); slot++) {
          low = Math.min(low, points[dimension * slot + axis]);
          high = Math.max(high, points[dimension * slot + axis]);
        }
      } else {
        for (let child = 2 * node; child <= 2 * node + 1; child++) {
          const at = 2 * dimension * child + axis;
          low = Math.min(low, boxes[at] - boxes[at + dimension]);
          high = Math.max(high, boxes[at] + boxes[at + dimension]);
        }
      }
      const at = 2 * dimension * node + axis;
      boxes[at] = low <= high ? (low + high) / 2 : 0;
      boxes[at + dimension] = low <= high ? (MARGIN * (high - low)) / 2 : EMPTY;
    }
  }
}
