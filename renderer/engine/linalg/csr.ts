import { call, type DeviceArray, type Precision, type Step, type Workspace } from '../workspace.ts';
import { MAX_PARTS } from '../workspace.ts';
import type { Operator, ProductArgs } from './krylov.ts';
import { rowOf } from './matrix.ts';
import { scaledValues, type Scaled } from './scaling.ts';
import { powerAbove } from './tridiagonal.ts';

/** A matrix on a device, in pages of whole rows. */
export interface Csr {
  order: number;
  rowStarts: DeviceArray;
  columns: DeviceArray;
  values: DeviceArray;
  /** The first row of each page, and then the order. */
  pageRows: number[];
  /** How many threads share a row. */
  lanes: number;
}

/** Mirrors linalg/lanes.wgsl. */
export const THREADS = 256;
export const CSR_TUNE = { perLane: 8, groups: 1024 };
const LONGEST_SHARE = 2048;

export async function csrIn(space: Workspace, scaled: Scaled, precision: Precision): Promise<Csr> {
  const { rows, rowStarts, columnIndices } = scaled.matrix;
  const pageRows = [0];
  for (let row = 0; row < rows; pageRows.push(row))
    row = Math.max(row + 1, rowOf(scaled.matrix, rowStarts[row] + space.capacity(precision)));
  const pages = pageRows
    .slice(1)
    .map((end, page) => ({
      start: rowStarts[pageRows[page]],
      length: rowStarts[end] - rowStarts[pageRows[page]],
    }));
  let longest = 0;
  for (let row = 0; row < rows; row++)
    longest = Math.max(longest, rowStarts[row + 1] - rowStarts[row]);
  const count = columnIndices.length;
  const lanes = Math.max(count / rows / CSR_TUNE.perLane, longest / LONGEST_SHARE);
  const csr = {
    order: rows,
    rowStarts: space.array('row starts', 'index', rows + 1),
    columns: space.array('column indices', 'index', count, pages),
    values: space.array('matrix', precision, count, pages),
    pageRows,
    lanes: Math.min(THREADS, powerAbove(lanes)),
  };
  await space.write(csr.rowStarts, rowStarts);
  await space.write(csr.columns, columnIndices);
  await space.write(csr.values, scaledValues(scaled));
  return csr;
}

/** For each page, what linalg/csr.wgsl needs bound, and the workgroups that cover its rows once. */
export function pagesOf({ columns, values, pageRows, lanes }: Csr) {
  return values.pages.map((page, index) => {
    const [firstRow, endRow] = [pageRows[index], pageRows[index + 1]];
    return {
      groups: Math.ceil(((endRow - firstRow) * lanes) / THREADS),
      bound: { firstRow, endRow, firstEntry: page.start, columns: columns.pages[index], values: page },
    };
  });
}

const product: Step<Csr & ProductArgs> = {
  twin: ['linalg/csr', 'product'],
  reads: ({ values, order }) => 3 * values.length + 4 * order,
  dispatches: (args) =>
    pagesOf(args).map(({ groups, bound }, page) => ({
      shader: {
        file: 'linalg/krylov/product.wgsl',
        conditions: { WIDE: true, SHADOW: args.shadow },
        constants: { LANES: args.lanes, SUMS: args.sums },
      },
      groups: Math.min(groups, CSR_TUNE.groups),
      bound: { ...args, ...bound, verdict: args.monitor, firstSlot: page * CSR_TUNE.groups },
    })),
};

export async function csrOperator(space: Workspace, scaled: Scaled): Promise<Operator> {
  const csr = await csrIn(space, scaled, 'wide');
  const pages = pagesOf(csr);
  const lastGroups = Math.min(pages[pages.length - 1].groups, CSR_TUNE.groups);
  return {
    order: csr.order,
    parts: Math.max(MAX_PARTS, (pages.length - 1) * CSR_TUNE.groups + lastGroups),
    multiply: (args) => [call(product, { ...csr, ...args })],
  };
}
