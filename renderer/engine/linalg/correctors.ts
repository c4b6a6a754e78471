import { call, type Precision, type Workspace } from '../workspace.ts';
import { csrOperator } from './csr.ts';
import { KRYLOV_REACH, KRYLOV_SIZE, type conjugateGradients } from './krylov.ts';
import { preconditioners } from './preconditioners.ts';
import type { Corrector } from './refine.ts';
import { scaledDiagonal, scaledResidual, type Scaled } from './scaling.ts';
import { batchIn, solveTridiagonal } from './tridiagonal.ts';

// The solvers, set up for a matrix that the host holds.

export async function tridiagonalCorrector(
  space: Workspace,
  scaled: Scaled,
  precision: Precision,
): Promise<Corrector> {
  const batch = batchIn(space, precision, {
    systems: 1,
    length: scaled.matrix.rows,
    strided: false,
  });
  const routine = await space.prepare([call(solveTridiagonal, batch)]);
  await space.write(batch.lower, scaledDiagonal(scaled, -1));
  await space.write(batch.diagonal, scaledDiagonal(scaled, 0));
  await space.write(batch.upper, scaledDiagonal(scaled, 1));
  return directCorrector(async (residual) => {
    const system = scaledResidual(scaled, residual, 1);
    await space.write(batch.unknowns, system.values);
    await routine(1);
    return system.unscale(await space.read(batch.unknowns));
  });
}

export async function krylovCorrector(
  space: Workspace,
  scaled: Scaled,
  method: typeof conjugateGradients,
  preconditioner: keyof typeof preconditioners,
): Promise<Corrector> {
  const operator = await csrOperator(space, scaled);
  const krylov = await method(
    space,
    operator,
    await preconditioners[preconditioner](space, scaled),
  );
  return {
    reach: KRYLOV_REACH,
    async correct(residual, goal) {
      const system = scaledResidual(scaled, residual, KRYLOV_SIZE);
      await space.write(krylov.residual, system.values);
      await space.write(krylov.weights, system.weights(goal.emphasis));
      const ending = await krylov.solve(goal);
      return { ...ending, values: system.unscale(await space.read(krylov.solution)) };
    },
  };
}

/** Each solve counts as one iteration. */
export function directCorrector(solve: (b: Float64Array) => Promise<Float64Array>): Corrector {
  return {
    reach: 0,
    correct: async (residual) => ({
      values: await solve(residual),
      iterations: 1,
      stop: 'converged',
    }),
  };
}
