import { normOf, type Matrix } from './matrix.ts';

/** Why a method stopped. `too slow` is the limit on iterations, reached or foreseen. */
export type Stop = 'converged' | 'diverged' | 'broke down' | 'stalled' | 'too slow';

export interface Goal {
  /** The share of the residual's norm that may be left. */
  reduction: number;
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

/** b − A x in f64, and about how much of its norm is the rounding of that very sum. */
export type ResidualOf = (x: Float64Array) => Promise<{ residual: Float64Array; noise: number }>;

export interface Refined extends Omit<Correction, 'values' | 'stop'> {
  x: Float64Array;
  /** ‖b − A x‖ / ‖b‖ in f64. */
  residual: number;
  /** `floor` is above the tolerance, and as low as f64 can tell. */
  stop: Stop | 'floor';
}

/** The device's own residual drifts from the true one, so it aims a little lower. */
const MARGIN = 0.9;

/**
 * Iterative refinement: x += A⁻¹(b − A x), until the true residual meets the tolerance or stops
 * halving. Nothing but that residual can make a solve count as converged.
 */
export async function refine(
  b: Float64Array,
  residualOf: ResidualOf,
  corrector: Corrector,
  { reduction: tolerance, maxIterations, report }: Goal,
): Promise<Refined> {
  const size = normOf(b);
  let best = { x: new Float64Array(b.length) as Float64Array, residual: b, norm: size, noise: 0 };
  let iterations = 0;
  if (size === 0) return { x: best.x, residual: 0, iterations, stop: 'converged' };
  for (;;) {
    const before = best.norm / size;
    const { values: x, ...round } = await corrector.correct(best.residual, {
      reduction: Math.max(corrector.reach, (MARGIN * tolerance) / before),
      maxIterations: maxIterations - iterations,
      report: (readings) =>
        report(readings.map(([count, share]) => [iterations + count, before * share])),
    });
    iterations += round.iterations;
    for (let i = 0; i < x.length; i++) x[i] += best.x[i];
    const { residual, noise } = await residualOf(x);
    const norm = normOf(residual);
    report([[iterations, norm / size]]);
    const halved = norm < best.norm / 2;
    if (norm < best.norm) best = { x, residual, norm, noise };

    const outcome = { x: best.x, residual: best.norm / size, iterations, rate: round.rate };
    if (outcome.residual <= tolerance) return { ...outcome, stop: 'converged' };
    if (halved && round.stop !== 'too slow' && round.stop !== 'diverged') continue;
    if (best.norm <= best.noise) return { ...outcome, stop: 'floor' };
    return { ...outcome, stop: round.stop === 'converged' ? 'stalled' : round.stop };
  }
}

export function residualOnHost(matrix: Matrix, b: Float64Array, x: Float64Array) {
  const { rows, rowStarts, columnIndices, values } = matrix;
  const residual = new Float64Array(rows);
  const scale = Number.EPSILON / normOf(b);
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
    squares += (scale * terms) ** 2 * Math.sqrt(rowStarts[row + 1] - rowStarts[row]);
  }
  return { residual, noise: (Math.sqrt(squares) * Number.EPSILON) / scale };
}
