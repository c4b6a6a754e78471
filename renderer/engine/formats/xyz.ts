import { InputError } from '../errors.ts';
import { checkSize, MAX_CELLS } from '../raster/grid.ts';
import { columnCount, refuseWords, type NumberTable } from './number-table.ts';
import type { TerrainFile } from './terrain-file.ts';

const HEADINGS = [
  /^(point_)?(x|e|east(ing)?|lon(g|gitude)?|lng)(_.*)?$/,
  /^(point_)?(y|n|north(ing)?|lat(itude)?)(_.*)?$/,
  /^(point_)?(z|h|height|elev(ation)?|alt(itude)?|depth|value|grid_code|dem)(_.*)?$/,
];
/** Coordinates are rounded when they are printed, so a point may be this many cells off. */
const TOLERANCE = 0.1;
/** Points that fill less of their grid than this are scattered, or hold a stray one. */
const MIN_FILL = 0.01;

export function isXyz(table: NumberTable): boolean {
  return table.rowLengths[0] === 3 || headedColumns(table) !== null;
}

/** Whether the first rows of a file of about `rows` in all could be some of a grid's. */
export function mayBeGrid(table: NumberTable, rows: number): boolean {
  const [width] = table.rowLengths;
  const whole = Math.floor(table.values.length / width);
  const axes = (headedColumns(table) ?? [0, 1])
    .slice(0, 2)
    .map((column) =>
      Float64Array.from({ length: whole }, (_, i) => table.values[i * width + column]),
    );
  const distinct = Math.min(...axes.map((values) => new Set(values).size));
  if (distinct < 2) return true;
  const cells = Math.min(MAX_CELLS, rows / MIN_FILL);
  // One of a grid's sides has at most √cells places, so even shuffled rows repeat about this often.
  const repeats = whole - Math.sqrt(cells) * (1 - Math.exp(-whole / Math.sqrt(cells)));
  if (repeats > 100 && whole - distinct < repeats / 10) return false;
  return !(axisOf(axes[0]).count * axisOf(axes[1]).count > cells);
}

/** A line for each cell centre, in any order. The grid is north-up, and absent cells are nodata. */
export function readXyz(table: NumberTable): TerrainFile {
  const order = headedColumns(table) ?? [0, 1, 2];
  refuseWords(table, order);
  const lines = { rows: table.rowLengths.length, columns: columnCount(table) };
  if (!order.every((column) => column >= 0 && column < lines.columns)) {
    throw new InputError('it has columns of x and y, but no column of heights. Name that one z');
  }
  const [x, y, z] = order.map((column) => {
    const values = new Float64Array(lines.rows);
    for (let i = 0; i < lines.rows; i++) values[i] = table.values[i * lines.columns + column];
    return values;
  });
  const unplaced = x.findIndex((value, i) => !Number.isFinite(value + y[i]));
  if (unplaced >= 0) throw new InputError(`line ${table.lineNumbers[unplaced]}: x or y is missing`);

  const across = axisOf(x);
  const up = axisOf(y);
  const scattered = (where: string) =>
    new InputError(`${where}the points are not on a regular grid. Grid them first`);
  if (lines.rows < MIN_FILL * across.count * up.count) throw scattered('');
  checkSize(across.count, up.count);

  const values = new Float64Array(across.count * up.count).fill(NaN);
  for (let i = 0; i < lines.rows; i++) {
    const column = (x[i] - across.low) / across.step;
    const row = (up.high - y[i]) / up.step;
    const off = Math.max(Math.abs(column - Math.round(column)), Math.abs(row - Math.round(row)));
    if (off > TOLERANCE) throw scattered(`line ${table.lineNumbers[i]}: `);
    const cell = Math.round(row) * across.count + Math.round(column);
    if (Math.abs(values[cell] - z[i]) > 0) {
      throw new InputError(
        `line ${table.lineNumbers[i]}: the point ${x[i]}, ${y[i]} comes twice, with different heights`,
      );
    }
    if (!Number.isNaN(z[i])) values[cell] = z[i];
  }
  return {
    format: 'XYZ',
    columns: across.count,
    rows: up.count,
    values,
    placement: {
      corner: [across.low - across.step / 2, up.high + up.step / 2],
      step: [across.step, -up.step],
    },
  };
}

/** The columns of x, y and z by their headings, which may have a line of units under them. */
function headedColumns({ preamble, rowLengths }: NumberTable): number[] | null {
  for (const heading of preamble.slice(-2).reverse()) {
    const line = heading
      .toLowerCase()
      .replace(/\(.*?\)|\[.*?\]|["#/]/g, '')
      .trimEnd();
    const names = /[,;|\t]/.test(line) ? line.split(/[,;|\t]/) : line.trim().split(/\s+/);
    const [x, y, z] = HEADINGS.map((pattern) =>
      names.findIndex((name) => pattern.test(name.trim().replace(/\W+/g, '_'))),
    );
    // A title may mention x and y too, but it does not have a word a column.
    if (x < 0 || y < 0 || Math.abs(names.filter(Boolean).length - rowLengths[0]) > 1) continue;
    return [x, y, z < 0 && rowLengths[0] === 3 ? 3 - x - y : z];
  }
  return null;
}

function axisOf(coordinates: Float64Array): {
  low: number;
  high: number;
  step: number;
  count: number;
} {
  const distinct = Float64Array.from(new Set(coordinates)).sort();
  const low = distinct[0];
  const high = distinct[distinct.length - 1];
  // Gaps far below the largest are one position, printed with different rounding.
  const gaps = distinct.subarray(1).map((value, i) => value - distinct[i]);
  const largest = gaps.reduce((a, b) => Math.max(a, b), 0);
  const spacings = gaps.filter((gap) => gap > 1e-4 * largest).sort();
  if (spacings.length === 0) throw new InputError('the points lie on one line, and make no grid');
  const typical = spacings[(spacings.length - 1) >> 1];
  const steps = spacings.reduce((sum, gap) => sum + Math.round(gap / typical), 0);
  return { low, high, step: (high - low) / steps, count: steps + 1 };
}
