import { InputError } from '../../../errors.ts';
import { hectopascalsIn } from '../units.ts';
import type { Vertical } from '../variable.ts';
import { textIn, type NamedArray } from './dataset.ts';
import { valuesOf } from './packing.ts';

const MAX_LEVELS = 4096;
/** The numbers of a model's levels go no higher, and pressures in hPa no higher than the next. */
const [LAST_MODEL_LEVEL, MOST_HECTOPASCALS] = [200, 1100];
const NONE: Vertical = { kind: 'none', levels: [null] };

/** `dimensions` are those that are left once the grid, times and members are accounted for. */
export function verticalOf(
  array: NamedArray,
  dimensions: string[],
  coordinates: NamedArray[],
): { vertical: Vertical; dimension?: string } {
  const lengthOf = (name: string) => array.shape[array.dimensions.indexOf(name)];
  const long = dimensions.filter((name) => lengthOf(name) !== 1);
  if (long.length > 1)
    throw new InputError(
      `it has the dimensions ${long.join(' and ')}, and only one can be its levels`,
    );
  const dimension = long.at(0);
  const length = dimension ? lengthOf(dimension) : 1;
  if (length === 0 || length > MAX_LEVELS)
    throw new InputError(`it has ${length} levels, and must have 1 to ${MAX_LEVELS}`);
  const axes = coordinates.filter(({ dimensions: own }) =>
    dimension
      ? own.length === 1 && own[0] === dimension
      : own.length <= 1 && own.every((name) => dimensions.includes(name)),
  );
  // A merged file gives every variable the scalar levels of all, so its own kind has to decide.
  const scalarOf = textIn(array.attributes, 'GRIB_typeOfLevel');
  const [named, others] = [true, false].map((is) =>
    axes.filter(({ name }) => (name === scalarOf) === is),
  );
  const found = [...named, ...others].flatMap((axis) => levelsAlong(axis) ?? []);
  const vertical =
    (named.length > 0 ? found.at(0) : found.find(({ kind }) => kind === 'pressure')) ??
    found.at(0) ??
    (dimension ? { kind: 'other', levels: [...Array(length).keys()] } : levelInWords(array));
  return { vertical, dimension };
}

function levelsAlong(axis: NamedArray): Vertical | undefined {
  const { name, attributes } = axis;
  const units = textIn(attributes, 'units');
  const words = [name, textIn(attributes, 'standard_name'), textIn(attributes, 'long_name')].join(
    ' ',
  );
  const scaled = (factor: number) =>
    valuesOf(axis).map((level) => Number((factor * level).toPrecision(6)));
  const factor = units && hectopascalsIn(units);
  if (factor) return { kind: 'pressure', levels: scaled(factor) };
  if (/^(m|met(er|re)s?)$/i.test(units ?? '') && /height|lev|HTGL/i.test(words))
    return { kind: /sea|msl|geopot/i.test(words) ? 'other' : 'height', levels: scaled(1) };
  if (/hybrid|sigma|model|theta|potential/i.test(words))
    return { kind: 'other', levels: scaled(1) };
  if (units || !/lev|pres|isobar/i.test(words)) return undefined;
  const highest = Math.max(...scaled(1));
  if (!(highest > LAST_MODEL_LEVEL)) return undefined;
  return { kind: 'pressure', levels: scaled(highest > MOST_HECTOPASCALS ? 0.01 : 1) };
}

/** As wgrib2 and NOAA's reanalyses give it: "850 mb", "10 m above ground", "tropopause". */
function levelInWords({ attributes }: NamedArray): Vertical {
  const words = ['level', 'level_desc', 'long_name'].map((name) => textIn(attributes, name) ?? '');
  for (const text of words) {
    const match =
      /(?:^|\bat )(\d+(?:\.\d+)?)[ -]?(?:(mb|hPa)|m|met(?:er|re)s?)\b(?! above mean)/i.exec(text);
    if (match) return { kind: match.at(2) ? 'pressure' : 'height', levels: [Number(match[1])] };
  }
  const isElsewhere = /tropopause|max.? ?wind|boundary|hybrid|above|PV=/i.test(words[0] + words[1]);
  return isElsewhere ? { kind: 'other', levels: [0] } : NONE;
}
