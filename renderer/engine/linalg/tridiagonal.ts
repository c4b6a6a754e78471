import {
  spansOf,
  type DeviceArray,
  type Dispatch,
  type Precision,
  type Span,
  type Step,
  type Workspace,
} from '../workspace.ts';

/** Row i of system s is at `s × length + i`, or where they are strided at `i × systems + s`. */
export interface Layout {
  systems: number;
  length: number;
  strided: boolean;
}

/** The first lower and the last upper entry of each system are not used. */
export interface TridiagonalBatch extends Layout {
  lower: DeviceArray;
  diagonal: DeviceArray;
  upper: DeviceArray;
  /** The right-hand sides, which become the solutions. */
  unknowns: DeviceArray;
}

export const TUNE = { rows: 8, wideRows: 4, coarseRows: 4, threads: 256, lines: 32 };
/** The values of a Segment in tridiagonal/segment.wgsl. */
const SEGMENT = 7;

/** Chunked cyclic reduction, with no pivoting: the caller checks the residual, or knows it needs none. */
export const solveTridiagonal: Step<TridiagonalBatch> = {
  twin: ['linalg/tridiagonal', 'thomas'],
  reads: ({ systems, length }) => 8 * systems * length,
  dispatches: ({ lower, diagonal, upper, unknowns, ...layout }, space) =>
    level(layout, { lower, diagonal, upper, unknowns }, space),
};

/** Arrays for a batch of any size. Each page holds whole systems, or whole chunks. */
export function batchIn(space: Workspace, precision: Precision, layout: Layout): TridiagonalBatch {
  const { systems, length, strided } = layout;
  const capacity = space.capacity(precision);
  const all = { start: 0, length: systems * length };
  let pages = [all];
  if (all.length > capacity && strided) {
    pages = spansOf(all, systems * Math.max(TUNE.rows, powerBelow(capacity / systems)));
  } else if (all.length > capacity) {
    const wholeSystems = spansOf(all, length * Math.max(1, Math.floor(capacity / length)));
    pages = wholeSystems.flatMap((span) =>
      span.length > capacity ? spansOf(span, powerBelow(capacity)) : span,
    );
  }
  const [lower, diagonal, upper, unknowns] = ['lower', 'main', 'upper', 'right-hand'].map((name) =>
    space.array(`${name} side of the tridiagonal systems`, precision, all.length, pages),
  );
  return { ...layout, lower, diagonal, upper, unknowns };
}

/** Reduces each chunk to one row of a coarser batch, solves that the same way, and substitutes back. */
function level(layout: Layout, arrays: Record<string, DeviceArray>, space: Workspace): Dispatch[] {
  const { systems, length, strided } = layout;
  const { type, pages } = arrays.unknowns;
  const coarse = 'segments' in arrays;
  const extents = pages.map((page) => extentOf(layout, page));
  const rowsPerThread = coarse ? TUNE.coarseRows : type === 'wide' ? TUNE.wideRows : TUNE.rows;
  const threads = TUNE.threads;
  const fewestLines = strided ? Math.min(TUNE.lines, powerAbove(systems)) : 1;
  // Threads with no system of their own join the others, which keeps the variants of the shader few.
  const spare = pages.length > 1 ? 1 : threads / powerAbove(systems);
  const needed = powerAbove(extents[0].rows / rowsPerThread);
  const lanes = Math.min(threads / fewestLines, Math.max(needed, spare));
  const [lines, chunk] = [threads / lanes, lanes * rowsPerThread];

  const pass = (mode: Record<string, boolean>, more = {}) =>
    extents.map((extent, page) => ({
      shader: {
        file: 'linalg/tridiagonal/chunk.wgsl',
        conditions: { WIDE: type === 'wide', COARSE: coarse, STRIDED: strided, ...mode },
        constants: { LANES: lanes, LINES: lines, ROWS: rowsPerThread },
      },
      groups: Math.ceil(extent.systems / lines) * Math.ceil(extent.rows / chunk),
      bound: {
        ...Object.fromEntries(Object.entries(arrays).map(([name, { pages }]) => [name, pages[page]])),
        ...extent,
        length,
        ...more,
      },
    }));
  if (length <= chunk) return pass({ WHOLE: true });

  const coarser = { systems, length: Math.ceil(length / chunk), strided: false };
  const count = systems * coarser.length;
  const segments = space.array('reduced tridiagonal systems', type, SEGMENT * count);
  const unknowns = space.array('reduced unknowns', type, count);
  return [
    ...pass({ REDUCE: true }, { coarseSegments: segments }),
    ...level(coarser, { segments, unknowns }, space),
    ...pass({}, { coarseUnknowns: unknowns }),
  ];
}

/** The systems and rows that a page holds. */
function extentOf({ systems, length, strided }: Layout, page: Span) {
  if (strided)
    return { firstSystem: 0, systems, firstRow: page.start / systems, rows: page.length / systems };
  return {
    firstSystem: Math.floor(page.start / length),
    systems: Math.ceil(page.length / length),
    firstRow: page.start % length,
    rows: Math.min(length, page.length),
  };
}

export const powerAbove = (value: number) => 2 ** Math.max(0, Math.ceil(Math.log2(value)));
const powerBelow = (value: number) => 2 ** Math.floor(Math.log2(value));
