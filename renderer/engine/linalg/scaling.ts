import type { Fill } from '../workspace.ts';
import { entryAt, largestOf, normOf, rowOf, type Matrix } from './matrix.ts';

/**
 * R A C for diagonal R and C, with entries of about 1 at most. Whatever the units of a system, a device
 * solves this one, which is within the range of an f32.
 */
export interface Scaled {
  matrix: Matrix;
  rowScales: Float64Array;
  columnScales: Float64Array;
}

/** To a diagonal of ±1, keeping symmetry. One that is all negative becomes positive. */
export function scaledSymmetrically(matrix: Matrix): Scaled {
  const columnScales = new Float64Array(matrix.rows);
  for (let row = 0; row < matrix.rows; row++)
    columnScales[row] = 1 / Math.sqrt(Math.abs(entryAt(matrix, row, row)));
  const negative = entryAt(matrix, 0, 0) < 0;
  return {
    matrix,
    rowScales: negative ? columnScales.map((scale) => -scale) : columnScales,
    columnScales,
  };
}

/** To a largest entry of 1 in each row, and then in each column, from these scales on. None may be empty. */
export function equilibrated(matrix: Matrix, startingScales?: Float64Array): Scaled {
  const { rows, rowStarts, columnIndices, values } = matrix;
  const rowScales = inverseRowSizes(matrix, startingScales);
  const columnScales = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
      const column = columnIndices[k];
      columnScales[column] = Math.max(columnScales[column], Math.abs(values[k]) * rowScales[row]);
    }
  }
  for (let column = 0; column < rows; column++) columnScales[column] = 1 / columnScales[column];
  return { matrix, rowScales, columnScales };
}

/** One over each row's largest entry. */
export function inverseRowSizes(matrix: Matrix, columnScales?: Float64Array): Float64Array {
  const { rows, rowStarts, columnIndices, values } = matrix;
  const inverses = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let largest = 0;
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++)
      largest = Math.max(
        largest,
        Math.abs(values[k]) * (columnScales ? columnScales[columnIndices[k]] : 1),
      );
    inverses[row] = 1 / largest;
  }
  return inverses;
}

export function eachEntry(
  { matrix, rowScales, columnScales }: Scaled,
  firstRow: number,
  endRow: number,
  visit: (row: number, column: number, value: number) => void,
): void {
  const { rowStarts, columnIndices, values } = matrix;
  for (let row = firstRow; row < endRow; row++) {
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++)
      visit(row, columnIndices[k], values[k] * rowScales[row] * columnScales[columnIndices[k]]);
  }
}

/** The values in the order that they are stored. */
export function scaledValues({ matrix, rowScales, columnScales }: Scaled): Fill {
  const { rowStarts, columnIndices, values } = matrix;
  return (into, start) => {
    let row = rowOf(matrix, start);
    for (let i = 0, k = start; i < into.length; i++, k++) {
      while (k >= rowStarts[row + 1]) row++;
      into[i] = values[k] * (rowScales[row] * columnScales[columnIndices[k]]);
    }
  };
}

/** One diagonal, by row: `offset` is 0 for the main one, and −1 for the one below. */
export function scaledDiagonal({ matrix, rowScales, columnScales }: Scaled, offset: number): Fill {
  return (into, start) => {
    for (let i = 0, row = start; i < into.length; i++, row++) {
      const value = entryAt(matrix, row, row + offset);
      into[i] = value && value * rowScales[row] * columnScales[row + offset];
    }
  };
}

/** A residual on its way to the scaled system, where its largest value is `size`, and the way back. */
export function scaledResidual(scaled: Scaled, residual: Float64Array, size: number) {
  const { rowScales, columnScales } = scaled;
  const values = new Float64Array(residual.length);
  for (let i = 0; i < values.length; i++) values[i] = residual[i] * rowScales[i];
  const unit = largestOf(values) / size;
  for (let i = 0; i < values.length; i++) values[i] /= unit;
  return {
    values,
    /** Times the scaled residual, they give the true one over the norm that it has now. */
    weights(emphasis?: Float64Array): Float64Array {
      const share = unit / normOf(residual, emphasis);
      const weights = new Float64Array(values.length);
      for (let i = 0; i < weights.length; i++)
        weights[i] = (share / rowScales[i]) * (emphasis ? emphasis[i] : 1);
      return weights;
    },
    /** In place. */
    unscale(solution: Float64Array): Float64Array {
      for (let i = 0; i < solution.length; i++) solution[i] *= unit * columnScales[i];
      return solution;
    },
  };
}
