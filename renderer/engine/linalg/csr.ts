import { powerAbove } from '../spans.ts';
import {
  call,
  MAX_PARTS,
  type DeviceArray,
  type Precision,
  type Step,
  type Workspace,
} from '../workspace.ts';
import type { Operator, ProductArgs } from './krylov.ts';
import { rowOf } from './matrix.ts';
import { scaledValues, type Scaled } from './scaling.ts';

/** A matrix on a device, in pages of whole rows. */
export interface Csr {
  order: number;
  rowStarts: DeviceArray;
  columnIndices: DeviceArray;
  values: DeviceArray;
  /** The first row of each page, and then the order. */
  pageRows: number[];
  /** How many threads share a row. */
  lanes: number;
  /** The product's workgroups loop over the rows, so that there are few partial sums. */
  mostGroups: number;
}

/** Mirrors linalg/lanes.wgsl. */
export const THREADS = 256;
/** How many entries a thread loads at once, and about how many of a row it takes. */
export const LOADS = 3;
const ENTRIES_PER_LANE = 12;
const LONGEST_SHARE = 2048;

export async function csrIn(space: Workspace, scaled: Scaled, precision: Precision): Promise<Csr> {
  const { rows, rowStarts, columnIndices } = scaled.matrix;
  const pageRows = [0];
  for (let row = 0; row < rows; pageRows.push(row))
    row = Math.max(row + 1, rowOf(scaled.matrix, rowStarts[row] + space.capacity(precision)));
  const pages = pageRows.slice(1).map((end, page) => ({
    start: rowStarts[pageRows[page]],
    length: rowStarts[end] - rowStarts[pageRows[page]],
  }));
  let longest = 0;
  for (let row = 0; row < rows; row++)
    longest = Math.max(longest, rowStarts[row + 1] - rowStarts[row]);
  const count = columnIndices.length;
  const lanes = Math.max(count / rows / ENTRIES_PER_LANE, longest / LONGEST_SHARE);
  const csr = {
    order: rows,
    rowStarts: space.array('row starts', 'index', rows + 1),
    columnIndices: space.array('column indices', 'index', count, pages),
    values: space.array('matrix', precision, count, pages),
    pageRows,
    lanes: space.software ? 1 : Math.min(THREADS, powerAbove(lanes)),
    mostGroups: space.software ? 8 : 2048,
  };
  await space.write(csr.rowStarts, rowStarts);
  await space.write(csr.columnIndices, columnIndices);
  await space.write(csr.values, scaledValues(scaled));
  return csr;
}

/** For each page, what linalg/csr.wgsl needs bound, and the workgroups that cover its rows once. */
export function pagesOf({ columnIndices, values, pageRows, lanes }: Csr) {
  return values.pages.map((page, index) => {
    const [firstRow, endRow] = [pageRows[index], pageRows[index + 1]];
    return {
      groups: Math.ceil(((endRow - firstRow) * lanes) / THREADS),
      bound: {
        firstRow,
        endRow,
        firstEntry: page.start,
        columns: columnIndices.pages[index],
        values: page,
      },
    };
  });
}

/** Each workgroup of each page has a slot for its partial sums. */
function productPages(csr: Csr) {
  let slots = 0;
  const pages = pagesOf(csr).map((page) => {
    const [firstSlot, groups] = [slots, Math.min(page.groups, csr.mostGroups)];
    slots += groups;
    return { groups, bound: { ...page.bound, firstSlot } };
  });
  return { pages, slots };
}

const product: Step<Csr & ProductArgs> = {
  twin: ['linalg/csr', 'product'],
  reads: ({ values, order }) => 3 * values.length + 4 * order,
  dispatches: (args) =>
    productPages(args).pages.map(({ groups, bound }) => ({
      shader: {
        file: 'linalg/krylov/product.wgsl',
        conditions: { WIDE: true, SHADOW: args.shadow },
        constants: { LANES: args.lanes, LOADS, SUMS: args.sums },
      },
      groups,
      bound: { ...args, ...bound, verdict: args.monitor },
    })),
};

export async function csrOperator(space: Workspace, scaled: Scaled): Promise<Operator> {
  const csr = await csrIn(space, scaled, 'wide');
  return {
    order: csr.order,
    parts: Math.max(MAX_PARTS, productPages(csr).slots),
    multiply: (args) => [call(product, { ...csr, ...args })],
  };
}
