import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Globe, Searching } from './neighbours.ts';

const FAR = 1e30;

export function search(
  { dimension, tree, queries, batch, lists }: Plain<Searching>,
  part: Part,
): void {
  const { nearest, squares, slots } = lists;
  const walk = new Walk(dimension, tree, nearest);
  const { best, found } = walk;
  const [first, end] = shareOf(part, batch.count);
  for (let q = first; q < end; q++) {
    const query = queries.order[batch.first + q];
    walk.moveTo(queries.places, dimension * query, queries.leftOut?.[query] ?? -1);
    if (tree.first > 0) {
      for (let j = 0; j < nearest; j++) {
        best[j] = squares[j * batch.stride + q];
        found[j] = slots[j * batch.stride + q];
      }
      walk.search(nearest, best[nearest - 1]);
    } else walk.search(0, q > first ? walk.reachOfLast() : FAR);
    for (let j = 0; j < nearest; j++) {
      squares[j * batch.stride + q] = best[j];
      slots[j * batch.stride + q] = found[j];
    }
  }
}

/** Visits each box that may hold a better point, the nearer of two first. */
class Walk {
  readonly best: Float64Array;
  readonly found: Uint32Array;
  readonly #dimension: number;
  readonly #tree: Plain<Searching>['tree'];
  readonly #query = new Float64Array(3);
  readonly #nodes = new Int32Array(32);
  readonly #gaps = new Float64Array(32);
  #leftOut = -1;

  constructor(dimension: number, tree: Plain<Searching>['tree'], nearest: number) {
    this.#dimension = dimension;
    this.#tree = tree;
    this.best = new Float64Array(nearest).fill(FAR);
    this.found = new Uint32Array(nearest);
  }

  moveTo(places: Float64Array, at: number, leftOut: number): void {
    for (let axis = 0; axis < this.#dimension; axis++) this.#query[axis] = places[at + axis];
    this.#leftOut = leftOut;
  }

  /** The last query's neighbours are near this one too, so no better point is beyond them. */
  reachOfLast(): number {
    let most = 0;
    for (let j = 0; j < this.found.length; j++)
      most = Math.max(most, this.#squareTo(this.found[j]));
    return Math.min(FAR, most * (1 + 1e-9) + 1e-300);
  }

  /** The list has `listed` points so far. No point counts unless it is nearer than `bound`. */
  search(listed: number, bound: number): void {
    const { best, found } = this;
    const { first, count, leaves, leafLength } = this.#tree;
    const nodes = this.#nodes;
    const gaps = this.#gaps;
    const last = best.length - 1;
    nodes[0] = 1;
    gaps[0] = 0;
    for (let top = 1; top > 0;) {
      const node = nodes[--top];
      if (gaps[top] >= bound) continue;
      if (node < leaves) {
        const left = this.#gapTo(2 * node, 1);
        const right = this.#gapTo(2 * node + 1, 1);
        const goesRight =
          right < left ||
          (right === left && this.#gapTo(2 * node + 1, 0) < this.#gapTo(2 * node, 0));
        nodes[top] = goesRight ? 2 * node : 2 * node + 1;
        gaps[top++] = goesRight ? left : right;
        nodes[top] = goesRight ? 2 * node + 1 : 2 * node;
        gaps[top++] = goesRight ? right : left;
        continue;
      }
      const end = Math.min(count, (node - leaves + 1) * leafLength);
      for (let slot = (node - leaves) * leafLength; slot < end; slot++) {
        const square = this.#squareTo(slot);
        if (square >= bound) continue;
        let j = listed > last ? last : listed++;
        for (; j > 0 && square < best[j - 1]; j--) {
          best[j] = best[j - 1];
          found[j] = found[j - 1];
        }
        best[j] = square;
        found[j] = first + slot;
        if (listed > last) bound = best[last];
      }
    }
    // A box's rounding may hide a point that is only just within the bound.
    if (listed <= last && bound < FAR) this.search(0, FAR);
  }

  /** The square of the distance to a box, or with a `size` of 0 to its centre. */
  #gapTo(node: number, size: number): number {
    const dimension = this.#dimension;
    const query = this.#query;
    const { boxes } = this.#tree;
    const at = 2 * dimension * node;
    const x = Math.abs(boxes[at] - query[0]) - size * boxes[at + dimension];
    const y = Math.abs(boxes[at + 1] - query[1]) - size * boxes[at + 1 + dimension];
    const z = dimension === 3 ? Math.abs(boxes[at + 2] - query[2]) - size * boxes[at + 5] : 0;
    // Each is its square where it is positive, with no branch.
    return 0.5 * (x * (x + Math.abs(x)) + y * (y + Math.abs(y)) + z * (z + Math.abs(z)));
  }

  #squareTo(slot: number): number {
    const dimension = this.#dimension;
    const query = this.#query;
    const { points, ids, first } = this.#tree;
    if (this.#leftOut >= 0 && first + ids[slot] === this.#leftOut) return FAR;
    const x = points[dimension * slot] - query[0];
    const y = points[dimension * slot + 1] - query[1];
    const z = dimension === 3 ? points[dimension * slot + 2] - query[2] : 0;
    return x * x + y * y + z * z;
  }
}

export function measure(
  { dimension, tree, queries, batch, lists }: Plain<Searching>,
  part: Part,
): void {
  const { nearest, axes, slots, members, offsets, globe } = lists;
  const { places, order } = queries;
  const { points, ids } = tree;
  const { stride } = batch;
  const offset = new Float64Array(3);
  const [first, end] = shareOf(part, batch.count);
  for (let j = 0; j < nearest; j++) {
    for (let q = first; q < end; q++) {
      const slot = slots[j * stride + q] - tree.first;
      if (slot < 0 || slot >= tree.count) continue;
      members[j * stride + q] = tree.first + ids[slot];
      const at = dimension * order[batch.first + q];
      for (let axis = 0; axis < dimension; axis++)
        offset[axis] = points[dimension * slot + axis] - places[at + axis];
      if (globe) turn(offset, places, at, globe);
      for (let axis = 0; axis < axes; axis++)
        offsets[(j * axes + axis) * stride + q] = offset[axis];
    }
  }
}

/** To east, north and the rise above the query's own level, or with two axes no rise. It keeps its length. */
function turn(offset: Float64Array, places: Float64Array, at: number, globe: Globe): void {
  const x = places[at] - globe.x;
  const y = places[at + 1] - globe.y;
  const z = globe.polar * (places[at + 2] - globe.z);
  const level = Math.sqrt(x * x + y * y);
  const radius = Math.sqrt(level * level + z * z);
  const isPole = level < 1e-12 * radius;
  const cosine = isPole ? 1 : x / level;
  const sine = isPole ? 0 : y / level;
  const outward = cosine * offset[0] + sine * offset[1];
  const east = cosine * offset[1] - sine * offset[0];
  const north = (level * offset[2] - z * outward) / radius;
  const up = (level * outward + z * offset[2]) / radius;
  const flat = Math.sqrt(east * east + north * north);
  // The level falls below the tangent plane, by Euler's curvature in that direction.
  const bent = flat * flat + (globe.polar - 1) * ((level * north) / radius) ** 2;
  const height = radius + up;
  const sum = Math.sqrt(height * height + bent) + Math.abs(height);
  const fall = globe.axes === 2 ? -up : height > 0 ? bent / sum : sum;
  const along = Math.sqrt(Math.max(0, flat * flat - fall * (2 * up + fall)));
  offset[0] = flat > 0 ? (east * along) / flat : along;
  offset[1] = flat > 0 ? (north * along) / flat : 0;
  offset[2] = up + fall;
}
