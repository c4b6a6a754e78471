import { execFileSync, execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as fc from 'fast-check';
import proj4 from 'proj4';
import { describe, expect, test } from 'vitest';
import { InputError } from '#engine/errors.ts';
import { Bits } from '#engine/formats/grib/bits.ts';
import { readGrib } from '#engine/formats/grib/grib-reader.ts';
import { seekable } from '#engine/formats/seekable-file.ts';
import { nearMeridian } from '#engine/geography/sphere.ts';
import { coneOf, offCone } from '#engine/weather/grid.ts';
import { temporaryFolder } from '../../support/command.ts';
import {
  hasEccodes,
  LAMBERT,
  message,
  readByEccodes,
  writeByEccodes,
} from '../../support/eccodes.ts';
import { hasGdal } from '../../support/gdal.ts';

const readBytes = (bytes) => readGrib(seekable('a.grib', bytes));
const open = (path) => readGrib(seekable(basename(path), readFileSync(path)));
const at = (hours) => Date.UTC(2019, 8, 1, hours) / 1000;

/** Equal to within the rounding to 32 bits. */
function expectSame(values, expected, label) {
  expect(values.length, label).toBe(expected.length);
  const wrong = expected.findIndex((value, place) =>
    Number.isNaN(value)
      ? !Number.isNaN(values[place])
      : !(Math.abs(values[place] - value) <= 1e-7 * Math.abs(value) + 1e-12),
  );
  expect(wrong, `${label}: ${values[wrong]} for ${expected[wrong]}`).toBe(-1);
}

function placesOf({ x, y, lambert }) {
  const cone = lambert && coneOf(lambert);
  return y.flatMap((north) => x.map((east) => (cone ? offCone(cone, east, north) : [east, north])));
}

const apart = (a, b) => Math.hypot(nearMeridian(a[0] - b[0]), a[1] - b[1]);

/** Each value lies where ecCodes puts it, whatever the order of the points. */
async function expectPlaced(variable, { values, longitudes, latitudes }, label) {
  const [own, places] = [await variable.read(0, 0), placesOf(variable.grid)];
  const ordered = [...values.keys()].map(
    (point) =>
      own[places.findIndex((place) => apart(place, [longitudes[point], latitudes[point]]) < 1e-5)],
  );
  expectSame(ordered, values, label);
}

test('numbers of any width are unpacked', () => {
  const lists = fc
    .integer({ min: 1, max: 32 })
    .chain((width) =>
      fc.tuple(fc.constant(width), fc.array(fc.integer({ min: 0, max: 2 ** width - 1 }))),
    );
  fc.assert(
    fc.property(fc.array(lists, { maxLength: 3 }), (all) => {
      const bytes = all.flatMap(([width, values]) => {
        const text = values.map((value) => value.toString(2).padStart(width, '0')).join('');
        return (text.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, '0'), 2));
      });
      const bits = Bits.copyOf(Uint8Array.from(bytes));
      for (const [width, values] of all)
        expect([...bits.list(values.length, width)]).toEqual(values);
      expect(() => bits.list(1, 1)).toThrow('too few values');
    }),
  );
});

const SECOND_ORDERS = ['', '_no_SPD', '_SPD1', '_SPD3', '_boustrophedonic'].map(
  (form) => `grid_second_order${form}`,
);
const PACKINGS = {
  1: ['grid_simple', 'grid_ieee', ...SECOND_ORDERS],
  2: [
    'grid_simple',
    'grid_ieee',
    'grid_complex',
    'grid_complex_spatial_differencing',
    SECOND_ORDERS[0],
    SECOND_ORDERS[4],
  ],
};

function packedFiles() {
  const files = {};
  for (const edition of [1, 2]) {
    for (const packingType of PACKINGS[edition]) {
      for (const holes of [false, true])
        files[`${edition}-${packingType}-${holes}`] = message(
          edition,
          {},
          { repack: { packingType }, holes },
        );
    }
    for (const bitsPerValue of [1, 11, 24, 27, 32])
      files[`${edition}-bits-${bitsPerValue}`] = message(edition, { bitsPerValue });
    files[`${edition}-decimal`] = message(edition, {}, { repack: { changeDecimalPrecision: 2 } });
    files[`${edition}-constant`] = message(
      edition,
      { decimalScaleFactor: 1 },
      { values: -3.5, holes: true },
    );
    files[`${edition}-single`] = message(edition, { packingType: 'grid_ieee', precision: 1 });
  }
  return writeByEccodes(files);
}

