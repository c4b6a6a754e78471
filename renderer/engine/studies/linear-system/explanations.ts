import type { Solved } from '../../linalg/linear-system.ts';
import { METHOD_NAMES, type Method } from '../../linalg/methods.ts';
import { hasDefiniteDiagonal, type Structure } from '../../linalg/structure.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Parameters } from './parameters.ts';

export const SINGULAR =
  'the matrix is singular to working precision, so there is no unique solution';

export const HOPELESS =
  'The matrix may be singular, or too badly conditioned for these methods. More iterations or a looser tolerance may help.';

/** Why a method did not meet the tolerance, in sentences. */
export function explain(
  method: Method,
  solved: Solved,
  structure: Structure,
  { weight, tolerance }: Parameters,
): string {
  const { stop, iterations, residual, rate = NaN } = solved;
  const name = METHOD_NAMES[method];
  const after = `after ${counted(iterations, method === 'jacobi' ? 'sweep' : 'iteration')}`;
  const unsolved = residual <= tolerance ? ', with the rows of small entries still unsolved' : '';
  const left =
    residual < 1
      ? `a relative residual of ${formatNumber(residual)}${unsolved}`
      : 'the residual no lower';
  if (stop === 'too large') return `The matrix's band is too wide for ${name.toLowerCase()}.`;
  if (stop === 'floor')
    return `The rounding of double precision allows no better than ${left} for this system.`;
  if (method === 'tridiagonal')
    return `${name} left ${left}: the system needs pivoting, or is very badly conditioned.`;
  if (method === 'cg' && stop === 'broke down')
    return `${name} broke down ${after}: the matrix is symmetric, but it or its preconditioner is not definite.`;
  if (method === 'jacobi' && stop === 'diverged') {
    const growth =
      rate > 1
        ? `each multiplied the residual by about ${rate.toPrecision(3)}`
        : 'the residual overflowed';
    // The largest eigenvalue of D⁻¹A is (1 + rate) / weight, and the weight must be below 2 over that.
    const safe = (1.8 * weight) / (1 + rate);
    const remedy =
      structure.symmetric && hasDefiniteDiagonal(structure) && rate > 1
        ? ` If the matrix is definite, a weight of ${safe.toPrecision(2)} may converge.`
        : '';
    return `Jacobi diverges on this matrix: ${after}, ${growth}.${remedy}`;
  }
  if (method === 'jacobi' && stop === 'too slow' && rate < 1) {
    const tenfold = Number((Math.log(0.1) / Math.log(rate)).toPrecision(2));
    return `Jacobi is too slow for the most iterations allowed: ${after} it left ${left}, and each further digit takes about ${counted(tenfold, 'sweep')}.`;
  }
  if (stop === 'diverged') return `${name} diverged ${after}.`;
  const what = stop === 'too slow' ? 'did not converge' : stop;
  return `${name} ${what} ${method === 'direct' ? '' : `${after}, `}leaving ${left}.`;
}

/** What to know about the x that is kept. `error` is its distance from all ones, where b was made so. */
export function notesOn(
  method: Method,
  { folded, renumbered }: Solved,
  attempts: number,
  error: number | null,
): string[] {
  const direct = method === 'direct';
  return [
    direct && 'x is from elimination with pivoting, on the host.',
    !direct && attempts > 1 && `x is from ${method}, which left the least residual.`,
    !direct &&
      renumbered &&
      'The unknowns were renumbered to narrow the band. x is in their own order.',
    folded && 'The sweeps were folded, so they are counted in powers of two.',
    error !== null && 'No b was given, so it is A times ones, and x should be all ones.',
    (error ?? 0) > 0.01 &&
      'It is not, though the residual is small: the matrix is singular or badly conditioned. If the latter, a lower tolerance helps.',
  ].filter((note) => note !== false);
}
