import { gzipSync, zipSync } from 'fflate';
import * as fc from 'fast-check';
import proj4 from 'proj4';
import { describe, expect, test } from 'vitest';
import { InputError } from '#engine/errors.ts';
import { seekable } from '#engine/formats/seekable-file.ts';
import { clockOf } from '#engine/formats/weather/netcdf/calendar.ts';
import { slicer } from '#engine/formats/weather/netcdf/slices.ts';
import { readWeather } from '#engine/formats/weather/weather-files.ts';
import { formatTime } from '#engine/weather/time.ts';
import {
  AXES,
  cdl,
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

const LEVELS = { ...AXES, level: { values: [700, 850, 925], units: 'hPa' } };
const ORDER = ['time', 'level', 'latitude', 'longitude'];
const wind = (more) => ({ u: { ...WIND.u, ...more }, v: { ...WIND.v, ...more } });
const read = (...made) => readWeather([netcdf(...made)]);
const bytesOf = (file) => file.read(0, file.size);

async function expectWind(weather, tolerance = 1e-5) {
  expect(await errorOf(weather, 'u', east)).toBeLessThan(tolerance);
  expect(await errorOf(weather, 'v', north)).toBeLessThan(tolerance);
}

describe.skipIf(!hasNcgen)('the layout of a file', () => {
  test.each(['nc3', 'nc6', 'nc5', 'nc4', 'nc7'])('%s, with and without records', async (kind) => {
    for (const unlimited of [undefined, 'time'])
      await expectWind(await read(LEVELS, wind({ along: ORDER }), { kind, unlimited }));
  });

  test('axes in any order and direction, of any type and in any chunks', () =>
    fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(ORDER, { minLength: 4 }),
        fc.subarray(ORDER),
        fc.option(fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 4, maxLength: 4 })),
        fc.constantFrom('float', 'double', 'short', 'int'),
        async (along, reversed, chunks, type) => {
          const axes = structuredClone(LEVELS);
          for (const axis of reversed) axes[axis].values.reverse();
          const scale = ['short', 'int'].includes(type) ? 1 / 256 : 1;
          const variable = (at) => ({
            along,
            type,
            units: 'm/s',
            scale_factor: scale,
            at: (place) => at(place) / scale,
            ...(chunks && { _ChunkSizes: cdl(chunks.join()), _DeflateLevel: cdl('1') }),
            ...(chunks?.[0] === 2 && { _Endianness: 'big' }),
          });
          const variables = { u: variable(east), v: variable(north) };
          const weather = await read(axes, variables, { kind: chunks ? 'nc4' : 'nc3' });
          expect(weather.levels).toEqual([925, 850, 700]);
          expect(weather.times).toEqual(range(3, START, 3600));
          await expectWind(weather);
        },
      ),
      { numRuns: 30 },
    ));

  test('records of an odd number of shorts are padded, unless there is one such variable', async () => {
    const axes = { ...AXES, longitude: longitudes([3, 4, 5]) };
    const packed = (at) => ({
      type: 'short',
      units: 'm/s',
      scale_factor: 1 / 32,
      at: (own) => 32 * at(own),
    });
    await expectWind(
      await read(axes, { u: packed(east), v: packed(north) }, { unlimited: 'time' }),
    );
    const one = (name, at) =>
      netcdf(
        { record: 1, level: LEVELS.level, latitude: axes.latitude, longitude: axes.longitude },
        {
          time: { along: [], ...hours([0]) },
          [name]: { ...packed((own) => at({ ...own, level: 0 })) },
        },
        { unlimited: 'record' },
      );
    const weather = await readWeather([one('u', east), one('v', north)]);
    expect(await errorOf(weather, 'u', (at) => east({ ...at, level: 0 }))).toBe(0);
  });

  test.each([
    ['_FillValue', { _FillValue: cdl('-9s') }, -9],
    ['the default fill', {}, null],
    ['one of several missing values', { missing_value: cdl('-7s, -8s, -9s') }, -9],
    ['a value outside valid_range', { valid_range: cdl('0s, 3000s') }, 3001],
    ['an unsigned marker', { _Unsigned: 'true', _FillValue: cdl('-1s') }, -1],
    // NCEP's range is of the unpacked values.
    ['NCEP', { missing_value: cdl('32766s'), valid_range: cdl('-125.f, 160.f') }, 32766],
  ])('%s marks a missing value', async (_, attributes, marker) => {
    const isHole = ({ time, latitude }) => time === 1 && latitude === 51;
    const at = (place) => (isHole(place) ? marker : 16 * (east(place) - 2));
    const u = {
      type: 'short',
      units: 'm/s',
      scale_factor: 1 / 16,
      add_offset: 2,
      at,
      ...attributes,
    };
    const weather = await read(AXES, { ...WIND, u });
    expect(await errorOf(weather, 'u', (place) => (isHole(place) ? NaN : east(place)))).toBe(0);
  });

  test("ERA5's new layout has valid_time, pressure_level and a number", async () => {
    const { time, level, ...grid } = LEVELS;
    const seconds = time.values.map((hour) => START + 3600 * hour);
    const axes = {
      number: { values: [0, 1] },
      valid_time: { values: seconds, type: 'int64', units: 'seconds since 1970-01-01' },
      pressure_level: { ...level, as: 'level' },
      ...grid,
    };
    const at = (formula) => (own) =>
      formula({ ...own, time: (own.valid_time - START) / 3600 }) + own.number;
    const variables = { u: { ...WIND.u, at: at(east) }, v: { ...WIND.v, at: at(north) } };
    const weather = await read(axes, variables, { kind: 'nc4' });
    await expectWind(weather);
    expect(weather.notes.join()).toMatch(/2 members/);
  });

  test('each time is taken from the expver that has it', async () => {
    const axes = { time: AXES.time, expver: { values: [1, 5], type: 'int' }, ...AXES };
    const at = (formula) => (own) => (own.time < 2 === (own.expver === 1) ? formula(own) : null);
    await expectWind(
      await read(axes, { u: { ...WIND.u, at: at(east) }, v: { ...WIND.v, at: at(north) } }),
    );
  });

  test("cfgrib's forecasts are valid at their start and step, and its levels are scalars", async () => {
    const { latitude, longitude } = AXES;
    const axes = {
      time: { ...hours([0, 12]), as: 'start', standard_name: 'forecast_reference_time' },
      step: { values: [3, 6, 9, 12], units: 'hours', standard_name: 'forecast_period' },
      latitude,
      longitude,
    };
    const coordinates = 'isobaricInhPa heightAboveGround valid_time';
    const variable = (formula, level) => ({
      units: 'm s**-1',
      coordinates,
      at: (own) => formula({ ...own, level, time: own.start + own.step }),
    });
    const variables = {
      heightAboveGround: { along: [], values: [10], units: 'm' },
      isobaricInhPa: { along: [], values: [850], units: 'hPa' },
      ...{ u: variable(east, 850), v: variable(north, 850) },
      ...{ u10: variable(north, 0), v10: variable(east, 0) },
    };
    const valid = { ...hours(range(8, 3, 3)), along: ['time', 'step'], standard_name: 'time' };
    for (const more of [{}, { valid_time: valid }]) {
      const weather = await read(axes, { ...variables, ...more }, { kind: 'nc4' });
      expect([weather.levels, weather.times]).toEqual([[850], range(8, START + 10_800, 10_800)]);
      await expectWind(weather);
      expect(await errorOf(weather, 'u10', north)).toBe(0);
    }
  });

  test('latitudes and longitudes may be arrays of two dimensions', async () => {
    const place = ({ time, j, i }) => ({ time, latitude: 50 + j, longitude: 3 + i });
    const weather = await read(
      { time: AXES.time, j: 3, i: 4 },
      {
        lat: { along: ['j', 'i'], at: (own) => place(own).latitude },
        lon: { along: ['j', 'i'], at: (own) => place(own).longitude },
        u: { ...WIND.u, at: (own) => east(place(own)) },
        v: { ...WIND.v, at: (own) => north(place(own)) },
      },
    );
    await expectWind(weather);
  });
});

