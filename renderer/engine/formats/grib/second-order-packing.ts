import type { Bits } from './bits.ts';
import { damaged, withSign } from './octets.ts';
import {
  constant,
  scaled,
  undoDifferences,
  ungrouped,
  type Differences,
  type Scale,
  type Unpack,
} from './packings.ts';

// ECMWF's general extended second-order packing, which it uses in both editions.

export interface SecondOrder {
  groupCount: number;
  /** The bits of each group's width, length and base. */
  widthWidth: number;
  lengthWidth: number;
  baseWidth: number;
  /** The editions keep these in different sections. */
  differences(data: Bits): Differences;
}

export function secondOrder(scale: Scale, layout: SecondOrder): Unpack {
  return (data, count) => {
    const { groupCount } = layout;
    if (groupCount === 0) return constant(scale, count);
    if (groupCount > count) throw damaged('a field has more groups than values');
    const differences = layout.differences(data);
    const widths = data.list(groupCount, layout.widthWidth);
    const lengths = data.list(groupCount, layout.lengthWidth);
    const bases = data.list(groupCount, layout.baseWidth);
    const packed = ungrouped(data, { bases, widths, lengths }, count, differences.firsts.length);
    undoDifferences(packed, differences);
    return scaled(packed, scale);
  };
}

/** An octet with a width, then in that width the first values and the least difference. */
export function differencesIn(data: Bits, order: number): Differences {
  if (order === 0) return { firsts: new Float64Array(), least: 0 };
  const [width] = data.list(1, 8);
  const head = data.list(order + 1, width);
  return { firsts: head.subarray(0, order), least: withSign(head[order], width) };
}
