import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeGeoTiff, layOutGeoTiff } from '#engine/formats/geotiff-writer.ts';
import { readTerrain } from '#engine/formats/terrain.ts';
import { cellSides } from '#engine/raster/grid.ts';
import { StagedFiles } from '#main/store/staged-files.ts';
import { temporaryFolder } from '../../support/command.ts';
import { gdalInfo, hasGdal } from '../../support/gdal.ts';
import { gridOf, rough } from '../../support/landscapes.ts';

const FOLDER = 'tests/fixtures/tiff';
const bytesOf = (name) => readFileSync(join(FOLDER, name));
const read = (name, bytes = bytesOf(name)) => readTerrain({ name, bytes });
const named = (prefix) => readdirSync(FOLDER).filter((name) => name.startsWith(prefix));
const formula = (extra) =>
  Array.from(
    { length: 37 * 29 },
    (_, i) => 3 * Math.floor(i / 37) ** 2 - 11 * (i % 37) + 100 + extra,
  );

describe('reading', () => {
  test.each(named('same-'))('%s gives the same heights in the same place', async (name) => {
    const { grid, heights } = await read(name);
    expect([...heights]).toEqual(formula(name.includes('float') ? 0.25 : 0));
    expect(grid).toMatchObject({
      corner: [500000, 4100000],
      step: [30, -30],
      unit: 'metres',
      metresPerUnit: [1, 1],
      crs: { name: 'EPSG:32611' },
    });
  });

  test.each(named('nodata-'))('%s has its one missing cell', async (name) => {
    const { heights, statistics, notes } = await read(name);
    expect([statistics.missing, heights[2 * 37 + 3], notes]).toEqual([1, NaN, []]);
  });

  test('nodata may be in a mask file or an auxiliary file', async () => {
    const file = (name, bytes = bytesOf(name)) => ({ name, bytes });
    const xml = Buffer.from(
      '<PAMDataset><PAMRasterBand band="1"><NoDataValue>8.9E+01</NoDataValue>',
    );
    const sidecars = [file('beside.tif.msk'), file('beside.tif.aux.xml', xml)];
    const { heights, statistics } = await readTerrain(file('beside.tif'), {}, sidecars);
    expect([heights[1], heights[2 * 37 + 3]]).toEqual([NaN, NaN]);
    expect(statistics.missing).toBe(1 + formula(0).filter((z) => z === 89).length);
  });

  test('scale and offset are applied', async () => {
    expect([...(await read('scaled.tif')).heights]).toEqual(formula(0).map((z) => z / 2 + 10));
  });

  test('a positive y step is kept, with the rows as stored', async () => {
    const { grid, heights } = await read('south-up.tif');
    expect([grid.step, heights[0]]).toEqual([[30, 20], 100]);
  });

  test.each([
    // Published lengths of a degree at 60°, the US survey foot, and Mercator's scale of about cos 60°.
    ['degrees.tif', 558.0, 1114.12],
    ['feet.tif', 3.048006, 3.048006],
    ['mercator.tif', 50.08, 50.08],
    ['equirectangular.tif', 50.13, 100.08],
  ])('%s has true ground distances', async (name, dx, dy) => {
    const sides = cellSides((await read(name)).grid);
    expect(sides[0] / dx).toBeCloseTo(1, 3);
    expect(sides[1] / dy).toBeCloseTo(1, 3);
  });

  test('a malformed GeoKey is skipped, and the others count', async () => {
    const bytes = bytesOf('same-float32-none.tif');
    // The citation is made to point into a tag that the file does not have.
    const citation = bytes.indexOf(Buffer.from(Uint16Array.of(1026, 34737).buffer));
    bytes.writeUint16LE(34736, citation + 2);
    expect((await read('broken.tif', bytes)).grid.crs.name).toBe('EPSG:32611');
  });

  test.each([
    ['rotated.tif', /rotated.*gdalwarp/],
    ['picture.tif', /colour picture/],
  ])('%s is refused with the reason', (name, reason) => expect(read(name)).rejects.toThrow(reason));

  test('a file cut anywhere is refused as bad input', async () => {
    const cuts = fc.tuple(
      fc.constantFrom(
        'same-float32-none.tif',
        'same-float32-lzw.tif',
        'same-float32-bigtiff-big.tif',
      ),
      fc.nat(),
    );
    await fc.assert(
      fc.asyncProperty(cuts, async ([name, cut]) => {
        const bytes = bytesOf(name);
        const reading = read(name, bytes.subarray(0, 4 + (cut % (bytes.length - 4))));
        await expect(reading).rejects.toMatchObject({
          name: 'InputError',
          message: expect.stringMatching(/cut short/),
        });
      }),
    );
  });

  test('a plain TIFF is placed by its world file', async () => {
    const bytes = encodeGeoTiff(gridOf(2, 2, { unit: 'cells' }), Float32Array.of(1, 2, 3, 4));
    const world = {
      name: 'PLAIN.tfw',
      bytes: Buffer.from('5\r\n0\r\n0\r\n-5\r\n1002.5\r\n1997.5\r\n'),
    };
    expect((await readTerrain({ name: 'plain.tif', bytes })).grid.unit).toBe('cells');
    expect((await readTerrain({ name: 'plain.tif', bytes }, {}, [world])).grid).toMatchObject({
      corner: [1000, 2000],
      step: [5, -5],
    });
  });
});

