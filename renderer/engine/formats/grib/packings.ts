import type { Bits } from './bits.ts';
import { damaged } from './octets.ts';

/** Gives a field's stored values, in their order. */
export type Unpack = (data: Bits, count: number) => Float32Array;

/** A packed whole number X stands for (reference + X · 2^binary) / 10^decimal. */
export interface Scale {
  reference: number;
  binary: number;
  decimal: number;
}

/** Runs of values, each packed as their excess over its base, in its own width. */
export interface Groups {
  bases: Float64Array;
  widths: Float64Array;
  lengths: Float64Array;
}

/** Where what is packed are differences, of the order that is the number of `firsts`, less the `least`. */
export interface Differences {
  firsts: Float64Array;
  least: number;
}

export function simple(scale: Scale, width: number): Unpack {
  return (data, count) =>
    width === 0 ? constant(scale, count) : scaled(data.list(count, width), scale);
}

/** `precision` is 1 for 32 bits, and 2 for 64. */
export function ieee(precision: number): Unpack | undefined {
  if (precision !== 1 && precision !== 2) return undefined;
  return (data, count) => data.floats(count, precision === 1 ? 32 : 64);
}

/** ecCodes does not apply the decimal scale to a constant field, in writing or in reading. */
export function constant(scale: Scale, count: number): Float32Array {
  return new Float32Array(count).fill(scale.reference);
}

export function scaled(packed: Float64Array, { reference, binary, decimal }: Scale): Float32Array {
  const [step, unit] = [2 ** binary, 10 ** -decimal];
  if (!Number.isFinite(Math.fround((Math.abs(reference) + step) * unit)))
    throw damaged('the scale of a field is out of range');
  const values = new Float32Array(packed.length);
  for (let at = 0; at < values.length; at++) values[at] = (reference + packed[at] * step) * unit;
  return values;
}

/** Gives `count` numbers, of which the groups fill all but the `skipped` first ones. */
export function ungrouped(data: Bits, groups: Groups, count: number, skipped = 0): Float64Array {
  const { bases, widths, lengths } = groups;
  if (lengths.reduce((sum, length) => sum + length, skipped) !== count)
    throw damaged('the groups of a field do not add up to its size');
  const packed = new Float64Array(count);
  for (let group = 0, at = skipped; group < bases.length; group++) {
    const end = (at + lengths[group]) | 0;
    data.fill(packed, at, end, widths[group] | 0, bases[group]);
    at = end;
  }
  return packed;
}

/** Sums the differences in place, passing over missing values. */
export function undoDifferences(packed: Float64Array, { firsts, least }: Differences): void {
  const order = firsts.length;
  if (order === 0) return;
  if (order > 3) throw damaged(`a field has differences of order ${order}`);
  let [value, slope, bend, seen] = [0, 0, 0, 0];
  for (let at = 0; at < packed.length; at++) {
    if (Number.isNaN(packed[at])) continue;
    if (seen < order) {
      const rise = firsts[seen++] - value;
      bend = rise - slope;
      slope = rise;
    } else {
      const difference = packed[at] + least;
      if (order === 1) slope = difference;
      else slope += order === 2 ? difference : (bend += difference);
    }
    packed[at] = value += slope;
  }
}
