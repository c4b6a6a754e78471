import type { Field, Level, Packing, Timing } from './field.ts';
import { GRID_RELATIVE, IAU_1965, layoutOf, OLD_SPHERE, type Layout } from './grids.ts';
import { fromOctet, type Messages, type Section } from './messages.ts';
import type { Octets } from './octets.ts';
import { ieee, simple } from './packings.ts';
import { ECMWF, NCEP, parameter1, type Parameter } from './parameters.ts';
import type { Obstacle } from './refusals.ts';
import { differencesIn, secondOrder } from './second-order-packing.ts';
import { dateAt, TIME_UNITS } from './times.ts';

const UNITS: typeof TIME_UNITS = { ...TIME_UNITS, 13: 15 * 60, 14: 30 * 60, 254: 1 };
const LEVELS: Partial<Record<number, Level['kind']>> = {
  1: 'surface',
  100: 'pressure',
  102: 'sea',
  105: 'height',
};
/** Some centres give sea level as an altitude of 0. */
const ALTITUDE = 103;
const GRIDS: Partial<Record<number, string>> = {
  1: 'Mercator',
  5: 'polar stereographic',
  10: 'rotated',
  14: 'rotated',
};
const LARGE = 2 ** 23;
/** The types of ECMWF's that are the mean and the spread of an ensemble. */
const [MEAN, SPREAD] = [17, 18];

/** Reads the headers of the message at hand, and goes past it. */
export function edition1Field(messages: Messages): Field {
  const indicator = messages.take(8);
  const product = messages.section(3).head;
  const grid = product.unsigned(8) & 128 ? messages.section(3).head : null;
  const bitmap = product.unsigned(8) & 64 ? messages.section(3) : null;

  let [total, dataLength] = [indicator.head.unsigned(5, 3), messages.peek(3).unsigned(1, 3)];
  // ECMWF gives the length of a large message in units of 120, and the excess as that of its data.
  if (total >= LARGE && dataLength < 120) {
    total = 120 * (total - LARGE) - dataLength + 4;
    dataLength = indicator.start + total - 4 - messages.at;
  }
  const data = messages.take(dataLength);
  messages.finish(indicator.start + total);

  const table = product.unsigned(4);
  // Other centres name ECMWF as their sub-centre when they use its tables.
  const centre = product.unsigned(26) === ECMWF && table >= 128 ? ECMWF : product.unsigned(5);
  const parameter = parameter1(centre, table, product.unsigned(9));
  return {
    edition: 1,
    parameter,
    level: levelOf(product, parameter),
    member: memberOf(product, centre),
    ...timingOf(product, parameter, centre),
    layout: grid ? gridOf(grid) : { obstacle: 'catalogue', name: 'grid' },
    packing: packingOf(data, bitmap, product.signed(27, 2)),
  };
}

function levelOf(product: Octets, { height }: Parameter): Level {
  const code = product.unsigned(10);
  if (height) return { kind: 'height', code, value: height };
  const value = product.unsigned(11, 2);
  return {
    kind: code === ALTITUDE && value === 0 ? 'sea' : (LEVELS[code] ?? 'other'),
    code,
    value,
  };
}

/** Each centre says this in its own extension, from octet 41. */
function memberOf(product: Octets, centre: number): string | null {
  const { length } = product.bytes;
  if (centre === NCEP && length >= 45 && product.unsigned(41) === 1)
    return `type=${product.unsigned(42)},identificationNumber=${product.unsigned(43)}`;
  if (centre !== ECMWF || length < 51) return null;
  if (product.unsigned(43) === MEAN) return 'dataType=em';
  const definition = product.unsigned(41);
  if ([15, 16].includes(definition)) return `number=${product.unsigned(50, 2)}`;
  return [1, 26, 30, 36].includes(definition) ? `number=${product.unsigned(50)}` : null;
}

