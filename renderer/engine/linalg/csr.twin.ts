import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Csr } from './csr.ts';
import type { ProductArgs } from './krylov.ts';
import { publishDots } from './krylov.twin.ts';
import { rowTimes } from './matrix.ts';
import { hasStopped } from './monitor.twin.ts';

export function product(args: Plain<Csr & ProductArgs>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const [first, end] = shareOf(part, args.order);
  for (let row = first; row < end; row++) args.product[row] = rowTimes(args, row, args.vector);
  publishDots(args, part, first, end);
}