/** ecCodes writes one group and no marks of missing values. GDAL writes many groups, with marks. */
function filesOfGdal() {
  const folder = temporaryFolder();
  const cell = (place) =>
    place % 400 > 330 || place % 13 === 0
      ? -9
      : place % 300 < 50
        ? 4
        : (20 * Math.sin(place / 9)).toFixed(2);
  const cells = Array.from({ length: 1200 }, (_, place) => cell(place)).join(' ');
  writeFileSync(
    join(folder, 'a.asc'),
    `ncols 40\nnrows 30\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n${cells}\n`,
  );
  return [0, 1, 2].map((order) => {
    const options = [
      'DATA_ENCODING=COMPLEX_PACKING',
      `SPATIAL_DIFFERENCING_ORDER=${order}`,
      'DECIMAL_SCALE_FACTOR=2',
    ];
    const words = [
      '-q',
      '-of',
      'GRIB',
      '-a_srs',
      'EPSG:4326',
      ...options.flatMap((option) => ['-co', option]),
    ];
    execFileSync('gdal_translate', [...words, 'a.asc', `${order}.grib`], {
      cwd: folder,
      stdio: 'pipe',
    });
    return join(folder, `${order}.grib`);
  });
}

describe.skipIf(!hasEccodes)('against ecCodes', () => {
  const packed = hasEccodes ? packedFiles() : {};
  const marked = hasEccodes && hasGdal ? filesOfGdal() : [];

  test('every packing gives its values', async () => {
    const paths = Object.values(packed);
    const expected = readByEccodes(paths);
    for (const [place, path] of paths.entries())
      expectSame(
        await open(path).variables[0].read(0, 0),
        expected[place][0].values,
        basename(path),
      );
  });

  test.skipIf(!hasGdal)('complex packing marks missing values', async () => {
    const keys = ['missingValueManagementUsed', 'numberOfGroupsOfDataValues'];
    for (const [place, [field]] of readByEccodes(marked, keys).entries()) {
      expect(field.missingValueManagementUsed).toBe(1);
      expect(field.numberOfGroupsOfDataValues).toBeGreaterThan(10);
      expect(field.values.some(Number.isNaN)).toBe(true);
      expectSame(await open(marked[place]).variables[0].read(0, 0), field.values, `order ${place}`);
    }
  });

  test('a message of GRIB 1 may be longer than its length can say', async () => {
    const grid = { Ni: 2100, Nj: 2001, bitsPerValue: 32, ijDirectionIncrementGiven: 0 };
    const { large } = writeByEccodes({
      large: [message(1, grid, {}), message(1, { shortName: 'v' })],
    });
    expect(readFileSync(large).length).toBeGreaterThan(2 ** 24);
    const { variables } = open(large);
    expect(variables.map(({ name }) => name)).toEqual(['u', 'v']);
    const values = await variables[0].read(0, 0);
    for (const place of [150, values.length - 150])
      expect(values[place]).toBeCloseTo(20 * Math.sin(place / 37), 5);
  });

  test('every scanning mode and grid puts the values in their places', async () => {
    const files = {};
    for (const edition of [1, 2]) {
      for (let mode = 0; mode < 8; mode++) {
        const [x, y] = [mode & 4 ? [20, 350] : [350, 20], mode & 2 ? [40, 60] : [60, 40]];
        files[`${edition}-${mode}`] = message(edition, {
          Ni: 7,
          Nj: 5,
          iDirectionIncrementInDegrees: 5,
          jDirectionIncrementInDegrees: 5,
          scanningMode: 32 * mode,
          longitudeOfFirstGridPointInDegrees: x[0],
          longitudeOfLastGridPointInDegrees: x[1],
          latitudeOfFirstGridPointInDegrees: y[0],
          latitudeOfLastGridPointInDegrees: y[1],
        });
      }
      files[`${edition}-gaussian`] = message(edition, {
        gridType: 'regular_gg',
        ...{ N: 32, Ni: 6, Nj: 34, iDirectionIncrementInDegrees: 60 },
        ...{ longitudeOfFirstGridPointInDegrees: 0, longitudeOfLastGridPointInDegrees: 300 },
        ...{ latitudeOfFirstGridPointInDegrees: 87.864, latitudeOfLastGridPointInDegrees: -4.186 },
      });
      files[`${edition}-lambert`] = message(edition, {
        ...LAMBERT,
        ...(edition === 2 && { LaDInDegrees: 33 }),
      });
    }
    const paths = Object.values(writeByEccodes(files));
    for (const [place, [field]] of readByEccodes(paths, [], true).entries())
      await expectPlaced(open(paths[place]).variables[0], field, basename(paths[place]));
  });

  test('rows that alternate are turned round', async () => {
    const { plain, zigzag } = writeByEccodes({
      plain: message(2),
      zigzag: message(2, { alternativeRowScanning: 1 }),
    });
    const [stored, turned] = await Promise.all(
      [plain, zigzag].map((path) => open(path).variables[0].read(0, 0)),
    );
    const row = (values, place) => [...values.subarray(31 * place, 31 * (place + 1))];
    expect(row(turned, 2)).toEqual(row(stored, 2));
    expect(row(turned, 3)).toEqual(row(stored, 3).reverse());
  });

  test('a Lambert grid lies where PROJ puts it, on any earth and in either hemisphere', () => {
    const axes = (scale, major, minor) => ({
      ...{ scaleFactorOfEarthMajorAxis: scale, scaledValueOfEarthMajorAxis: major },
      ...{ scaleFactorOfEarthMinorAxis: scale, scaledValueOfEarthMinorAxis: minor },
    });
    const earths = [
      [0, '+R=6367470'],
      [
        1,
        '+R=6370000',
        { scaleFactorOfRadiusOfSphericalEarth: 1, scaledValueOfRadiusOfSphericalEarth: 63700000 },
      ],
      [2, '+a=6378160 +b=6356775'],
      [3, '+a=6378100 +b=6356700', axes(1, 63781, 63567)],
      [4, '+ellps=GRS80'],
      [5, '+ellps=WGS84'],
      [6, '+R=6371229'],
      [7, '+a=6378123 +b=6356701', axes(0, 6378123, 6356701)],
      [8, '+R=6371200'],
      [9, '+a=6377563.396 +b=6356256.909'],
    ];
    const sideOf = (shape) => (shape % 2 ? -1 : 1);
    const { earth } = writeByEccodes({
      earth: earths.map(([shape, , keys]) =>
        message(2, {
          ...LAMBERT,
          ...{ shapeOfTheEarth: shape, ...keys, scanningMode: sideOf(shape) > 0 ? 64 : 128 },
          ...{ Latin1InDegrees: 33 * sideOf(shape), Latin2InDegrees: 45 * sideOf(shape) },
          ...{
            latitudeOfFirstGridPointInDegrees: 25 * sideOf(shape),
            LaDInDegrees: 33 * sideOf(shape),
          },
        }),
      ),
    });
    const { variables } = open(earth);
    for (const [shape, size] of earths) {
      const side = sideOf(shape);
      const cone = proj4(`+proj=lcc +lat_1=${33 * side} +lat_2=${45 * side} +lon_0=-98 ${size}`);
      const [x, y] = cone.forward([-125, 25 * side]);
      const last = cone.inverse([x + side * 30 * 150e3, y + side * 20 * 120e3]);
      expect(apart(placesOf(variables[shape].grid).at(-1), last), `shape ${shape}`).toBeLessThan(
        1e-7,
      );
    }
  });

  test('parameters, levels and times are told', () => {
    const surface = { typeOfLevel: 'surface', level: 0 };
    const tenMetres = { typeOfLevel: 'heightAboveGround', level: 10 };
    const period = (stepRange) => ({ stepType: 'accum', stepRange });
    const ncep1 = (indicatorOfParameter, keys) =>
      message(1, { centre: 7, table2Version: 2, indicatorOfParameter, ...keys });
    const wmo2 = (parameterCategory, parameterNumber, keys) =>
      message(2, { centre: 7, parameterCategory, parameterNumber, ...keys });
    const cases = [
      [message(1, { step: 300 }), 'u', 'eastward_wind', 850, 300],
      [message(1, { ...surface, paramId: 166 }), '10v', 'northward_wind', 10, 0],
      [message(1, { ...surface, paramId: 228246 }), '100u', 'eastward_wind', 100, 0],
      [message(1, { ...surface, paramId: 134 }), 'sp', 'surface_air_pressure', null, 0],
      [message(1, { ...surface, paramId: 151 }), 'msl', 'air_pressure_at_mean_sea_level', null, 0],
      [message(1, { ...surface, paramId: 228, ...period('5-6') }), 'tp', 'm', null, 6, 5],
      [message(1, { ...surface, paramId: 228, step: 9 }), 'tp', 'm', null, 9, 0],
      [message(1, { ...surface, paramId: 228228, ...period('0-6') }), 'tp', 'kg m**-2', null, 6, 0],
      [ncep1(33, tenMetres), '10u', 'eastward_wind', 10, 0],
      [ncep1(1, surface), 'sp', 'surface_air_pressure', null, 0],
      [ncep1(2, { typeOfLevel: 'meanSea' }), 'prmsl', 'Pa', null, 0],
      [ncep1(61, { ...surface, ...period('0-3') }), 'tp', 'kg m**-2', null, 3, 0],
      [ncep1(131, {}), 'param2.131', null, 850, 0],
      [message(2, { indicatorOfUnitOfTimeRange: 0, forecastTime: 120 }), 'u', 'm s**-1', 850, 2],
      [message(2, { paramId: 151 }), 'msl', 'air_pressure_at_mean_sea_level', null, 0],
      [wmo2(2, 3, tenMetres), '10v', 'northward_wind', 10, 0],
      [wmo2(1, 8, { ...surface, ...period('6-9') }), 'tp', 'kg m**-2', null, 9, 6],
      [
        wmo2(1, 52, { ...surface, productDefinitionTemplateNumber: 11, ...period('0-9') }),
        'tp',
        'kg m**-2',
        null,
        9,
        0,
      ],
      [
        wmo2(1, 7, { ...surface, stepType: 'avg', stepRange: '0-3' }),
        'prate',
        'kg m**-2 s**-1',
        null,
        3,
        0,
      ],
      [wmo2(2, 2, { stepType: 'max', stepRange: '0-3' }), 'statistic_u', null, 850, 3, 0],
    ];
    const paths = writeByEccodes(Object.fromEntries(cases.map(([each], place) => [place, each])));
    cases.forEach(([, name, meaning, level, hour, since], place) => {
      const [variable] = open(paths[place]).variables;
      expect(variable, `case ${place}`).toMatchObject({
        name,
        vertical: { levels: [level] },
        times: [at(hour)],
        periodStarts: since === undefined ? null : [at(since)],
      });
      expect([variable.standardName, variable.units], `case ${place}`).toContain(meaning);
    });
  });

  test('of fields for one time, the latest forecast and the shortest period are taken', async () => {
    const rain = (stepRange) =>
      message(2, { parameterCategory: 1, parameterNumber: 8, stepType: 'accum', stepRange });
    const { both } = writeByEccodes({
      both: [
        message(2, { step: 6 }, { values: 1 }),
        message(2, { dataTime: 600 }, { values: 2 }),
        message(2, { dataDate: 20190831, step: 30 }, { values: 3 }),
        ...['0-9', '6-9', '9-9'].map(rain),
      ],
    });
    const { variables, notes } = open(both);
    expect((await variables[0].read(0, 0))[0]).toBe(2);
    expect(variables[1]).toMatchObject({ times: [at(9)], periodStarts: [at(6)] });
    expect(notes).toEqual([expect.stringContaining('overlap')]);
  });

  test('what is not read is refused with a command, and those of ecCodes work', async () => {
    const packedAs = (packingType) => message(2, {}, { repack: { packingType } });
    const members = (edition, keys) =>
      [3, 4].map((number) => message(edition, { ...keys, number }));
    const sample = (name) => ({ sample: name, keys: {} });
    const cases = {
      "Ann's wind": [packedAs('grid_jpeg'), 'JPEG 2000 packing'],
      ccsds: [packedAs('grid_ccsds'), 'CCSDS packing'],
      ensemble1: [members(1, {}), '2 members'],
      ensemble2: [members(2, { productDefinitionTemplateNumber: 1 }), '2 members'],
      spectral: [sample('sh_pl_grib1'), 'cdo sp2gp spectral.grib spectral-converted.grib'],
      reduced: [sample('reduced_gg_pl_32_grib2'), 'cdo setgridtype,regular'],
      rotated: [
        sample('rotated_ll_pl_grib1'),
        '"rotated", which is not read. Convert the file with ecCodes and wgrib2',
      ],
      polar: [sample('polar_stereographic_pl_grib2'), 'wgrib2 polar.grib -new_grid_winds earth'],
    };
    const paths = writeByEccodes(
      Object.fromEntries(Object.entries(cases).map(([name, [each]]) => [name, each])),
    );
    for (const [name, [, words]] of Object.entries(cases)) {
      const [{ refusal }] = open(paths[name]).variables;
      expect(refusal).toContain(words);
      if (!refusal.includes('with ecCodes:')) continue;
      execSync(refusal.split('`')[1], { cwd: dirname(paths[name]) });
      const [converted] = open(paths[name].replace('.grib', '-converted.grib')).variables;
      expect(converted.refusal).toBeUndefined();
      expect((await converted.read(0, 0))[150]).toBeCloseTo(20 * Math.sin(150 / 37), 2);
    }
  });

  test('headings and padding between messages are passed over, and a cut file is refused', () => {
    const [first, second] = ['1-grid_simple-true', '2-grid_complex-true'].map((name) =>
      readFileSync(packed[name]),
    );
    const bytes = Buffer.concat([
      Buffer.from('HTRA85 KWBC\r\r\n'),
      first,
      Buffer.alloc(5000),
      second,
      Buffer.alloc(3),
    ]);
    expect(readBytes(bytes).format).toBe('GRIB 1 and 2');
    expect(() => readBytes(bytes.subarray(0, -50))).toThrow('cut short');
    expect(() => readBytes(Buffer.concat([first, second.subarray(1)]))).toThrow('lost its start');
  });

  test('a damaged file gives values or a message, and nothing else', async () => {
    const { lambert, gaussian } = writeByEccodes({
      lambert: message(2, LAMBERT),
      gaussian: { sample: 'regular_gg_pl_grib1', keys: {} },
    });
    const sources = [...Object.values(packed), ...marked, lambert, gaussian].map((path) =>
      readFileSync(path),
    );
    const byte = fc.oneof(fc.constantFrom(0, 1, 127, 128, 255), fc.nat(255));
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(260)), byte), {
      minLength: 1,
      maxLength: 4,
    });
    const outcomes = { read: 0, refused: 0 };
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.constantFrom(...sources)), changes, async (source, changed) => {
        const bytes = new Uint8Array(source);
        for (const [place, value] of changed) bytes[place] = value;
        try {
          for (const { grid, times, refusal, read } of readBytes(bytes).variables) {
            if (refusal) continue;
            expect([...grid.x, ...grid.y].every(Number.isFinite)).toBe(true);
            expect(new Date(1000 * times[0]).getTime()).not.toBeNaN();
            expect(await read(0, 0)).toHaveLength(grid.x.length * grid.y.length);
          }
          outcomes.read++;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcomes.refused++;
        }
      }),
      { numRuns: 5000 },
    );
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(500);
  });
});

