import type { Workspace } from '../../workspace.ts';
import { blocksIn, readBlocks, type Blocks } from '../blocks/matrix.ts';
import { invertFactor } from './cholesky.ts';
import { isHeld } from './nodes.ts';
import type { Smoother } from './smoother.ts';

/** A smaller share of its diagonal than this is all that rounding leaves of a pivot that is zero. */
const NEGLIGIBLE = 1e-13;

/**
 * L⁻¹ and its transpose, where A = L Lᵀ. Rounded to f32 their product is still positive definite, which
 * A⁻¹ itself would not be. Held unknowns are left out, and so are dependent ones, unless no finer level
 * would then correct them.
 */
export async function inverseFactors(
  space: Workspace,
  { matrix, nodes }: Smoother,
  isFinest: boolean,
): Promise<Blocks[]> {
  const { rows, height: size } = matrix;
  const order = rows * size;
  const [{ indices, values }, own] = await Promise.all([
    readBlocks(space, matrix),
    space.read(nodes),
  ]);
  const [factor, inverse] = [0, 1].map(() => new Float64Array(order * order));
  for (let i = 0; i < order; i++) {
    const node = Math.floor(i / size);
    for (let k = indices[node]; k < indices[node + 1]; k++) {
      const from = ((k - rows - 1) * size + (i % size)) * size;
      factor.set(values.subarray(from, from + size), i * order + indices[k] * size);
    }
  }
  invertFactor(factor, inverse, order, (i, pivot) => {
    const least = NEGLIGIBLE * factor[i * order + i];
    if (isHeld(own, Math.floor(i / size), i % size)) return 0;
    return pivot > least ? pivot : isFinest ? least : 0;
  });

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
