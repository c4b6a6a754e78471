import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { surveyWeather } from '#engine/formats/weather/survey.ts';
import { openWeatherFiles } from '#engine/formats/weather/weather-files.ts';
import { locator } from '#engine/weather/grid.ts';
import { openSeekable, readWeatherFiles } from '#main/store/input-files.ts';

// Real files, and what netCDF4-python reads in them.

const folder = join(process.env.FIELDBENCH_SAMPLES ?? 'none', 'weather');
const inFolder = (names) => names.map((name) => join(folder, `${name}.nc`));
const close = (value) => expect.closeTo(value, value === 0 ? 9 : 4.7 - Math.log10(Math.abs(value)));

const SETS = [
  {
    files: ['pl_u', 'pl_v', 'sp', 'tp', 'u10', 'v10'].map((name) => `ERA5_2020-01-01_${name}`),
    grid: { columns: 41, rows: 41, first: [0, 45], step: [0.25, 0.25] },
    times: { count: 24, first: '2020-01-01 00:00', last: '2020-01-01 23:00', stepHours: [1] },
    levels: 20,
    statistics: {
      u: [-17.1527, 36.6064, 2.12972],
      v: [-33.2427, 25.9936, 3.27334],
      sp: [76813.4, 103586, 99966.5],
      tp: [0, 0.00118351, 1.19029e-5],
      u10: [-6.99638, 8.15329, 0.263603],
      v10: [-3.06263, 9.21165, 2.51952],
    },
    probe: { time: 8, level: 850, place: [3.25, 51.75] },
    values: { u: -0.130861, v: 6.3851, u10: -1.86109, v10: 6.27409, rain: 0 },
  },
  {
    files: ['era5_new_cds_portugal_2025-10'],
    grid: { columns: 17, rows: 25, first: [-10, 36], step: [0.25, 0.25] },
    times: { count: 6, first: '2025-10-12 15:00', last: '2025-10-12 20:00', stepHours: [1] },
    levels: 17,
    statistics: { u: [-13.3478, 16.4422, -0.623755], v: [-10.5528, 11.5763, 0.326411] },
    probe: { time: 2, level: 850, place: [-8.75, 40] },
    values: { u: -4.07899, v: -1.5417 },
  },
  {
    files: ['era5_old_cds_portugal_2023-10'],
    grid: { columns: 9, rows: 5, first: [-9, 39], step: [0.25, 0.25] },
    times: { count: 44, first: '2023-10-12 08:00', last: '2023-10-15 18:00', stepHours: [1, 14] },
    levels: 37,
    statistics: { u: [-4.4008, 47.3459, 10.2005], v: [-44.0134, 24.7423, 1.06829] },
    probe: { time: 14, level: 850, place: [-8.25, 39.75] },
    values: { u: 9.22501, v: 10.4316 },
  },
  {
    files: ['erainterim_925hPa_1980-09_north_america'],
    grid: { columns: 95, rows: 55, first: [-130.5, 30], step: [0.75, 0.75] },
    times: { count: 120, first: '1980-09-01 00:00', last: '1980-09-30 18:00', stepHours: [6] },
    levels: 1,
    statistics: { u: [-27.6716, 33.2237, 1.56831], v: [-35.4452, 34.5428, -0.190663] },
    probe: { time: 40, level: null, place: [252.75, 57] },
    values: { u: 3.91947, v: -2.96256 },
  },
];

describe.skipIf(!existsSync(folder)).each(SETS)('$files.0', (set) => {
  const paths = inFolder(set.files);

  test('has its grid, times and statistics', async () => {
    const files = await openWeatherFiles(await Promise.all(paths.map(openSeekable)), {});
    const { description } = await surveyWeather(files, true);
    expect(description).toMatchObject({
      grid: set.grid,
      times: set.times,
      fields: Object.keys(set.values),
    });
    const variable = (name) => description.variables.find((own) => own.name === name);
    expect(variable('u').levels).toHaveLength(set.levels);
    for (const [name, numbers] of Object.entries(set.statistics)) {
      const [min, max, mean] = numbers.map(close);
      expect(variable(name)).toMatchObject({ missing: 0, min, max, mean });
    }
  });

  test('has its values in their places', async () => {
    const weather = await readWeatherFiles(paths, {});
    const [column, row] = locator(weather.grid)(...set.probe.place);
    for (const [field, value] of Object.entries(set.values)) {
      const frame = await weather.frame(
        field,
        set.probe.time,
        weather.levels.indexOf(set.probe.level),
      );
      expect(frame[row * weather.grid.columns + column]).toEqual(close(value));
    }
  });
});

test.skipIf(!existsSync(folder))("ERA5's metres of rain become mm/h", async () => {
  const weather = await readWeatherFiles(inFolder(SETS[0].files), {});
  const frames = await Promise.all(weather.times.map((_, time) => weather.frame('rain', time)));
  expect(Math.max(...frames.map((frame) => Math.max(...frame)))).toEqual(close(1.18351));
});
