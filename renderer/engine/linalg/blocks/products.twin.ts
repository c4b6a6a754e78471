import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import type { Multiplication, Transposition } from './products.ts';

export function addProduct({ left, right, made }: Plain<Multiplication>, part: Part): void {
  const [first, end] = shareOf(part, made.rows);
  const { height, width, indices } = made;
  const depth = left.width;
  const [inner, outer] = [left.indices, right.indices];
  const addBlock = addBlocks(height, depth, width);
  const places = new Int32Array(made.columns);
  for (let row = first; row < end; row++) {
    for (let k = indices[row]; k < indices[row + 1]; k++) places[indices[k]] = k - made.rows - 1;
    for (let k = inner[row]; k < inner[row + 1]; k++) {
      const ofLeft = (k - left.rows - 1) * height * depth;
      for (let m = outer[inner[k]], last = outer[inner[k] + 1]; m < last; m++) {
        const ofRight = (m - right.rows - 1) * depth * width;
        addBlock(
          left.upper,
          ofLeft,
          right.upper,
          ofRight,
          made.upper,
          places[outer[m]] * height * width,
          height,
          depth,
          width,
        );
      }
    }
  }
}

/** Adds a × b to c, for blocks that start at these places. */
type AddBlock = (
  a: Float64Array,
  ofA: number,
  b: Float64Array,
  ofB: number,
  c: Float64Array,
  ofC: number,
  height: number,
  depth: number,
  width: number,
) => void;

export const addBlocks = (height: number, depth: number, width: number): AddBlock =>
  (height % 3) + (depth % 3) + (width % 3) === 0 ? addTiles : addEntries;

const addEntries: AddBlock = (a, ofA, b, ofB, c, ofC, height, depth, width) => {
  for (let i = 0; i < height; i++)
    for (let l = 0; l < depth; l++)
      for (let j = 0; j < width; j++)
        c[ofC + i * width + j] += a[ofA + i * depth + l] * b[ofB + l * width + j];
};

/** Tiles of 3 × 3 stay in registers, and take a third of the time. */
const addTiles: AddBlock = (a, ofA, b, ofB, c, ofC, height, depth, width) => {
  for (let l = 0; l < depth; l += 3) {
    for (let j = 0; j < width; j += 3) {
      const top = ofB + l * width + j;
      const xx = b[top],
        xy = b[top + 1],
        xz = b[top + 2];
      const yx = b[top + width],
        yy = b[top + width + 1],
        yz = b[top + width + 2];
      const zx = b[top + 2 * width],
        zy = b[top + 2 * width + 1],
        zz = b[top + 2 * width + 2];
      for (let i = 0, from = ofA + l, to = ofC + j; i < height; i++, from += depth, to += width) {
        const x = a[from],
          y = a[from + 1],
          z = a[from + 2];
        c[to] += x * xx + y * yx + z * zx;
        c[to + 1] += x * xy + y * yy + z * zy;
        c[to + 2] += x * xz + y * yz + z * zz;
      }
    }
  }
};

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
