import type { FieldName, Weather } from '#engine/models/weather-model.ts';
import { lastColumn, type WeatherGrid } from '#engine/weather/grid.ts';
import { between } from '#engine/weather/time.ts';

const SHOWN_FIELDS: FieldName[] = ['u', 'v', 'rain', 'pressure'];

/** The weather at one time and level: the frames on either side, and the share of the way between. */
export interface Moment {
  time: number;
  grid: WeatherGrid;
  share: number;
  frames: Partial<Record<FieldName, Float32Array[]>>;
}

/** In still air the moment has no wind. */
export async function momentOf(
  weather: Weather,
  time: number,
  level: number,
  isStill = false,
): Promise<Moment> {
  const [before, share] = between(weather.times, time);
  const places = share > 0 ? [before, before + 1] : [before];
  const isWind = (field: FieldName) => field === 'u' || field === 'v';
  const frames = await Promise.all(
    SHOWN_FIELDS.filter(
      (field) => weather.fields.includes(field) && !(isStill && isWind(field)),
    ).map(async (field) => {
      const read = (place: number) => weather.frame(field, place, isWind(field) ? level : 0);
      return [field, await Promise.all(places.map(read))] as const;
    }),
  );
  return { time, grid: weather.grid, share, frames: Object.fromEntries(frames) };
}

/** Gives a field at a column and row: bilinear in space, linear in time, and NaN off the grid. */
export function sampler({ grid, share, frames }: Moment, field: FieldName) {
  const [before, after = before] = frames[field] ?? [new Float32Array()];
  const [{ columns, rows }, last] = [grid, lastColumn(grid)];
  const node = (index: number) => before[index] + share * (after[index] - before[index]);
  return (column: number, row: number): number => {
    if (!(column >= 0 && column <= last && row >= 0 && row <= rows - 1)) return NaN;
    const west = Math.min(Math.floor(column), last - 1);
    const south = Math.min(Math.floor(row), rows - 2);
    const [east, low] = [(west + 1) % columns, south * columns];
    const [x, y] = [column - west, row - south];
    return (
      (1 - y) * ((1 - x) * node(low + west) + x * node(low + east)) +
      y * ((1 - x) * node(low + columns + west) + x * node(low + columns + east))
    );
  };
}
