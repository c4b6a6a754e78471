import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hectopascalsIn, metresPerSecondIn, rainIn } from '#engine/formats/weather/units.ts';
import { readWeather } from '#engine/formats/weather/weather-files.ts';
import { nearMeridian, RADIAN } from '#engine/geography/sphere.ts';
import { wraps } from '#engine/weather/grid.ts';
import {
  AXES,
  east,
  errorOf,
  hasNcgen,
  hours,
  latitudes,
  longitudes,
  netcdf,
  north,
  range,
  START,
  WIND,
} from '../../support/ncgen.ts';

const read = (axes, variables, options) => readWeather([netcdf(axes, variables)], options);
const during = (values) => ({ ...AXES, time: hours(values) });
const onLevels = (values, units = 'hPa') => ({ ...AXES, level: { values, units } });
const hoursOf = ({ times }) => times.map((time) => (time - START) / 3600);
const pressure = (at) => 1000 + east(at);

async function expectField(weather, field, expected, tolerance = 1e-4) {
  expect(await errorOf(weather, field, expected)).toBeLessThan(tolerance);
}

test('units are read however they are written', () => {
  for (const units of [
    'm s-1',
    'm s**-1',
    'm/s',
    'M/S',
    'm.s-1',
    'm s^-1',
    'ms-1',
    'm s⁻¹',
    'meters per second',
    'meter second-1',
  ])
    expect(metresPerSecondIn(units), units).toBe(1);
  for (const [units, factor] of Object.entries({
    knots: 0.514444,
    kt: 0.514444,
    'km/h': 0.277778,
    'km h-1': 0.277778,
    mph: 0.44704,
    'cm/s': 0.01,
  }))
    expect(metresPerSecondIn(units), units).toBeCloseTo(factor, 5);
  for (const [units, factor] of Object.entries({
    'kg m-2 s-1': 3600,
    'Kg/m^2/s': 3600,
    'kg m**-2 s**-1': 3600,
    'kg.m-2.s-1': 3600,
    'mm/hr': 1,
    'mm h-1': 1,
    'mm/day': 1 / 24,
    'mm/3h': 1 / 3,
    'm s-1': 3.6e6,
  }))
    expect(rainIn(units), units).toEqual({ factor: expect.closeTo(factor, 6), isRate: true });
  for (const [units, factor] of Object.entries({
    m: 1000,
    mm: 1,
    'kg m**-2': 1,
    'kg/m^2': 1,
    'm of water equivalent': 1000,
    inches: 25.4,
  }))
    expect(rainIn(units), units).toEqual({ factor: expect.closeTo(factor, 6), isRate: false });
  expect(['Pa', 'Pascals', 'hPa', 'millibars', 'kPa'].map(hectopascalsIn)).toEqual([
    0.01, 0.01, 1, 1, 10,
  ]);
  for (const units of ['', 'K', '1', 'm2 s-2', 'Pa s-1'])
    expect([metresPerSecondIn(units), rainIn(units), hectopascalsIn(units)]).toEqual(
      Array(3).fill(undefined),
    );
});

