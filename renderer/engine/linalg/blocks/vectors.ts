import { call, MAX_PARTS, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import type { Operator, ProductArgs } from '../krylov.ts';
import { pagesOf, type Blocks } from './matrix.ts';

// A matrix of blocks times a vector.

/**
 * result = step × D⁻¹ (rightSide + sign × A vector) + keep × vector + back × previous, in narrow
 * precision. Whatever is left out plays no part. It is skipped once the monitor stops.
 */
export interface Application {
  matrix: Blocks;
  lanes: number;
  monitor: DeviceArray;
  vector?: DeviceArray;
  rightSide?: DeviceArray;
  /** D⁻¹, a block for each row. */
  inverse?: DeviceArray;
  previous?: DeviceArray;
  result: DeviceArray;
  sign: number;
  step: number;
  keep: number;
  back: number;
}

export interface BlockProduct extends ProductArgs {
  matrix: Blocks;
  lanes: number;
  mostGroups: number;
}

/** Mirrors linalg/blocks/rows.wgsl. */
const THREADS = 256;
const BLOCKS_PER_LANE = 4;
const FEWEST_THREADS = 2 ** 17;

export const applyShader = (width: number) => ({
  file: 'linalg/blocks/apply.wgsl',
  conditions: { WIDE: false },
  constants: { WIDTH: width },
});
export const productShader = (width: number, sums = 4, shadow = false) => ({
  file: 'linalg/blocks/product.wgsl',
  conditions: { WIDE: true, SHADOW: shadow },
  constants: { WIDTH: width, SUMS: sums },
});

/** How many threads share each row of values. A small matrix is spread thinner, to keep a GPU busy. */
export function lanesFor({ software }: Workspace, { rows, entries, height }: Blocks): number {
  const blocks = entries / rows;
  const wanted = Math.max(
    blocks / BLOCKS_PER_LANE,
    Math.min(blocks, FEWEST_THREADS / (rows * height)),
  );
  const rowsPerGroup = Math.max(1, Math.round(THREADS / (height * Math.max(1, wanted))));
  return software ? 1 : Math.max(1, Math.floor(THREADS / (height * rowsPerGroup)));
}

function groupsFor({
  firstRow,
  endRow,
  height,
  lanes,
}: ReturnType<typeof pagesOf>[number]['page']): number {
  return Math.ceil((endRow - firstRow) / Math.floor(THREADS / (height * lanes)));
}

export const apply: Step<Application> = {
  twin: ['linalg/blocks/vectors', 'apply'],
  reads: ({ matrix, vector, result }) => (vector ? matrix.upper.length : 0) + 8 * result.length,
  dispatches: (args) => {
    const { matrix, vector, rightSide, inverse, previous, result } = args;
    // A wide vector is taken as its upper halves.
    const strideOf = (array?: DeviceArray) => (array ? (array.type === 'wide' ? 2 : 1) : 0);
    return pagesOf(matrix, vector ? args.lanes : 1).map((page) => ({
      shader: applyShader(matrix.width),
      groups: groupsFor(page.page),
      bound: {
        ...args,
        ...page,
        pattern: matrix.indices,
        verdict: args.monitor,
        vector: vector ?? page.upper,
        rightSide: rightSide ?? page.upper,
        inverse: inverse ?? page.upper,
        previous: previous ?? page.upper,
        sign: vector ? args.sign : 0,
        keep: vector ? args.keep : 0,
        back: previous ? args.back : 0,
        relaxes: inverse !== undefined,
        rightStride: strideOf(rightSide),
        resultStride: strideOf(result),
      },
    }));
  },
};

/** Each workgroup of each page has a slot for its partial sums. */
function productPages({ matrix, lanes, mostGroups }: Omit<BlockProduct, keyof ProductArgs>) {
  let slots = 0;
  const pages = pagesOf(matrix, lanes).map((page) => {
    const groups = Math.min(groupsFor(page.page), mostGroups);
    return { groups, bound: { ...page, firstSlot: (slots += groups) - groups } };
  });
  return { pages, slots };
}

const product: Step<BlockProduct> = {
  twin: ['linalg/blocks/vectors', 'product'],
  reads: ({ matrix, vector }) => 2 * matrix.upper.length + 4 * vector.length,
  dispatches: (args) =>
    productPages(args).pages.map(({ groups, bound }) => ({
      shader: productShader(args.matrix.width, args.sums, args.shadow),
      groups,
      bound: { ...args, ...bound, pattern: args.matrix.indices, verdict: args.monitor },
    })),
};

export function blockOperator(space: Workspace, matrix: Blocks): Operator {
  const own = { matrix, lanes: lanesFor(space, matrix), mostGroups: space.software ? 8 : 2048 };
  return {
    order: matrix.rows * matrix.height,
    parts: Math.max(MAX_PARTS, productPages(own).slots),
    multiply: (args) => [call(product, { ...own, ...args })],
  };
}
