import { Bits } from './bits.ts';
import { complex } from './complex-packing.ts';
import { edition2Grid } from './edition2-grids.ts';
import type { Field, Level, Packing, Timing } from './field.ts';
import { fromOctet, type Messages, type Section, type Span } from './messages.ts';
import { damaged, type Octets } from './octets.ts';
import { ieee, simple, type Unpack } from './packings.ts';
import { parameter2 } from './parameters.ts';
import type { Obstacle } from './refusals.ts';
import { differencesIn, secondOrder } from './second-order-packing.ts';
import { dateAt, TIME_UNITS } from './times.ts';

const UNITS: typeof TIME_UNITS = { ...TIME_UNITS, 13: 1 };
const LEVELS: Partial<Record<number, Level['kind']>> = {
  1: 'surface',
  100: 'pressure',
  101: 'sea',
  103: 'height',
};
/** Some centres give sea level as an altitude of 0. */
const ALTITUDE = 102;
const PACKINGS: Partial<Record<number, string>> = {
  40: 'JPEG 2000',
  41: 'PNG',
  42: 'CCSDS',
  61: 'logarithmic',
  200: 'run-length',
  40000: 'JPEG 2000',
  40010: 'PNG',
};

/**
 * The templates of section 4 that hold values of the weather itself: whether each is of one member
 * of an ensemble or derived from all, and the octet where the end of its period starts.
 */
const PRODUCTS: Partial<Record<number, { ensemble?: 'member' | 'derived'; period?: number }>> = {
  0: {},
  1: { ensemble: 'member' },
  2: { ensemble: 'derived' },
  8: { period: 35 },
  11: { ensemble: 'member', period: 38 },
  12: { ensemble: 'derived', period: 37 },
  60: { ensemble: 'member' },
  61: { ensemble: 'member', period: 45 },
};
const [OWN_BITMAP, EARLIER_BITMAP, NO_BITMAP] = [0, 254, 255];

/** Reads the headers of the message at hand, and goes past it. Its products of other templates give null. */
export function* edition2Fields(messages: Messages): Generator<Field | null> {
  const indicator = messages.take(16);
  const end = indicator.start + indicator.head.unsigned(9, 8);
  // A section holds for every later field of the message, until another of its number comes.
  const sections = new Map<number, Octets>();
  const latest = (number: number) => {
    const section = sections.get(number);
    if (!section) throw damaged(`a message has no section ${number}`);
    return section;
  };
  let bitmap: Span | null = null;
  while (messages.at < end - 4) {
    const section = messages.section(4);
    const number = section.head.unsigned(5);
    if (number < 1 || number > 7) throw damaged(`a message has a section ${number}`);
    sections.set(number, section.head);
    if (number === 6 && section.head.unsigned(6) === OWN_BITMAP) bitmap = fromOctet(section, 7);
    if (number < 7) continue;
    const product = productOf(indicator.head.unsigned(7), latest(1), latest(4));
    yield (
      product && {
        edition: 2,
        ...product,
        layout: edition2Grid(latest(3)),
        packing: packingOf(latest(5), latest(6).unsigned(6), bitmap, section),
      }
    );
  }
  messages.finish(end);
}

function productOf(discipline: number, identification: Octets, product: Octets) {
  const template = PRODUCTS[product.unsigned(8, 2)];
  if (!template) return null;
  const centre = identification.unsigned(6, 2);
  const parameter = parameter2(centre, discipline, product.unsigned(10), product.unsigned(11));
  const timing = timingOf(identification, product, template.period);
  let member = template.ensemble === 'member' ? `number=${product.unsigned(36)}` : null;
  if (template.ensemble === 'derived') {
    member = `derivedForecast=${product.unsigned(35)}`;
    // Only the first two kinds are means.
    if (product.unsigned(35) > 1) timing.statistic = 'other';
  }
  return { parameter, level: levelOf(product, parameter.height), member, ...timing };
}

function levelOf(product: Octets, height?: number): Level {
  const code = product.unsigned(23);
  if (height) return { kind: 'height', code, value: height };
  const value = product.isMissing(25, 4) ? 0 : product.scaled(24);
  const kind = code === ALTITUDE && value === 0 ? 'sea' : (LEVELS[code] ?? 'other');
  const isLayer = product.unsigned(29) === code && (kind === 'pressure' || kind === 'height');
  return { kind: isLayer ? 'other' : kind, code, value: kind === 'pressure' ? value / 100 : value };
}

function timingOf(identification: Octets, product: Octets, period?: number): Timing {
  const dateIn = (section: Octets, octet: number) =>
    dateAt(section, section.unsigned(octet, 2), octet + 2) + section.unsigned(octet + 6);
  const issued = dateIn(identification, 13);
  const unit = UNITS[product.unsigned(18)];
  if (!unit) return { issued, time: issued, since: null, statistic: 'other' };
  const start = issued + unit * product.signed(19, 4);
  if (Math.abs(start - issued) > 1e10) throw damaged('a forecast is centuries long');
  if (!period) return { issued, time: start, since: null, statistic: 'instant' };
  const isPlain = product.unsigned(period + 7) === 1;
  const statistic = (['average', 'accumulation'] as const).at(product.unsigned(period + 12));
  const time = dateIn(product, period);
  return { issued, time, since: start, statistic: isPlain && statistic ? statistic : 'other' };
}

function packingOf(
  section: Octets,
  bitmapKind: number,
  bitmap: Span | null,
  data: Section,
): Packing | Obstacle {
  if (![OWN_BITMAP, EARLIER_BITMAP, NO_BITMAP].includes(bitmapKind))
    return { obstacle: 'catalogue', name: 'bitmap' };
  if (bitmapKind === EARLIER_BITMAP && !bitmap) throw damaged('a field has lost its bitmap');
  const template = section.unsigned(10, 2);
  const unpack = unpackerOf(section, template);
  if (!unpack) return { obstacle: 'packing', name: PACKINGS[template] ?? `template 5.${template}` };
  return {
    unpack,
    data: fromOctet(data, 6),
    bitmap: bitmapKind === NO_BITMAP ? null : bitmap,
    count: section.unsigned(6, 4),
    zigzag: template === 50002 && section.unsigned(32) >= 128,
  };
}

function unpackerOf(section: Octets, template: number): Unpack | undefined {
  if (template === 4) return ieee(section.unsigned(12));
  if (![0, 2, 3, 50001, 50002].includes(template)) return undefined;
  const scale = {
    reference: section.ieee(12),
    binary: section.signed(16, 2),
    decimal: section.signed(18, 2),
  };
  if (template === 0) return simple(scale, section.unsigned(20));
  if (template <= 3) return complex(scale, section, template === 3);
  const orderAt = template === 50002 ? 33 : 32;
  return secondOrder(scale, {
    groupCount: section.unsigned(22, 4),
    widthWidth: section.unsigned(30),
    lengthWidth: section.unsigned(31),
    baseWidth: section.unsigned(21),
    differences: () =>
      differencesIn(Bits.copyOf(section.bytes.subarray(orderAt)), section.unsigned(orderAt)),
  });
}