function timingOf(product: Octets, { name }: Parameter, centre: number): Timing {
  const issued = dateAt(product, 100 * (product.unsigned(25) - 1) + product.unsigned(13), 14);
  const [unit, range] = [UNITS[product.unsigned(18)], product.unsigned(21)];
  const isSpread = centre === ECMWF && product.bytes[42] === SPREAD;
  if (unit && !isSpread) {
    const after = (octet: number, count = 1) => issued + unit * product.unsigned(octet, count);
    if (range === 3 || range === 4) {
      const statistic = range === 3 && name !== 'tp' ? 'average' : 'accumulation';
      return { issued, time: after(20), since: after(19), statistic };
    }
    if (range <= 1 || range === 10) {
      const time = after(19, range === 10 ? 2 : 1);
      // ECMWF's forecasts mark rain as an instant, though it has gathered since they began.
      return centre === ECMWF && name === 'tp'
        ? { issued, time, since: issued, statistic: 'accumulation' }
        : { issued, time, since: null, statistic: 'instant' };
    }
  }
  return { issued, time: issued, since: null, statistic: 'other' };
}

function gridOf(grid: Octets): Layout | Obstacle {
  const type = grid.unsigned(6);
  if ([50, 60, 70, 80].includes(type)) return { obstacle: 'spectral', name: 'spectral' };
  if (type !== 0 && type !== 3 && type !== 4)
    return { obstacle: 'grid', name: GRIDS[type] ?? `type ${type}` };
  if (grid.isMissing(7, 2)) return { obstacle: type === 4 ? 'reduced' : 'grid', name: 'reduced' };
  const angle = (octet: number) => grid.signed(octet, 3) / 1000;
  const common = {
    columns: grid.unsigned(7, 2),
    rows: grid.unsigned(9, 2),
    first: [angle(14), angle(11)] as [number, number],
    // This edition has only the first three flags.
    scanning: grid.unsigned(28) & 0b1110_0000,
  };
  if (type === 3) {
    const flags = grid.unsigned(17);
    return layoutOf({
      ...common,
      kind: 'lambert',
      step: [grid.unsigned(21, 3), grid.unsigned(24, 3)],
      lambert: {
        meridian: angle(18),
        origin: angle(29),
        parallels: [angle(29), angle(32)],
        ...(flags & 64 ? IAU_1965 : OLD_SPHERE),
      },
      gridRelative: (flags & GRID_RELATIVE) > 0,
    });
  }
  const last: [number, number] = [angle(21), angle(18)];
  return type === 0
    ? layoutOf({ ...common, kind: 'regular', last })
    : layoutOf({ ...common, kind: 'gaussian', last, circles: grid.unsigned(26, 2) });
}

function packingOf(data: Section, bitmap: Section | null, decimal: number): Packing | Obstacle {
  const { head } = data;
  if (bitmap?.head.unsigned(5, 2)) return { obstacle: 'catalogue', name: 'bitmap' };
  const [flags, width] = [head.unsigned(4), head.unsigned(11)];
  const scale = { reference: head.ibm(7), binary: head.signed(5, 2), decimal };
  const common = { bitmap: bitmap && fromOctet(bitmap, 7), count: null, zigzag: false };
  if (flags & 128) return { obstacle: 'spectral', name: 'spectral' };
  if (flags & 64) {
    const extended = head.unsigned(14);
    if (!(extended & 8) || extended & 96)
      return { obstacle: 'packing', name: 'an old form of second-order' };
    const unpack = secondOrder(scale, {
      groupCount: head.unsigned(17, 2) + 65536 * head.unsigned(21),
      widthWidth: head.unsigned(22),
      lengthWidth: head.unsigned(23),
      baseWidth: width,
      differences: (bits) => differencesIn(bits, extended & 3),
    });
    return { ...common, unpack, data: fromOctet(data, 26), zigzag: (extended & 4) > 0 };
  }
  if (!(flags & 16)) return { ...common, unpack: simple(scale, width), data: fromOctet(data, 12) };
  const unpack = flags & 32 ? ieee(head.unsigned(12)) : undefined;
  return unpack
    ? { ...common, unpack, data: fromOctet(data, 13) }
    : { obstacle: 'packing', name: 'matrix' };
}
