import type { Plain } from '../../../workspace.ts';
import {
  FIRST_CONSTANT,
  FIRST_GRADIENT,
  FIRST_LOAD,
  PLANE_STRESS,
  WEIGHT,
  type Run,
  type Scattering,
} from './kernels.ts';

// The laws of Hooke and Fourier at an element's points, for any shape functions. A function's gradient
// at each point lies `stride` values after the last. The equations are in studies/fem/solver/law.wgsl.

export const sizeOf = ({ nodes }: Plain<Run>) => FIRST_GRADIENT + 3 * nodes;
export const pointOf = (run: Plain<Run>, element: number, point: number) =>
  (run.firstRecord + element) * run.points + point;

/** Sets a block of 3 × 3 to the stiffness between the functions whose gradients begin at i and j. */
export function findBlock(
  run: Plain<Run>,
  element: number,
  gradients: Float64Array,
  i: number,
  j: number,
  stride: number,
  block: Float64Array,
): void {
  const { records, width } = run;
  const size = sizeOf(run);
  const start = pointOf(run, element, 0) * size;
  // The hoop strain joins the divergence, in place of the third derivative.
  const hoop = Number(width === 2);
  let xx = 0,
    xy = 0,
    xz = 0,
    yx = 0,
    yy = 0,
    yz = 0,
    zx = 0,
    zy = 0,
    zz = 0;
  for (let at = start; at < start + run.points * size; at += size, i += stride, j += stride) {
    const weight = records[at + WEIGHT];
    const lambda = weight * records[at + FIRST_CONSTANT];
    const mu = weight * records[at + FIRST_CONSTANT + 1];
    const ax = gradients[i],
      ay = gradients[i + 1],
      az = gradients[i + 2];
    const bx = gradients[j],
      by = gradients[j + 1],
      bz = gradients[j + 2];
    if (width === 1) {
      xx += lambda * ax * bx + mu * ay * by + weight * records[at + FIRST_CONSTANT + 2] * az * bz;
      continue;
    }
    const lx = lambda * (ax + hoop * az),
      ly = lambda * ay,
      lz = lambda * az;
    const mx = mu * ax,
      my = mu * ay,
      mz = mu * az;
    const dx = bx + hoop * bz;
    const trace = mx * bx + my * by + (1 - hoop) * mz * bz;
    xx += lx * dx + mx * bx + trace + 2 * hoop * mz * bz;
    xy += lx * by + my * bx;
    xz += lx * bz + mz * bx;
    yx += ly * dx + mx * by;
    yy += ly * by + my * by + trace;
    yz += ly * bz + mz * by;
    zx += lz * dx + mx * bz;
    zy += lz * by + my * bz;
    zz += lz * bz + mz * bz + trace;
  }
  block[0] = xx;
  block[1] = xy;
  block[2] = xz;
  block[3] = yx;
  block[4] = yy;
  block[5] = yz;
  block[6] = zx;
  block[7] = zy;
  block[8] = zz;
}

/** `slopes` has three for each unknown. */
export function findFlux(
  run: Plain<Run>,
  point: number,
  slopes: Float64Array,
  fluxes: Float64Array,
): void {
  const { records, width } = run;
  const record = point * sizeOf(run);
  const to = 6 * point;
  const lambda = records[record + FIRST_CONSTANT];
  const mu = records[record + FIRST_CONSTANT + 1];
  const pressure =
    lambda * (slopes[0] + slopes[4] + slopes[8]) - records[record + FIRST_CONSTANT + 2];
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    fluxes[to + i] =
      width === 1
        ? -records[record + FIRST_CONSTANT + i] * slopes[i]
        : pressure + 2 * mu * slopes[4 * i];
    fluxes[to + 3 + i] = width === 1 ? 0 : mu * (slopes[3 * i + j] + slopes[3 * j + i]);
  }
  if (run.idealisation === PLANE_STRESS) fluxes[to + 2] = 0;
}

/** Adds what an element leaves unbalanced at a node. `shares` has the node's function at each point. */
export function addForce(
  run: Plain<Omit<Scattering, 'shares'>>,
  element: number,
  node: number,
  gradients: Float64Array,
  firstGradient: number,
  stride: number,
  shares: Float64Array,
  firstShare: number,
  shareStride: number,
): void {
  const { points, records, width, fluxes, sums } = run;
  let x = 0,
    y = 0,
    z = 0;
  for (let point = 0; point < points; point++) {
    const record = pointOf(run, element, point) * sizeOf(run);
    const at = 6 * pointOf(run, element, point);
    const weight = records[record + WEIGHT];
    const share = shares[firstShare + point * shareStride];
    const g = firstGradient + point * stride;
    const gx = gradients[g],
      gy = gradients[g + 1],
      gz = gradients[g + 2];
    const along =
      width === 1
        ? -(fluxes[at] * gx + fluxes[at + 1] * gy + fluxes[at + 2] * gz)
        : fluxes[at] * gx + fluxes[at + 3] * gy + fluxes[at + (width === 2 ? 2 : 5)] * gz;
    x += weight * (share * records[record + FIRST_LOAD] - along);
    y +=
      weight *
      (share * records[record + FIRST_LOAD + 1] -
        (fluxes[at + 3] * gx + fluxes[at + 1] * gy + fluxes[at + 4] * gz));
    z +=
      weight *
      (share * records[record + FIRST_LOAD + 2] -
        (fluxes[at + 5] * gx + fluxes[at + 4] * gy + fluxes[at + 2] * gz));
  }
  const to = width * node;
  sums[to] += x;
  if (width > 1) sums[to + 1] += y;
  if (width > 2) sums[to + 2] += z;
}
