import { z } from 'zod';
import { InputError } from '../errors.ts';
import { GENERATED } from '../models/matrix-model.ts';
import { checkFields, parseFields } from '../studies/fields.ts';
import { formatNumber } from '../wording.ts';
import { date, place, whole, within } from './entries.ts';
import type { WeatherGrid } from './grid.ts';
import { formatTime, parseTime } from './time.ts';

export const CALM = `${GENERATED}calm`;
export const AUTUMN = `${GENERATED}autumn`;
const MAX_NODES = 300_000;

export const isGeneratedWeather = (name: string) =>
  [CALM, AUTUMN].some((kind) => name.toLowerCase().startsWith(kind));

export const calmSchema = z
  .strictObject({
    southWest: place.default([-135, 10]).meta({
      title: 'South-west corner',
      unit: 'lon, lat',
      description: 'The area runs east from here, across the date line if need be',
    }),
    northEast: place
      .default([-55, 70])
      .meta({ title: 'North-east corner', unit: 'lon, lat', description: 'Where the area ends' }),
    from: date
      .default('2025-09-01')
      .meta({ title: 'From', unit: 'UTC', description: 'The first date, and perhaps its time' }),
    days: whole(1, 366)
      .default(30)
      .meta({ title: 'Duration', unit: 'days', description: 'How long the weather lasts' }),
    cell: within(0.01, 10).default(0.5).meta({
      title: 'Cell size',
      unit: '°',
      description: 'A system should be ten cells across or more',
    }),
  })
  .superRefine((calm, context) => {
    const refuse = (message: string) => context.addIssue({ code: 'custom', message });
    const { columns, rows } = calmGrid(calm);
    if (calm.northEast[1] <= calm.southWest[1])
      refuse('The north-east corner must lie north of the south-west one');
    else if (columns < 2 || rows < 2) refuse('The area is less than a cell across');
    else if (columns * rows > MAX_NODES) {
      refuse(
        `That is ${formatNumber(columns * rows)} nodes, and the limit is ${formatNumber(MAX_NODES)}. Take larger cells or a smaller area`,
      );
    }
  });
export type Calm = z.output<typeof calmSchema>;

/** It covers the area, unless that would take it past a pole or round the globe. */
export function calmGrid({
  southWest,
  northEast,
  cell,
}: Record<'southWest' | 'northEast', [number, number]> & { cell: number }): WeatherGrid {
  const across = northEast[0] - southWest[0];
  const cells = (degrees: number) => Math.ceil(degrees / cell - 1e-9);
  const rows = Math.min(
    cells(northEast[1] - southWest[1]),
    Math.floor((90 - southWest[1]) / cell + 1e-9),
  );
  const columns = cells(across < 0 ? across + 360 : across) + 1;
  return {
    columns: Math.min(columns, cells(360)),
    rows: rows + 1,
    first: southWest,
    step: [columns > cells(360) ? 360 / cells(360) : cell, cell],
    lambert: null,
  };
}

/** "generated:calm:-135,10:-55,70:2025-09-01:30:0.5" */
export function calmName({ southWest, northEast, from, days, cell }: Calm): string {
  const start = formatTime(parseTime(from))
    .replace(' ', 'T')
    .replace(/T00:00$|:00$/, '');
  return [CALM, southWest, northEast, start, days, cell].join(':');
}

/** Parts that are blank or left off take their defaults. */
export function readCalmName(name: string): Calm {
  // The colons of a time of day part nothing.
  const parts = name.split(/(?<![T ]\d\d?(?=:\d\d:[^:]*:)):/i).slice(2);
  const keys = Object.keys(calmSchema.shape);
  try {
    if (parts.length > keys.length) throw new InputError('It has too many parts.');
    return parseFields(calmSchema, Object.fromEntries(parts.map((part, n) => [keys[n], part])));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const usual = calmName(checkFields(calmSchema, {}));
    throw new InputError(
      `${name}: ${error.message} Give the two corners, the first date, the days and the cell size, like ${usual}.`,
    );
  }
}
