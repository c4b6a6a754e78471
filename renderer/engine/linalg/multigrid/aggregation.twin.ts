import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Filtering } from './aggregation.ts';
import { distanceOf } from './nodes.ts';

export function filter(
  { rows, pattern, nodes, traits, links, reach, contrast }: Plain<Filtering>,
  part: Part,
): void {
  const [first, end] = shareOf(part, rows);
  links.set(pattern.subarray(first, end + 1), first);
  for (let row = first; row < end; row++) {
    for (let k = pattern[row]; k < pattern[row + 1]; k++) {
      const column = pattern[k];
      const isNear =
        distanceOf(nodes, row, column) <
        reach * Math.max(traits[2 * row + 1], traits[2 * column + 1]);
      const isAlike =
        Math.max(traits[2 * row], traits[2 * column]) <=
        contrast * Math.min(traits[2 * row], traits[2 * column]);
      links[k] = isNear && isAlike ? column : row;
    }
  }
}
