import { spansOf, type Span, powerAbove, powerBelow } from '../spans.ts';
import {
  type DeviceArray,
  type Dispatch,
  type Precision,
  type Scratch,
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

const THREADS = 256;
/** Strided systems go this many abreast, so that a warp reads one line of the cache. */
const ABREAST = 32;
const MOST_ROWS = 8;
/** The values of a Segment in tridiagonal/segment.wgsl. */
const SEGMENT = 7;

/** Chunked cyclic reduction, with no pivoting: the caller checks the residual, or knows it needs none. */
export const solveTridiagonal: Step<TridiagonalBatch> = {
  twin: ['linalg/tridiagonal', 'thomas'],
  reads: ({ systems, length }) => 8 * systems * length,
  dispatches: ({ lower, diagonal, upper, unknowns, ...layout }, scratch) =>
    level(layout, { lower, diagonal, upper, unknowns }, scratch),
};

/** Arrays for a batch of any size. Each page holds whole systems, or whole chunks. */
export function batchIn(
  space: Workspace,
  precision: Precision,
  layout: Layout,
  capacity = space.capacity(precision),
): TridiagonalBatch {
  const { systems, length, strided } = layout;
  const all = { start: 0, length: systems * length };
  let pages = [all];
  if (all.length > capacity && strided) {
    pages = spansOf(all, systems * Math.max(MOST_ROWS, powerBelow(capacity / systems)));
  } else if (all.length > capacity) {
    const wholeSystems = spansOf(all, length * Math.max(1, Math.floor(capacity / length)));
    pages = wholeSystems.flatMap((span) =>
      span.length > capacity ? spansOf(span, powerBelow(capacity)) : span,
    );
  }
  const [lower, diagonal, upper, unknowns] = [
    'lower diagonal',
    'main diagonal',
    'upper diagonal',
    'right-hand side',
  ].map((name) => space.array(name, precision, all.length, pages));
  return { ...layout, lower, diagonal, upper, unknowns };
}

/** Reduces each chunk to one row of a coarser batch, solves that the same way, and substitutes back. */
function level(layout: Layout, arrays: Record<string, DeviceArray>, scratch: Scratch): Dispatch[] {
  const { systems, length, strided } = layout;
  const { type, pages } = arrays.unknowns;
  const coarse = 'segments' in arrays;
  const extents = pages.map((page) => extentOf(layout, page));
  // More rows a thread mean less work in the tree, but contiguous ones then load less well.
  const rowsPerThread = !coarse && (strided || type === 'wide') ? MOST_ROWS : 4;
  const fewestLines = strided ? Math.min(ABREAST, powerAbove(systems)) : 1;
  // Threads with no system of their own join the others, which keeps the variants of the shader few.
  const spare = pages.length > 1 ? 1 : THREADS / powerAbove(systems);
  const needed = powerAbove(extents[0].rows / rowsPerThread);
  const lanes = Math.min(THREADS / fewestLines, Math.max(needed, spare));
  const [lines, chunk] = [THREADS / lanes, lanes * rowsPerThread];

  const pass = (mode: Record<string, boolean>, more = {}) =>
    extents.map((extent, page) => ({
      shader: {
        file: 'linalg/tridiagonal/chunk.wgsl',
        conditions: { WIDE: type === 'wide', COARSE: coarse, STRIDED: strided, ...mode },
        constants: { LANES: lanes, LINES: lines, ROWS: rowsPerThread },
      },
      groups: Math.ceil(extent.systems / lines) * Math.ceil(extent.rows / chunk),
      bound: {
        ...Object.fromEntries(
          Object.entries(arrays).map(([name, { pages }]) => [name, pages[page]]),
        ),
        ...extent,
        length,
        ...more,
      },
    }));
  if (length <= chunk) return pass({ WHOLE: true });

  const coarser = { systems, length: Math.ceil(length / chunk), strided: false };
  const count = systems * coarser.length;
  const segments = scratch('reduced tridiagonal systems', type, SEGMENT * count);
  const unknowns = scratch('reduced unknowns', type, count);
  return [
    ...pass({ REDUCE: true }, { coarseSegments: segments }),
    ...level(coarser, { segments, unknowns }, scratch),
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