describe.skipIf(!hasNcgen)('several files', () => {
  test('split by variable, time and level, each packed its own way, and given in any order', async () => {
    const files = [
      [0, 1, 2],
      [2, 3],
    ].flatMap((times, half) =>
      [850, 925].flatMap((level) =>
        Object.entries(WIND).map(([name, { units, at }]) => {
          const [scale, offset] = [1 / (256 << half), level / 128 - half];
          const packed = { type: 'short', units, scale_factor: scale, add_offset: offset };
          return netcdf(
            { ...onLevels([level]), time: hours(times) },
            { [name]: { ...packed, at: (own) => (at(own) - offset) / scale } },
          );
        }),
      ),
    );
    const { source } = await readWeather(files);
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(files, { minLength: 8 }), async (shuffled) => {
        const weather = await readWeather(shuffled);
        expect([hoursOf(weather), weather.levels, weather.source]).toEqual([
          range(4),
          [925, 850],
          source,
        ]);
        await expectField(weather, 'u', east);
        await expectField(weather, 'v', north);
      }),
      { numRuns: 5 },
    );
  });

  test('where times overlap, the later forecast is taken', async () => {
    const forecast = (start) =>
      netcdf(during(range(3, start)), { ...WIND, u: { ...WIND.u, at: () => start } });
    await expectField(await readWeather([forecast(2), forecast(0)]), 'u', ({ time }) =>
      time < 2 ? 0 : 2,
    );
  });

  test.each([
    ['Greenwich', [0, 10, 340, 350], [-20, -10, 0, 10], -20],
    ['the date line', [160, 170, 180, 190], [-180, -170, 160, 170], 160],
    ['the globe', range(37, 0, 10), range(36, 170, -10), -180],
  ])('longitudes of both conventions agree across %s', async (_, forU, forV, first) => {
    const at = ({ longitude }) => 10 * Math.sin(longitude * RADIAN) + Math.cos(longitude * RADIAN);
    const file = (name, values) =>
      netcdf({ ...AXES, longitude: longitudes(values) }, { [name]: { units: 'm/s', at } });
    const weather = await readWeather([file('u', forU), file('v', forV)]);
    expect(weather.grid).toMatchObject({ first: [first, 50], step: [10, 1], columns: forV.length });
    expect(wraps(weather.grid)).toBe(forV.length === 36);
    for (const field of ['u', 'v']) await expectField(weather, field, at);
  });

  test('tiles on either side of the date line make one area', async () => {
    const at = (own) => east({ ...own, longitude: nearMeridian(own.longitude, 180) });
    const tile = (values) =>
      netcdf(
        { ...AXES, longitude: longitudes(values) },
        { u: { units: 'm/s', at }, v: { units: 'm/s', at } },
      );
    const weather = await readWeather([tile([-179, -178]), tile([178, 179, 180])]);
    expect(weather.grid).toMatchObject({ first: [178, 50], columns: 5 });
    await expectField(weather, 'u', east);
  });

  test("NCEP's reanalysis: one name for two winds, a Gaussian grid, and hours since the year 1", async () => {
    // 1948-01-01 is hour 17,067,072, and 2020-09-01 is 26,542 days later.
    const origin = 17_067_072 + 24 * 26_542;
    const time = { values: range(3, origin, 6), units: 'hours since 1-1-1 00:00:0.0' };
    const grid = (lats, lons) => ({
      lat: { ...latitudes(lats), as: 'latitude' },
      lon: { ...longitudes(lons), as: 'longitude' },
    });
    const even = grid(range(4, 55, -2.5), range(5, 0, 2.5));
    const gaussian = grid(
      [56.189, 54.2846, 52.3799, 50.4752, 48.5705, 46.6658],
      range(7, 0, 1.875),
    );
    const file = (name, axes, formula, more) =>
      netcdf(
        { time, ...axes },
        { [name]: { at: (own) => formula({ ...own, time: own.time - origin }), ...more } },
      );
    const aloft = { level: { values: [1000, 850, 300], units: 'millibar' }, ...even };
    const atTen = (letter) => ({
      units: 'm/s',
      long_name: `6-Hourly Forecast of ${letter}-wind at 10 m`,
    });
    const weather = await readWeather([
      file('uwnd', aloft, east, { units: 'm/s' }),
      file('vwnd', aloft, north, { units: 'm/s' }),
      file('uwnd', gaussian, north, atTen('U')),
      file('vwnd', gaussian, east, atTen('V')),
      file('slp', even, (at) => 100 * pressure(at), { units: 'Pascals' }),
      file('prate', gaussian, (at) => east(at) / 3600, { units: 'Kg/m^2/s' }),
    ]);
    expect([hoursOf(weather), weather.levels]).toEqual([
      [0, 6, 12],
      [1000, 850],
    ]);
    for (const [field, formula] of Object.entries({
      u: east,
      v: north,
      u10: north,
      v10: east,
      rain: east,
    }))
      await expectField(weather, field, formula);
    await expectField(weather, 'pressure', pressure, 1e-3);
  });

  test('an uneven grid of the wind is made even', async () => {
    const weather = await read({ ...AXES, latitude: latitudes([56, 53, 51, 50]) }, WIND);
    expect(weather.grid).toMatchObject({ first: [3, 50], step: [1, 2], rows: 4 });
    await expectField(weather, 'u', east);
  });

  test('other fields are interpolated in time, and times that they lack are left out', async () => {
    const msl = netcdf(during([0, 3, 6, 30, 33]), { msl: { units: 'hPa', at: pressure } });
    const weather = await readWeather([netcdf(during(range(36)), WIND), msl]);
    expect(hoursOf(weather)).toEqual([...range(7), ...range(4, 30)]);
    expect(weather.notes).toEqual([
      'Left out, for lack of sea-level pressure: 25 times.',
      'The times have a gap from 2020-09-01 06:00 to 2020-09-02 06:00 UTC.',
    ]);
    await expectField(weather, 'pressure', pressure, 1e-3);
  });

  test('a file that gives nothing is named', async () => {
    const bare = netcdf(during([3, 4]), WIND, { name: 'no-level.nc' });
    const weather = await readWeather([netcdf(onLevels([850]), WIND), bare]);
    expect(hoursOf(weather)).toEqual([0, 1, 2]);
    expect(weather.notes).toEqual(['Nothing is taken from no-level.nc.']);
  });

  test('files of other dates or places are refused with what each covers', async () => {
    const beside = (axes, variables) => readWeather([netcdf(AXES, WIND), netcdf(axes, variables)]);
    const msl = { units: 'hPa', at: pressure };
    await expect(beside(during([48, 49]), { msl })).rejects.toThrow(
      /pressure is from 2020-09-03 00:00 .* covers 3°E to 6°E and 50°N to 52°N, from 2020-09-01 00:00/,
    );
    await expect(beside({ ...AXES, longitude: longitudes([100, 101]) }, { msl })).rejects.toThrow(
      /msl covers 100°E to 101°E.* wind 3°E to 6°E/,
    );
    const part = await beside({ ...AXES, longitude: longitudes([5, 6, 7]) }, { msl });
    expect(part.notes.join()).toMatch(/only part/);
    await expectField(part, 'pressure', (at) => (at.longitude < 5 ? NaN : pressure(at)));
  });
});

