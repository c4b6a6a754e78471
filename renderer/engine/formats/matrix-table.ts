import { InputError } from '../errors.ts';
import { byRows, type Matrix } from '../linalg/matrix.ts';
import { checkMatrixSize } from '../models/matrix-model.ts';
import { columnCount, refuseWords, type NumberTable } from './number-table.ts';

export interface MatrixFile {
  format: string;
  matrix: Matrix;
  rightSide?: Float64Array;
  notes?: string[];
}

/** The lower, main and upper diagonals, and the right-hand side. */
const HEADINGS = [
  /^(lower|sub|below|dl|l$)/,
  /^(main|diag|middle|cent(re|er))/,
  /^(upper|super|above|du$|u$)/,
  /^(rhs|right|[fry]$)/,
];

/** Where the headings put the three diagonals and the right-hand side, if they name them. */
export function diagonalColumns({ preamble }: Pick<NumberTable, 'preamble'>): number[] | undefined {
  const names = headingsOf(preamble);
  const place = (name: string) => names.indexOf(name);
  // Textbooks have a, b, c and d. LAPACK has dl, d, du and b.
  if (['a', 'b', 'c'].every((name) => names.includes(name))) {
    const rightSide = names.findIndex((name) => name === 'd' || HEADINGS[3].test(name));
    return [place('a'), place('b'), place('c'), rightSide];
  }
  const columns = HEADINGS.map((heading) => names.findIndex((name) => heading.test(name)));
  if (columns[3] < 0) columns[3] = Math.max(place('b'), columns[1] < 0 ? -1 : place('d'));
  if (columns[1] < 0) columns[1] = place('d');
  return columns.slice(0, 3).includes(-1) ? undefined : columns;
}

/** A table of diagonals, a square matrix in full, or a vector. */
export function readMatrixTable(table: NumberTable): MatrixFile {
  const { values, rowLengths } = table;
  const rows = rowLengths.length;
  const named = diagonalColumns(table);
  if (named) return readDiagonals(table, named);
  refuseWords(table);
  const columns = columnCount(table);
  const headings = headingsOf(table.preamble);
  if ((columns === 3 || columns === 4) && rows > columns) {
    // A list of entries has three columns too.
    const isIndex = (value: number, at: number) =>
      at % columns > 1 || (Number.isInteger(value) && value >= 0);
    if (headings.length !== columns && !(columns === 3 && values.every(isIndex)))
      return readDiagonals(table, [0, 1, 2, columns === 4 ? 3 : -1]);
  }
  const padded = columns >= 3 && columns <= 4 && !values[0] && !values[(rows - 1) * columns + 2];
  if (padded || (rows !== columns && rows > 1 && columns > 1)) {
    throw new InputError(
      `it is unclear what its ${columns} columns are. For a tridiagonal system, head them lower, diagonal, ` +
        'upper and rhs. A vector is one column, and any other matrix is a square table or a Matrix Market file',
    );
  }
  checkMatrixSize(rows, columns, values.length);
  const gap = values.findIndex((value) => !Number.isFinite(value));
  if (gap >= 0) throw missing(table, Math.floor(gap / columns));
  const matrix = byRows({ rows, columns }, values.length, (row, add) => {
    for (let column = 0; column < columns; column++) add(column, values[row * columns + column]);
  });
  return { format: 'table', matrix };
}

function readDiagonals(table: NumberTable, places: number[]): MatrixFile {
  refuseWords(table, places);
  const { values, rowLengths } = table;
  const order = rowLengths.length;
  checkMatrixSize(order, order, 3 * order);
  // A last row may stop short of its upper entry. Anywhere else, the fields would be out of place.
  const endsEarly = rowLengths[order - 1] === places[2] && rowLengths[0] === places[2] + 1;
  const columns = columnCount(
    endsEarly ? { ...table, rowLengths: rowLengths.slice(0, -1) } : table,
  );
  const [lower, diagonal, upper, rightSide] = places.map((place) => {
    const column = new Float64Array(place < 0 ? 0 : order).fill(NaN);
    for (let row = 0; row < column.length && place < columns; row++)
      column[row] = values[row * columns + place] ?? NaN;
    return column;
  });

  const last = order - 1;
  // An off-diagonal has one value too few. Where the gap is at the other end, it lists them from the top.
  if (Number.isNaN(lower[last]) && !Number.isNaN(lower[0])) lower.copyWithin(1, 0).fill(0, 0, 1);
  if (Number.isNaN(upper[0]) && !Number.isNaN(upper[last])) upper.copyWithin(0, 1).fill(0, last);
  const isConstant = (column: Float64Array) => column.every((value) => value === column[0]);
  if ((lower[0] && !isConstant(lower)) || (upper[last] && !isConstant(upper))) {
    throw new InputError(
      `line ${table.lineNumbers[lower[0] ? 0 : last]}: the first row has no lower entry and the last no upper one, ` +
        'but there is a value there. Give each row its own three entries, with those two blank or 0. ' +
        'A periodic system goes in a Matrix Market file',
    );
  }
  const filled = Boolean(lower[0] || upper[last]);
  [lower[0], upper[last]] = [0, 0];
  for (const column of [lower, diagonal, upper, rightSide]) {
    const gap = column.findIndex((value) => !Number.isFinite(value));
    if (gap >= 0) throw missing(table, gap);
  }
  return {
    format: 'table of diagonals',
    matrix: byRows({ rows: order, columns: order }, 3 * order, (row, add) => {
      add(row - 1, lower[row]);
      add(row, diagonal[row]);
      add(row + 1, upper[row]);
    }),
    rightSide: rightSide.length > 0 ? rightSide : undefined,
    notes: filled
      ? ['The first lower and the last upper value lie outside the matrix, and are not used.']
      : [],
  };
}

function headingsOf(preamble: string[]): string[] {
  const line = (preamble.at(-1) ?? '').toLowerCase().replace(/^\s*[#%]+\s*/, '');
  const separator = [';', '|', '\t', ','].find((mark) => line.includes(mark));
  const fields = separator ? line.split(separator) : line.trim().split(/\s+/);
  const names = fields.map((field) => field.replace(/[([].*|_[in]\b|[^a-z]/g, ''));
  return names.slice(0, names.findLastIndex(Boolean) + 1);
}

function missing({ lineNumbers }: NumberTable, row: number): InputError {
  return new InputError(`line ${lineNumbers[row]}: a value is missing, infinite or not a number`);
}
