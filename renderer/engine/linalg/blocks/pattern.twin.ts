import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Merge } from './pattern.ts';

export function merge({ left, right, merged, counting }: Plain<Merge>, part: Part): void {
  const [first, end] = shareOf(part, left.rows);
  const [inner, outer] = [left.indices, right.indices];
  const lastRows = new Int32Array(right.columns).fill(-1);
  for (let row = first; row < end; row++) {
    let count = 0;
    for (let k = inner[row]; k < inner[row + 1]; k++) {
      for (let m = outer[inner[k]], last = outer[inner[k] + 1]; m < last; m++) {
        if (lastRows[outer[m]] === row) continue;
        lastRows[outer[m]] = row;
        if (!counting) merged[merged[row] + count] = outer[m];
        count++;
      }
    }
    if (counting) merged[row] = count;
    else merged.subarray(merged[row], merged[row + 1]).sort();
  }
}
