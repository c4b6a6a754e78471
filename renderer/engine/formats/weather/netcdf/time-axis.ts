import { InputError } from '../../../errors.ts';
import { formatNumber } from '../../../wording.ts';
import { clockOf, isModelCalendar, isTimeUnit, secondsIn } from './calendar.ts';
import { sizeOf, stridesOf, textIn, type NamedArray } from './dataset.ts';
import { valuesOf } from './packing.ts';

const MAX_TIMES = 2 ** 20;

export interface TimeAxis {
  /** None for a lone time, and two for forecasts by their start and step. */
  dimensions: string[];
  /** When each is valid, and its index along those dimensions. */
  steps: { time: number; index: number[]; bounds?: [number, number] }[];
  notes: string[];
}

const unitsOf = ({ attributes }: NamedArray) => textIn(attributes, 'units') ?? '';
const standardName = ({ attributes }: NamedArray) => textIn(attributes, 'standard_name');
const isStart = (array: NamedArray) =>
  standardName(array) === 'forecast_reference_time' || /ref.*time|initial_time/i.test(array.name);
const isLead = (array: NamedArray) =>
  secondsIn(unitsOf(array)) !== undefined &&
  (standardName(array) === 'forecast_period' || /^(step|lead|forecast_)/i.test(array.name));

/** Among a variable's coordinates: its valid time, or else a forecast's start and its lead. */
export function clocksAmong(coordinates: NamedArray[]): NamedArray[] {
  const rank = (array: NamedArray) =>
    (isStart(array) ? 0 : 8) + 2 * array.shape.length + (array.name === 'valid_time' ? 1 : 0);
  const clock = coordinates
    .filter((array) => isTimeUnit(unitsOf(array)))
    .sort((a, b) => rank(b) - rank(a))
    .at(0);
  if (!clock) {
    const bare = coordinates.find(({ name }) => /^(valid_)?time$/i.test(name));
    throw new InputError(
      bare
        ? `its ${bare.name} does not say what it counts. Give it units like "hours since 2020-09-01"`
        : 'it has no coordinate of time',
    );
  }
  const isApart = ({ dimensions }: NamedArray) =>
    dimensions.some((name) => !clock.dimensions.includes(name));
  const lead = coordinates.find((array) => isLead(array) && (isStart(clock) || isApart(array)));
  return lead ? [clock, lead] : [clock];
}

export function timeAxisOf(clocks: NamedArray[], arrays: NamedArray[]): TimeAxis {
  const lengths = new Map(
    clocks.flatMap(({ dimensions, shape }) => dimensions.map((name, own) => [name, shape[own]])),
  );
  const [dimensions, shape] = [[...lengths.keys()], [...lengths.values()]];
  if (sizeOf(shape) > MAX_TIMES)
    throw new InputError(`it is above the limit of ${formatNumber(MAX_TIMES)} times in a file`);
  const [clock] = clocks;
  const calendar = textIn(clock.attributes, 'calendar') ?? 'standard';
  const toTime = clockOf(unitsOf(clock), calendar);
  // Fractions of a day in f32 miss the minute by some seconds.
  const grain = clock.type === 'float32' ? 60 : 1;
  const timeOf = (value: number) => grain * Math.round(toTime(value) / grain);
  const parts = clocks.map((array) => ({
    seconds: valuesOf(array).map(
      array === clock ? timeOf : (value) => Math.round(value * (secondsIn(unitsOf(array)) ?? NaN)),
    ),
    strides: dimensions.map((name) => stridesOf(array.shape)[array.dimensions.indexOf(name)] ?? 0),
  }));
  const edges = arrays.find(
    ({ name, shape: own }) =>
      name === textIn(clock.attributes, 'bounds') &&
      clocks.length === 1 &&
      sizeOf(own) === 2 * sizeOf(shape),
  );
  const bounds = edges && valuesOf(edges).map(timeOf);
  const strides = stridesOf(shape);
  const all = Array.from({ length: sizeOf(shape) }, (_, place): TimeAxis['steps'][number] => {
    const index = strides.map((stride, own) => Math.floor(place / stride) % shape[own]);
    const time = parts.reduce(
      (sum, part) =>
        sum + part.seconds[index.reduce((at, i, own) => at + i * part.strides[own], 0)],
      0,
    );
    const [from = NaN, to = NaN] = bounds?.slice(2 * place, 2 * place + 2) ?? [];
    return { time, index, bounds: from <= to ? [from, to] : undefined };
  });
  const steps = all.filter(({ time }) => !Number.isNaN(time));
  if (steps.length === 0) throw new InputError('it holds no times');
  const lost = all.length - steps.length;
  const notes = [
    isModelCalendar(calendar) &&
      `Dates of the ${calendar} calendar are taken as the same real dates.`,
    lost > 0 && `Times that are missing or no real date are left out: ${formatNumber(lost)}.`,
  ];
  return { dimensions, steps, notes: notes.filter((note) => note !== false) };
}
