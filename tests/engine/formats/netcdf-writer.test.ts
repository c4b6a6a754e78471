import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import proj4 from 'proj4';
import { expect, test } from 'vitest';
import { classicHeader } from '#engine/formats/weather/classic-writer.ts';
import { netcdfPieces } from '#engine/formats/weather/netcdf-writer.ts';
import { FIELD_NAMES } from '#engine/models/weather-model.ts';
import { readModel } from '#main/store/input-files.ts';
import { temporaryFolder } from '../../support/command.ts';
import { gdalInfo, hasGdal } from '../../support/gdal.ts';
import { pythonWith } from '../../support/python.ts';

const python = pythonWith('netCDF4');
const REGULAR = { columns: 5, rows: 3, first: [170, -10], step: [5, 2.5], lambert: null };
const LAMBERT = {
  ...REGULAR,
  first: [-1e6, 2e5],
  step: [3e5, 2e5],
  lambert: { meridian: -96, origin: 40, parallels: [20, 60], radius: 6378137, eccentricity: 0.08 },
};
const CONE = '+proj=lcc +lon_0=-96 +lat_0=40 +lat_1=20 +lat_2=60 +a=6378137 +b=6357694.200619';
const TIMES = [0, 1, 4].map((hour) => Date.UTC(1960, 8, 1, hour) / 1000);

/** Each value tells its field, time, level and node, and one node has none. */
function valueAt(field, time, level, node) {
  const base = field === 'pressure' ? 1000 : FIELD_NAMES.indexOf(field);
  return node === 7 ? NaN : base + 8 * time + level / 2 + node / 32;
}

function weatherOn(grid, levels, fields = FIELD_NAMES) {
  return {
    kind: 'weather',
    name: 'Zürich',
    source: { file: 'a.nc' },
    notes: [],
    ...{ grid, levels, fields, times: TIMES },
    frame: async (field, time, level = 0) =>
      Float32Array.from({ length: 15 }, (_, node) => valueAt(field, time, level, node)),
  };
}

async function written(weather) {
  const path = join(temporaryFolder(), 'weather.nc');
  await writeFile(path, netcdfPieces(weather));
  return path;
}

function readByPython(path) {
  const script = `
import json, sys, netCDF4
data = netCDF4.Dataset(sys.argv[1])
time = data["time"]
print(json.dumps({
    "format": data.file_format, "title": data.title, "records": data.dimensions["time"].isunlimited(),
    "dates": [date.isoformat() for date in netCDF4.num2date(time[:], time.units, time.calendar)],
    **{name: {"on": each.dimensions, "values": each[:].ravel().tolist(), "units": getattr(each, "units", None)}
       for name, each in data.variables.items()},
}))`;
  return JSON.parse(execFileSync(python, ['-c', script, path]));
}

test.skipIf(!python)("NetCDF's own library reads every value, time and place", async () => {
  const read = readByPython(await written(weatherOn(LAMBERT, [925, 850])));
  expect(read).toMatchObject({
    format: 'NETCDF3_64BIT_OFFSET',
    title: 'Zürich',
    records: true,
    dates: ['1960-09-01T00:00:00', '1960-09-01T01:00:00', '1960-09-01T04:00:00'],
    level: { values: [925, 850], units: 'hPa' },
    v: { on: ['time', 'level', 'y', 'x'], units: 'm s-1' },
    rain: { on: ['time', 'y', 'x'], units: 'mm h-1' },
  });
  for (const field of FIELD_NAMES) {
    const levels = field.length === 1 ? [0, 1] : [0];
    const expected = [0, 1, 2].flatMap((time) =>
      levels.flatMap((level) =>
        Array.from({ length: 15 }, (_, node) => valueAt(field, time, level, node)),
      ),
    );
    expect(read[field === 'pressure' ? 'msl' : field].values.map((value) => value ?? NaN)).toEqual(
      expected,
    );
  }
  const [longitude, latitude] = proj4(CONE).inverse([-1e6 + 3 * 3e5, 2e5 + 2e5]);
  expect(read.longitude.values[8]).toBeCloseTo(longitude, 8);
  expect(read.latitude.values[8]).toBeCloseTo(latitude, 8);
});

test.skipIf(!hasGdal)('GDAL places both kinds of grid', async () => {
  const [regular, lambert] = await Promise.all(
    [REGULAR, LAMBERT].map(async (grid) =>
      gdalInfo(`NETCDF:${await written(weatherOn(grid, [null]))}:u`),
    ),
  );
  expect(regular.geoTransform).toEqual([167.5, 5, 0, -3.75, 0, -2.5]);
  expect(regular.bands).toHaveLength(3);
  expect(lambert.geoTransform).toEqual([-1.15e6, 3e5, 0, 7e5, 0, -2e5]);
  const [x, y] = proj4(lambert.coordinateSystem.proj4, CONE).forward([1e6, 1e6]);
  expect(Math.hypot(x - 1e6, y - 1e6)).toBeLessThan(0.01);
});

test.each([
  ['across the date line', REGULAR, [925, 850], FIELD_NAMES],
  ['on a Lambert grid', LAMBERT, [850], FIELD_NAMES],
  ['at an unnamed level', LAMBERT, [null], FIELD_NAMES],
  ['of wind alone', REGULAR, [null], ['u', 'v']],
])('weather %s comes back as it was', async (_, grid, levels, fields) => {
  const weather = weatherOn(grid, levels, fields);
  const read = await readModel(await written(weather), {});
  expect(read).toMatchObject({ levels, fields, times: TIMES });
  const rounded = (value) =>
    JSON.parse(
      JSON.stringify(value, (_, own) => (typeof own === 'number' ? +own.toPrecision(10) : own)),
    );
  expect(rounded(read.grid)).toEqual(grid);
  for (const field of fields) {
    for (const time of TIMES.keys()) {
      const level = field.length === 1 ? levels.length - 1 : 0;
      expect(await read.frame(field, time, level)).toEqual(await weather.frame(field, time, level));
    }
  }
});

test('offsets go past 4 GiB, and a record may not', () => {
  const header = (size) =>
    classicHeader(
      { time: 1, size },
      {},
      ['a', 'b', 'c'].map((name) => ({
        name,
        type: 'float',
        dimensions: ['time', 'size'],
        attributes: {},
      })),
    );
  const bytes = Buffer.from(header(2 ** 29));
  expect(bytes.readBigUInt64BE(bytes.length - 8)).toBe(BigInt(bytes.length + 2 ** 32));
  expect(() => header(2 ** 30)).toThrow('limit of 4 GiB');
});