describe.skipIf(!hasGdal)('with GDAL', () => {
  const folder = temporaryFolder();
  const placement = (path) => {
    const { size, geoTransform, coordinateSystem } = gdalInfo(path);
    return { size, geoTransform, system: coordinateSystem?.proj4 };
  };

  test.each([
    'same-int16-point.tif',
    'south-up.tif',
    'degrees.tif',
    'feet.tif',
    'mercator.tif',
    'custom.tif',
  ])('a result lies exactly on %s', async (name) => {
    const { grid, heights } = await read(name);
    writeFileSync(join(folder, name), encodeGeoTiff(grid, heights));
    expect(placement(join(folder, name))).toEqual(placement(join(FOLDER, name)));
  });

  test.each(['feet', 'degrees', 'custom'])(
    'a result lies on the ASCII grid and .prj of %s',
    async (name) => {
      const [grid, prj, result] = ['asc', 'prj', 'out.tif'].map((ending) =>
        join(folder, `${name}.${ending}`),
      );
      execFileSync('gdal_translate', ['-q', '-of', 'AAIGrid', join(FOLDER, `${name}.tif`), grid]);
      const dem = await readTerrain({ name: grid, bytes: readFileSync(grid) }, {}, [
        { name: prj, bytes: readFileSync(prj) },
      ]);
      writeFileSync(result, encodeGeoTiff(dem.grid, dem.heights));
      expect(placement(result)).toEqual(placement(grid));
      expect(cellSides(dem.grid)[0]).toBeCloseTo(cellSides((await read(`${name}.tif`)).grid)[0], 4);
    },
  );

  test('LZW that fills its table many times over is read', async () => {
    const heights = Float32Array.from({ length: 300 * 200 }, (_, i) =>
      Math.round(rough(Math.floor(i / 300), i % 300)),
    );
    const [plain, packed] = ['plain.tif', 'packed.tif'].map((name) => join(folder, name));
    writeFileSync(plain, encodeGeoTiff(gridOf(300, 200), heights));
    execFileSync('gdal_translate', [
      '-q',
      '-co',
      'COMPRESS=LZW',
      '-co',
      'BLOCKYSIZE=200',
      plain,
      packed,
    ]);
    expect((await read(packed, readFileSync(packed))).heights).toEqual(heights);
  });

  test('bands written a window at a time have their names, nodata and values', async () => {
    await StagedFiles.write(folder, async (files) => {
      const write = await files.outputs().raster({
        name: 'bands',
        format: 'tif',
        grid: gridOf(3, 2),
        bands: ['a < b', 'second'],
        unit: 'degree',
      });
      await write({ row: 0, column: 2, rows: 2, columns: 1 }, [
        Float32Array.of(3, 6),
        Float32Array.of(30, NaN),
      ]);
      await write({ row: 0, column: 0, rows: 2, columns: 2 }, [
        Float32Array.of(1, 2, 4, 5),
        Float32Array.of(10, 20, 40, 50),
      ]);
    });
    const path = join(folder, 'bands.tif');
    const band = { type: 'Float32', noDataValue: 'NaN', unit: 'degree' };
    expect(gdalInfo(path).bands).toMatchObject([
      { ...band, description: 'a < b' },
      { ...band, description: 'second' },
    ]);
    const values = execFileSync('gdallocationinfo', ['-valonly', path], {
      input: '1 0\n0 1\n2 1\n',
    });
    expect(values.toString().trim().split(/\s+/)).toEqual(['2', '20', '4', '40', '6', 'nan']);
  });

  // The file is sparse: only its header and last row take room.
  test.skipIf(process.platform === 'win32')(
    'a result above 4 GiB is a BigTIFF that GDAL reads to its end',
    async () => {
      const grid = gridOf(20_000, 20_000);
      expect(layOutGeoTiff(grid, ['a', 'b', 'c'], '').header[2]).toBe(43);
      await StagedFiles.write(folder, async (files) => {
        const write = await files
          .outputs()
          .raster({ name: 'big', format: 'tif', grid, bands: ['a', 'b', 'c'], unit: '' });
        await write(
          { row: 19_999, column: 19_998, rows: 1, columns: 2 },
          [Float32Array.of(7, 8)],
          2,
        );
      });
      const value = execFileSync('gdallocationinfo', [
        '-valonly',
        '-b',
        '3',
        join(folder, 'big.tif'),
        '19999',
        '19999',
      ]);
      expect(Number(value)).toBe(8);
    },
  );
});
