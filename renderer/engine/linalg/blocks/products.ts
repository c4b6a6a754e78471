import { powerBelow } from '../../spans.ts';
import { call, type Step, type Workspace } from '../../workspace.ts';
import { blankBlocks, pagesOf, releaseBlocks, type Blocks } from './matrix.ts';
import { patternOfProduct, patternOfTranspose } from './pattern.ts';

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

const MULTIPLY = { file: 'linalg/blocks/multiply.wgsl' };
const TRANSPOSE = { file: 'linalg/blocks/transpose.wgsl' };
export const PRODUCT_SHADERS = [TRANSPOSE, MULTIPLY];
const THREADS = 128;
/** About how many threads keep a large GPU busy. */
const BUSY = 2 ** 18;

/** What linalg/blocks/making.wgsl needs, for each page. */
export function madePages(made: Blocks) {
  return pagesOf(made).map(({ page, upper, lower }) => ({
    madePage: page,
    madePattern: made.indices,
    madeUpper: upper,
    madeLower: lower,
  }));
}

/** For each stretch of rows that is on one page of both matrices: its workgroups, and what they need. */
export function rowByRow(source: Blocks, made: Blocks, threadsPerLane: number, lanes = 1) {
  return madePages(made).flatMap((target) =>
    pagesOf(source, lanes).flatMap((own) => {
      const firstRow = Math.max(own.page.firstRow, target.madePage.firstRow);
      const endRow = Math.min(own.page.endRow, target.madePage.endRow);
      const bound = {
        ...target,
        ...own,
        page: { ...own.page, firstRow, endRow },
        pattern: source.indices,
      };
      return endRow > firstRow
        ? [{ groups: Math.ceil(((endRow - firstRow) * threadsPerLane * lanes) / THREADS), bound }]
        : [];
    }),
  );
}

export const addProduct: Step<Multiplication> = {
  twin: ['linalg/blocks/products', 'addProduct'],
  reads: ({ left, right }) => (left.upper.length * right.width * right.entries) / right.rows,
  dispatches: ({ left, right, made }) => {
    const size = made.height * made.width;
    // A small matrix's columns are shared out too, to keep a GPU busy.
    const lanes = powerBelow(
      Math.max(1, Math.min(right.entries / right.rows, BUSY / (made.rows * size))),
    );
    return rowByRow(left, made, size, lanes).flatMap(({ groups, bound }) =>
      pagesOf(right).map(({ page, upper, lower }) => ({
        shader: MULTIPLY,
        groups,
        bound: {
          ...bound,
          rightPage: page,
          rightPattern: right.indices,
          rightUpper: upper,
          lower: bound.lower ?? lower ?? upper,
          wideFactor: bound.lower ? 1 : lower ? 2 : 0,
        },
      })),
    );
  },
};

const transpose: Step<Transposition> = {
  twin: ['linalg/blocks/products', 'transpose'],
  reads: ({ made }) => 2 * made.upper.length,
  dispatches: ({ source, made }) =>
    madePages(made).flatMap((target) =>
      pagesOf(source).map((own) => ({
        shader: TRANSPOSE,
        groups: Math.ceil(((own.page.endRow - own.page.firstRow) * source.height) / THREADS),
        bound: { ...target, ...own, pattern: source.indices },
      })),
    ),
};

/** Pᵀ A P and Pᵀ, for a wide A and a narrow P. */
export async function projected(
  space: Workspace,
  matrix: Blocks,
  prolongation: Blocks,
): Promise<{ coarse: Blocks; restriction: Blocks }> {
  const { height, width, entries } = prolongation;
  const unsorted = await patternOfTranspose(space, prolongation);
  const turned = await patternOfProduct(space, unsorted, undefined, entries);
  const inner = await patternOfProduct(space, matrix, prolongation);
  const outer = await patternOfProduct(space, turned, inner);
  const half = await blankBlocks(space, inner, height, width, 'wide');
  await space.run(call(addProduct, { left: matrix, right: prolongation, made: half }));
  const restriction = await blankBlocks(space, turned, width, height, 'narrow');
  const coarse = await blankBlocks(space, outer, width, width, 'wide');
  await space.run(
    call(transpose, { source: prolongation, made: restriction }),
    call(addProduct, { left: restriction, right: half, made: coarse }),
  );
  space.release(unsorted.indices);
  releaseBlocks(space, half);
  return { coarse, restriction };
}
