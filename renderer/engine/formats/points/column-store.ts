import { InputError } from '../../errors.ts';
import type { Statistics } from '../../raster/landscape.ts';
import type { Values } from '../../raster/patch.ts';
import { formatNumber } from '../../wording.ts';

export const MAX_POINTS = 200_000_000;
export const MAX_COLUMNS = 1000;
const MAX_CELLS = 1e9;

/** Each holds all that those before it do. */
const TYPES = [Uint8Array, Uint16Array, Float32Array, Float64Array];
const [BYTE, SHORT, SINGLE, DOUBLE] = TYPES.keys();
/** No column is given more room than this many times what has been read. */
const MAX_GROWTH = 16;

export interface Column {
  values: Values;
  statistics: Statistics;
}

export function checkSize(points: number, columns: number): void {
  const above = (what: string, limit: number, fix: string) =>
    new InputError(`it has more than the limit of ${formatNumber(limit)} ${what}. ${fix}`);
  if (columns > MAX_COLUMNS) throw above('columns', MAX_COLUMNS, 'Each point must have a row');
  if (points > MAX_POINTS) throw above('points', MAX_POINTS, 'Crop or thin it');
  if (points * columns > MAX_CELLS) throw above('values', MAX_CELLS, 'Crop or thin it');
}

/** Gathers blocks of rows into columns, each of the narrowest type that holds it exactly. */
export class ColumnStore {
  rows = 0;
  readonly #columns: GrowingColumn[];
  #room = 0;
  /** One column of a block. */
  #cells = new Float64Array();

  /** The first `doubles` columns are f64 whatever they hold. */
  constructor(columns: number, doubles = 0) {
    checkSize(0, columns);
    this.#columns = Array.from(
      { length: columns },
      (_, column) => new GrowingColumn(column < doubles ? DOUBLE : BYTE),
    );
  }

  /** `expected` is a guess at the rows that there will be in all. */
  append(block: Float64Array, expected: number): void {
    const width = this.#columns.length;
    const rows = block.length / width;
    const needed = this.rows + rows;
    checkSize(needed, width);
    if (needed > this.#room) {
      // The steps lead up to what is expected, so that the last copy is a small one.
      let room = Math.min(Math.max(expected, needed, 1.25 * this.#room), MAX_POINTS);
      while (room > MAX_GROWTH * needed) room /= MAX_GROWTH;
      this.#room = Math.ceil(room);
    }
    if (this.#cells.length < rows) this.#cells = new Float64Array(2 * rows);
    const cells = this.#cells.subarray(0, rows);
    this.#columns.forEach((column, place) => {
      column.gather(block, place, width, cells);
      column.append(cells, this.rows, this.#room);
    });
    this.rows = needed;
  }

  finish(): Column[] {
    return this.#columns.map((column) => column.finish(this.rows));
  }
}

class GrowingColumn {
  #type: number;
  /** It stays empty until there is a number. */
  #values: Values = new Uint8Array();
  #count = 0;
  #min = Infinity;
  #max = -Infinity;
  #sum = 0;

  constructor(type: number) {
    this.#type = type;
  }

  /** Copies its cells out of a block of rows, and takes them into its statistics. */
  gather(block: Float64Array, first: number, stride: number, cells: Float64Array): void {
    let min = this.#min;
    let max = this.#max;
    let sum = 0;
    let count = 0;
    for (let row = 0, at = first; row < cells.length; row++, at += stride) {
      const value = block[at];
      if (Number.isFinite(value)) {
        cells[row] = value;
        if (value < min) min = value;
        if (value > max) max = value;
        sum += value;
        count++;
      } else cells[row] = NaN;
    }
    [this.#min, this.#max] = [min, max];
    this.#sum += sum;
    this.#count += count;
  }

  append(cells: Float64Array, start: number, room: number): void {
    if (this.#type < DOUBLE) this.#type = Math.max(this.#type, typeFor(cells));
    if (this.#count === 0) return;
    if (this.#values.length < room || !(this.#values instanceof TYPES[this.#type])) {
      const moved = new TYPES[this.#type](room);
      if (this.#values.length === 0) moved.fill(NaN, 0, start);
      else moved.set(this.#values.subarray(0, start));
      this.#replace(moved);
    }
    this.#values.set(cells, start);
  }

  finish(rows: number): Column {
    const missing = rows - this.#count;
    if (this.#count === 0)
      return { values: this.#values, statistics: { missing, min: null, max: null, mean: null } };
    if (this.#values.length > 1.25 * rows) this.#replace(this.#values.slice(0, rows));
    return {
      values: this.#values.subarray(0, rows),
      statistics: { missing, min: this.#min, max: this.#max, mean: this.#sum / this.#count },
    };
  }

  #replace(values: Values): void {
    // This frees the memory now, and not at the next collection.
    (this.#values.buffer as ArrayBuffer).transfer(0);
    this.#values = values;
  }
}

function typeFor(cells: Float64Array): number {
  let bits = 0;
  for (let at = 0; at < cells.length; at++) {
    const value = cells[at];
    if ((value & 0xffff) === value) bits |= value;
    else if (Math.fround(value) === value || Number.isNaN(value)) bits = -1;
    else return DOUBLE;
  }
  return bits < 0 ? SINGLE : bits > 0xff ? SHORT : BYTE;
}
