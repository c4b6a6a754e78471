import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Csr } from './csr.ts';
import { rowTimes } from './matrix.ts';
import { hasStopped, judge, totals } from './monitor.twin.ts';
import type { Dense, Squaring, Sweep, Test } from './sweeps.ts';

/** x += u, and then u −= ω D⁻¹ A u. */
function relax({ vector, next, factors, solution }: Plain<Sweep>, row: number, product: number) {
  next[row] = vector[row] - factors[row] * product;
  solution[row] += vector[row];
}

export function sparseSweep(args: Plain<Sweep & Csr>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const [first, end] = shareOf(part, args.order);
  for (let row = first; row < end; row++) relax(args, row, rowTimes(args, row, args.vector));
}

export function denseSweep(args: Plain<Sweep & Dense>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const { order, side, values, vector } = args;
  const [first, end] = shareOf(part, order);
  for (let row = first; row < end; row++) {
    let product = 0;
    for (let column = 0; column < order; column++)
      product += values[row * side + column] * vector[column];
    relax(args, row, product);
  }
}

export function square({ side, matrix, squared, monitor }: Plain<Squaring>, part: Part): void {
  if (hasStopped(monitor)) return;
  const [first, end] = shareOf(part, side);
  squared.fill(0, first * side, end * side);
  for (let row = first; row < end; row++) {
    for (let k = 0; k < side; k++) {
      const factor = matrix[row * side + k];
      for (let column = 0; column < side; column++)
        squared[row * side + column] += factor * matrix[k * side + column];
    }
  }
}

export function measure({ order, offset, update, weights, partialSums }: Plain<Test>, part: Part) {
  const [first, end] = shareOf(part, order);
  let sum = 0;
  for (let i = first; i < end; i++) sum += (weights[i] * update[offset + i]) ** 2;
  partialSums[part.index] = sum;
}

export function judgeSums({ partialSums, monitor }: Plain<Test>): void {
  judge(monitor, totals(partialSums, 1)[0]);
}
