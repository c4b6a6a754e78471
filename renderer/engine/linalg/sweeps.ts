import { common, spansOf, powerAbove } from '../spans.ts';
import {
  call,
  MAX_PARTS,
  type Call,
  type DeviceArray,
  type Step,
  type Workspace,
} from '../workspace.ts';
import { LOADS, pagesOf, THREADS, type Csr } from './csr.ts';

// The kernels of Jacobi's method.

/** One sweep takes the update from `vector` to `next`, as in jacobi/relax.wgsl. */
export interface Sweep {
  order: number;
  vector: DeviceArray;
  next: DeviceArray;
  factors: DeviceArray;
  solution: DeviceArray;
  monitor: DeviceArray;
}

/** Row by row, in pages of whole rows. `side` and each page's rows are multiples of 4. */
export interface Dense {
  values: DeviceArray;
  side: number;
  /** What a sweep leaves for the next: see jacobi/dense.wgsl. */
  ahead: DeviceArray;
  /** Its place in a run of sweeps, from 0. */
  turn: number;
}

export interface Squaring {
  /** A multiple of 32. */
  side: number;
  matrix: DeviceArray;
  squared: DeviceArray;
  monitor: DeviceArray;
}

/** The update is `order` values of an array, from `offset` on. */
export interface Test {
  order: number;
  offset: number;
  update: DeviceArray;
  weights: DeviceArray;
  partialSums: DeviceArray;
  monitor: DeviceArray;
}

const MEASURING_GROUPS = 1024;

export const sparseSweep: Step<Sweep & Csr> = {
  twin: ['linalg/sweeps', 'sparseSweep'],
  reads: ({ values, order }) => 3 * values.length + 4 * order,
  dispatches: (args) =>
    pagesOf(args).map(({ groups, bound }) => ({
      shader: { file: 'linalg/jacobi/sparse.wgsl', constants: { LANES: args.lanes, LOADS } },
      groups,
      bound: { ...args, ...bound, verdict: args.monitor },
    })),
};

export const denseSweep: Step<Sweep & Dense> = {
  twin: ['linalg/sweeps', 'denseSweep'],
  reads: ({ values }) => values.length,
  dispatches(args) {
    const { values, side, turn } = args;
    const upward = turn % 2 === 1;
    // Each block saves less than the one before, and costs a dispatch, as each page does anyway.
    const count = Math.max(Math.ceil(side / 3000), Math.min(3, values.pages.length));
    const blocks = spansOf({ start: 0, length: side }, 4 * Math.ceil(side / 4 / count));
    const shader = {
      file: 'linalg/jacobi/dense.wgsl',
      constants: { LANES: Math.max(32, Math.min(THREADS, powerAbove(side / 4))) },
    };
    return (upward ? blocks.toReversed() : blocks).flatMap((block) => {
      const [from, to, end] = [block.start / 4, (block.start + block.length) / 4, side / 4];
      const columns = {
        passedFrom: upward ? to : 0,
        passedTo: upward ? end : from,
        restFrom: from,
        restTo: turn === 0 ? end : to,
        carry: Math.min(turn, 1),
        quadsPerRow: end,
      };
      return values.pages.flatMap((page) => {
        const firstOfPage = page.start / side;
        const rows = common(block, { start: firstOfPage, length: page.length / side });
        const own = { values: page, firstRow: rows.start, firstOfPage, verdict: args.monitor };
        const bound = { ...args, ...columns, ...own };
        return rows.length > 0 ? { shader, groups: rows.length / 4, bound } : [];
      });
    });
  },
};

export const square: Step<Squaring> = {
  twin: ['linalg/sweeps', 'square'],
  // What it multiplies comes from the cache, four values to a read, and is used four times.
  reads: ({ side }) => side ** 3 / 16,
  dispatches: (args) => [
    {
      shader: { file: 'linalg/jacobi/square.wgsl' },
      groups: (args.side / 32) ** 2,
      bound: { ...args, verdict: args.monitor },
    },
  ],
};

const groupsFor = (order: number) => Math.min(MEASURING_GROUPS, Math.ceil(order / THREADS));

const measure: Step<Test> = {
  twin: ['linalg/sweeps', 'measure'],
  reads: ({ order }) => 2 * order,
  dispatches: (args) => [
    {
      shader: { file: 'linalg/jacobi/measure.wgsl', constants: { SUMS: 1 } },
      groups: groupsFor(args.order),
      bound: args,
    },
  ],
};

const judge: Step<Test> = {
  twin: ['linalg/sweeps', 'judgeSums'],
  reads: ({ partialSums }) => partialSums.length,
  dispatches: (args) => [
    {
      shader: { file: 'linalg/jacobi/judge.wgsl', constants: { SUMS: 1 } },
      groups: 1,
      bound: args,
    },
  ],
};

/** The convergence test of an update, which gives the monitor one reading. */
export function testCalls(space: Workspace, test: Omit<Test, 'partialSums'>): Call[] {
  const parts = Math.max(MAX_PARTS, groupsFor(test.order));
  const args = { ...test, partialSums: space.array('partial sums', 'wide', parts) };
  return [call(measure, args), call(judge, args)];
}
