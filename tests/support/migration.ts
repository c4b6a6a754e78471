import { WGS84_KEYS } from '#engine/raster/crs.ts';
import { statisticsOf } from '#engine/raster/landscape.ts';
import { flyOut } from '#engine/studies/migration/outcome.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import { planFlight } from '#engine/studies/migration/plan.ts';
import { placer } from '#engine/weather/grid.ts';
import { jobContext } from './analysis.ts';

export const START = Date.UTC(2021, 8, 1) / 1000;
const origin = (file) => ({
  name: file,
  source: { file, format: 'test', sha256: file, options: {} },
  notes: [],
});

export function gridOver(west, south, east, north, cell = 1) {
  const [columns, rows] = [east - west, north - south].map((span) => Math.round(span / cell) + 1);
  return { columns, rows, first: [west, south], step: [cell, cell], lambert: null };
}

const USUAL_GRID = gridOver(-40, -40, 40, 40, 4);

/** Each field is a number, or a function of the longitude, latitude, hour and level in hPa. */
export function weatherOf(
  given,
  { grid = USUAL_GRID, hours = 120, every = 1, start = START, levels = [850], times } = {},
) {
  const fields = { u: 0, v: 0, ...given };
  const placeOf = placer(grid);
  const weather = {
    ...origin('weather.nc'),
    kind: 'weather',
    grid,
    times: times ?? Array.from({ length: hours / every + 1 }, (_, i) => start + 3600 * every * i),
    levels,
    fields: Object.keys(fields),
    framesRead: 0,
    async frame(name, time, level = 0) {
      weather.framesRead++;
      const [field, values] = [fields[name], new Float32Array(grid.columns * grid.rows)];
      if (typeof field === 'number') return values.fill(field);
      const hour = (weather.times[time] - start) / 3600;
      return values.map((_, node) =>
        field(
          ...placeOf(node % grid.columns, Math.floor(node / grid.columns)),
          hour,
          levels[level],
        ),
      );
    },
  };
  return weather;
}

/** A raster in degrees, of a function of the longitude and latitude. */
export function rasterOf(valueAt, [west, south, east, north] = [-40, -40, 40, 40], cell = 0.25) {
  const [columns, rows] = [east - west, north - south].map((span) => Math.round(span / cell));
  const heights = new Float32Array(columns * rows).map((_, i) =>
    valueAt(west + ((i % columns) + 0.5) * cell, north - (Math.floor(i / columns) + 0.5) * cell),
  );
  const crs = { name: 'EPSG:4326', geoKeys: WGS84_KEYS };
  return {
    ...origin('raster.tif'),
    kind: 'landscape',
    grid: {
      columns,
      rows,
      corner: [west, north],
      step: [cell, -cell],
      unit: 'degrees',
      metresPerUnit: [1, 1],
      crs,
    },
    heights,
    statistics: statisticsOf(heights),
  };
}

export const planned = (inputs, given) => planFlight(inputs, parametersSchema.parse(given));

/** The outcome of a plan's birds, or of some of them. */
export function flown(plan, device, members = {}, context = jobContext()) {
  const { birds, tracks } = plan.parameters;
  const chosen = { first: 0, count: birds, tracked: tracks, ...members };
  return device.work((space) => flyOut(space, plan, chosen, context), context);
}

/** Smooth, changing weather in which every rule comes into play. */
export const CHANGEABLE = {
  u: (x, y, t, level) => 3 + 9 * Math.sin(y / 4 + t / 23) + (850 - level) / 40,
  v: (x, y, t, level) => -1 + 10 * Math.cos(x / 5 - t / 17 + level / 90),
  u10: (x, y, t) => 2 + 6 * Math.sin(y / 4 + t / 23),
  v10: (x, y, t) => 2 + 9 * Math.cos(x / 5 - t / 17),
  rain: (x, y, t) => Math.max(0, 7 * Math.sin(x / 3 + t / 11) * Math.cos(y / 2.5 - t / 31) - 1),
  pressure: (x, y, t) => 1011 + 12 * Math.sin(x / 6 + y / 7 - t / 9),
};