const NAM = join(process.env.FIELDBENCH_SAMPLES ?? '', 'weather', 'nam_lambert_2018-09-17.grib2');

describe.skipIf(!process.env.FIELDBENCH_SAMPLES)('the NAM analysis', () => {
  test('matches its description', async () => {
    const { variables, format } = open(NAM);
    expect([format, variables.length]).toEqual(['GRIB 2', 181]);
    const find = (name, level) =>
      variables.find((each) => each.name === name && each.vertical.levels[0] === level);
    for (const [name, level, ...facts] of [
      ['u', 850, -27.2291, 23.2709, 0.305521],
      ['v', 850, -14.2914, 21.0186, -0.0383831],
      ['10u', 10, -10.5448, 12.7852, -0.655149],
      ['10v', 10, -11.3178, 9.8222, -0.861817],
      ['prmsl', null, 100071, 102822, 101494],
    ]) {
      const values = await find(name, level).read(0, 0);
      const found = [
        Math.min(...values),
        Math.max(...values),
        values.reduce((a, b) => a + b) / values.length,
      ];
      found.forEach((value, place) => expect(value / facts[place]).toBeCloseTo(1, 5));
    }
    const u = find('u', 850);
    expect(u).toMatchObject({
      times: [Date.UTC(2018, 8, 17) / 1000],
      gridRelative: true,
      grid: {
        x: { length: 93 },
        y: { length: 65 },
        lambert: { meridian: -95, parallels: [25, 25], radius: 6371229 },
      },
    });
    expect(u.grid.x[1] - u.grid.x[0]).toBeCloseTo(81271, 5);
    expect(apart(placesOf(u.grid)[0], [226.541, 12.19])).toBeLessThan(1e-9);
    expect(apart(placesOf(u.grid)[3706], [290.94, 43.76])).toBeLessThan(0.01);
    expect((await u.read(0, 0))[3706]).toBeCloseTo(-0.319121, 5);
    expect((await find('v', 850).read(0, 0))[3706]).toBeCloseTo(-2.56138, 5);
  });

  test('is indexed without its data', () => {
    const file = seekable('nam', readFileSync(NAM));
    let read = 0;
    readGrib({ ...file, read: (start, length) => ((read += length), file.read(start, length)) });
    expect(read).toBeLessThan(file.size / 3);
  });

  test.skipIf(!hasEccodes)('has the values that ecCodes reads', async () => {
    const { variables } = open(NAM);
    for (const [place, { values, shortName }] of readByEccodes([NAM], ['shortName'])[0].entries())
      expectSame(await variables[place].read(0, 0), values, shortName);
  });
});
