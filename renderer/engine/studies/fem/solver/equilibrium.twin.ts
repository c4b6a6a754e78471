import { isHeld } from '../../../linalg/multigrid/nodes.ts';
import { shareOf, type Part, type Plain } from '../../../workspace.ts';
import { MEASURES, SHARES, type Exchange, type Vectors } from './equilibrium.ts';

export function measure(
  { order, width, traits, forces, unknowns, correction, measures }: Plain<Vectors>,
  part: Part,
): void {
  const [first, end] = shareOf(part, SHARES);
  measures.fill(0, MEASURES * first, MEASURES * end);
  for (let start = 0; start < order; start += SHARES) {
    for (
      let i = start + first, at = MEASURES * first;
      i < Math.min(order, start + end);
      i++, at += MEASURES
    ) {
      const stiffness = traits[2 * Math.floor(i / width)];
      measures[at] += forces[i] ** 2;
      measures[at + 1] += stiffness > 0 ? (forces[i] / stiffness) ** 2 : 0;
      measures[at + 2] = Math.max(measures[at + 2], Math.abs(unknowns[i]));
      measures[at + 3] = Math.max(measures[at + 3], Math.abs(correction[i]));
      measures[at + 4] += forces[i];
    }
  }
}

export function exchange(args: Plain<Exchange>, part: Part): void {
  const { width, nodes, traits, forces, unknowns, correction, residual, weights, gain } = args;
  const [first, end] = shareOf(part, args.order);
  for (let i = first; i < end; i++) {
    if (args.isSolved) {
      unknowns[i] += gain * correction[i];
      continue;
    }
    const node = Math.floor(i / width);
    const emphasis = traits[2 * node] > 0 ? args.emphasis / traits[2 * node] : 0;
    residual[i] = gain * forces[i];
    weights[i] = isHeld(nodes, node, i % width) ? 0 : args.weight * Math.sqrt(1 + emphasis ** 2);
  }
}
