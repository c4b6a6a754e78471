import { z } from 'zod';
import { InputError } from '../errors.ts';
import type { Matrix } from '../linalg/matrix.ts';
import { hasDefiniteDiagonal, structureSchema } from '../linalg/structure.ts';
import { counted, formatNumber } from '../wording.ts';
import { originSchema } from './origin.ts';

/** In place of a path, it starts the name of a test system. */
export const GENERATED = 'generated:';
const MAX_ORDER = 2 ** 27;
const MAX_ENTRIES = 2 ** 28 - 2 ** 20;

export const matrixInfoSchema = originSchema.extend({
  kind: z.literal('matrix'),
  structure: structureSchema,
  /** Whether its file gave b as well. */
  hasRightSide: z.boolean(),
});
export type MatrixInfo = z.infer<typeof matrixInfoSchema>;

export interface LoadedMatrix extends MatrixInfo {
  matrix: Matrix;
  rightSide?: Float64Array;
}

export function checkMatrixSize(rows: number, columns: number, entries: number): void {
  if (rows < 1 || columns < 1) throw new InputError(`a matrix cannot be ${rows} × ${columns}`);
  if (Math.max(rows, columns) > MAX_ORDER || entries > MAX_ENTRIES) {
    throw new InputError(
      `the matrix is above the limit of ${formatNumber(MAX_ORDER)} rows or columns and ` +
        `${formatNumber(MAX_ENTRIES)} entries`,
    );
  }
}

export function matrixFacts({ structure, source, hasRightSide }: MatrixInfo): [string, string][] {
  const { rows, columns, nonzeros, symmetric, bandwidth, zeroDiagonals, dominantRows } = structure;
  const facts: [string, string][] = [
    ['File', `${source.file} (${source.format}${hasRightSide ? ', with b' : ''})`],
    ['Size', `${formatNumber(rows)} × ${formatNumber(columns)}`],
    ['Non-zeros', `${formatNumber(nonzeros)}, or ${formatNumber(nonzeros / rows)} a row`],
    ['Norm', `${formatNumber(structure.frobeniusNorm)} (Frobenius)`],
  ];
  if (rows !== columns) return facts;
  const sign = structure.negativeDiagonals === 0 ? 'positive' : 'negative';
  const signs = zeroDiagonals > 0 ? counted(zeroDiagonals, 'zero') : 'of both signs';
  return [
    ...facts,
    ['Symmetry', symmetric ? 'symmetric' : 'unsymmetric'],
    ['Band', `${counted(bandwidth, 'place')} from the diagonal`],
    [
      'Diagonal',
      `${hasDefiniteDiagonal(structure) ? sign : signs}; dominant in ${counted(dominantRows, 'row')}`,
    ],
  ];
}
