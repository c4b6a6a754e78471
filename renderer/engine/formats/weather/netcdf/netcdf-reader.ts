import { InputError } from '../../../errors.ts';
import type { SeekableFile } from '../../seekable-file.ts';
import { fillMissing } from '../regrid.ts';
import { meaningOf } from '../names.ts';
import { isHdf5 } from '../signatures.ts';
import type { Variable, WeatherFile } from '../variable.ts';
import { readClassic } from './classic.ts';
import { numbersIn, textIn, type Dataset, type NamedArray } from './dataset.ts';
import { gridAxesOf, type GridAxes } from './grid-axes.ts';
import { slicer } from './slices.ts';
import { clocksAmong, timeAxisOf, type TimeAxis } from './time-axis.ts';
import { verticalOf } from './vertical-axis.ts';

const MEMBERS = /^(number|members?|realization|ens(emble)?\w*)$/i;
/** ERA5 holds each time in its final or its preliminary version, and the other is missing. */
const VERSIONS = 'expver';
const MAX_VERSIONS = 8;
const PLACES = /^x?(lat|lon|long|latitude|longitude)$|^(valid_time|.*_(bnds|bounds))$/i;

/** What the variables of a file share, by the names of the coordinates that it was made from. */
interface Shared {
  grids: Map<string, GridAxes | null>;
  times: Map<string, TimeAxis>;
  notes: Set<string>;
}

export async function readNetcdf(file: SeekableFile): Promise<WeatherFile> {
  const dataset = isHdf5(file)
    ? await (await import('./hdf5.ts')).readHdf5(file)
    : readClassic(file);
  const shared: Shared = { grids: new Map(), times: new Map(), notes: new Set() };
  const auxiliary = new Set(
    dataset.arrays.flatMap((array) => [
      ...namedIn(array, 'coordinates'),
      ...namedIn(array, 'bounds'),
    ]),
  );
  const isCoordinate = ({ name, shape }: NamedArray) =>
    shape.length < 2 || auxiliary.has(name) || PLACES.test(name);
  const coordinates = dataset.arrays.filter(isCoordinate);
  const variables = dataset.arrays
    .filter((array) => !isCoordinate(array))
    .map((array) => variableOf(array, coordinatesOf(array, coordinates), dataset, shared));
  if (variables.length === 0)
    throw new InputError('it holds no variable on a grid. Series at single places cannot be read');
  return { format: dataset.format, variables, notes: [...shared.notes] };
}

function namedIn({ attributes }: NamedArray, attribute: string): string[] {
  return textIn(attributes, attribute)?.split(/\s+/) ?? [];
}

/** Those along its dimensions, and the scalars that it names. Those of a dimension's name lead. */
function coordinatesOf(array: NamedArray, all: NamedArray[]): NamedArray[] {
  const named = namedIn(array, 'coordinates');
  const isOwn = ({ name }: NamedArray) => Number(array.dimensions.includes(name));
  return all
    .filter(({ name, dimensions, shape }) =>
      dimensions.length === 0
        ? named.includes(name) || /^(valid_)?time$/.test(name)
        : dimensions.every(
            (own, axis) => array.shape[array.dimensions.indexOf(own)] === shape[axis],
          ),
    )
    .sort((a, b) => isOwn(b) - isOwn(a));
}

function variableOf(
  array: NamedArray,
  coordinates: NamedArray[],
  dataset: Dataset,
  shared: Shared,
): Variable {
  const { attributes } = array;
  const standardName = textIn(attributes, 'standard_name');
  const names = {
    name: array.name,
    standardName: standardName === 'unknown' ? null : standardName,
    longName: textIn(attributes, 'long_name'),
    units: textIn(attributes, 'units'),
  };
  try {
    return laidOut(names, array, coordinates, dataset, shared);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      ...names,
      times: [],
      vertical: { kind: 'none', levels: [null] },
      grid: { x: [], y: [], lambert: null },
      gridRelative: false,
      periodStarts: null,
      refusal: `${array.name} cannot be used, as ${error.message}`,
      read: () => Promise.reject(error),
    };
  }
}

function once<Value>(known: Map<string, Value>, key: unknown[], make: () => Value): Value {
  const text = JSON.stringify(key);
  if (!known.has(text)) known.set(text, make());
  return known.get(text) as Value;
}

