import type { Device, JobContext } from '../device.ts';
import { pause } from '../pool.ts';
import type { Workspace } from '../workspace.ts';
import { bandCost, factorBand } from './band-lu.ts';
import { directCorrector, krylovCorrector, tridiagonalCorrector } from './correctors.ts';
import { jacobi } from './jacobi.ts';
import { bicgstab, conjugateGradients } from './krylov.ts';
import type { Matrix } from './matrix.ts';
import type { Method } from './methods.ts';
import type { preconditioners } from './preconditioners.ts';
import {
  emphasisFor,
  refine,
  residualOnHost,
  type Corrector,
  type Goal,
  type Refined,
} from './refine.ts';
import { inNewOrder, inOldOrder, renumbered, type Renumbered } from './renumber.ts';
import { equilibrated, inverseRowSizes, scaledSymmetrically } from './scaling.ts';
import type { Structure } from './structure.ts';

export interface Settings {
  tolerance: number;
  maxIterations?: number;
  preconditioner: keyof typeof preconditioners;
  weight: number;
  sweeps: 'auto' | 'plain' | 'folded';
  renumber: 'auto' | 'always' | 'never';
}

export interface Solved extends Omit<Refined, 'x' | 'stop'> {
  /** One for each right-hand side. The other figures are those of the worst, but iterations add up. */
  solutions: Float64Array[];
  stop: Refined['stop'] | 'singular' | 'too large';
  folded: boolean;
  renumbered: boolean;
}

const MAX_ITERATIONS = 100_000;
const MAX_FOLDED_SWEEPS = 2 ** 26;
/** Up to this order a GPU squares a matrix in the time of a few dozen sweeps. */
const FOLD_UP_TO = 1024;
/** A tolerance that narrow precision can meet in one go. */
const NARROW_TOLERANCE = 1e-5;
/** 2.7 GB, and about half a minute. */
const BAND_LIMITS = { values: 1.25 * 2 ** 28, work: 3e10 };

/** A square matrix with no empty row or column, and what has been worked out about it so far. */
export class LinearSystem {
  readonly matrix: Matrix;
  readonly structure: Structure;
  #narrowed?: { result: Renumbered | undefined };
  #factors?: ReturnType<typeof factorBand>;

  constructor(matrix: Matrix, structure: Structure) {
    this.matrix = matrix;
    this.structure = structure;
  }

