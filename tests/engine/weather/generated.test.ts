import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIELD_NAMES, weatherInfoSchema } from '#engine/models/weather-model.ts';
import { calmName, calmSchema, readCalmName } from '#engine/weather/calm.ts';
import { generateWeather } from '#engine/weather/generated.ts';
import { boundsOf, covers, locator, wraps } from '#engine/weather/grid.ts';
import { DAY, formatTime, parseTime } from '#engine/weather/time.ts';

test('calm air covers its area and dates, across the date line', async () => {
  const calm = await generateWeather('generated:calm:170,-50:-165,-30:1999-12-31T18:2:1');
  expect(boundsOf(calm.grid)).toEqual({ west: 170, south: -50, east: 195, north: -30 });
  expect([calm.times[0], calm.times.at(-1)].map(formatTime)).toEqual([
    '1999-12-31 18:00',
    '2000-01-02 18:00',
  ]);
  for (const field of FIELD_NAMES)
    expect(new Set(await calm.frame(field, 3))).toEqual(
      new Set([field === 'pressure' ? 1013.25 : 0]),
    );
  expect(wraps((await generateWeather('generated:calm:-180,-90:180,90:::7')).grid)).toBe(true);
});

test('the name of calm air reads back', async () => {
  const minutes = fc.integer({ min: 0, max: 3000 });
  await fc.assert(
    fc.property(minutes, fc.integer({ min: 1, max: 366 }), (minute, days) => {
      const calm = calmSchema.parse({ from: formatTime(1800 * minute), days });
      const read = readCalmName(calmName(calm));
      expect({ ...read, from: formatTime(parseTime(read.from)) }).toEqual(calm);
    }),
  );
});

test.each([
  ['generated:spring', /generated:autumn and generated:calm/],
  ['generated:calm:0,50:10,40', /must lie north/],
  ['generated:calm:::::0.01', /48,014,001 nodes, and the limit is 300,000/],
  ['generated:calm:::soon', /year first.*like generated:calm:-135,10:-55,70:2025-09-01:30:0.5/],
])('%s is refused', (name, message) => expect(generateWeather(name)).rejects.toThrow(message));

test('the autumn has the winds, rain and pressures of a September', async () => {
  const autumn = await generateWeather('generated:autumn');
  const { grid, times, fields } = weatherInfoSchema.parse(autumn);
  expect([fields, times.at(-1) - times[0]]).toEqual([FIELD_NAMES, 30 * DAY]);
  expect(covers(grid, [-75, 14]) && covers(grid, [-110, 60])).toBe(true);
  const series = { u: [], rain: [], pressure: [], trades: [] };
  const nodeAt = (...place) => {
    const [column, row] = locator(grid)(...place).map(Math.round);
    return row * grid.columns + column;
  };
  for (let time = 0; time < times.length; time += 3) {
    const [u, v, rain, pressure] = await Promise.all(
      ['u', 'v', 'rain', 'pressure'].map((field) => autumn.frame(field, time)),
    );
    expect(u.every((east, node) => Math.hypot(east, v[node]) < 50)).toBe(true);
    expect(pressure.every((hPa) => hPa > 975 && hPa < 1040)).toBe(true);
    for (const [name, frame] of Object.entries({ u, rain, pressure }))
      series[name].push(frame[nodeAt(-90, 47)]);
    series.trades.push(u[nodeAt(-75, 14)]);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(mean(series.u)).toBeGreaterThan(3);
  expect(mean(series.trades)).toBeLessThan(-3);
  expect(Math.max(...series.pressure) - Math.min(...series.pressure)).toBeGreaterThan(15);
  const wet = mean(series.rain.map((rate) => Number(rate >= 2)));
  expect(wet > 0 && wet < 0.25).toBe(true);
});
