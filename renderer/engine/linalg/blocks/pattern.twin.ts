import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Merge, Scan, Scatter } from './pattern.ts';

export function merge({ left, right, starts, merged }: Plain<Merge>, part: Part): void {
  const [first, end] = shareOf(part, left.rows);
  const { columns, indices } = right ?? left;
  const [seenIn, found] = [new Int32Array(columns), new Uint32Array(columns)];
  merged?.set(starts.subarray(first, end + 1), first);
  for (let row = first; row < end; row++) {
    const count = unite(left.indices, row, indices, right !== undefined, seenIn, found);
    if (merged) merged.set(found.subarray(0, count).sort(), starts[row]);
    else starts[row] = count;
  }
}

/** Lists a row's columns in `found`, and gives how many there are. */
function unite(
  inner: Float64Array,
  row: number,
  outer: Float64Array,
  isProduct: boolean,
  seenIn: Int32Array,
  found: Uint32Array,
): number {
  let count = 0;
  for (let k = inner[row]; k < inner[row + 1]; k++) {
    const last = isProduct ? outer[inner[k] + 1] : k + 1;
    for (let m = isProduct ? outer[inner[k]] : k; m < last; m++) {
      const column = outer[m];
      if (seenIn[column] === row + 1) continue;
      seenIn[column] = row + 1;
      found[count++] = column;
    }
  }
  return count;
}

export function scan({ values, count, base }: Plain<Scan>): void {
  for (let i = 0, total = base; i < count; i++) {
    const value = values[i];
    values[i] = total;
    total += value;
  }
}

export function scatter({ rows, source, turned, counting }: Plain<Scatter>): void {
  for (let row = 0; row < rows; row++) {
    for (let k = source[row]; k < source[row + 1]; k++) {
      const place = turned[source[k] + 1]++;
      if (!counting) turned[place] = row;
    }
  }
}
