import { largestOf, normOf, type Matrix } from './matrix.ts';

/** Why a method stopped. `too slow` is the limit on iterations, reached or foreseen. */
export type Stop = 'converged' | 'diverged' | 'broke down' | 'stalled' | 'too slow';

export interface Goal {
  /** The share of the residual's norm that may be left. */
  reduction: number;
  /** What each row counts for in that norm, which is 1 or more. See `emphasisFor`. */
  emphasis?: Float64Array;
  maxIterations: number;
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
export type ResidualOf = (x: Float64Array) => Promise<{
  residual: Float64Array;
  noise: number;
  /** What the tolerance is a share of, where ‖b‖ overstates it. */
  size?: number;
}>;

export interface Refined extends Omit<Correction, 'values' | 'stop'> {
  x: Float64Array;
  /** ‖b − A x‖ / ‖b‖ in f64. */
  residual: number;
  /** `floor` is above the tolerance, and as low as f64 can tell. */
  stop: Stop | 'floor';
}

/** The device's own residual drifts from the true one, so it aims a little lower. */
const MARGIN = 0.9;
const BALANCED_SLACK = 100;

/**
 * Iterative refinement: x += A⁻¹(b − A x), until the true residual meets the tolerance or stops
 * halving. Nothing but that residual can make a solve count as converged.
 *
 * Where the residual is better than A itself, it can lead x on after the rounding of x has hidden
 * that in its norm. With `settled`, it goes on until a correction is below that share of x.
 */
export async function refine(
  b: Float64Array,
  residualOf: ResidualOf,
  corrector: Corrector,
  { reduction: tolerance, emphasis, maxIterations, report }: Goal,
  settled = 0,
): Promise<Refined> {
  let size = normOf(b);
  const x: Float64Array = new Float64Array(b.length);
  let best = { x, residual: b, norm: emphasis ? normOf(b, emphasis) : size, noise: 0, plain: 1 };
  let [iterations, lastChange] = [0, Infinity];
  if (size === 0) return { x, residual: 0, iterations, stop: 'converged' };
  for (;;) {
    const before = best.norm / size;
    const { values: x, ...round } = await corrector.correct(best.residual, {
      reduction: Math.max(corrector.reach, (MARGIN * tolerance) / before),
      emphasis,
      maxIterations: maxIterations - iterations,
      report: (readings) =>
        report(readings.map(([count, share]) => [iterations + count, before * share])),
    });
    iterations += round.iterations;
    const step = settled && largestOf(x);
    for (let i = 0; i < x.length; i++) x[i] += best.x[i];
    const change = settled && step / largestOf(x);
    const { residual, noise, ...measured } = await residualOf(x);
    size = measured.size ?? size;
    const norm = normOf(residual, emphasis);
    const plain = (emphasis ? normOf(residual) : norm) / size;
    report([[iterations, plain]]);
    const halved = norm < best.norm / 2;
    const settling = settled > 0 && round.stop === 'converged' && change < lastChange / 2;
    lastChange = change;
    if (norm < best.norm || settling) best = { x, residual, norm, noise, plain };

    const outcome = { x: best.x, residual: best.plain, iterations, rate: round.rate };
    if (best.norm <= tolerance * size) return { ...outcome, stop: 'converged' };
    if (halved && round.stop !== 'too slow' && round.stop !== 'diverged') continue;
    if (settling && change > settled) continue;
    if (best.norm <= best.noise || (round.stop === 'converged' && change < settled))
      return { ...outcome, stop: best.plain <= tolerance ? 'converged' : 'floor' };
    return { ...outcome, stop: round.stop === 'converged' ? 'stalled' : round.stop };
  }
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