  /** The operations that elimination would take, or infinity where it is out of reach. */
  get eliminationWork(): number {
    const { values, work } = bandCost(this.#narrowBand()?.matrix ?? this.matrix);
    return values > BAND_LIMITS.values || work > BAND_LIMITS.work ? Infinity : work;
  }

  async isSingular(context: JobContext): Promise<boolean> {
    return (await this.#factor(context)) === null;
  }

  /** The method must suit the matrix. A failure to converge is a `stop`, and not an error. */
  async solve(
    method: Method,
    rightSides: Float64Array[],
    settings: Settings,
    context: JobContext & { device: Device; report: Goal['report'] },
  ): Promise<Solved> {
    const { device, stopwatch, report } = context;
    const { tolerance, sweeps } = settings;
    const small = device.description.kind === 'gpu' && this.matrix.rows <= FOLD_UP_TO;
    const folded = method === 'jacobi' && (sweeps === 'auto' ? small : sweeps === 'folded');
    const order = await stopwatch.time('setup', () => this.#orderFor(method, settings, device));
    const maxIterations = settings.maxIterations ?? (folded ? MAX_FOLDED_SWEEPS : MAX_ITERATIONS);
    const blank = { solutions: [], residual: 1, iterations: 0, folded, renumbered: Boolean(order) };

    const solveWith = async (inner: Corrector): Promise<Solved> => {
      const corrector = order ? throughOrder(inner, order) : inner;
      const inverseSizes = inverseRowSizes(this.matrix);
      const solutions: Float64Array[] = [];
      let solved: Solved = { ...blank, solutions, residual: 0, stop: 'converged' };
      for (const b of rightSides) {
        await pause(context.signal);
        const emphasis = emphasisFor(b, inverseSizes);
        const { x, ...one } = await refine(
          b,
          (x) => stopwatch.time('summarise', () => residualOnHost(this.matrix, b, x, emphasis)),
          corrector,
          {
            reduction: tolerance,
            emphasis,
            maxIterations,
            report: (readings) =>
              report(readings.map(([count, share]) => [solved.iterations + count, share])),
          },
        );
        solutions.push(x);
        solved = {
          ...solved,
          ...(one.residual >= solved.residual || !isSolved(one) ? one : {}),
          iterations: solved.iterations + one.iterations,
        };
        if (!isSolved(one)) break;
      }
      return solved;
    };

    if (method === 'direct') {
      if (this.eliminationWork === Infinity) return { ...blank, stop: 'too large' };
      const solve = await this.#factor(context);
      if (!solve) return { ...blank, stop: 'singular' };
      return solveWith(directCorrector((b) => stopwatch.time('compute', () => solve(b))));
    }

    const matrix = order?.matrix ?? this.matrix;
    const scaled = await stopwatch.time('setup', () =>
      method === 'cg' ? scaledSymmetrically(matrix) : equilibrated(matrix),
    );
    const onDevice = (prepare: (space: Workspace) => Promise<Corrector>) =>
      device.work(async (space) => solveWith(await prepare(space)), context);
    if (method === 'jacobi')
      return onDevice((space) => jacobi(space, scaled, { weight: settings.weight, folded }));
    if (method !== 'tridiagonal') {
      const krylov = method === 'cg' ? conjugateGradients : bicgstab;
      return onDevice((space) => krylovCorrector(space, scaled, krylov, settings.preconditioner));
    }
    // Only a dominant diagonal is sure to leave narrow precision some digits.
    const narrow =
      tolerance >= NARROW_TOLERANCE && this.structure.dominantRows === this.structure.rows;
    return onDevice((space) => tridiagonalCorrector(space, scaled, narrow ? 'narrow' : 'wide'));
  }

  #orderFor(method: Method, settings: Settings, device: Device): Renumbered | undefined {
    const { renumber, preconditioner } = settings;
    if (method === 'direct') return this.#narrowBand();
    if (method === 'tridiagonal' || renumber === 'never') return undefined;
    // A GPU would finish most solves in the time that the host takes to renumber.
    const pays =
      device.description.kind !== 'gpu' && preconditioner !== 'line' && isScattered(this.matrix);
    return renumber === 'always' || pays ? this.#narrowBand() : undefined;
  }

  #narrowBand(): Renumbered | undefined {
    const { bandwidth, symmetric } = this.structure;
    if (bandwidth <= 2) return undefined;
    return (this.#narrowed ??= { result: renumbered(this.matrix, symmetric) }).result;
  }

  #factor(context: JobContext): ReturnType<typeof factorBand> {
    const { symmetric, zeroDiagonals } = this.structure;
    return (this.#factors ??= context.stopwatch.time('compute', () => {
      const matrix = this.#narrowBand()?.matrix ?? this.matrix;
      // A pivot is judged by its size, so the units of the unknowns must not show in it.
      const start = symmetric && zeroDiagonals === 0 ? scaledSymmetrically(matrix) : undefined;
      return factorBand(equilibrated(matrix, start?.columnScales), context);
    }));
  }
}

export function isSolved({ stop }: Pick<Solved, 'stop'>): boolean {
  return stop === 'converged' || stop === 'floor';
}

/** The true residual stays in the user's numbering, so that it is the very one that they would find. */
function throughOrder(corrector: Corrector, order: Renumbered): Corrector {
  return {
    reach: corrector.reach,
    async correct(residual, goal) {
      const correction = await corrector.correct(inNewOrder(order, residual), {
        ...goal,
        emphasis: goal.emphasis && inNewOrder(order, goal.emphasis),
      });
      return { ...correction, values: inOldOrder(order, correction.values) };
    },
  };
}

/** Whether rows reach for values farther apart than a processor's cache holds. */
function isScattered({ rows, rowStarts, columnIndices }: Matrix): boolean {
  const samples = 1000;
  let jumps = 0;
  for (let sample = 0; sample < samples && rows > 200_000; sample++) {
    const row = Math.floor((sample * (rows - 1)) / samples);
    if (Math.abs(columnIndices[rowStarts[row + 1]] - columnIndices[rowStarts[row]]) > 1000) jumps++;
  }
  return jumps > samples / 2;
}
