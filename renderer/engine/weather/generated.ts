import { sha256 } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { FIELD_NAMES, type Weather } from '../models/weather-model.ts';
import { AUTUMN_AIR, autumnLayers } from './autumn.ts';
import { AUTUMN, CALM, calmGrid, calmName, readCalmName, type Calm } from './calm.ts';
import { editedAt, STANDARD_PRESSURE, weatherLayers } from './edits/edited.ts';
import { DAY, HOUR, parseTime } from './time.ts';

/** Takes "generated:autumn", or "generated:calm" with perhaps its area, dates and cell size. */
export async function generateWeather(file: string): Promise<Weather> {
  const name = file.toLowerCase();
  if (name === AUTUMN) {
    const air = await calmAir(AUTUMN_AIR, 3 * HOUR, AUTUMN);
    const notes = ['This weather is made up, from travelling lows, highs and fronts.'];
    return { ...editedAt(air.times, air, weatherLayers(autumnLayers())), name: 'autumn', notes };
  }
  if (name !== CALM && !name.startsWith(`${CALM}:`))
    throw new InputError(`${file}: the generated kinds of weather are ${AUTUMN} and ${CALM}.`);
  const calm = readCalmName(file);
  return calmAir(calm, 6 * HOUR, calmName(calm));
}

async function calmAir(calm: Calm, step: number, file: string): Promise<Weather> {
  const grid = calmGrid(calm);
  const still = new Float32Array(grid.columns * grid.rows);
  const standard = still.map(() => STANDARD_PRESSURE);
  const hash = await sha256(new TextEncoder().encode(file));
  const start = parseTime(calm.from);
  return {
    kind: 'weather',
    name: 'calm air',
    source: { file, format: 'generated', sha256: hash, options: {} },
    notes: [],
    grid,
    times: Array.from({ length: (calm.days * DAY) / step + 1 }, (_, n) => start + n * step),
    levels: [850],
    fields: [...FIELD_NAMES],
    frame: (field) => Promise.resolve(field === 'pressure' ? standard : still),
  };
}
