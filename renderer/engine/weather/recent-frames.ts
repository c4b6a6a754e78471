import type { Weather } from '../models/weather-model.ts';
import { recentlyMade } from '../remembered.ts';

/** Enough for the two sides of a moment, however large the grid. */
const FEWEST_FRAMES = 16;

/** The same weather, which keeps the frames that were last asked for, up to this many bytes. */
export function withRecentFrames(weather: Weather, bytes: number): Weather {
  const { columns, rows } = weather.grid;
  const recent = recentlyMade<string, Promise<Float32Array>>(
    Math.max(FEWEST_FRAMES, bytes / (4 * columns * rows)),
  );
  return {
    ...weather,
    frame: (field, time, level = 0) =>
      recent(`${field} ${time} ${level}`, () => weather.frame(field, time, level)),
  };
}
