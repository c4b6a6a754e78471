import { InputError } from '../errors.ts';
import { byRows, type Matrix } from '../linalg/matrix.ts';
import { checkMatrixSize } from '../models/matrix-model.ts';
import { columnCount, refuseWords, type NumberTable } from './number-table.ts';
import { bodyOf, diagonalColumns, namesDiagonals } from './table-columns.ts';

export interface MatrixFile {
  format: string;
  matrix: Matrix;
  rightSide?: Float64Array;
  notes?: string[];
}

/** The numbers of a table, without its headings and its row numbers. */
interface Cells {
  rows: number;
  columns: number;
  at(row: number, column: number): number;
  lineOf(row: number): number;
}

/** A table of diagonals, a square matrix in full, or a vector. Of `vectors`, any table is taken as it stands. */
export function readMatrixTable(table: NumberTable, vectors: boolean): MatrixFile {
  const { values, rowLengths, lineNumbers } = table;
  // A last row may stop short of its upper entry.
  const endsEarly = rowLengths.length > 1 && rowLengths.at(-1) === rowLengths[0] - 1;
  const width = columnCount(endsEarly ? { ...table, rowLengths: rowLengths.slice(0, -1) } : table);
  const { firstRow, firstColumn, headings } = bodyOf(table, width);
  const cells: Cells = {
    rows: rowLengths.length - firstRow,
    columns: width - firstColumn,
    at: (row, column) =>
      firstColumn + column < width
        ? (values.at((firstRow + row) * width + firstColumn + column) ?? NaN)
        : NaN,
    lineOf: (row) => lineNumbers[firstRow + row],
  };
  const { rows, columns } = cells;

  if (!vectors && namesDiagonals(headings)) {
    const places = diagonalColumns(headings);
    if (endsEarly && places[2] !== columns - 1) columnCount(table);
    refuseWords(
      table,
      places.flatMap((place) => (place < 0 ? [] : place + firstColumn)),
    );
    const unused = headings.filter((name, place) => name && !places.includes(place));
    return readDiagonals(
      cells,
      places,
      unused.length > 0 ? `Columns that are not used: ${unused.join(', ')}.` : '',
    );
  }
  refuseWords(table);
  if (vectors || columns === 1) return readInFull(cells);

  const padded = (columns === 3 || columns === 4) && !cells.at(0, 0) && !cells.at(rows - 1, 2);
  const unnamed = (columns === 3 || columns === 4) && rows > columns && headings.length !== columns;
  // A list of entries has three columns too.
  const isIndex = (value: number, at: number) =>
    at % 3 === 2 || (Number.isInteger(value) && value >= 0);
  if (unnamed && (padded || width !== 3 || !values.every(isIndex))) {
    const names = `lower, diagonal${columns === 4 ? ', upper and rhs' : ' and upper'}`;
    if (endsEarly && columns === 4) columnCount(table);
    return readDiagonals(
      cells,
      [0, 1, 2, columns === 4 ? 3 : -1],
      `Its columns have no names, and are taken as ${names}.`,
    );
  }
  if (rows === 1 || (rows === columns && !padded)) return readInFull(cells);
  throw new InputError(
    `it is unclear what its ${columns} columns are. For a tridiagonal system, head them lower, diagonal, ` +
      'upper and rhs. Any other matrix is a square table, or a Matrix Market file',
  );
}

function readInFull(cells: Cells): MatrixFile {
  const { rows, columns } = cells;
  checkMatrixSize(rows, columns, rows * columns);
  const matrix = byRows({ rows, columns }, rows * columns, (row, add) => {
    for (let column = 0; column < columns; column++) {
      if (!Number.isFinite(cells.at(row, column))) throw missing(cells, row);
      add(column, cells.at(row, column));
    }
  });
  return { format: 'table', matrix };
}

function readDiagonals(cells: Cells, places: number[], note: string): MatrixFile {
  const order = cells.rows;
  checkMatrixSize(order, order, 3 * order);
  const [lower, diagonal, upper, rightSide] = places.map((place) => {
    const column = new Float64Array(place < 0 ? 0 : order);
    for (let row = 0; row < column.length; row++) column[row] = cells.at(row, place);
    return column;
  });

  const last = order - 1;
  // An off-diagonal has one value too few. Where the gap is at the other end, it lists them from the top.
  if (Number.isNaN(lower[last]) && !Number.isNaN(lower[0])) lower.copyWithin(1, 0).fill(0, 0, 1);
  if (Number.isNaN(upper[0]) && !Number.isNaN(upper[last])) upper.copyWithin(0, 1).fill(0, last);
  const isConstant = (column: Float64Array) => column.every((value) => value === column[0]);
  const stray = [lower[0] && !isConstant(lower), upper[last] && !isConstant(upper)];
  if (stray.some(Boolean)) {
    throw new InputError(
      `line ${cells.lineOf(stray[0] ? 0 : last)}: the first row has no lower entry and the last no upper one, ` +
        'but there is a value there. Give each row its own three entries, with those two blank or 0. ' +
        'A periodic system goes in a Matrix Market file',
    );
  }
  const corners =
    lower[0] || upper[last]
      ? 'The first lower and the last upper value lie outside the matrix, and are not used.'
      : '';
  [lower[0], upper[last]] = [0, 0];
  for (const column of [lower, diagonal, upper, rightSide]) {
    const gap = column.findIndex((value) => !Number.isFinite(value));
    if (gap >= 0) throw missing(cells, gap);
  }
  return {
    format: 'table of diagonals',
    matrix: byRows({ rows: order, columns: order }, 3 * order, (row, add) => {
      add(row - 1, lower[row]);
      add(row, diagonal[row]);
      add(row + 1, upper[row]);
    }),
    rightSide: rightSide.length > 0 ? rightSide : undefined,
    notes: [note, corners].filter(Boolean),
  };
}

function missing(cells: Cells, row: number): InputError {
  return new InputError(`line ${cells.lineOf(row)}: a value is missing, infinite or not a number`);
}