describe.skipIf(!hasNcgen)('Lambert grids, against PROJ', () => {
  /** A wind of 3 m/s to the east and 4 to the north, along the grid's axes if `turned`. */
  function lambert({ parallels, meridian, earth = '+R=6371200' }, turned) {
    const projection = proj4(
      `+proj=lcc +lat_1=${parallels[0]} +lat_2=${parallels[1]} +lat_0=${parallels[0]} +lon_0=${meridian} +x_0=4e6 +y_0=3e6 ${earth}`,
    );
    const placeOf = ({ x, y }) => projection.inverse([1000 * x, 1000 * y]);
    const wind = (at) => {
      const [longitude, latitude] = placeOf(at);
      const [x, y] = projection.forward([longitude, latitude + 1e-5]);
      const angle = turned ? Math.atan2(x - 1000 * at.x, y - 1000 * at.y) : 0;
      const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
      return [3 * cosine + 4 * sine, 4 * cosine - 3 * sine];
    };
    const axis = (values) => ({ values, units: 'km' });
    return {
      axes: { time: hours([0]), y: axis(range(7, 2000, 200)), x: axis(range(9, 3500, 300)) },
      places: {
        lon: { along: ['y', 'x'], at: (at) => placeOf(at)[0] },
        lat: { along: ['y', 'x'], at: (at) => placeOf(at)[1] },
      },
      mapping: {
        along: [],
        type: 'int',
        grid_mapping_name: 'lambert_conformal_conic',
        standard_parallel: parallels,
        longitude_of_central_meridian: meridian,
        latitude_of_projection_origin: parallels[0],
      },
      windAlong: (own, more) => ({ units: 'm/s', at: (at) => wind(at)[own], ...more }),
      // Tells where a node is taken to be.
      slp: { units: 'hPa', at: (at) => 1000 + placeOf(at)[0] / 8 + placeOf(at)[1] },
    };
  }

  async function expectPlaced(weather) {
    const pressure = ({ longitude, latitude }) => 1000 + longitude / 8 + latitude;
    expect(await errorOf(weather, 'pressure', pressure)).toBeLessThan(1e-3);
    expect(await errorOf(weather, 'u', () => 3)).toBeLessThan(1e-3);
    expect(await errorOf(weather, 'v', () => 4)).toBeLessThan(1e-3);
  }

  test("NARR's mapping has no radius, and its winds are to the north", async () => {
    const { axes, places, mapping, windAlong, slp } = lambert({
      parallels: [50, 50],
      meridian: -107,
    });
    const own = { grid_mapping: 'Lambert_Conformal', coordinates: 'lat lon' };
    const weather = await read(axes, {
      ...places,
      Lambert_Conformal: { ...mapping, false_easting: 4e6, false_northing: 3e6 },
      ...{ uwnd: windAlong(0, own), vwnd: windAlong(1, own), prmsl: { ...slp, ...own } },
    });
    await expectPlaced(weather);
  });

  test('a CF mapping on an ellipsoid, with winds along x and y', async () => {
    const cone = { parallels: [33, 45], meridian: -97, earth: '+ellps=WGS84' };
    const { axes, mapping, windAlong, slp } = lambert(cone, true);
    const shape = { semi_major_axis: 6378137, inverse_flattening: 298.257223563 };
    const weather = await read(axes, {
      crs: { ...mapping, ...shape, false_easting: 4000, false_northing: 3000 },
      a: windAlong(0, { grid_mapping: 'crs', standard_name: 'x_wind' }),
      b: windAlong(1, { grid_mapping: 'crs', standard_name: 'y_wind' }),
      slp: { ...slp, grid_mapping: 'crs' },
    });
    await expectPlaced(weather);
  });

  test.each([
    [[25, 25], -95],
    [[-30, -60], 135],
  ])(
    "wgrib2 gives no mapping, so the cone at %j is found from the nodes' places",
    async (parallels, meridian) => {
      for (const turned of [true, false]) {
        const { axes, places, windAlong, slp } = lambert({ parallels, meridian }, turned);
        const variables = {
          UGRD_850mb: windAlong(0),
          VGRD_850mb: windAlong(1),
          PRMSL_meansealevel: slp,
        };
        const file = netcdf(axes, { ...places, ...variables });
        const weather = await readWeather([file], turned ? {} : { windAxes: 'north' });
        await expectPlaced(weather);
        expect(weather.notes.join()).toMatch(/which axes/);
      }
    },
  );

  test('other projections are refused with the command that converts them', async () => {
    const { axes, places, mapping, windAlong } = lambert({ parallels: [50, 50], meridian: 0 });
    const own = { grid_mapping: 'crs' };
    const crs = { ...mapping, grid_mapping_name: 'polar_stereographic' };
    await expect(read(axes, { crs, u: windAlong(0, own), v: windAlong(1, own) })).rejects.toThrow(
      /polar_stereographic.*cdo remapbil/,
    );
    const lat = { ...places.lat, at: (at) => places.lat.at(at) + Math.sin(at.x) };
    await expect(read(axes, { ...places, lat, u: windAlong(0), v: windAlong(1) })).rejects.toThrow(
      /neither.*cdo remapbil/,
    );
  });
});

