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
  const [first, end] = shareOf(part, matrix.rows);
  if (vector) multiply(matrix, vector, result, first, end);
  const sums = new Float64Array(height);
  for (let at = first * height; at < end * height; at += height) {
    for (let i = 0; i < height; i++)
      sums[i] = (rightSide ? rightSide[at + i] : 0) + (vector ? sign * result[at + i] : 0);
    for (let i = at; i < at + height; i++) {
      let value = inverse ? 0 : sums[i - at];
      for (let j = 0; inverse && j < height; j++) value += inverse[i * height + j] * sums[j];
      result[i] =
        step * value +
        (vector && keep ? keep * vector[i] : 0) +
        (previous ? back * previous[i] : 0);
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