describe.skipIf(!hasNcgen)('names, levels and units', () => {
  const named = (u, v, more) => ({ [u]: { ...WIND.u, ...more }, [v]: { ...WIND.v, ...more } });

  test.each([
    ['UGRD_850mb', 'VGRD_850mb', 850],
    ['U850', 'V850', 850],
    ['ua', 'va', null],
    ['var131', 'var132', null],
    ['U_GDS0_ISBL', 'V_GDS0_ISBL', null],
    ['u-component_of_wind_isobaric', 'v-component_of_wind_isobaric', null],
  ])('%s and %s are the flight wind', async (u, v, level) => {
    const weather = await read(AXES, named(u, v));
    expect([weather.levels, weather.fields]).toEqual([[level], ['u', 'v']]);
    await expectField(weather, 'v', (at) => north({ ...at, level: 0 }));
  });

  test.each([
    ['u10', 'v10'],
    ['10u', '10v'],
    ['U10M', 'V10M'],
    ['uas', 'vas'],
    ['UGRD_10maboveground', 'VGRD_10maboveground'],
  ])('%s and %s are at 10 m, and are flown in for want of others', async (u, v) => {
    const weather = await read(AXES, named(u, v));
    expect([weather.levels, weather.fields]).toEqual([[null], ['u', 'v', 'u10', 'v10']]);
    expect(weather.notes.join()).toMatch(/no wind aloft.* 10 m/);
    await expectField(weather, 'u', east);
  });

  test('the wind at 100 m comes before that at 10 m', async () => {
    const weather = await read(AXES, { ...named('v10', 'u10'), ...named('u100', 'v100') });
    await expectField(weather, 'u', east);
    await expectField(weather, 'u10', north);
  });

  test('levels from 500 hPa down are kept, or those asked for, or all where none is so low', async () => {
    const levels = async (axes, options) => (await read(axes, WIND, options)).levels;
    expect(await levels(onLevels([30_000, 50_000, 85_000], 'Pa'))).toEqual([850, 500]);
    expect(await levels(onLevels([200, 300]))).toEqual([300, 200]);
    expect(await levels(onLevels([300, 850, 925]), { keepLevels: [300, 925] })).toEqual([925, 300]);
    await expect(levels(onLevels([300, 850]), { keepLevels: [700] })).rejects.toThrow(
      /at 850, 300 hPa/,
    );
    const model = { ...AXES, level: { values: [136, 137], long_name: 'model_level_number' } };
    await expect(levels(model)).rejects.toThrow(/not pressure levels/);
  });

  test('a missing component is named, with what the data has and covers', async () => {
    await expect(read(AXES, { u: WIND.u, ...named('u10', 'v10') })).rejects.toThrow(
      'The weather has no northward wind (v) to go with u. It has u, u10 and v10, and covers ' +
        '3°E to 6°E and 50°N to 52°N, from 2020-09-01 00:00 to 2020-09-01 02:00 UTC.',
    );
  });

  test('unknown and ambiguous variables are listed, and can be mapped', async () => {
    await expect(read(AXES, named('p', 'q'))).rejects.toThrow(
      /has p and q.*--u-variable and --v-variable/,
    );
    await expectField(
      await read(AXES, named('p', 'q'), { uVariable: 'p', vVariable: 'Q' }),
      'v',
      north,
    );
    await expect(read(AXES, WIND, { uVariable: 'w' })).rejects.toThrow(/no variable "w".* u and v/);
    const standard = { ...WIND.u, standard_name: 'eastward_wind' };
    const two = { ...WIND, u: { ...standard, at: () => 0 }, corrected: standard };
    await expect(read(AXES, two)).rejects.toThrow(/u and corrected could be.*--u-variable/);
    await expectField(await read(AXES, two, { uVariable: 'corrected' }), 'u', east);
    await expectField(await read(AXES, { ...two, u: { ...WIND.u, at: () => 0 } }), 'u', east);
  });

  test('a missing unit is asked for, and knots are converted', async () => {
    const bare = named('u', 'v', { units: undefined });
    await expect(read(AXES, bare)).rejects.toThrow(/u has no units.*--wind-units: m\/s, knots/);
    await expectField(
      await read(AXES, bare, { windUnits: 'knots' }),
      'u',
      (at) => (east(at) * 1852) / 3600,
    );
    const rainy = { ...WIND, tp: { at: () => 1 } };
    await expect(read(AXES, rainy)).rejects.toThrow(/tp has no units.*--rain-units/);
    expect((await read(AXES, rainy, { rainVariable: 'none' })).fields).toEqual(['u', 'v']);
  });

  test('Pa are not taken for hPa, nor surface pressure for that at sea level', async () => {
    const at = (own) => 100 * pressure(own);
    const mislabelled = { ...WIND, msl: { units: 'hPa', at } };
    await expect(read(AXES, mislabelled)).rejects.toThrow(/values like 101,319.*--pressure-units/);
    await expectField(
      await read(AXES, mislabelled, { pressureUnits: 'Pa' }),
      'pressure',
      pressure,
      1e-3,
    );
    const surface = { ...WIND, sp: { units: 'Pa', at } };
    const { fields, notes } = await read(AXES, surface);
    expect([fields, notes]).toEqual([
      ['u', 'v'],
      [expect.stringMatching(/sp is surface pressure/)],
    ]);
    await expect(read(AXES, surface, { pressureVariable: 'sp' })).rejects.toThrow(/at the surface/);
  });
});

