import type { Part, Plain } from '../workspace.ts';
import { CROWD, type Listing, type Splitting } from './order.ts';

// A counting sort is not cut into parts: the first does it all.

const [ANCHOR, LAST, LOW, HIGH, VALUES] = [0, 1, 2, 5, 8];

export function split(args: Plain<Splitting>, part: Part): void {
  if (part.index > 0) return;
  const { dimension, count, places, before, after, tallies, crowded } = args;
  const crowd = CROWD;
  const extents = new Float64Array(VALUES * Math.ceil(count / crowd)).fill(-1);
  for (let i = 0; i < count; i++) {
    if (count - before[i] - after[i] <= crowd) continue;
    const run = VALUES * Math.floor(before[i] / crowd);
    const isFirst = extents[run + ANCHOR] < 0;
    if (isFirst) extents[run + ANCHOR] = i;
    extents[run + LAST] = i;
    for (let axis = 0; axis < dimension; axis++) {
      const x = places[dimension * i + axis];
      if (isFirst || x < extents[run + LOW + axis]) extents[run + LOW + axis] = x;
      if (isFirst || x > extents[run + HIGH + axis]) extents[run + HIGH + axis] = x;
    }
  }

  tallies.fill(0);
  for (let i = 0; i < count; i++) {
    const length = count - before[i] - after[i];
    const run = VALUES * Math.floor(before[i] / crowd);
    if (length > crowd) before[i] += cellOf(args, i, 31 - Math.clz32(length), extents, run);
    tallies[before[i] + 1]++;
  }
  for (let cell = 0; cell < count; cell++) tallies[cell + 1] += tallies[cell];

  crowded[0] = 0;
  for (let i = 0; i < count; i++) {
    const cell = before[i];
    before[i] = tallies[cell];
    after[i] = count - tallies[cell + 1];
    if (tallies[cell + 1] - tallies[cell] > crowd) crowded[0] = 1;
  }
}

const cell = new Int32Array(3);

/** Which of its run's 2^digits cells a place is in. */
function cellOf(
  { dimension, places }: Plain<Splitting>,
  i: number,
  digits: number,
  extents: Float64Array,
  run: number,
): number {
  let side = 0;
  for (let axis = 0; axis < dimension; axis++)
    side = Math.max(side, extents[run + HIGH + axis] - extents[run + LOW + axis]);
  if (side < 1e-30) {
    const width = 32 - Math.clz32(extents[run + LAST] - extents[run + ANCHOR]);
    return (i - extents[run + ANCHOR]) >> (width - digits);
  }
  const bits = Math.ceil(digits / dimension);
  for (let axis = 0; axis < dimension; axis++) {
    const share = (places[dimension * i + axis] - extents[run + LOW + axis]) / side;
    cell[axis] = Math.min(share * (1 << bits), (1 << bits) - 1);
  }
  return hilbertIndex(cell, dimension, bits) >> (bits * dimension - digits);
}

/** How far along Hilbert's curve a cell is, after Skilling (2004). It changes `x`. */
export function hilbertIndex(x: Int32Array, dimension: number, bits: number): number {
  let index = 0;
  let first = x[0];
  for (let level = bits - 1; level >= 0; level--) {
    const lower = (1 << level) - 1;
    const leading = (first >> level) & 1;
    first ^= lower & -leading;
    index = (index << 1) | ((leading ^ index) & 1);
    for (let axis = 1; axis < dimension; axis++) {
      const bit = (x[axis] >> level) & 1;
      const swapped = (first ^ x[axis]) & lower & (bit - 1);
      first ^= swapped | (lower & -bit);
      x[axis] ^= swapped;
      index = (index << 1) | ((bit ^ index) & 1);
    }
  }
  return index;
}

export function list({ count, before, tallies, order }: Plain<Listing>, part: Part): void {
  if (part.index > 0) return;
  tallies.fill(0);
  for (let i = 0; i < count; i++) order[before[i] + tallies[before[i]]++] = i;
}
