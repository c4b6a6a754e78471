import type { Weather } from '../models/weather-model.ts';

/** Enough for the two sides of a moment, however large the grid. */
const FEWEST_FRAMES = 16;

/** The same weather, which keeps the frames that were last asked for, up to this many bytes. */
export function withRecentFrames(weather: Weather, bytes: number): Weather {
  const { columns, rows } = weather.grid;
  const most = Math.max(FEWEST_FRAMES, bytes / (4 * columns * rows));
  const recent = new Map<string, Promise<Float32Array>>();
  return {
    ...weather,
    frame(field, time, level = 0) {
      const key = `${field} ${time} ${level}`;
      let frame = recent.get(key);
      if (!frame) {
        frame = weather.frame(field, time, level);
        frame.catch(() => recent.delete(key));
      }
      recent.delete(key);
      recent.set(key, frame);
      for (const oldest of recent.keys()) {
        if (recent.size <= most) break;
        recent.delete(oldest);
      }
      return frame;
    },
  };
}
