import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Gathering } from './kernels.ts';

/** Sums the copies of the tallies, with the lower and upper 16 bits apart. */
export function gather({ tallying, tallies, sums }: Plain<Gathering>, part: Part): void {
  const [first, end] = shareOf(part, tallying.copyLength);
  sums.fill(0, 2 * first, 2 * end);
  for (let copy = 0; copy < tallying.copies; copy++) {
    for (let i = first; i < end; i++) {
      const tally = tallies[copy * tallying.copyLength + i];
      sums[2 * i] += tally & 0xffff;
      sums[2 * i + 1] += tally >>> 16;
    }
  }
}
