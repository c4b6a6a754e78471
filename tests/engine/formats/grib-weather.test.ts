import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readWeatherFiles } from '#main/store/input-files.ts';
import {
  hasEccodes,
  LAMBERT,
  message,
  readByEccodes,
  writeByEccodes,
} from '../../support/eccodes.ts';

const RADIAN = Math.PI / 180;
const NAM = join(process.env.FIELDBENCH_SAMPLES ?? '', 'weather', 'nam_lambert_2018-09-17.grib2');
const read = (paths, options = {}) => readWeatherFiles([paths].flat(), options);

/** Turns a wind by the bearing of the grid's columns, which comes from the places of the nodes alone. */
function toNorth({ longitudes, latitudes }, columns, node, u, v) {
  const [below, above] = [node - columns, node + columns];
  const east = (longitudes[above] - longitudes[below]) * Math.cos(latitudes[node] * RADIAN);
  const bearing = Math.atan2(east, latitudes[above] - latitudes[below]);
  const [speed, direction] = [Math.hypot(u, v), Math.atan2(u, v) + bearing];
  return [speed * Math.sin(direction), speed * Math.cos(direction)];
}

async function expectTurned(weather, [us, vs], names, level) {
  const { columns, rows } = weather.grid;
  const [u, v] = await Promise.all(names.map((name) => weather.frame(name, 0, level)));
  let [error, change] = [0, 0];
  for (let node = columns; node < columns * (rows - 1); node++) {
    const [east, north] = toNorth(us, columns, node, us.values[node], vs.values[node]);
    error = Math.max(error, Math.hypot(u[node] - east, v[node] - north));
    change = Math.max(change, Math.abs(east - us.values[node]));
  }
  expect(error).toBeLessThan(0.005);
  expect(change).toBeGreaterThan(1);
}

describe.skipIf(!hasEccodes)('GRIB as weather', () => {
  const wind = (edition, keys, [u, v] = [3, 4]) => [
    message(edition, keys, { values: u }),
    message(edition, { shortName: 'v', ...keys }, { values: v }),
  ];
  const ncep = (parameterCategory, parameterNumber, typeOfLevel, values, keys, repack) =>
    message(
      2,
      { centre: 7, parameterCategory, parameterNumber, typeOfLevel, level: 0, ...keys },
      { values, repack },
    );
  const ecmwf = (paramId, values, keys) =>
    message(1, { typeOfLevel: 'surface', level: 0, paramId, ...keys }, { values });
  const jpeg = { packingType: 'grid_jpeg' };
  const member = (number) => wind(2, { productDefinitionTemplateNumber: 1, number });
  const paths =
    hasEccodes &&
    writeByEccodes({
      alongGrid1: wind(1, { ...LAMBERT, resolutionAndComponentFlags: 8 }, [6, -8]),
      alongGrid2: wind(
        2,
        { ...LAMBERT, LaDInDegrees: 33, resolutionAndComponentFlags: 56 },
        [6, -8],
      ),
      toNorth: wind(2, { ...LAMBERT, resolutionAndComponentFlags: 48 }, [6, -8]),
      forecast: [3, 6].flatMap((step) => [
        ...wind(2, { step }),
        ncep(3, 192, 'meanSea', 100000, { step }),
        ncep(3, 1, 'meanSea', 101000, { step }),
        ncep(3, 0, 'surface', 90000, { step }),
        ncep(1, 8, 'surface', step === 3 ? 3 : 9, { stepType: 'accum', stepRange: `0-${step}` }),
        ncep(0, 0, 'surface', undefined, { step }, jpeg),
      ]),
      era5: [1, 2].flatMap((hour) => [
        ...wind(1, { dataTime: 100 * hour }),
        ecmwf(165, 1, { dataTime: 100 * hour }),
        ecmwf(166, 2, { dataTime: 100 * hour }),
        ecmwf(134, 90000, { dataTime: 100 * hour }),
        ecmwf(228, hour / 1000, {
          dataDate: 20190831,
          dataTime: 1800,
          stepType: 'accum',
          stepRange: `${5 + hour}-${6 + hour}`,
        }),
      ]),
      packed: [...wind(2, {}), ncep(3, 1, 'meanSea', undefined, {}, jpeg)],
      ensemble: [...member(1), ...member(2)],
      first: member(1),
      second: member(2),
    });

  test('a wind along a Lambert grid is turned to north, and one to north is left', async () => {
    const grids = [paths.alongGrid1, paths.alongGrid2];
    for (const [place, fields] of readByEccodes(grids, [], true).entries())
      await expectTurned(await read(grids[place]), fields, ['u', 'v']);
    expect(new Set(await (await read(paths.toNorth)).frame('u', 0))).toEqual(new Set([6]));
  });

  test.skipIf(!process.env.FIELDBENCH_SAMPLES)("the NAM's winds are turned to north", async () => {
    const weather = await read(NAM);
    expect(weather.fields).toEqual(['u', 'v', 'u10', 'v10', 'pressure']);
    const [fields] = readByEccodes([NAM], ['shortName', 'level'], true);
    const find = (names, level) =>
      names.map((name) =>
        fields.find((field) => field.shortName === name && field.level === level),
      );
    await expectTurned(weather, find(['u', 'v'], 850), ['u', 'v'], weather.levels.indexOf(850));
    await expectTurned(weather, find(['10u', '10v'], 10), ['u10', 'v10']);
    expect(Math.min(...(await weather.frame('pressure', 0)))).toBeCloseTo(1000.71, 2);
  });

  test("NCEP's forecast gives PRMSL, and rain from its running total", async () => {
    const weather = await read(paths.forecast);
    expect((await weather.frame('pressure', 1))[0]).toBeCloseTo(1010);
    expect((await weather.frame('rain', 0))[0]).toBeCloseTo(1);
    expect((await weather.frame('rain', 1))[0]).toBeCloseTo(2);
  });

  test('ERA5 gives hourly rain and the wind at 10 m, and its surface pressure is not used', async () => {
    const weather = await read(paths.era5);
    expect(weather).toMatchObject({
      fields: ['u', 'v', 'u10', 'v10', 'rain'],
      levels: [850],
      notes: [expect.stringContaining('sp is surface pressure')],
    });
    expect((await weather.frame('rain', 1))[0]).toBeCloseTo(2);
    expect((await weather.frame('v10', 1))[0]).toBe(2);
  });

  test('another packing is refused only where the field is needed', async () => {
    await expect(read(paths.packed)).rejects.toThrow(
      '`grib_set -r -s packingType=grid_simple packed.grib packed-converted.grib`',
    );
    expect((await read(paths.packed, { pressureVariable: 'none' })).fields).toEqual(['u', 'v']);
  });

  test('members of an ensemble are never mixed', async () => {
    await expect(read(paths.ensemble)).rejects.toThrow('grib_copy -w number=1');
    await expect(read([paths.first, paths.second])).rejects.toThrow(
      'Each of u_number_1 and u_number_2',
    );
    expect((await read(paths.second)).levels).toEqual([850]);
  });
});
