import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Csr } from './csr.ts';
import type { ProductArgs } from './krylov.ts';
import { publishDots } from './krylov.twin.ts';
import { hasStopped } from './monitor.twin.ts';

export function rowTimes(matrix: Plain<Csr>, row: number, vector: Float64Array): number {
  const { rowStarts, columns, values } = matrix;
  let sum = 0;
  for (let k = rowStarts[row], end = rowStarts[row + 1]; k < end; k++)
    sum += values[k] * vector[columns[k]];
  return sum;
}

export function product(args: Plain<Csr & ProductArgs>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const [first, end] = shareOf(part, args.order);
  for (let row = first; row < end; row++) args.product[row] = rowTimes(args, row, args.vector);
  publishDots(args, part, first, end);
}
