import type { Workspace } from '../../workspace.ts';
import { blocksIn, readBlocks, type Blocks } from '../blocks/matrix.ts';
import { isHeld } from './nodes.ts';
import type { Smoother } from './smoother.ts';

/** A smaller share of its diagonal than this is all that rounding leaves of a pivot that is zero. */
const NEGLIGIBLE = 1e-13;

/**
 * L⁻¹ and its transpose, where A = L Lᵀ. Rounded to f32 their product is still positive definite, which
 * A⁻¹ itself would not be. Held and dependent unknowns are left out.
 */
export async function inverseFactors(
  space: Workspace,
  { matrix, nodes }: Smoother,
): Promise<Blocks[]> {
  const { rows, height: size } = matrix;
  const order = rows * size;
  const [{ indices, values }, own] = await Promise.all([
    readBlocks(space, matrix),
    space.read(nodes),
  ]);
  const [factor, inverse] = [0, 1].map(() => new Float64Array(order * order));
  const firsts = new Uint32Array(order);
  for (let i = 0; i < order; i++) {
    const node = Math.floor(i / size);
    const row = i * order;
    const first = (firsts[i] =
      indices[node] < indices[node + 1] ? Math.min(i, indices[indices[node]] * size) : i);
    for (let k = indices[node]; k < indices[node + 1]; k++)
      for (let j = 0; j < size; j++)
        factor[row + indices[k] * size + j] =
          values[((k - rows - 1) * size + (i % size)) * size + j];
    let pivot = factor[row + i];
    for (let j = first; j < i; j++) {
      let sum = factor[row + j];
      for (let k = Math.max(first, firsts[j]); k < j; k++)
        sum -= factor[row + k] * factor[j * order + k];
      pivot -= (factor[row + j] = sum * inverse[j * order + j]) ** 2;
    }
    if (isHeld(own, node, i % size) || !(pivot > NEGLIGIBLE * factor[row + i]) || pivot < 1e-30)
      continue;
    const scale = (inverse[row + i] = 1 / Math.sqrt(pivot));
    for (let j = first; j < i; j++) {
      const share = scale * factor[row + j];
      for (let k = 0; k <= j; k++) inverse[row + k] -= share * inverse[j * order + k];
    }
  }

  const triangle = (rowStride: number, columnStride: number) =>
    blocksIn(
      space,
      {
        rows,
        size,
        *blocksOf(row) {
          const [first, end] = columnStride === 1 ? [0, row + 1] : [row, rows];
          for (let column = first; column < end; column++) {
            const block = new Array<number>(size * size);
            for (let i = 0; i < size; i++)
              for (let j = 0; j < size; j++)
                block[i * size + j] =
                  inverse[(row * size + i) * rowStride + (column * size + j) * columnStride];
            yield [column, block];
          }
        },
      },
      'narrow',
    );
  return [await triangle(order, 1), await triangle(1, order)];
}
