import { call, MAX_PARTS, type Call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';
import { pagesOf, THREADS, type Csr } from './csr.ts';
import { powerAbove } from './tridiagonal.ts';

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

/** Row by row, in pages of whole rows. `pitch` is the order, rounded up to a multiple of 4. */
export interface Dense {
  values: DeviceArray;
  pitch: number;
  backward: boolean;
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

export const DENSE_TUNE = { loads: 4, quadsPerLane: 8, backward: true };
const MEASURING_GROUPS = 1024;

export const sparseSweep: Step<Sweep & Csr> = {
  twin: ['linalg/sweeps', 'sparseSweep'],
  reads: ({ values, order }) => 3 * values.length + 4 * order,
  dispatches: (args) =>
    pagesOf(args).map(({ groups, bound }) => ({
      shader: { file: 'linalg/jacobi/sparse.wgsl', constants: { LANES: args.lanes } },
      groups,
      bound: { ...args, ...bound, verdict: args.monitor },
    })),
};

export const denseSweep: Step<Sweep & Dense> = {
  twin: ['linalg/sweeps', 'denseSweep'],
  reads: ({ values }) => values.length,
  dispatches(args) {
    const { values, pitch } = args;
    const backward = args.backward && DENSE_TUNE.backward;
    const lanes = Math.min(THREADS, powerAbove(pitch / 4 / DENSE_TUNE.quadsPerLane));
    return (backward ? values.pages.toReversed() : values.pages).map((page) => ({
      shader: {
        file: 'linalg/jacobi/dense.wgsl',
        constants: { LANES: lanes, LOADS: DENSE_TUNE.loads },
      },
      groups: Math.ceil(((page.length / pitch) * lanes) / THREADS),
      bound: {
        ...args,
        values: page,
        firstRow: page.start / pitch,
        rows: page.length / pitch,
        quadsPerRow: pitch / 4,
        backward: Number(backward),
        verdict: args.monitor,
      },
    }));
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
    { shader: { file: 'linalg/jacobi/judge.wgsl', constants: { SUMS: 1 } }, groups: 1, bound: args },
  ],
};

/** The convergence test of an update, which gives the monitor one reading. */
export function testCalls(space: Workspace, test: Omit<Test, 'partialSums'>): Call[] {
  const parts = Math.max(MAX_PARTS, groupsFor(test.order));
  const args = { ...test, partialSums: space.array('partial sums', 'wide', parts) };
  return [call(measure, args), call(judge, args)];
}
