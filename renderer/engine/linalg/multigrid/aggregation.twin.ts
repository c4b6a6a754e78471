import { shareOf, type Part, type Plain } from '../../workspace.ts';
import {
  CLAIM,
  DECIDE,
  JOIN,
  RELABEL,
  SPREAD,
  type Aggregating,
  type Filtering,
} from './aggregation.ts';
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

const RUN_BITS = 9;
const [UNDECIDED, ROOT, OUT, NONE] = [0, 1, 2, 0xffffffff];

export function aggregate(args: Plain<Aggregating>, part: Part): void {
  const { phase, nodes, links, states, nearby, numbers, isBusy, centres } = args;
  const rankOf = (node: number) => {
    if (states[node] !== UNDECIDED) return states[node] === ROOT ? 0 : NONE;
    const shuffled = Math.imul(node >>> RUN_BITS, 0x9e3779b1) << RUN_BITS;
    return 1 + ((shuffled | (node & ((1 << RUN_BITS) - 1))) & 0x7fffffff);
  };
  const [firstRow, endRow] = shareOf(part, args.rows);
  if (phase === SPREAD) isBusy[0] = 0;
  for (let row = firstRow; row < endRow; row++) {
    const start = links[row];
    const end = links[row + 1];
    if (phase === SPREAD && nearby[row] !== 1 && nearby[row] !== NONE) {
      let first = rankOf(row);
      for (let k = start; k < end; k++) first = Math.min(first, rankOf(links[k]));
      nearby[row] = Math.min(first + 1, NONE);
    } else if (phase === DECIDE && states[row] === UNDECIDED) {
      let first = nearby[row];
      for (let k = start; k < end; k++) first = Math.min(first, nearby[links[k]]);
      if (first === 1) states[row] = OUT;
      else if (first === rankOf(row) + 1) states[row] = numbers[row] = ROOT;
      else isBusy[0] = 1;
    } else if (phase === CLAIM) {
      nearby[row] = states[row] === ROOT ? numbers[row] : NONE;
      for (let k = start; k < end; k++)
        if (states[links[k]] === ROOT) nearby[row] = numbers[links[k]];
      if (states[row] === ROOT) centres.set(nodes.subarray(4 * row, 4 * row + 3), 4 * numbers[row]);
    } else if (phase === JOIN) {
      states[row] = nearby[row];
      for (let k = start, nearest = Infinity; nearby[row] === NONE && k < end; k++) {
        const apart = distanceOf(nodes, row, links[k]);
        if (nearby[links[k]] === NONE || apart >= nearest) continue;
        nearest = apart;
        states[row] = nearby[links[k]];
      }
    } else if (phase === RELABEL) for (let k = start; k < end; k++) links[k] = states[links[k]];
  }
}
