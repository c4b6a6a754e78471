import type { JobContext } from '../../../device.ts';
import { readBlocks } from '../../../linalg/blocks/matrix.ts';
import { dissect, type Front } from '../../../linalg/dissection.ts';
import type { Krylov } from '../../../linalg/krylov.ts';
import { costOf, factorFronts } from '../../../linalg/multifrontal.ts';
import { isHeld } from '../../../linalg/multigrid/nodes.ts';
import type { Smoother } from '../../../linalg/multigrid/smoother.ts';
import type { Goal } from '../../../linalg/refine.ts';
import type { Workspace } from '../../../workspace.ts';

/** Multigrid is left alone for this many iterations, and while it has no more than as many again to go. */
const PATIENCE = 30;
const MOST_VALUES = 2 ** 27;
// Costs are in multiplications on the host. An iteration passes over the matrix about this many times.
const PASSES = 6;
const [GPU_SPEED_UP, GPU_LATENCY] = [100, 5e5];
/** Of the dissection, for each block of the matrix. */
const PLANNING = 500;

/**
 * Multigrid is slow on thin walls and on nearly incompressible parts. Thin ones are cheap to factor, so
 * where that is less work than the iterations still to go, or where those break down, the host does so.
 */
export class Takeover {
  readonly #space: Workspace;
  readonly #smoother: Smoother;
  readonly #krylov: Krylov;
  readonly #context: JobContext;
  #plan?: { fronts: Front[]; nodes: Float64Array; work: number };
  #solveDirectly?: (b: Float64Array) => void;

  constructor(space: Workspace, smoother: Smoother, krylov: Krylov, context: JobContext) {
    [this.#space, this.#smoother, this.#krylov, this.#context] = [space, smoother, krylov, context];
  }

  get hasFactored(): boolean {
    return this.#solveDirectly !== undefined;
  }

  readonly solve: Krylov['solve'] = async (goal) => {
    const { residual, solution } = this.#krylov;
    let iterations = 0;
    if (this.#solveDirectly) this.#space.clear(solution);
    else {
      const giveUp: Goal['giveUp'] = async ({ iterations, share, rate }) => {
        // The residual rises and falls on its way, so a rate is believed only up to a point.
        const left = Math.min(
          rate < 1 ? Math.log(goal.reduction / share) / Math.log(rate) : Infinity,
          10 * iterations,
        );
        return iterations >= PATIENCE && left > PATIENCE && (await this.#factorInPlaceOf(left))
          ? 'too slow'
          : undefined;
      };
      const ending = await this.#krylov.solve({ ...goal, giveUp });
      if (ending.stop === 'converged' || !(this.hasFactored || (await this.#factorInPlaceOf(1e4))))
        return ending;
      ({ iterations } = ending);
    }
    const [rest, sum] = [await this.#space.read(residual), await this.#space.read(solution)];
    await this.#context.stopwatch.time('compute', () => this.#solveDirectly?.(rest));
    await this.#space.write(
      solution,
      sum.map((value, i) => value + rest[i]),
    );
    return { iterations: iterations + 1, stop: 'converged' };
  };

  /** Factors the matrix if that is less work than so many iterations, and says whether it has. */
  async #factorInPlaceOf(iterations: number): Promise<boolean> {
    const [space, { matrix }, { signal, stopwatch }] = [this.#space, this.#smoother, this.#context];
    const pass = PASSES * matrix.upper.length;
    const budget = iterations * (space.software ? pass : GPU_LATENCY + pass / GPU_SPEED_UP);
    if (
      !this.#plan &&
      (budget < 2 * PLANNING * matrix.entries || matrix.upper.length > MOST_VALUES / 2)
    )
      return false;
    const plan = (this.#plan ??= await stopwatch.time('setup', async () => {
      const nodes = await space.read(this.#smoother.nodes);
      const fronts = dissect(
        { ...matrix, indices: await space.readIndices(matrix.indices) },
        nodes,
      );
      const { values, work } = costOf(fronts, matrix.height);
      return { fronts, nodes, work: values > MOST_VALUES ? Infinity : work };
    }));
    if (plan.work > budget) return false;
    // It is tried only once.
    plan.work = Infinity;
    const size = matrix.height;
    const symmetric = {
      ...matrix,
      ...(await readBlocks(space, matrix)),
      size,
      isHeld: (unknown: number) => isHeld(plan.nodes, Math.floor(unknown / size), unknown % size),
    };
    this.#solveDirectly = await stopwatch.time('compute', () =>
      factorFronts(symmetric, plan.fronts, signal),
    );
    return this.hasFactored;
  }
}
