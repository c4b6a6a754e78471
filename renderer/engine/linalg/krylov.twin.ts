import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { ProductArgs, Recall, Vectors } from './krylov.ts';
import { BROKE_DOWN, hasStopped, judge, STATUS, totals } from './monitor.twin.ts';

// The equations are with the shaders of the same names, in linalg/krylov.

export function shadowAt(row: number): number {
  const mixed = Math.imul(row + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 31) | 1;
}

/** An operator's twin calls it once it has its part's rows of the product. */
export function publishDots(args: Plain<ProductArgs>, part: Part, first: number, end: number) {
  const { vector, product: y, residual: r, weights, shadow, sums } = args;
  let [norm, pr, py, ry, yy] = [0, 0, 0, 0, 0];
  for (let i = first; i < end; i++) {
    const probe = shadow ? shadowAt(i) : vector[i];
    norm += (weights[i] * r[i]) ** 2;
    pr += probe * r[i];
    py += probe * y[i];
    ry += r[i] * y[i];
    yy += y[i] * y[i];
  }
  args.partialSums.set([norm, pr, py, ry, yy].slice(0, shadow ? 5 : 3), sums * part.index);
}

export function recall(
  { order, vector, image, partialSums, monitor, firstSlot }: Plain<Recall>,
  part: Part,
): void {
  if (hasStopped(monitor)) return;
  const [first, end] = shareOf(part, order);
  let sum = 0;
  for (let i = first; i < end; i++) sum += vector[i] * image[i];
  partialSums[4 * (firstSlot + part.index) + 3] = sum;
}

export function cgSteer({ partialSums, scalars, monitor, sums }: Plain<Vectors>): void {
  const [norm, gamma, delta, measured] = totals(partialSums, sums);
  if (!judge(monitor, norm)) return;
  const [lastAlpha, , lastCurvature] = scalars;
  const coupling = lastCurvature && (sums > 3 ? measured : -gamma / lastAlpha);
  const beta = lastCurvature && -coupling / lastCurvature;
  const curvature = delta + beta * coupling;
  if (curvature > 0 && gamma > 0) scalars.set([gamma / curvature, beta, curvature]);
  else monitor[STATUS] = BROKE_DOWN;
}

export function cgUpdate(args: Plain<Vectors>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const { vector: z, product, direction: p, image: s, solution: x, residual: r, scaling } = args;
  const [alpha, beta] = args.scalars;
  const [first, end] = shareOf(part, args.order);
  for (let i = first; i < end; i++) {
    x[i] += alpha * (p[i] = z[i] + beta * p[i]);
    r[i] -= alpha * (s[i] = product[i] + beta * s[i]);
    z[i] = scaling[i] * r[i];
  }
}

export function bicgstabSteer({ partialSums, scalars, monitor, secondHalf }: Plain<Vectors>): void {
  const [norm, hr, hy, ry, yy] = totals(partialSums, 5);
  if (secondHalf) {
    if (!hasStopped(monitor)) scalars.set([yy > 0 ? ry / yy : 0, -hy / scalars[2]]);
  } else if (judge(monitor, norm)) {
    if (hy === 0) monitor[STATUS] = BROKE_DOWN;
    else scalars.set([hr / hy, 0, hy]);
  }
}

export function bicgstabUpdate(args: Plain<Vectors>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const { vector: z, product, direction: p, image: v, solution: x, residual: r, scaling } = args;
  const [step, beta] = args.scalars;
  const [first, end] = shareOf(part, args.order);
  for (let i = first; i < end; i++) {
    x[i] += step * z[i];
    r[i] -= step * product[i];
    if (args.secondHalf) p[i] = r[i] + beta * (p[i] - step * v[i]);
    z[i] = scaling[i] * (args.secondHalf ? p[i] : r[i]);
  }
}