// The dates are those that cftime gives, but for CDO's.
test.each([
  ['hours since 1-1-1 00:00:0.0', 'standard', 17067072, '1948-01-01 00:00'],
  ['hours since 1-1-1 00:00:0.0', 'proleptic_gregorian', 17067072, '1948-01-03 00:00'],
  ['days since 1500-03-01', 'gregorian', 190000, '2020-05-23 00:00'],
  ['minutes since 2020-09-01T06:30:00Z', 'standard', 45, '2020-09-01 07:15'],
  ['hours since 2020-09-01 00:00:00 -6:00', 'standard', 1, '2020-09-01 07:00'],
  ['Hour since 2020-9-1 00:00:00.0 0:00', 'standard', 1, '2020-09-01 01:00'],
  ['days since 1850-01-01', 'noleap', 62293.25, '2020-09-01 06:00'],
  ['days since 2000-01-01', '360_day', 7440.5, '2020-09-01 12:00'],
  ['day as %Y%m%d.%f', 'standard', 20200901.75, '2020-09-01 18:00'],
])('%s in the %s calendar', (units, calendar, value, date) => {
  expect(formatTime(clockOf(units, calendar)(value))).toBe(date);
});

test('30 February is no time, and a month is no unit', () => {
  expect(clockOf('days since 2001-01-01', '360_day')(59)).toBeNaN();
  expect(() => clockOf('months since 2001-01-01', 'standard')).toThrow(/hours or days/);
});

