import { call, type Dispatch, type Step, type Workspace } from '../../workspace.ts';
import { blankBlocks, pagesOf, releaseBlocks, type Blocks } from './matrix.ts';
import { patternsOfProducts, type Outline } from './pattern.ts';

// Matrices made from other matrices, on the device.

/** made += left × right, in wide precision. At most one of the two factors is wide. */
export interface Multiplication {
  left: Blocks;
  right: Blocks;
  made: Blocks;
}

export interface Transposition {
  source: Blocks;
  made: Blocks;
}

export const MULTIPLY_SHADER = { file: 'linalg/blocks/multiply.wgsl' };
export const TRANSPOSE_SHADER = { file: 'linalg/blocks/transpose.wgsl' };

/**
 * What linalg/blocks/making.wgsl needs, for each page of `made` and each page of a matrix with the
 * same rows. A row has about as many threads as it has `tasksPerBlock` × blocks.
 */
export function makingPages(made: Blocks, tasksPerBlock: number, beside = made) {
  const lanes = Math.max(1, Math.ceil((tasksPerBlock * made.entries) / made.rows));
  return pagesOf(made, lanes).flatMap((own) =>
    pagesOf(beside).flatMap((other) => {
      const firstRow = Math.max(own.page.firstRow, other.page.firstRow);
      const endRow = Math.min(own.page.endRow, other.page.endRow);
      if (endRow <= firstRow) return [];
      const madePage = { ...own.page, firstRow, endRow };
      const bound = {
        madePage,
        madePattern: made.indices,
        madeUpper: own.upper,
        madeLower: own.lower,
      };
      return [{ groups: Math.ceil(((endRow - firstRow) * lanes) / 128), bound, beside: other }];
    }),
  );
}

export const addProduct: Step<Multiplication> = {
  twin: ['linalg/blocks/products', 'addProduct'],
  reads: ({ left, right }) => (left.upper.length * right.width * right.entries) / right.rows,
  dispatches: ({ left, right, made }) =>
    makingPages(made, made.height, left).flatMap(({ groups, bound, beside }) =>
      pagesOf(right).map(({ page, upper, lower }): Dispatch => ({
        shader: MULTIPLY_SHADER,
        groups,
        bound: {
          ...bound,
          leftPage: beside.page,
          leftPattern: left.indices,
          leftUpper: beside.upper,
          page,
          pattern: right.indices,
          upper,
          lower: beside.lower ?? lower ?? upper,
          wideFactor: beside.lower ? 1 : lower ? 2 : 0,
        },
      })),
    ),
};

const transpose: Step<Transposition> = {
  twin: ['linalg/blocks/products', 'transpose'],
  reads: ({ made }) => 2 * made.upper.length,
  dispatches: ({ source, made }) =>
    makingPages(made, made.height).flatMap(({ groups, bound }) =>
      pagesOf(source).map((page) => ({
        shader: TRANSPOSE_SHADER,
        groups,
        bound: { ...bound, ...page, pattern: source.indices },
      })),
    ),
};

/** Of a narrow matrix, given where the transpose has entries. */
export async function transposeOf(
  space: Workspace,
  source: Blocks,
  outline: Outline,
): Promise<Blocks> {
  const made = blankBlocks(space, outline, source.width, source.height, 'narrow');
  await space.run(call(transpose, { source, made }));
  return made;
}

/** Pᵀ A P, for a wide A and a narrow P. */
export async function projected(
  space: Workspace,
  matrix: Blocks,
  prolongation: Blocks,
  restriction: Blocks,
): Promise<Blocks> {
  const [inner] = await patternsOfProducts(space, [matrix, prolongation]);
  const [outer] = await patternsOfProducts(space, [restriction, inner]);
  const half = blankBlocks(space, inner, matrix.height, prolongation.width, 'wide');
  const whole = blankBlocks(space, outer, restriction.height, prolongation.width, 'wide');
  await space.run(
    call(addProduct, { left: matrix, right: prolongation, made: half }),
    call(addProduct, { left: restriction, right: half, made: whole }),
  );
  releaseBlocks(space, half);
  return whole;
}
