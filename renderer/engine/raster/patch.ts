import { z } from 'zod';

/** Heights, results, indices and bytes. NaN is nodata. */
export type Values = Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array;
export const valueTypes = {
  float32: Float32Array,
  float64: Float64Array,
  uint32: Uint32Array,
  uint16: Uint16Array,
  uint8: Uint8Array,
};
export type ValueType = keyof typeof valueTypes;

export function typeOf(values: Values): ValueType {
  if (values instanceof Uint8Array) return 'uint8';
  if (values instanceof Uint16Array) return 'uint16';
  if (values instanceof Uint32Array) return 'uint32';
  return values instanceof Float64Array ? 'float64' : 'float32';
}

/** A rectangle of cells. It may reach off the grid. */
export const windowSchema = z.object({
  row: z.int(),
  column: z.int(),
  rows: z.int().positive(),
  columns: z.int().positive(),
});
export type Window = z.infer<typeof windowSchema>;

/** The values, row by row, of every `stride`th cell of a window, starting with its first. */
export interface Patch<Held extends Values = Values> {
  window: Window;
  stride: number;
  values: Held;
}

interface Size {
  rows: number;
  columns: number;
}

export function wholeOf({ rows, columns }: Size): Window {
  return { row: 0, column: 0, rows, columns };
}

/** How many rows and columns of values a patch holds. */
export function sampledSize({ window, stride }: Omit<Patch, 'values'>): Size {
  return { rows: Math.ceil(window.rows / stride), columns: Math.ceil(window.columns / stride) };
}

/** The smallest stride that leaves at most `side` samples each way. */
export function strideFor({ rows, columns }: Size, side: number): number {
  return Math.ceil(Math.max(rows, columns) / side);
}

export function grow(window: Window, rows: number, columns: number): Window {
  return {
    row: window.row - rows,
    column: window.column - columns,
    rows: window.rows + 2 * rows,
    columns: window.columns + 2 * columns,
  };
}

/** The cells in both. Where there are none, `rows` or `columns` is 0. */
export function overlap(a: Window, b: Window): Window {
  const row = Math.max(a.row, b.row);
  const column = Math.max(a.column, b.column);
  const rows = Math.max(0, Math.min(a.row + a.rows, b.row + b.rows) - row);
  const columns = Math.max(0, Math.min(a.column + a.columns, b.column + b.columns) - column);
  return { row, column, rows, columns };
}

/** Covers a window with tiles of at most the given size, row by row. */
export function tilesOf(window: Window, size: Size): Window[] {
  const tiles: Window[] = [];
  for (let row = window.row; row < window.row + window.rows; row += size.rows) {
    for (
      let column = window.column;
      column < window.column + window.columns;
      column += size.columns
    ) {
      tiles.push(overlap(window, { row, column, rows: size.rows, columns: size.columns }));
    }
  }
  return tiles;
}

export function blankPatch(type: ValueType, window: Window, stride = 1): Patch {
  const { rows, columns } = sampledSize({ window, stride });
  return { window, stride, values: new valueTypes[type](rows * columns).fill(NaN) };
}

/** Copies into `target` those of its samples that lie in `window`, whose cells `values` holds. */
export function paste(target: Patch, window: Window, values: Values): void {
  const { stride } = target;
  const shared = overlap(target.window, window);
  const samplesBefore = (cells: number) => Math.ceil(cells / stride);
  const left = shared.column - target.window.column;
  const top = shared.row - target.window.row;
  const first = samplesBefore(left);
  const count = samplesBefore(left + shared.columns) - first;
  if (count === 0) return;
  const { columns } = sampledSize(target);
  const sourceColumn = target.window.column + first * stride - window.column;
  for (let row = samplesBefore(top); row < samplesBefore(top + shared.rows); row++) {
    const from = (target.window.row + row * stride - window.row) * window.columns + sourceColumn;
    const to = row * columns + first;
    if (stride === 1) target.values.set(values.subarray(from, from + count), to);
    else for (let i = 0; i < count; i++) target.values[to + i] = values[from + i * stride];
  }
}

/** A copy of part of `values`, which holds the cells of `source`. Cells outside it are nodata. */
export function cut(source: Window, values: Values, window: Window, stride = 1): Patch {
  const patch = blankPatch(typeOf(values), window, stride);
  paste(patch, source, values);
  return patch;
}

/** The sample that covers a cell, or NaN outside the patch. */
export function valueAt(patch: Patch, row: number, column: number): number {
  const { window, stride, values } = patch;
  const down = row - window.row;
  const across = column - window.column;
  if (!(down >= 0 && across >= 0 && down < window.rows && across < window.columns)) return NaN;
  const columns = Math.ceil(window.columns / stride);
  return values[Math.floor(down / stride) * columns + Math.floor(across / stride)];
}
