import { largestOf, normOf, type Matrix } from './matrix.ts';

/** Why a method stopped. `too slow` is the limit on iterations, reached or foreseen. */
export type Stop = 'converged' | 'diverged' | 'broke down' | 'stalled' | 'too slow';

export interface Goal {
  /** The share of the residual's norm that may be left. */
  reduction: number;
  /** What each row counts for in that norm, which is 1 or more. See `emphasisFor`. */
  emphasis?: Float64Array;
  maxIterations: number;
  /** Asked at each look. A reason ends the iteration. */
  giveUp?: (progress: {
    iterations: number;
    share: number;
    rate: number;
  }) => Promise<Stop | undefined>;
  /** Takes the newest readings, each as [iterations, share of the norm that is left]. */
  report: (readings: [number, number][]) => void;
}

export interface Correction {
  values: Float64Array;
  iterations: number;
  stop: Stop;
  /** What the last iterations each multiplied the residual by. */
  rate?: number;
}

/** Solves A d = r as well as its precision allows. */
export interface Corrector {
  /** The least `reduction` worth asking for. */
  reach: number;
  correct(residual: Float64Array, goal: Goal): Promise<Correction>;
}

/** b − A x in f64, and about how much of its emphasised norm is the rounding of that very sum. */
export type ResidualOf = (x: Float64Array) => Promise<{ residual: Float64Array; noise: number }>;

/** The true residual after a round, as shares of ‖b‖. */
export interface Standing {
  /** With the emphasis, and without. */
  norm: number;
  plain: number;
  /** How much of `norm` may be rounding. */
  noise: number;
  /** The last correction as a share of x, where the residual is better than A itself. */
  change?: number;
}

/** Corrects the best x so far. `keep` makes its result the best, and without it there is no going back. */
export type Round = (
  goal: Goal,
) => Promise<Omit<Correction, 'values'> & Standing & { keep?: () => void }>;

export interface Refined extends Omit<Correction, 'values' | 'stop'> {
  x: Float64Array;
  /** ‖b − A x‖ / ‖b‖ in f64. */
  residual: number;
  /** `floor` is above the tolerance, and as low as f64 can tell. */
  stop: Stop | 'floor';
}

/** The device's own residual drifts from the true one, so it aims a little lower. */
const MARGIN = 0.9;
export const BALANCED_SLACK = 100;

/** Where rounding keeps the residual above the tolerance, x stands once a correction is this share of it. */
const SETTLED = 1e-7;

/**
 * Iterative refinement: x += A⁻¹(b − A x), until the true residual meets the tolerance or stops
 * halving. Nothing but that residual can make a solve count as converged. One that is better than A
 * still leads x on after the rounding of x has hidden that in its norm, so corrections count too.
 */
export async function refineBy(
  round: Round,
  start: number,
  reach: number,
  { reduction: tolerance, emphasis, maxIterations, report }: Goal,
): Promise<Omit<Refined, 'x'>> {
  let best: Standing = { norm: start, plain: 1, noise: 0 };
  let [iterations, lastChange] = [0, Infinity];
  for (;;) {
    const before = best.norm;
    const next = await round({
      reduction: Math.max(reach, (MARGIN * tolerance) / before),
      emphasis,
      maxIterations: maxIterations - iterations,
      report: (readings) =>
        report(readings.map(([count, share]) => [iterations + count, best.plain * share])),
    });
    iterations += next.iterations;
    report([[iterations, next.plain]]);
    const change = (next.stop === 'converged' ? next.change : undefined) ?? Infinity;
    const [halved, settling] = [next.norm < before / 2, change < lastChange / 2];
    lastChange = change;
    if (next.norm < before || !next.keep) {
      best = next;
      next.keep?.();
    }

    const outcome = { residual: best.plain, iterations, rate: next.rate };
    if (best.norm <= tolerance) return { ...outcome, stop: 'converged' };
    const atFloor = { ...outcome, stop: best.plain <= tolerance ? 'converged' : 'floor' } as const;
    if (change < SETTLED && !halved) return atFloor;
    if ((halved || settling) && next.stop !== 'too slow' && next.stop !== 'diverged') continue;
    if (best.norm <= best.noise) return atFloor;
    return { ...outcome, stop: next.stop === 'converged' ? 'stalled' : next.stop };
  }
}

/** For vectors that the host holds. */
export async function refine(
  b: Float64Array,
  residualOf: ResidualOf,
  corrector: Corrector,
  goal: Goal,
): Promise<Refined> {
  const { emphasis } = goal;
  const size = normOf(b);
  let best: { x: Float64Array; residual: Float64Array } = {
    x: new Float64Array(b.length),
    residual: b,
  };
  if (size === 0) return { x: best.x, residual: 0, iterations: 0, stop: 'converged' };
  const round: Round = async (own) => {
    const { values: x, ...ending } = await corrector.correct(best.residual, own);
    for (let i = 0; i < x.length; i++) x[i] += best.x[i];
    const { residual, noise } = await residualOf(x);
    const norm = normOf(residual, emphasis) / size;
    const plain = emphasis ? normOf(residual) / size : norm;
    return { ...ending, norm, plain, noise: noise / size, keep: () => (best = { x, residual }) };
  };
  const outcome = await refineBy(
    round,
    emphasis ? normOf(b, emphasis) / size : 1,
    corrector.reach,
    goal,
  );
  return { ...outcome, x: best.x };
}

/**
 * A few huge rows, such as those of a penalty, can make up all of ‖b‖. The tolerance would then be met
 * with the other rows unsolved. This emphasis also holds the balanced system, with each row divided by
 * its `size`, to a hundred times the tolerance. It gives nothing where that follows anyway.
 */
export function emphasisFor(b: Float64Array, inverseSizes: Float64Array): Float64Array | undefined {
  const unit = normOf(b) / normOf(b, inverseSizes) / BALANCED_SLACK;
  if (!(unit * largestOf(inverseSizes) > 1)) return undefined;
  const emphasis = new Float64Array(b.length);
  for (let row = 0; row < b.length; row++) emphasis[row] = Math.max(1, unit * inverseSizes[row]);
  return emphasis;
}

export function residualOnHost(
  matrix: Matrix,
  b: Float64Array,
  x: Float64Array,
  emphasis?: Float64Array,
) {
  const { rows, rowStarts, columnIndices, values } = matrix;
  const residual = new Float64Array(rows);
  const scale = Number.EPSILON / largestOf(b);
  let squares = 0;
  for (let row = 0; row < rows; row++) {
    let sum = b[row];
    let terms = Math.abs(sum);
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
      const term = values[k] * x[columnIndices[k]];
      sum -= term;
      terms += Math.abs(term);
    }
    residual[row] = sum;
    const rounding = scale * terms * (emphasis ? emphasis[row] : 1);
    squares += rounding ** 2 * Math.sqrt(rowStarts[row + 1] - rowStarts[row]);
  }
  return { residual, noise: (Math.sqrt(squares) * Number.EPSILON) / scale };
}
