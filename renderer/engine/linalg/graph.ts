/**
 * Where a sparse matrix has entries, in one array: row i has the columns from place `indices[i]` up
 * to place `indices[i + 1]`. The columns thus begin at place `rows + 1`.
 */
export interface Graph {
  rows: number;
  columns: number;
  indices: Uint32Array;
}

export function blankGraph(rows: number, columns: number, entries: number): Graph {
  const indices = new Uint32Array(rows + 1 + entries);
  indices[0] = rows + 1;
  return { rows, columns, indices };
}

/** Row i has only the column `choices[i]`. */
export function graphOfChoices(choices: Uint32Array, columns: number): Graph {
  const rows = choices.length;
  const graph = blankGraph(rows, columns, rows);
  for (let row = 1; row <= rows; row++) graph.indices[row] = rows + 1 + row;
  graph.indices.set(choices, rows + 1);
  return graph;
}

/** Its columns rise along each row. */
export function transposed({ rows, columns, indices }: Graph): Graph {
  const turned = blankGraph(columns, rows, indices.length - rows - 1);
  const next = new Uint32Array(columns);
  const places = turned.indices;
  for (let k = rows + 1; k < indices.length; k++) next[indices[k]]++;
  for (let column = 0; column < columns; column++) {
    places[column + 1] = places[column] + next[column];
    next[column] = places[column];
  }
  for (let row = 0, k = rows + 1; row < rows; row++)
    for (const end = indices[row + 1]; k < end; k++) places[next[indices[k]]++] = row;
  return turned;
}

/** The place of an entry among rising columns. The row must have it. */
export function placeOf(indices: ArrayLike<number>, row: number, column: number): number {
  let low = indices[row] | 0;
  // With no branch to guess wrong.
  for (let count = (indices[row + 1] - low) | 0; count > 1; count -= count >> 1)
    low += (count >> 1) & ~((column - indices[low + (count >> 1)]) >> 31);
  return low;
}
