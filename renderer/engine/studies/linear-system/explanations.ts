import type { Solved } from '../../linalg/linear-system.ts';
import { METHOD_NAMES, type Method } from '../../linalg/methods.ts';
import { hasDefiniteDiagonal, type Structure } from '../../linalg/structure.ts';
import { counted, formatNumber } from '../../wording.ts';

export const SINGULAR =
  'the matrix is singular to working precision, so there is no unique solution';

/** Why a method did not meet the tolerance, in sentences. */
export function explain(
  method: Method,
  solved: Solved,
  structure: Structure,
  weight: number,
): string {
  const { stop, iterations, residual, rate = NaN } = solved;
  const name = METHOD_NAMES[method];
  const after = `after ${counted(iterations, method === 'jacobi' ? 'sweep' : 'iteration')}`;
  const left = `a relative residual of ${formatNumber(residual)}`;
  if (stop === 'too large') return `The matrix's band is too wide for ${name.toLowerCase()}.`;
  if (stop === 'singular') return `${name} found that ${SINGULAR}.`;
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
  const what = stop === 'too slow' ? 'did not converge' : stop;
  return `${name} ${what} ${method === 'direct' ? '' : `${after}, `}leaving ${left}.`;
}
