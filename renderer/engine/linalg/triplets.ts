import type { Matrix } from './matrix.ts';

/** Entries in any order, numbered from 0. */
export interface Triplets {
  rowIndices: Uint32Array;
  columnIndices: Uint32Array;
  values: Float64Array;
}

const SHORT_ROW = 40;

/**
 * Entries of the same place add up. With a `mirror` of 1 or −1, each one off the diagonal also stands
 * for that multiple of itself across it. It takes over the memory of the triplets' values.
 */
export function fromTriplets(
  { rows, columns }: Pick<Matrix, 'rows' | 'columns'>,
  triplets: Triplets,
  mirror: -1 | 0 | 1 = 0,
): Matrix {
  const { rowIndices: is, columnIndices: js, values: given } = triplets;
  // Row i's count goes in place i + 2, so that filling the rows leaves their starts in place i.
  const places = new Uint32Array(rows + 2);
  for (let k = 0; k < given.length; k++) {
    places[is[k] + 2]++;
    if (mirror !== 0 && is[k] !== js[k]) places[js[k] + 2]++;
  }
  for (let i = 2; i < places.length; i++) places[i] += places[i - 1];
  const count = places[rows + 1];
  const scatter = (
    into: Float64Array | Uint32Array,
    next: Uint32Array,
    own: ArrayLike<number>,
    across: ArrayLike<number>,
    sign: number,
  ) => {
    for (let k = 0; k < own.length; k++) {
      into[next[is[k] + 1]++] = own[k];
      if (mirror !== 0 && is[k] !== js[k]) into[next[js[k] + 1]++] = sign * across[k];
    }
  };
  const values = new Float64Array(count);
  scatter(values, places.slice(), given, given, mirror);
  // Once the values have moved, their old place has room for the columns.
  const columnIndices = new Uint32Array(given.buffer, given.byteOffset, count);
  scatter(columnIndices, places, js, is, 1);
  return tidied({ rows, columns, rowStarts: places.subarray(0, rows + 1), columnIndices, values });
}

/** Sorts each row, adds up repeats and drops zeros, in place. */
export function tidied(matrix: Matrix): Matrix {
  const { rows, rowStarts, columnIndices, values } = matrix;
  let kept = 0;
  for (let row = 0, k = 0; row < rows; row++) {
    const end = rowStarts[row + 1];
    sortRow(matrix, k, end);
    while (k < end) {
      const column = columnIndices[k];
      let sum = values[k++];
      while (k < end && columnIndices[k] === column) sum += values[k++];
      if (sum === 0) continue;
      columnIndices[kept] = column;
      values[kept++] = sum;
    }
    rowStarts[row + 1] = kept;
  }
  return {
    ...matrix,
    columnIndices: columnIndices.subarray(0, kept),
    values: values.subarray(0, kept),
  };
}

/** Shell's sort, which on a short or sorted row is plain insertion. */
function sortRow({ columnIndices, values }: Matrix, start: number, end: number): void {
  let sorted = start + 1;
  while (sorted < end && columnIndices[sorted - 1] <= columnIndices[sorted]) sorted++;
  for (let gap = sorted < end ? end - start : 0; gap > 1;) {
    gap = gap > SHORT_ROW ? Math.floor(gap / 2.25) | 1 : Math.max(1, gap >> 2);
    for (let k = start + gap; k < end; k++) {
      const column = columnIndices[k];
      const value = values[k];
      let place = k;
      for (; place >= start + gap && columnIndices[place - gap] > column; place -= gap) {
        columnIndices[place] = columnIndices[place - gap];
        values[place] = values[place - gap];
      }
      columnIndices[place] = column;
      values[place] = value;
    }
  }
}
