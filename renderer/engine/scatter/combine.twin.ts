import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Combining, Gathering } from './combine.ts';
import { SURVEY } from './shapes.ts';

export function gather(args: Plain<Gathering>, part: Part): void {
  const { column, members, gathered, neighbours, batch } = args;
  const [first, end] = shareOf(part, batch.count);
  for (let row = 0; row < neighbours * batch.stride; row += batch.stride)
    for (let at = row + first; at < row + end; at++) gathered[at] = column[members[at]];
}

/** u = v₀ + Σ φⱼ (vⱼ − v₀) */
export function combine(args: Plain<Combining>, part: Part): void {
  const { gathered, functions, slopes, survey, order, values, details } = args;
  const { neighbours, queries, gradients, batch } = args;
  const { stride } = batch;
  const { planes } = SURVEY;
  const rise = (shares: Float64Array, at: number, step: number, q: number) => {
    let sum = 0;
    for (let j = 1; j < neighbours; j++)
      sum += shares[at + j * step] * (gathered[j * stride + q] - gathered[q]);
    return sum;
  };
  const [first, end] = shareOf(part, batch.count);
  for (let q = first; q < end; q++) {
    const query = order[batch.first + q];
    values[query] = gathered[q] + rise(functions, q, stride, q);
    for (let i = 0; i < planes; i++) details[i * queries + query] = survey[i * stride + q];
    for (let axis = 0; slopes && axis < gradients; axis++)
      details[(planes + axis) * queries + query] = rise(
        slopes,
        axis * stride + q,
        gradients * stride,
        q,
      );
  }
}
