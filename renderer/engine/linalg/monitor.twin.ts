// The convergence test, as linalg/monitor.wgsl has it.

export const [STATUS, READINGS, GOAL, GROWTH, LEAST, LOG] = [0, 1, 2, 3, 4, 5];
export const [RUNNING, CONVERGED, DIVERGED, BROKE_DOWN] = [0, 1, 2, 3];
export const LOG_LENGTH = 1024;
export const OVERFLOW = 3e38;

export function hasStopped(monitor: Float64Array): boolean {
  return monitor[STATUS] !== RUNNING;
}

/** Logs the residual's norm, and says whether to go on. */
export function judge(monitor: Float64Array, squaredNorm: number): boolean {
  if (hasStopped(monitor)) return false;
  const norm = Number.isFinite(squaredNorm) ? Math.sqrt(squaredNorm) : OVERFLOW;
  monitor[LOG + (monitor[READINGS]++ % LOG_LENGTH)] = norm;
  monitor[LEAST] = Math.min(monitor[LEAST], norm);
  if (norm <= monitor[GOAL]) monitor[STATUS] = CONVERGED;
  else if (norm > monitor[GROWTH] * monitor[LEAST] && monitor[READINGS] > 1)
    monitor[STATUS] = DIVERGED;
  return !hasStopped(monitor);
}

/** Adds up partial sums, of which each part has `count`. */
export function totals(partialSums: Float64Array, count: number): number[] {
  const sums = new Array<number>(count).fill(0);
  for (let i = 0; i < partialSums.length; i++) sums[i % count] += partialSums[i];
  return sums;
}
