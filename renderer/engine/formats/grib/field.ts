import type { SeekableFile } from '../seekable-file.ts';
import { Bits, SLACK } from './bits.ts';
import type { Layout } from './grids.ts';
import type { Span } from './messages.ts';
import { damaged } from './octets.ts';
import type { Unpack } from './packings.ts';
import type { Parameter } from './parameters.ts';
import type { Obstacle } from './refusals.ts';

/** What a message says of one quantity at one time and level, in either edition. */
export interface Field extends Timing {
  edition: 1 | 2;
  parameter: Parameter;
  level: Level;
  /** Which of an ensemble it is, as ecCodes selects it: `number=3`. */
  member: string | null;
  layout: Layout | Obstacle;
  packing: Packing | Obstacle;
}

/** In seconds since 1970. */
export interface Timing {
  /** The start of its forecast. */
  issued: number;
  time: number;
  /** The start of the period of an accumulation or an average. */
  since: number | null;
  /** `other` is such as a maximum, or the spread of an ensemble. */
  statistic: 'instant' | 'average' | 'accumulation' | 'other';
}

export interface Level {
  kind: 'pressure' | 'height' | 'surface' | 'sea' | 'other';
  /** Its kind in the edition's table. */
  code: number;
  /** In hPa, or in metres above the ground. */
  value: number;
}

export interface Packing {
  unpack: Unpack;
  data: Span;
  /** A bit for each point, which is set where it has a value. */
  bitmap: Span | null;
  /** The number of stored values, where the message says. */
  count: number | null;
  /** Whether the packing itself runs every second row backwards. */
  zigzag: boolean;
}

/** No packing takes more than this for a value. */
const MAX_VALUE_BYTES = 16;

/** The values, row by row. */
export function decode(file: SeekableFile, layout: Layout, packing: Packing): Float32Array {
  const { columns, rows } = layout;
  const points = columns * rows;
  const bitmap = packing.bitmap && bitmapAt(file, packing.bitmap, points);
  const count = bitmap ? onesIn(bitmap, points) : points;
  if ((packing.count ?? count) !== count) throw damaged('a field does not fit its grid');
  // The end of the message comes after its data, and serves as the slack.
  const length = Math.min(packing.data.length, MAX_VALUE_BYTES * (count + 4)) + SLACK;
  const stored = packing.unpack(new Bits(file.read(packing.data.start, length)), count);
  const values = bitmap ? spread(stored, bitmap, points) : stored;
  if (packing.zigzag) reverseOddRuns(values, columns);
  if (layout.zigzag) reverseOddRuns(values, layout.byColumns ? rows : columns);
  return layout.byColumns ? transposed(values, columns, rows) : values;
}

function bitmapAt(file: SeekableFile, { start, length }: Span, points: number): Uint8Array {
  if (8 * length < points) throw damaged('a bitmap does not fit its grid');
  return file.read(start, Math.ceil(points / 8));
}

const bitAt = (bitmap: Uint8Array, point: number) => (bitmap[point >> 3] >> (~point & 7)) & 1;

function onesIn(bitmap: Uint8Array, points: number): number {
  let ones = 0;
  for (let point = 0; point < points; point++) ones += bitAt(bitmap, point);
  return ones;
}

function spread(stored: Float32Array, bitmap: Uint8Array, points: number): Float32Array {
  const values = new Float32Array(points);
  for (let point = 0, next = 0; point < points; point++)
    values[point] = bitAt(bitmap, point) ? stored[next++] : NaN;
  return values;
}

function reverseOddRuns(values: Float32Array, length: number): void {
  for (let at = length; at < values.length; at += 2 * length)
    values.subarray(at, at + length).reverse();
}

function transposed(byColumns: Float32Array, columns: number, rows: number): Float32Array {
  const values = new Float32Array(byColumns.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      values[row * columns + column] = byColumns[column * rows + row];
  }
  return values;
}
