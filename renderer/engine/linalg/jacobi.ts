import { spansOf } from '../spans.ts';
import { call, type Call, type DeviceArray, type Workspace } from '../workspace.ts';
import { csrIn } from './csr.ts';
import { follow, monitorIn, type Course } from './monitor.ts';
import type { Correction, Corrector, Goal } from './refine.ts';
import { eachEntry, scaledDiagonal, scaledResidual, type Scaled } from './scaling.ts';
import { denseSweep, sparseSweep, square, testCalls, type Sweep } from './sweeps.ts';

// Weighted Jacobi, x += ω D⁻¹ (b − A x), in narrow precision. The iteration has no memory, so
// restarting it from the true residual costs no sweeps.

/** Iterates from a first update u = ω D⁻¹ r. The residual is `weights` × u. */
type Iterate = (update: Float64Array, goal: Goal) => Promise<Correction>;
type Plan = (space: Workspace, setting: Setting) => Promise<Iterate>;

interface Setting {
  scaled: Scaled;
  /** ω / D */
  factors: Float64Array;
  weights: DeviceArray;
  monitor: DeviceArray;
}

const SWEEPS_PER_TEST = 16;
/** Fewer sweeps than this say too little about the rate that the iteration will settle on. */
const SWEEPS_BEFORE_FORECAST = 2000;
const GROWTH = 1e5;

export async function jacobi(
  space: Workspace,
  scaled: Scaled,
  { weight, folded }: { weight: number; folded: boolean },
): Promise<Corrector> {
  const order = scaled.matrix.rows;
  const factors = new Float64Array(order);
  scaledDiagonal(scaled, 0)(factors, 0);
  for (let i = 0; i < order; i++) factors[i] = weight / factors[i];
  const weights = space.array('weights', 'narrow', order);
  const plan = folded ? foldedSweeps : plainSweeps;
  const iterate = await plan(space, { scaled, factors, weights, monitor: monitorIn(space) });
  return {
    reach: 5e-6,
    async correct(residual, goal) {
      const system = scaledResidual(scaled, residual, 1);
      const [update, ofUpdate] = [system.values, system.weights(goal.emphasis)];
      for (let i = 0; i < order; i++) {
        update[i] *= factors[i];
        ofUpdate[i] /= factors[i];
      }
      await space.write(weights, ofUpdate);
      const correction = await iterate(update, goal);
      return { ...correction, values: system.unscale(correction.values) };
    },
  };
}

const plainSweeps: Plan = async (space, { scaled, factors, weights, monitor }) => {
  const order = factors.length;
  const [even, odd, onDevice] = ['update', 'next update', 'inverse diagonal'].map((label) =>
    space.array(label, 'narrow', order),
  );
  const solution = space.array('solution', 'wide', order);
  await space.write(onDevice, factors);
  const sweepOf = await sweepFor(space, scaled);
  const shared = { order, factors: onDevice, solution, monitor };
  const routine = await space.prepare([
    ...Array.from({ length: SWEEPS_PER_TEST }, (_, turn) => {
      const [vector, next] = turn % 2 === 0 ? [even, odd] : [odd, even];
      return sweepOf({ ...shared, vector, next }, turn);
    }),
    ...testCalls(space, { order, offset: 0, update: even, weights, monitor }),
  ]);
  return async (update, goal) => {
    space.clear(solution);
    await space.write(even, update);
    const ending = await follow(space, { routine, monitor }, plainCourse(goal), goal);
    return { ...ending, values: await space.read(solution) };
  };
};

function plainCourse({ reduction, maxIterations }: Goal): Course {
  return {
    growth: GROWTH,
    iterationsAt: (reading) => SWEEPS_PER_TEST * (reading + 1),
    roundsFor: (sweeps) => Math.ceil(sweeps / SWEEPS_PER_TEST),
    giveUp({ iterations, share, rate }) {
      if (iterations < SWEEPS_BEFORE_FORECAST) return undefined;
      if (share * rate ** (maxIterations - iterations) <= reduction) return undefined;
      return rate > 1 && share > 1 ? 'diverged' : 'too slow';
    },
  };
}

/** Without its indices, a matrix that is half full takes no more room. */
async function sweepFor(
  space: Workspace,
  scaled: Scaled,
): Promise<(sweep: Sweep, turn: number) => Call> {
  const order = scaled.matrix.rows;
  if (2 * scaled.matrix.values.length < order ** 2) {
    const csr = await csrIn(space, scaled, 'narrow');
    return (sweep) => call(sparseSweep, { ...csr, ...sweep });
  }
  const side = 4 * Math.ceil(order / 4);
  const all = { start: 0, length: side ** 2 };
  const pages = spansOf(all, 4 * side * Math.floor(space.capacity('narrow') / (4 * side)));
  const values = space.array('dense matrix', 'narrow', all.length, pages);
  await space.write(values, (into, start) => {
    into.fill(0);
    const end = Math.min(order, Math.ceil((start + into.length) / side));
    eachEntry(scaled, Math.floor(start / side), end, (row, column, value) => {
      const at = row * side + column - start;
      if (at >= 0 && at < into.length) into[at] = value;
    });
  });
  const ahead = space.array('sums for the next sweep', 'narrow', side);
  return (sweep, turn) => call(denseSweep, { ...sweep, values, side, ahead, turn });
}

/**
 * A sweep is x ← G x + u₀ with G = I − ω D⁻¹ A, so k sweeps are the kth power of one matrix, and
 * squaring that doubles the sweeps. Transposed, its rows are Gᵀ, then x and a 1, then the update.
 */
const foldedSweeps: Plan = async (space, { scaled, factors, weights, monitor }) => {
  const order = factors.length;
  const side = 32 * Math.ceil((order + 2) / 32);
  const [solutionAt, updateAt] = [order * side, (order + 1) * side];
  const oneSweep = new Float64Array(side ** 2);
  for (let i = 0; i <= order; i++) oneSweep[i * side + i] = 1;
  eachEntry(scaled, 0, order, (row, column, value) => {
    oneSweep[column * side + row] -= factors[row] * value;
  });
  const powers = [0, 1].map(() => space.array('folded sweeps', 'narrow', side ** 2));
  const routine = await space.prepare(
    [powers, powers.toReversed()].flatMap(([matrix, squared]) => [
      call(square, { side, matrix, squared, monitor }),
      ...testCalls(space, { order, offset: updateAt, update: squared, weights, monitor }),
    ]),
  );
  const course: Course = {
    growth: GROWTH,
    iterationsAt: (reading) => 2 ** (reading + 1),
    roundsFor: (sweeps) => Math.ceil(Math.log2(Math.max(sweeps, 2)) / 2),
  };
  return async (update, goal) => {
    oneSweep.set(update, solutionAt);
    oneSweep.set(update, updateAt);
    eachEntry(scaled, 0, order, (row, column, value) => {
      oneSweep[updateAt + row] -= factors[row] * value * update[column];
    });
    await space.write(powers[0], oneSweep);
    const ending = await follow(space, { routine, monitor }, course, goal);
    const last = powers[ending.readings % 2];
    return { ...ending, values: await space.read(last, { start: solutionAt, length: order }) };
  };
};
