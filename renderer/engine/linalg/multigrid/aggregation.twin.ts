import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Aggregating, Filtering } from './aggregation.ts';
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
const [UNDECIDED, ROOT, OUT, NONE] = [0, 1, 2, 2 ** 30 - 1];
const RANKS = 2 ** 28 - 1;

export function aggregate(args: Plain<Aggregating>, part: Part): void {
  const [first, end] = shareOf(part, args.rows);
  const { phase, links, isBusy } = args;
  const visit = [spread, decide, claim, join, relabel][phase];
  if (visit === spread) isBusy[0] = 0;
  for (let row = first; row < end; row++) visit(args, row, links[row], links[row + 1]);
}

type Visit = (args: Plain<Aggregating>, row: number, start: number, end: number) => void;

function rankOf(states: Float64Array, node: number): number {
  if (states[node] !== UNDECIDED) return states[node] === ROOT ? 0 : NONE;
  const shuffled = Math.imul(node >>> RUN_BITS, 0x9e3779b1) << RUN_BITS;
  return 1 + ((shuffled | (node & ((1 << RUN_BITS) - 1))) & RANKS);
}

const spread: Visit = ({ links, states, nearby }, row, start, end) => {
  if (nearby[row] === 1 || nearby[row] === NONE) return;
  let first = rankOf(states, row);
  for (let k = start; k < end; k++) first = Math.min(first, rankOf(states, links[k]));
  nearby[row] = Math.min(first + 1, NONE);
};

const decide: Visit = ({ links, states, nearby, numbers, isBusy }, row, start, end) => {
  if (states[row] !== UNDECIDED) return;
  let first = nearby[row];
  for (let k = start; k < end; k++) first = Math.min(first, nearby[links[k]]);
  if (first === 1) states[row] = OUT;
  else if (first === rankOf(states, row) + 1) states[row] = numbers[row] = ROOT;
  else isBusy[0] = 1;
};

const claim: Visit = ({ links, states, nearby, numbers, nodes, centres }, row, start, end) => {
  nearby[row] = states[row] === ROOT ? numbers[row] : NONE;
  for (let k = start; k < end; k++) if (states[links[k]] === ROOT) nearby[row] = numbers[links[k]];
  if (states[row] === ROOT) centres.set(nodes.subarray(4 * row, 4 * row + 3), 4 * numbers[row]);
};

const join: Visit = ({ links, states, nearby, nodes }, row, start, end) => {
  states[row] = nearby[row];
  for (let k = start, nearest = Infinity; nearby[row] === NONE && k < end; k++) {
    const apart = distanceOf(nodes, row, links[k]);
    if (nearby[links[k]] === NONE || apart >= nearest) continue;
    nearest = apart;
    states[row] = nearby[links[k]];
  }
};

const relabel: Visit = ({ links, states }, _, start, end) => {
  for (let k = start; k < end; k++) links[k] = states[links[k]];
};
