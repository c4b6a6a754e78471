import type { DeviceArray, Routine, Workspace } from '../workspace.ts';
import {
  BROKE_DOWN,
  CONVERGED,
  DIVERGED,
  hasStopped,
  LOG,
  LOG_LENGTH,
  OVERFLOW,
  READINGS,
  RUNNING,
  STATUS,
} from './monitor.twin.ts';
import type { Correction, Goal, Stop } from './refine.ts';

/** How an iteration is followed. A round is one pass of its routine, and logs one reading or more. */
export interface Course {
  /** It has diverged once its residual is this many times the least that it has been. */
  growth: number;
  /** The iterations done at a reading, counted from 0. */
  iterationsAt(reading: number): number;
  roundsFor(iterations: number): number;
  /** A reason to stop early, if there is one. */
  giveUp?(standing: Standing): Stop | undefined;
}

export interface Standing {
  iterations: number;
  /** The share of the residual's norm that is left. */
  share: number;
  /** What each iteration multiplied it by, since the last look. */
  rate: number;
  /** When it last halved. */
  halvedAt: number;
}

const STOPS: Partial<Record<number, Stop>> = {
  [CONVERGED]: 'converged',
  [DIVERGED]: 'diverged',
  [BROKE_DOWN]: 'broke down',
};
/** A look costs as much as some dozens of rounds that have nothing left to do. */
const FEWEST_ROUNDS = 32;
/** Long rounds are fewer. */
const FEWEST_CALLS = 200;

export function monitorIn(space: Workspace): DeviceArray {
  return space.array('monitor', 'narrow', LOG + LOG_LENGTH);
}

/**
 * Repeats a routine until its kernels stop themselves. They test for convergence on the device and
 * do nothing once it is reached, so the host need only look now and then. `length` is its number of calls.
 */
export async function follow(
  space: Workspace,
  { routine, monitor, length = 1 }: { routine: Routine; monitor: DeviceArray; length?: number },
  course: Course,
  goal: Goal,
): Promise<Omit<Correction, 'values'> & { readings: number }> {
  await space.write(monitor, [RUNNING, 0, goal.reduction, course.growth, 1]);
  const limit = course.roundsFor(goal.maxIterations);
  let [rounds, readings, halvedTo, halvedAt] = [0, 0, 1, 0];
  let last: [number, number] = [0, 1];
  let rate = NaN;
  const fewest = Math.min(FEWEST_ROUNDS, Math.ceil(FEWEST_CALLS / length));
  while (rounds < limit) {
    const foreseen =
      rate < 1
        ? course.roundsFor(Math.ceil(Math.log(goal.reduction / last[1]) / Math.log(rate)))
        : Infinity;
    const usual = Math.max(fewest, Math.min(foreseen, Math.max(FEWEST_ROUNDS, rounds >> 1)));
    const wanted = Math.min(rounds === 0 ? fewest : usual, LOG_LENGTH / 2, limit - rounds);
    const { times, values } = await routine(wanted, monitor);
    rounds += times;
    const fresh: [number, number][] = [];
    for (; readings < values[READINGS]; readings++) {
      const [iterations, share] = [
        course.iterationsAt(readings),
        values[LOG + (readings % LOG_LENGTH)],
      ];
      if (share < halvedTo / 2) [halvedTo, halvedAt] = [share, iterations];
      if (share < OVERFLOW / 2) fresh.push([iterations, share]);
    }
    goal.report(fresh);
    // The later half of a look is nearer to the rate that the iteration settles on.
    const from = fresh.length > 1 ? fresh[(fresh.length - 1) >> 1] : last;
    last = fresh.at(-1) ?? last;
    if (last[0] > from[0]) rate = (last[1] / from[1]) ** (1 / (last[0] - from[0]));

    const [iterations, share] = last;
    const stop = hasStopped(values)
      ? STOPS[values[STATUS]]
      : (course.giveUp?.({ iterations, share, rate, halvedAt }) ??
        (await goal.giveUp?.({ iterations, share, rate })));
    if (stop) return { iterations: course.iterationsAt(readings - 1), stop, rate, readings };
  }
  return { iterations: last[0], stop: 'too slow', rate, readings };
}
