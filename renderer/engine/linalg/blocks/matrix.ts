import { bisectRight } from 'd3-array';
import type { DeviceArray, Precision, Workspace } from '../../workspace.ts';
import { blankGraph } from '../graph.ts';
import { patternIn, patternOf, type Pattern } from './pattern.ts';

/** A matrix of small dense blocks on a device. Each block is stored row by row. */
export interface Blocks extends Pattern {
  height: number;
  width: number;
  /** The nearest f32s. A twin keeps each whole value here. */
  upper: DeviceArray;
  /** What those leave over, if it is wide. It lies apart, so that a smoother need not load it. */
  lower?: DeviceArray;
  /** The values are in pages of whole rows. */
  pages: { firstRow: number; endRow: number; firstPlace: number }[];
}

/** A dispatch takes a page, so this keeps it short. */
const PAGE_VALUES = 2 ** 27;

export async function blankBlocks(
  space: Workspace,
  pattern: Pattern,
  height: number,
  width: number,
  precision: Precision,
): Promise<Blocks> {
  const { rows, entries, indices } = pattern;
  const size = height * width;
  const most = Math.floor(Math.min(space.capacity('narrow'), PAGE_VALUES) / size);
  const pages = [{ firstRow: 0, endRow: rows, firstPlace: rows + 1 }];
  if (entries > most && space.splits) {
    const starts = await space.read(indices, { start: 0, length: rows + 1 });
    for (
      let page = pages[0];
      ;
      pages.push((page = { firstRow: page.endRow, endRow: rows, firstPlace: starts[page.endRow] }))
    ) {
      page.endRow = Math.max(page.firstRow + 1, bisectRight(starts, page.firstPlace + most) - 1);
      if (page.endRow === rows) break;
    }
  }
  const spans = pages.map(({ firstPlace }, index) => ({
    start: (firstPlace - rows - 1) * size,
    length: ((pages.at(index + 1)?.firstPlace ?? indices.length) - firstPlace) * size,
  }));
  const plane = () => space.array('matrix', 'narrow', entries * size, spans);
  return {
    ...patternOf(pattern),
    height,
    width,
    upper: plane(),
    lower: precision === 'wide' && space.splits ? plane() : undefined,
    pages,
  };
}

export function releaseBlocks(space: Workspace, { indices, upper, lower }: Blocks): void {
  space.release(indices, upper, lower);
}

/** For each page, its arrays, and the `Page` of linalg/blocks/page.wgsl. */
export function pagesOf({ pages, height, width, upper, lower }: Blocks, lanes = 1) {
  return pages.map((page, index) => ({
    page: { ...page, height, width, lanes },
    upper: upper.pages[index],
    lower: lower?.pages[index],
  }));
}

/** A square matrix that the host holds: for each row, its blocks by column. */
export interface HostBlocks {
  rows: number;
  size: number;
  blocksOf(row: number): Iterable<[column: number, values: ArrayLike<number>]>;
}

export async function blocksIn(
  space: Workspace,
  host: HostBlocks,
  precision: Precision,
): Promise<Blocks> {
  const { rows, size } = host;
  const lists = Array.from({ length: rows }, (_, row) =>
    [...host.blocksOf(row)].sort(([a], [b]) => a - b),
  );
  const entries = lists.reduce((sum, { length }) => sum + length, 0);
  const graph = blankGraph(rows, rows, entries);
  const values = new Float64Array(entries * size * size);
  let entry = 0;
  lists.forEach((list, row) => {
    for (const [column, block] of list) {
      values.set(block, entry * size * size);
      graph.indices[rows + 1 + entry++] = column;
    }
    graph.indices[row + 1] = rows + 1 + entry;
  });
  const matrix = await blankBlocks(space, await patternIn(space, graph), size, size, precision);
  await space.write(matrix.upper, values);
  if (matrix.lower)
    await space.write(
      matrix.lower,
      values.map((value) => value - Math.fround(value)),
    );
  return matrix;
}

export async function readBlocks(space: Workspace, { indices, upper, lower }: Blocks) {
  const [places, values, rest] = await Promise.all([
    space.readIndices(indices),
    space.read(upper),
    lower && space.read(lower),
  ]);
  return { indices: places, values: rest ? values.map((value, i) => value + rest[i]) : values };
}
