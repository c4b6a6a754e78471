import { bandOf, type Matrix } from './matrix.ts';
import { fromTriplets, tidied } from './triplets.ts';

/** A matrix with its unknowns in a new order. `order[new]` is the old number. */
export interface Renumbered {
  matrix: Matrix;
  order: Uint32Array;
}

/** By reverse Cuthill–McKee. It gives nothing where the band would be no narrower. */
export function renumbered(matrix: Matrix, symmetric: boolean): Renumbered | undefined {
  const order = cuthillMcKee(symmetric ? matrix : withTranspose(matrix)).reverse();
  const { rows, rowStarts, columnIndices, values } = matrix;
  const numbers = new Uint32Array(rows);
  for (let i = 0; i < rows; i++) numbers[order[i]] = i;
  const moved = {
    ...matrix,
    rowStarts: new Uint32Array(rows + 1),
    columnIndices: new Uint32Array(values.length),
    values: new Float64Array(values.length),
  };
  for (let row = 0, to = 0; row < rows; row++) {
    for (let k = rowStarts[order[row]]; k < rowStarts[order[row] + 1]; k++) {
      moved.columnIndices[to] = numbers[columnIndices[k]];
      moved.values[to++] = values[k];
    }
    moved.rowStarts[row + 1] = to;
  }
  const result = tidied(moved);
  const [before, after] = [matrix, result].map(bandOf).map(({ below, above }) => below + above);
  return after < before ? { matrix: result, order } : undefined;
}

export function inNewOrder({ order }: Renumbered, vector: Float64Array): Float64Array {
  const moved = new Float64Array(order.length);
  for (let i = 0; i < order.length; i++) moved[i] = vector[order[i]];
  return moved;
}

export function inOldOrder({ order }: Renumbered, vector: Float64Array): Float64Array {
  const moved = new Float64Array(order.length);
  for (let i = 0; i < order.length; i++) moved[order[i]] = vector[i];
  return moved;
}

/** Has an entry wherever the matrix or its transpose has. */
function withTranspose(matrix: Matrix): Matrix {
  const { rows, rowStarts, columnIndices } = matrix;
  const rowIndices = new Uint32Array(columnIndices.length);
  for (let row = 0; row < rows; row++) rowIndices.fill(row, rowStarts[row], rowStarts[row + 1]);
  const values = new Float64Array(columnIndices.length).fill(1);
  return fromTriplets(matrix, { rowIndices, columnIndices, values }, 1);
}

/** Numbers each connected part breadth first, from the far end of a first such search. */
function cuthillMcKee({ rows, rowStarts, columnIndices }: Matrix): Uint32Array {
  const order = new Uint32Array(rows);
  /** 1 once the first search has met a node, and 2 once it has its number. */
  const met = new Uint8Array(rows);
  const degree = (node: number) => rowStarts[node + 1] - rowStarts[node];

  const search = (root: number, start: number, pass: number): number => {
    let end = start;
    order[end++] = root;
    met[root] = pass;
    for (let next = start; next < end; next++) {
      const first = end;
      for (let k = rowStarts[order[next]]; k < rowStarts[order[next] + 1]; k++) {
        const node = columnIndices[k];
        if (met[node] >= pass) continue;
        met[node] = pass;
        // The least connected go first. Among very many it no longer matters.
        let place = end++;
        const floor = Math.max(first, place - 32);
        for (; place > floor && degree(order[place - 1]) > degree(node); place--)
          order[place] = order[place - 1];
        order[place] = node;
      }
    }
    return end;
  };

  for (let seed = 0, numbered = 0; seed < rows;) {
    if (met[seed] === 2) seed++;
    else numbered = search(order[search(seed, numbered, 1) - 1], numbered, 2);
  }
  return order;
}
