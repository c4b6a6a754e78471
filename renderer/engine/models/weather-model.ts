import { z } from 'zod';
import { formatBounds } from '../geography/sphere.ts';
import { boundsOf, weatherGridSchema } from '../weather/grid.ts';
import { formatTime } from '../weather/time.ts';
import { originSchema } from './origin.ts';

/**
 * `u` and `v` are the flight wind at each level, and `u10` and `v10` the wind at 10 m: in m/s, to
 * true east and north. `rain` is a rate in mm/h, and `pressure` is at sea level, in hPa.
 */
export const FIELD_NAMES = ['u', 'v', 'u10', 'v10', 'rain', 'pressure'] as const;
export type FieldName = (typeof FIELD_NAMES)[number];

/** All its fields share one grid and one list of times. */
export const weatherInfoSchema = originSchema.extend({
  kind: z.literal('weather'),
  grid: weatherGridSchema,
  /** In seconds since 1970, rising. */
  times: z.array(z.number()).min(1),
  /** Of the flight wind, in hPa, the lowest in the air first. A lone level may be unnamed. */
  levels: z.array(z.number().nullable()).min(1),
  /** It always has `u` and `v`. */
  fields: z.array(z.enum(FIELD_NAMES)),
  /** The variable that each field was read from, and its unit there: "tp (m)". */
  readFrom: z.partialRecord(z.enum(FIELD_NAMES), z.string()).optional(),
});
export type WeatherInfo = z.infer<typeof weatherInfoSchema>;

/** A season may be many times the size of memory, so it is read a frame at a time. */
export interface Weather extends WeatherInfo {
  /**
   * One field at one of the `times` and, for the flight wind, one of the `levels`, both by their
   * places. A missing value is NaN. The caller may not change the values.
   */
  frame(field: FieldName, time: number, level?: number): Promise<Float32Array>;
}

export function levelsOf({ levels }: WeatherInfo, field: FieldName): number {
  return field === 'u' || field === 'v' ? levels.length : 1;
}

/** The level that birds fly at by default, by its place: the nearest to 850 hPa. */
export function usualLevel({ levels }: Pick<WeatherInfo, 'levels'>): number {
  const distances = levels.map((level) => Math.abs((level ?? 850) - 850));
  return distances.indexOf(Math.min(...distances));
}

/** "130.5°W to 60°W and 30°N to 70.5°N, from 1980-09-01 00:00 to 1980-09-30 18:00 UTC" */
export function coverageOf({ grid, times }: Pick<WeatherInfo, 'grid' | 'times'>): string {
  const [first, last] = [times[0], times[times.length - 1]].map(formatTime);
  const period = times.length > 1 ? `from ${first} to ${last} UTC` : `at ${first} UTC alone`;
  return `${grid.lambert ? 'a Lambert grid within ' : ''}${formatBounds(boundsOf(grid))}, ${period}`;
}
