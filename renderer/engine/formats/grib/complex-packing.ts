import { damaged, withSign, type Octets } from './octets.ts';
import {
  constant,
  scaled,
  undoDifferences,
  ungrouped,
  type Groups,
  type Scale,
  type Unpack,
} from './packings.ts';

/** GRIB 2's template 5.2, or with spatial differences 5.3. */
export function complex(scale: Scale, section: Octets, hasDifferences: boolean): Unpack {
  return (data, count) => {
    const groupCount = section.unsigned(32, 4);
    if (groupCount === 0) return constant(scale, count);
    if (groupCount > count + 1) throw damaged('a field has more groups than values');
    const order = hasDifferences ? section.unsigned(48) : 0;
    const headWidth = order > 0 ? 8 * section.unsigned(49) : 0;
    const firsts = data.list(order, headWidth);
    const least = withSign(data.list(1, headWidth)[0], headWidth);

    const baseWidth = section.unsigned(20);
    const [leastWidth, leastLength] = [section.unsigned(36), section.unsigned(38, 4)];
    const lengthStep = section.unsigned(42);
    const bases = data.list(groupCount, baseWidth);
    const widths = data.list(groupCount, section.unsigned(37));
    const lengths = data.list(groupCount, section.unsigned(47));
    for (let group = 0; group < groupCount; group++) {
      widths[group] += leastWidth;
      lengths[group] = leastLength + lengthStep * lengths[group];
    }
    lengths[groupCount - 1] = section.unsigned(43, 4);

    const groups = { bases, widths, lengths };
    const packed = ungrouped(data, groups, count);
    const marks = section.unsigned(23);
    if (marks === 1 || marks === 2) blankMissing(packed, groups, baseWidth, marks);
    undoDifferences(packed, { firsts, least });
    return scaled(packed, scale);
  };
}

/** The highest one or two numbers of a group's width mark missing values, or of its base if it has no width. */
function blankMissing(packed: Float64Array, groups: Groups, baseWidth: number, marks: number) {
  const { bases, widths, lengths } = groups;
  for (let group = 0, at = 0; group < bases.length; group++) {
    const beyond = widths[group] > 0 ? bases[group] + 2 ** widths[group] : 2 ** baseWidth;
    for (const end = at + lengths[group]; at < end; at++)
      if (packed[at] >= beyond - marks) packed[at] = NaN;
  }
}