test('a large slice of shorts is unpacked as CF says, whichever axis runs fastest', () => {
  // Every short occurs, in slices that are large enough to go through the table.
  const shorts = Int16Array.from({ length: 2 ** 16 }, (_, place) => 40503 * place);
  const short = fc.integer({ min: -32768, max: 32767 });
  const packing = fc.record({
    scale: fc.double({ min: -9, max: 9, noNaN: true }),
    offset: fc.integer({ min: -1e5, max: 1e5 }),
    fill: short,
    missing: fc.array(short, { maxLength: 2 }),
    valid: fc.option(fc.tuple(short, short)),
    unsigned: fc.constantFrom('false', 'true', 'True'),
  });
  fc.assert(
    fc.property(packing, fc.boolean(), (own, isTimeFastest) => {
      const { scale, offset, fill, missing, unsigned } = own;
      const meant = (value) => (unsigned === 'false' ? value : value & 0xffff);
      const valid = own.valid?.toSorted((a, b) => meant(a) - meant(b));
      const attributes = new Map(
        Object.entries({
          scale_factor: Float64Array.of(scale),
          add_offset: Float64Array.of(offset),
          _FillValue: Int16Array.of(fill),
          missing_value: Int16Array.from(missing),
          _Unsigned: unsigned,
          ...(valid && { valid_range: Int16Array.from(valid) }),
        }),
      );
      const [shape, axes] = isTimeFastest
        ? [[128, 256, 2], { x: 1, y: 0, times: [2] }]
        : [[2, 128, 256], { x: 2, y: 1, times: [0] }];
      const array = { type: 'int16', shape, chunks: shape, attributes, read: () => shorts };
      const sliceAt = slicer(array, axes);
      const expected = (stored) =>
        [fill, ...missing].includes(stored) ||
        (valid && (meant(stored) < meant(valid[0]) || meant(stored) > meant(valid[1])))
          ? NaN
          : Math.fround(meant(stored) * scale + offset);
      for (const time of [0, 1]) {
        const slice = sliceAt([0, 0, 0].with(axes.times[0], time));
        const wrong = slice.findIndex((value, node) => {
          const stored = shorts[isTimeFastest ? 2 * node + time : 2 ** 15 * time + node];
          return !Object.is(value, expected(stored));
        });
        expect([slice.length, wrong]).toEqual([2 ** 15, -1]);
      }
    }),
    { numRuns: 30 },
  );
});

