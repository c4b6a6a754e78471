import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import type { Multiplication, Transposition } from './products.ts';

export function addProduct({ left, right, made }: Plain<Multiplication>, part: Part): void {
  const [first, end] = shareOf(part, made.rows);
  const { height, width } = made;
  const depth = left.width;
  const [a, b, c] = [left.upper, right.upper, made.upper];
  const [inner, outer] = [left.indices, right.indices];
  const offsets = new Float64Array(made.columns);
  for (let row = first; row < end; row++) {
    for (let k = made.indices[row]; k < made.indices[row + 1]; k++)
      offsets[made.indices[k]] = (k - made.rows - 1) * height * width;
    for (let k = inner[row]; k < inner[row + 1]; k++) {
      const ofLeft = (k - left.rows - 1) * height * depth;
      for (let m = outer[inner[k]], last = outer[inner[k] + 1]; m < last; m++) {
        const ofRight = (m - right.rows - 1) * depth * width;
        const ofMade = offsets[outer[m]];
        for (let i = 0; i < height; i++) {
          for (let j = 0; j < width; j++) {
            let sum = 0;
            for (let l = 0; l < depth; l++)
              sum += a[ofLeft + i * depth + l] * b[ofRight + l * width + j];
            c[ofMade + i * width + j] += sum;
          }
        }
      }
    }
  }
}

export function transpose({ source, made }: Plain<Transposition>, part: Part): void {
  const [first, end] = shareOf(part, made.rows);
  const { height, width, indices, upper } = made;
  for (let row = first; row < end; row++) {
    for (let k = indices[row]; k < indices[row + 1]; k++) {
      const from = (placeOf(source.indices, indices[k], row) - source.rows - 1) * height * width;
      const to = (k - made.rows - 1) * height * width;
      for (let i = 0; i < height; i++)
        for (let j = 0; j < width; j++)
          upper[to + i * width + j] = source.upper[from + j * height + i];
    }
  }
}
