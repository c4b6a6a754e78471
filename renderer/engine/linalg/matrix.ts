/** Compressed sparse rows. Columns rise along a row, and no stored value is zero. */
export interface Matrix {
  rows: number;
  columns: number;
  /** Row i is entries `rowStarts[i]` up to `rowStarts[i + 1]`. */
  rowStarts: Uint32Array;
  columnIndices: Uint32Array;
  values: Float64Array;
}

export function rowTimes(
  {
    rowStarts,
    columnIndices,
    values,
  }: Record<'rowStarts' | 'columnIndices' | 'values', ArrayLike<number>>,
  row: number,
  vector: Float64Array,
): number {
  let sum = 0;
  for (let k = rowStarts[row], end = rowStarts[row + 1]; k < end; k++)
    sum += values[k] * vector[columnIndices[k]];
  return sum;
}

export function multiply(matrix: Matrix, vector: Float64Array): Float64Array {
  const product = new Float64Array(matrix.rows);
  for (let row = 0; row < matrix.rows; row++) product[row] = rowTimes(matrix, row, vector);
  return product;
}

/** Of the vector, or of its products with `weights`. */
export function largestOf(vector: Float64Array, weights?: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) {
    const size = Math.abs(weights ? weights[i] * vector[i] : vector[i]);
    if (size > largest) largest = size;
  }
  return largest;
}

/** The Euclidean norm, for values whose squares would overflow or vanish too. */
export function normOf(vector: Float64Array, weights?: Float64Array): number {
  const scale = 1 / Math.max(largestOf(vector, weights), 1e-300);
  let sum = 0;
  for (let i = 0; i < vector.length; i++)
    sum += (scale * (weights ? weights[i] * vector[i] : vector[i])) ** 2;
  return Math.sqrt(sum) / scale;
}

export function entryAt({ rowStarts, columnIndices, values }: Matrix, row: number, column: number) {
  let [low, high] = [rowStarts[row], rowStarts[row + 1]];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (columnIndices[middle] === column) return values[middle];
    if (columnIndices[middle] < column) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** The row that holds an entry. */
export function rowOf({ rows, rowStarts }: Matrix, entry: number): number {
  let [low, high] = [0, rows];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rowStarts[middle + 1] <= entry) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How far entries lie below and above the diagonal, at most. */
export function bandOf({ rows, rowStarts, columnIndices }: Matrix) {
  let [below, above] = [0, 0];
  for (let row = 0; row < rows; row++) {
    if (rowStarts[row] === rowStarts[row + 1]) continue;
    below = Math.max(below, row - columnIndices[rowStarts[row]]);
    above = Math.max(above, columnIndices[rowStarts[row + 1] - 1] - row);
  }
  return { below, above };
}

export function columnOf(matrix: Matrix, column: number): Float64Array {
  const vector = new Float64Array(matrix.rows);
  for (let row = 0; row < matrix.rows; row++) vector[row] = entryAt(matrix, row, column);
  return vector;
}

/** Builds a matrix of at most `capacity` entries. `fillRow` adds a row's entries from left to right. */
export function byRows(
  { rows, columns }: Pick<Matrix, 'rows' | 'columns'>,
  capacity: number,
  fillRow: (row: number, add: (column: number, value: number) => void) => void,
): Matrix {
  const rowStarts = new Uint32Array(rows + 1);
  const columnIndices = new Uint32Array(capacity);
  const values = new Float64Array(capacity);
  let count = 0;
  const add = (column: number, value: number) => {
    if (value === 0 || column < 0 || column >= columns) return;
    columnIndices[count] = column;
    values[count++] = value;
  };
  for (let row = 0; row < rows; row++) {
    fillRow(row, add);
    rowStarts[row + 1] = count;
  }
  return {
    rows,
    columns,
    rowStarts,
    columnIndices: columnIndices.subarray(0, count),
    values: values.subarray(0, count),
  };
}
