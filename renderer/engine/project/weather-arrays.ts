import { range } from 'd3-array';
import { InputError } from '../errors.ts';
import { levelsOf, type FieldName, type Weather } from '../models/weather-model.ts';
import { wholeOf } from '../raster/patch.ts';
import { recentlyMade } from '../remembered.ts';
import { CALL_VALUES, readPatch, writeWindow } from './arrays.ts';
import type { Layout } from './model-arrays.ts';
import type { Model, ProjectStore } from './store.ts';

// A field is an array with a band for each frame, the levels of one time after those of another.

/** Small frames are written many to a call, since each call is a transaction. */
const MAX_CALL_FRAMES = 256;
/** They are read ahead too, since the window pays more for a call than for a small frame. */
const READ = { frames: 32, values: 2 ** 18, kept: 64 };

export function weatherLayout(weather: Weather): Layout {
  const { grid, fields, times } = weather;
  const { rows, columns } = grid;
  const bandsOf = (field: FieldName) => times.length * levelsOf(weather, field);
  const total = fields.reduce((sum, field) => sum + bandsOf(field), 0);
  const batch = Math.min(MAX_CALL_FRAMES, Math.ceil(CALL_VALUES / (rows * columns)));
  return {
    shapes: Object.fromEntries(
      fields.map((field) => [field, { type: 'float32', rows, columns, bands: bandsOf(field) }]),
    ),
    async write(store, arrays, progress) {
      let written = 0;
      for (const field of fields) {
        const levels = levelsOf(weather, field);
        for (let first = 0; first < bandsOf(field); first += batch) {
          const frames: Float32Array[] = [];
          for (let band = first; band < Math.min(first + batch, bandsOf(field)); band++)
            frames.push(await weather.frame(field, Math.floor(band / levels), band % levels));
          await writeWindow(store, arrays[field], wholeOf(grid), frames, first);
          progress((written += frames.length) / total);
        }
      }
    },
  };
}

export function storedWeather(store: ProjectStore, model: Model<'weather'>): Weather {
  const { grid, arrays, fields } = model;
  const fits = (field: FieldName) =>
    Object.hasOwn(arrays, field) &&
    arrays[field].type === 'float32' &&
    arrays[field].rows === grid.rows &&
    arrays[field].columns === grid.columns;
  if (![...fields, 'u' as const, 'v' as const].every(fits))
    throw new InputError(`The project is damaged, and ${model.name} cannot be read.`);
  const together = Math.min(READ.frames, Math.floor(READ.values / (grid.rows * grid.columns)));
  const recent = recentlyMade<string, Promise<Float32Array[]>>(READ.kept);
  return {
    ...model,
    async frame(field, time, level = 0) {
      const levels = levelsOf(model, field);
      const array = arrays[field].id;
      const bandAt = (own: number) => own * levels + (levels > 1 ? level : 0);
      if (together < 2)
        return (await readPatch(store, array, bandAt(time), wholeOf(grid))).values as Float32Array;
      const first = time - (time % together);
      const frames = await recent(`${field} ${bandAt(first)}`, async () => {
        const bands = range(first, Math.min(first + together, model.times.length)).map(bandAt);
        const read = await store.readBands({ array, bands });
        return read.map((bytes) => new Float32Array(new Uint8Array(bytes).buffer));
      });
      return frames[time - first];
    },
  };
}