test('a chunk of many times and levels is inflated once, or as few times as memory allows', () => {
  const inflations = (shape, chunks, levels) => {
    const counts = [];
    const read = (start, count) => {
      counts.push(count);
      return new Int16Array(count.reduce((a, b) => a * b)).fill(start[0]);
    };
    const array = { type: 'int16', shape, chunks, attributes: new Map(), read };
    const sliceAt = slicer(array, { x: 3, y: 2, times: [0] });
    for (const time of range(shape[0])) for (const level of levels) sliceAt([time, level, 0, 0]);
    return counts.map(([times, own]) => [times, own]);
  };
  expect(inflations([100, 6, 9, 9], [50, 3, 4, 4], [4])).toEqual([
    [50, 1],
    [50, 1],
  ]);
  expect(inflations([100, 6, 9, 9], [50, 3, 4, 4], range(6))).toEqual([
    [50, 1],
    ...Array(4).fill([50, 3]),
  ]);
  // 64 MiB holds 32 slices of 2 MiB.
  expect(inflations([40, 1, 1024, 1024], [40, 1, 64, 64], [0])).toEqual([
    [20, 1],
    [20, 1],
  ]);
});

describe.skipIf(!hasNcgen)('archives and damage', () => {
  const sound = (kind) =>
    bytesOf(netcdf(AXES, wind(kind === 'nc4' && { _DeflateLevel: cdl('1') }), { kind }));
  const whole = async (bytes, name = 'a.nc') =>
    errorOf(await readWeather([seekable(name, bytes)]), 'u', east);

  test("the Climate Data Store's zip, stored or deflated, and a gzipped file", async () => {
    const members = {
      'data_stream-oper_stepType-instant.nc': sound('nc4'),
      'data_stream-oper_stepType-accum.nc': bytesOf(
        netcdf(AXES, { tp: { units: 'm', at: () => 0.002 } }, { kind: 'nc4' }),
      ),
    };
    for (const level of [0, 6]) {
      const zip = zipSync(members, { level });
      const weather = await readWeather([seekable('download.nc', zip)]);
      await expectWind(weather);
      expect(await errorOf(weather, 'rain', () => 2)).toBeLessThan(1e-6);
      await expect(whole(zip.subarray(0, -30))).rejects.toThrow(/a\.nc: the archive is cut short/);
    }
    expect(await whole(gzipSync(sound('nc3')), 'a.nc.gz')).toBe(0);
  });

  test.each(['nc3', 'nc5', 'nc4'])('%s that is cut short says so', async (kind) => {
    const bytes = sound(kind);
    for (const length of [60, bytes.length >> 1, bytes.length - 1])
      await expect(whole(bytes.subarray(0, length))).rejects.toThrow(/^a\.nc: .*cut short/);
  });

  test('an empty file and a failed download are named as such', async () => {
    await expect(whole(new Uint8Array())).rejects.toThrow('a.nc: the file is empty.');
    await expect(whole(Buffer.from('<html>Queued'))).rejects.toThrow(/download fails/);
  });

  test.each(['nc3', 'nc5', 'nc4'])(
    'a damaged byte of %s gives values or a plain message',
    async (kind) => {
      const bytes = sound(kind);
      await fc.assert(
        fc.asyncProperty(
          fc.noBias(fc.nat(bytes.length - 1)),
          fc.constantFrom(0, 1, 127, 255),
          (place, byte) =>
            whole(bytes.with(place, byte)).then(
              () => true,
              (error) => error instanceof InputError || Promise.reject(error),
            ),
        ),
        { numRuns: 60 },
      );
      expect(await whole(bytes)).toBe(0);
    },
  );

  test('a vast grid is refused before anything is allocated', async () => {
    const axis = (name, units) => ({ along: [name], units, _ChunkSizes: cdl('100') });
    const empty = { units: 'm/s', _ChunkSizes: cdl('1, 100, 100') };
    const variables = {
      lat: axis('j', 'degrees_north'),
      lon: axis('i', 'degrees_east'),
      u: empty,
      v: empty,
    };
    await expect(
      read({ time: AXES.time, j: 1e9, i: 1e5 }, variables, { kind: 'nc4' }),
    ).rejects.toThrow(/above the limit of 33,554,432 nodes/);
  });

  test('a file with no time, or of one place, says what it lacks', async () => {
    const { time, ...grid } = AXES;
    await expect(read(grid, WIND)).rejects.toThrow(
      /u cannot be used, as it has no coordinate of time/,
    );
    await expect(read({ ...AXES, time: { values: time.values } }, WIND)).rejects.toThrow(
      /hours since/,
    );
    await expect(read({ ...AXES, latitude: latitudes([50]) }, WIND)).rejects.toThrow(/4 × 1 nodes/);
  });
});
