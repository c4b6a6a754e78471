import { counted, formatNumber } from '../wording.ts';
import { hasDefiniteDiagonal, type Structure } from './structure.ts';

// Which methods suit a matrix, and why the others do not. It needs only the matrix's structure.

export const methods = ['tridiagonal', 'cg', 'bicgstab', 'jacobi', 'direct'] as const;
export type Method = (typeof methods)[number];

export const METHOD_NAMES: Record<Method, string> = {
  tridiagonal: 'Cyclic reduction',
  cg: 'Conjugate gradients',
  bicgstab: 'BiCGSTAB',
  jacobi: 'Jacobi',
  direct: 'Pivoting elimination',
};

/** Folding takes order³ operations a time. */
export const MAX_FOLDED_ORDER = 4000;

/** Why no method can solve it. */
export function flawOf({ rows, columns, firstEmptyRow, firstEmptyColumn }: Structure) {
  if (rows !== columns) {
    return (
      `the matrix is not square: it has ${counted(rows, 'row')} and ${counted(columns, 'column')}. ` +
      'A linear system needs as many equations as unknowns'
    );
  }
  const empty = firstEmptyRow ? `row ${firstEmptyRow}` : `column ${firstEmptyColumn ?? ''}`;
  if (firstEmptyRow ?? firstEmptyColumn)
    return `the matrix is singular: ${empty} is all zeros, so there is no unique solution`;
  return undefined;
}

/** The first choice for a square matrix. */
export function methodFor(structure: Structure): Method {
  const { rows, bandwidth, symmetric, zeroDiagonals } = structure;
  if (bandwidth <= 1) return 'tridiagonal';
  // Iterations cross a long, thin band a few rows at a time.
  if (bandwidth <= 10 && rows > 2000) return 'direct';
  if (symmetric && hasDefiniteDiagonal(structure)) return 'cg';
  return rows <= 1000 || zeroDiagonals > 0 ? 'direct' : 'bicgstab';
}

/** Why a method cannot be used on a square matrix. */
export function objectionTo(method: Method, structure: Structure): string | undefined {
  const { bandwidth, symmetric, zeroDiagonals, firstZeroDiagonal } = structure;
  if (method === 'tridiagonal' && bandwidth > 1)
    return `The matrix is not tridiagonal: it has entries ${formatNumber(bandwidth)} places from the diagonal`;
  if (method === 'jacobi' && zeroDiagonals > 0) {
    const others = zeroDiagonals > 1 ? ` and ${counted(zeroDiagonals - 1, 'other')}` : '';
    return `Jacobi divides by the diagonal, which is zero in row ${firstZeroDiagonal ?? ''}${others}`;
  }
  if (method === 'cg' && !symmetric)
    return 'Conjugate gradients need a symmetric matrix, and this one is not';
  if (method === 'cg' && !hasDefiniteDiagonal(structure))
    return 'Conjugate gradients need a definite matrix, and this one has a zero or both signs on its diagonal';
  return undefined;
}

/** What to try when this method will not do. */
export function adviceAfter(method: Method, structure: Structure): string {
  const first = methodFor(structure);
  const second = method === 'direct' ? 'bicgstab' : 'direct';
  return `Use the method ${first === method ? second : first} instead, or let auto choose.`;
}