function laidOut(
  names: Pick<Variable, 'name' | 'standardName' | 'longName' | 'units'>,
  array: NamedArray,
  coordinates: NamedArray[],
  { arrays, attributesOf }: Dataset,
  { grids, times, notes }: Shared,
): Variable {
  const { attributes, dimensions, shape } = array;
  const mapping = namedIn(array, 'grid_mapping').at(0)?.replace(/:$/, '') ?? '';
  const axes = once(grids, [mapping, ...dimensions], () =>
    gridAxesOf(coordinates, attributesOf.get(mapping)),
  );
  if (!axes) {
    throw new InputError(
      `its dimensions (${dimensions.join(', ')}) are not those of a grid with latitudes and longitudes`,
    );
  }
  const { x, y, grid } = axes;
  const offGrid = coordinates.filter(
    (own) => ![x, y].some((name) => own.dimensions.includes(name)),
  );
  const clocks = clocksAmong(offGrid);
  const time = once(
    times,
    clocks.map(({ name }) => name),
    () => timeAxisOf(clocks, arrays),
  );
  for (const note of time.notes) notes.add(note);

  const placeOf = (name = '') => dimensions.indexOf(name);
  const rest = dimensions.filter((name) => ![x, y, VERSIONS, ...time.dimensions].includes(name));
  const members = shape[placeOf(rest.find((name) => MEMBERS.test(name)))] ?? 1;
  if (members > 1) notes.add(`Of the ${members} members of the ensemble, the first is read.`);
  const { vertical, dimension } = verticalOf(
    array,
    rest.filter((name) => !MEMBERS.test(name)),
    offGrid,
  );

  const meaning = meaningOf(names)?.quantity;
  const isOverPeriods =
    meaning === 'rain' &&
    !/time: *point/.test(textIn(attributes, 'cell_methods') ?? '') &&
    time.steps.every(({ bounds }) => bounds);
  const isWind = meaning === 'eastward' || meaning === 'northward';
  const sliceAt = slicer(array, {
    x: placeOf(x),
    y: placeOf(y),
    times: time.dimensions.map(placeOf),
  });
  const versions = Math.min(MAX_VERSIONS, shape[placeOf(VERSIONS)] ?? 1);
  const read = (step: number, level: number) => {
    const indexOf = (version: number) =>
      dimensions.map((name) => {
        if (name === VERSIONS) return version;
        return name === dimension
          ? level
          : (time.steps[step].index[time.dimensions.indexOf(name)] ?? 0);
      });
    const slice = sliceAt(indexOf(0));
    for (let version = 1; version < versions && slice.includes(NaN); version++)
      fillMissing(slice, sliceAt(indexOf(version)));
    return slice;
  };
  return {
    ...names,
    times: time.steps.map((step) => (isOverPeriods ? step.bounds?.[1] : undefined) ?? step.time),
    periodStarts: isOverPeriods ? time.steps.map(({ bounds }) => bounds?.[0] ?? NaN) : null,
    vertical,
    grid,
    gridRelative: grid.lambert !== null && isGridRelative(array, isWind ? notes : undefined),
    read: (step, level) => Promise.resolve().then(() => read(step, level)),
  };
}

function isGridRelative({ name, attributes }: NamedArray, notes?: Set<string>): boolean {
  // cfgrib calls a wind eastward whatever its axes, but keeps GRIB's flag.
  const flag = numbersIn(attributes, 'GRIB_uvRelativeToGrid').at(0);
  if (flag !== undefined) return flag === 1;
  const standardName = textIn(attributes, 'standard_name') ?? '';
  if (/^([xy]_wind|grid_)/.test(standardName)) return true;
  if (/ward_wind$/.test(standardName) && !attributes.has('GRIB_gridType')) return false;
  // Converters drop the flag, and NCEP's models on Lambert grids have it set.
  const isFromGrib = /^[uv](grd|-component)/i.test(name) || attributes.has('GRIB_gridType');
  notes?.add(
    isFromGrib
      ? 'The file does not say which axes its winds have. Unless --wind-axes says, they are taken to be the grid’s, as in NCEP’s forecasts.'
      : 'The file does not say which axes its winds have. Unless --wind-axes says, they are taken to be east and north, as in NARR.',
  );
  return isFromGrib;
}