describe.skipIf(!hasNcgen)('accumulated rain', () => {
  /** The rate in the hour that ends at a time: a shower that moves east. */
  const shower = ({ time, longitude }) => [0, 0.5, 3, 1, 0][(time - longitude + 50) % 5];
  const sum = (at, from) =>
    range(at.time - from, from + 1).reduce((total, time) => total + shower({ ...at, time }), 0);
  const rainy = (times, tp, options) => read(during(times), { ...WIND, tp }, options);

  test("ERA5's is of the hour before, however few of the hours there are", async () => {
    for (const step of [1, 3, 6, 24])
      await expectField(
        await rainy(range(9, 0, step), { units: 'm', at: (at) => shower(at) / 1000 }),
        'rain',
        shower,
      );
  });

  test('rain that sets in, or grows everywhere alike, is no running total', async () => {
    for (const rate of [({ time }) => (time > 3 ? 3 : 0), ({ time }) => time])
      await expectField(
        await rainy(range(9), { units: 'm', at: (at) => rate(at) / 1000 }),
        'rain',
        rate,
      );
  });

  test('other amounts are of the step before, unless the user says', async () => {
    const tp = { units: 'kg m-2', at: (at) => 3 * shower(at) };
    const times = [0, 3, 6, 9, 33, 36];
    await expectField(await rainy(times, tp), 'rain', shower);
    await expectField(await rainy(times, tp, { rainPeriod: 'hour' }), 'rain', tp.at);
  });

  test("totals since a forecast's start, or since midnight as in ERA5-Land, are found and differenced", async () => {
    for (const began of [() => -1, (time) => 24 * Math.ceil(time / 24) - 24]) {
      const weather = await rainy(range(30), {
        units: 'm',
        at: (at) => sum(at, began(at.time)) / 1000,
      });
      expect(weather.notes.join()).toMatch(/running total/);
      await expectField(weather, 'rain', (at) => shower({ ...at, time: Math.max(1, at.time) }));
    }
  });

  test.each([
    ['sums', 'kg m-2', (at, from) => sum(at, from)],
    ['means', 'mm/h', (at, from) => sum(at, from) / (at.time - from)],
  ])('%s over stated periods, which begin again every 6 hours', async (_, units, value) => {
    const began = (time) => 6 * Math.ceil(time / 6) - 6;
    const { time, ...grid } = during(range(12, 1));
    const rain = netcdf(
      { time: { ...time, bounds: 'time_bnds' }, ...grid, side: 2 },
      {
        time_bnds: { along: ['time', 'side'], at: (at) => (at.side ? at.time : began(at.time)) },
        pr: { along: Object.keys(AXES), units, at: (at) => value(at, began(at.time)) },
      },
    );
    const weather = await readWeather([netcdf(during(range(13)), WIND), rain]);
    expect(hoursOf(weather)).toEqual(range(13));
    await expectField(weather, 'rain', (at) => shower({ ...at, time: Math.max(1, at.time) }));
  });
});
