import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { publishDots } from '../krylov.twin.ts';
import { hasStopped } from '../monitor.twin.ts';
import type { Blocks } from './matrix.ts';
import type { Application, BlockProduct } from './vectors.ts';

/** Sets rows `first` up to `end` of y = A x. */
function multiply(
  matrix: Plain<Blocks>,
  x: Float64Array,
  y: Float64Array,
  first: number,
  end: number,
): void {
  const { rows, height, width, indices, upper: a } = matrix;
  const size = height * width;
  // Tiles of 3 × 3 keep their sums in registers, and take a third of the time.
  const tile = height % 3 === 0 && width % 3 === 0 ? 3 : 1;
  for (let row = first; row < end; row++) {
    const last = indices[row + 1];
    for (let i = 0; i < height; i += tile) {
      let top = 0,
        middle = 0,
        bottom = 0;
      for (let j = 0; j < width; j += tile) {
        let k = indices[row];
        let at = (k - rows - 1) * size + i * width + j;
        for (; tile === 1 && k < last; k++, at += size) top += a[at] * x[indices[k] * width + j];
        for (; k < last; k++, at += size) {
          const column = indices[k] * width + j;
          const u = x[column],
            v = x[column + 1],
            w = x[column + 2];
          top += a[at] * u + a[at + 1] * v + a[at + 2] * w;
          middle += a[at + width] * u + a[at + width + 1] * v + a[at + width + 2] * w;
          bottom += a[at + 2 * width] * u + a[at + 2 * width + 1] * v + a[at + 2 * width + 2] * w;
        }
      }
      y[row * height + i] = top;
      if (tile === 1) continue;
      y[row * height + i + 1] = middle;
      y[row * height + i + 2] = bottom;
    }
  }
}

export function apply(args: Plain<Application>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const { matrix, vector, rightSide, inverse, previous, result, sign, step, keep, back } = args;
  const { height } = matrix;
  const [firstRow, endRow] = shareOf(part, matrix.rows);
  const [first, end] = [firstRow * height, endRow * height];
  if (vector) multiply(matrix, vector, result, firstRow, endRow);
  else result.fill(0, first, end);
  if (rightSide) blend(result, sign * step, rightSide, step, first, end);
  else blend(result, sign * step, result, 0, first, end);
  if (inverse) relax(result, inverse, height, first, end);
  if (vector && keep !== 0) blend(result, 1, vector, keep, first, end);
  if (previous) blend(result, 1, previous, back, first, end);
}

/** y = a y + b x */
function blend(
  y: Float64Array,
  a: number,
  x: Float64Array,
  b: number,
  first: number,
  end: number,
): void {
  for (let i = first; i < end; i++) y[i] = a * y[i] + b * x[i];
}

const held = new Float64Array(6);

/** y = D⁻¹ y */
function relax(
  y: Float64Array,
  inverse: Float64Array,
  height: number,
  first: number,
  end: number,
): void {
  for (let at = first; at < end; at += height) {
    for (let i = 0; i < height; i++) held[i] = y[at + i];
    for (let i = at; i < at + height; i++) {
      let sum = 0;
      for (let j = 0; j < height; j++) sum += inverse[i * height + j] * held[j];
      y[i] = sum;
    }
  }
}

export function product(args: Plain<BlockProduct>, part: Part): void {
  if (hasStopped(args.monitor)) return;
  const { matrix } = args;
  const [first, end] = shareOf(part, matrix.rows);
  multiply(matrix, args.vector, args.product, first, end);
  publishDots(args, part, first * matrix.height, end * matrix.height);
}
