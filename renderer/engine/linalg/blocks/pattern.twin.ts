import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Merge, Scan, Scatter } from './pattern.ts';

export function merge({ left, right, starts, merged }: Plain<Merge>, part: Part): void {
  const [first, end] = shareOf(part, left.rows);
  const [inner, outer] = [left.indices, (right ?? left).indices];
  const seenIn = new Int32Array((right ?? left).columns);
  merged?.set(starts.subarray(first, end + 1), first);
  for (let row = first; row < end; row++) {
    let count = 0;
    for (let k = inner[row]; k < inner[row + 1]; k++) {
      for (
        let m = right ? outer[inner[k]] : k, last = right ? outer[inner[k] + 1] : k + 1;
        m < last;
        m++
      ) {
        const column = outer[m];
        if (seenIn[column] === row + 1) continue;
        seenIn[column] = row + 1;
        if (merged) merged[starts[row] + count] = column;
        count++;
      }
    }
    if (merged) merged.subarray(starts[row], starts[row + 1]).sort();
    else starts[row] = count;
  }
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
