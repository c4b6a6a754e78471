import { z } from 'zod';
import { bandOf, normOf, type Matrix } from './matrix.ts';

/** What decides how a matrix can be solved. Rows and columns are numbered from 1, as in files. */
export const structureSchema = z.object({
  rows: z.int(),
  columns: z.int(),
  nonzeros: z.int(),
  frobeniusNorm: z.number(),
  sum: z.number(),
  /** The farthest that an entry lies from the diagonal. */
  bandwidth: z.int(),
  symmetric: z.boolean(),
  zeroDiagonals: z.int(),
  negativeDiagonals: z.int(),
  /** Those whose diagonal entry outweighs all their others together. */
  dominantRows: z.int(),
  firstZeroDiagonal: z.int().nullable(),
  firstEmptyRow: z.int().nullable(),
  firstEmptyColumn: z.int().nullable(),
});
export type Structure = z.infer<typeof structureSchema>;

/** Assembly in another order leaves the two halves of a symmetric matrix a few roundings apart. */
const SYMMETRY_TOLERANCE = 1e-12;

export function structureOf(matrix: Matrix): Structure {
  const { rows, columns, rowStarts, columnIndices, values } = matrix;
  const used = new Uint8Array(columns);
  const diagonal = new Float64Array(Math.min(rows, columns));
  let [sum, dominantRows, zeroDiagonals, negativeDiagonals, emptyRow] = [0, 0, 0, 0, -1];
  for (let row = 0; row < rows; row++) {
    let own = 0;
    let others = 0;
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
      used[columnIndices[k]] = 1;
      sum += values[k];
      if (columnIndices[k] === row) own = diagonal[row] = values[k];
      else others += Math.abs(values[k]);
    }
    if (Math.abs(own) > others) dominantRows++;
    if (own < 0) negativeDiagonals++;
    if (own === 0 && row < columns) zeroDiagonals++;
    if (emptyRow < 0 && rowStarts[row] === rowStarts[row + 1]) emptyRow = row;
  }
  const numbered = (index: number) => (index < 0 ? null : index + 1);
  const { below, above } = bandOf(matrix);
  return {
    rows,
    columns,
    nonzeros: values.length,
    frobeniusNorm: normOf(values),
    sum,
    bandwidth: Math.max(below, above),
    symmetric: rows === columns && isSymmetric(matrix, diagonal),
    zeroDiagonals,
    negativeDiagonals,
    dominantRows,
    firstZeroDiagonal: numbered(diagonal.indexOf(0)),
    firstEmptyRow: numbered(emptyRow),
    firstEmptyColumn: numbered(used.indexOf(0)),
  };
}

/** Whether the diagonal is that of a positive or a negative definite matrix. */
export function hasDefiniteDiagonal({
  rows,
  zeroDiagonals,
  negativeDiagonals,
}: Structure): boolean {
  return zeroDiagonals === 0 && (negativeDiagonals === 0 || negativeDiagonals === rows);
}

function isSymmetric(matrix: Matrix, diagonal: Float64Array): boolean {
  const { rows, rowStarts, columnIndices, values } = matrix;
  // Going down the rows meets each column's entries in order, so the mirror is usually the next one.
  const next = rowStarts.slice();
  for (let row = 0; row < rows; row++) {
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
      const column = columnIndices[k];
      const end = rowStarts[column + 1];
      while (next[column] < end && columnIndices[next[column]] < row) next[column]++;
      const found = next[column] < end && columnIndices[next[column]] === row;
      const gap = Math.abs(values[k] - (found ? values[next[column]] : 0));
      if (gap === 0) continue;
      const scale = Math.sqrt(Math.abs(diagonal[row])) * Math.sqrt(Math.abs(diagonal[column]));
      if (gap > SYMMETRY_TOLERANCE * Math.max(scale, Math.abs(values[k]))) return false;
    }
  }
  return true;
}
