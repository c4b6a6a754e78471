import * as fc from 'fast-check';
import { gzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readTerrain, reinterpret } from '#engine/formats/terrain.ts';

const read = (text, options, name = 'grid.txt') =>
  readTerrain({ name, bytes: Buffer.from(text) }, options);
const HEIGHTS = [1.5, 2, 3, 4, -5.25, NaN];
const BODY = '1.5 2 3\n4 -5.25 -9999\n';
const HEADER =
  'ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value -9999\n';

async function expectTheGrid(text, step = [10, -10]) {
  const { grid, heights } = await read(text);
  expect([...heights]).toEqual(HEIGHTS);
  expect(grid).toMatchObject({
    columns: 3,
    rows: 2,
    corner: [1000, 2000 - 2 * step[1]],
    step,
    unit: 'metres',
  });
}

describe('ESRI ASCII', () => {
  test.each(
    Object.entries({
      plain: HEADER + BODY,
      'placed by centre':
        HEADER.replace('xllcorner 1000', 'xllcenter 1005').replace(
          'yllcorner 2000',
          'yllcenter 2005',
        ) + BODY,
      'five header lines, and nan': HEADER.replace(/NODATA.*\n/, '') + BODY.replace('-9999', 'nan'),
      'keys in any order and case': `CellSize\t10\nnoDataValue -9999\nNROWS 2\nYLLCORNER 2e3\nNCOLS 3\nXllCorner 1000.0\n${BODY}`,
      'a nodata value of NaN': HEADER.replace('-9999', 'NaN') + BODY.replace('-9999', '-nan'),
      'CRLF, a BOM and blank lines': `\uFEFF${HEADER}\n${BODY}\n\n`.replaceAll('\n', '\r\n'),
      'CR alone': (HEADER + BODY).replaceAll('\n', '\r'),
      exponents: `${HEADER}1.5e0 +2 0.3D+01\n4. -525E-2 -9.999e3`,
      'decimal commas': `${HEADER.replace('10\n', '10,0\n')}1,5 2 3\n4 -5,25 -9999\n`,
      'wrapped rows': `${HEADER}1.5 2\n3 4\n-5.25 -9999\n`,
      'a title': `Survey of 2024\n${HEADER}${BODY}`,
    }),
  )('%s', (_, text) => expectTheGrid(text));

  test('seven header lines, with dx and dy', () =>
    expectTheGrid(HEADER.replace('cellsize 10', 'dx 10\ndy 4') + BODY, [10, -4]));

  test.each([
    [HEADER + '1 2 3\n', /promises 3 × 2 = 6 heights, and 3 follow.*cut short/],
    [HEADER + '1 2 3\n4 5', /line 8: it has 2 values.*cut short/],
    [HEADER + '1 2 3\n4 5x 6\n', /line 8: "5x" is not a number/],
    [HEADER.replace('cellsize 10\n', '') + BODY, /no cellsize/],
    [HEADER.replace('ncols 3', 'ncols 3000000000') + BODY, /above the limit/],
    ['', /empty/],
    ['some words\nand more\n', /no rows of numbers/],
  ])('says what is wrong with %j', (text, reason) => expect(read(text)).rejects.toThrow(reason));

  test('is read from a zip with its .prj, and from gzip', async () => {
    const prj = 'PROJCS["Grid",GEOGCS["WGS 84"],UNIT["metre",1],AUTHORITY["EPSG","32633"]]';
    const zipped = await read(
      zipSync({
        'a/tile.asc': Buffer.from(HEADER + BODY),
        'a/tile.prj': Buffer.from(prj),
        'readme.txt': Buffer.from('x'),
      }),
    );
    expect([zipped.grid.crs.name, [...zipped.heights]]).toEqual(['EPSG:32633', HEIGHTS]);
    await expectTheGrid(gzipSync(Buffer.from(HEADER + BODY)));
  });

  test('is refused where a height has changed within its gzip', async () => {
    const altered = gzipSync(Buffer.from(HEADER + BODY), { level: 0 });
    altered[Buffer.from(altered).indexOf('5.25')]++;
    await expect(read(altered)).rejects.toThrow(/damaged/);
  });
});

describe('what a file leaves unsaid', () => {
  const placed = (x, y, size) =>
    `ncols 3\nnrows 2\nxllcorner ${x}\nyllcorner ${y}\ncellsize ${size}\n${BODY}`;

  test.each([
    [-105.5, 40.1, 0.000833333, 'degrees'],
    [482147, 4361342, 0.1, 'metres'],
    [0, 0, 0.001, 'metres'],
    [10, 45, 1, 'metres'],
  ])('a grid at %d, %d with cells of %d is in %s, and says so', async (x, y, size, unit) => {
    const { grid, notes } = await read(placed(x, y, size));
    expect(grid.unit).toBe(unit);
    expect(notes[0]).toContain(`taken as ${unit}`);
  });

  test.each([
    [
      'COMPD_CS["A + B",GEOGCS["NAD83",AUTHORITY["EPSG","4269"]],VERT_CS["B"],AUTHORITY["EPSG","5498"]]',
      'degrees',
      'EPSG:4269',
    ],
    ['GEOGCS["GCS_Mine",UNIT["Degree",0.01745]],VERTCS["B"]', 'degrees', 'GCS_Mine'],
    ['Projection    GEOGRAPHIC\r\nDatum WGS84\r\nUnits DD', 'degrees', undefined],
    ['Projection    STATEPLANE\nZone 3326\nUnits FEET', 'feet', undefined],
  ])('the .prj %j puts a grid in %s', async (prj, unit, name) => {
    const files = [
      ['a.asc', placed(10, 45, 1)],
      ['a.prj', prj],
    ].map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
    const { grid } = await readTerrain(files[0], {}, [files[1]]);
    expect([grid.unit, grid.crs?.name]).toEqual([unit, name]);
  });

  test('the user has the last word, when reading or afterwards', async () => {
    const options = { gridUnits: 'feet', cellSize: 3, nodata: 2 };
    const direct = await read(placed(10, 45, 0.01), options);
    expect(direct.grid).toMatchObject({
      unit: 'feet',
      metresPerUnit: [0.3048, 0.3048],
      step: [3, -3],
    });
    const later = await reinterpret(await read(placed(10, 45, 0.01)), options);
    expect([later.grid, later.heights]).toEqual([direct.grid, direct.heights]);
    expect(later.statistics.missing).toBe(2);
    await expect(read(placed(5e5, 4e6, 30), { gridUnits: 'degrees' })).rejects.toThrow(
      /said to be in degrees/,
    );
  });

  test('an undeclared marker is nodata, but a true depth is not', async () => {
    const { statistics, notes } = await read('1 2 -3.4e38 4\n5 -9999 7 32767\n');
    expect([statistics.missing, statistics.min, statistics.max]).toEqual([3, 1, 7]);
    expect(notes.join()).toMatch(/-9999 are taken as nodata/);
    expect((await read('-9999 -9990\n-9950 -9900\n')).statistics.missing).toBe(0);
  });
});

describe('XYZ', () => {
  const points = HEIGHTS.slice(0, 5).map((z, i) => [
    1005 + 10 * (i % 3),
    2015 - 10 * Math.floor(i / 3),
    z,
  ]);
  const lines = (separator, order = [0, 1, 2]) =>
    points.map((point) => order.map((i) => point[i]).join(separator)).join('\n');

  test.each(
    Object.entries({
      bare: lines(' '),
      'a header, and commas': `X,Y,Z\n${lines(',')}`,
      'a title, semicolons and decimal commas': `Site 4;;\n\nEasting (m);Northing (m);Höhe\n;;\n${lines(';').replaceAll('.', ',')}`,
      'northing first': `Northing\tEasting\tElevation\n${lines('\t', [1, 0, 2])}`,
      'more columns': `id,z,x,y\n${lines(',', [1, 2, 0, 1])}`,
      'quotes, with decimal commas': `"${lines('|').replaceAll('.', ',').replaceAll('|', '","').replaceAll('\n', '"\n"')}"`,
      'a line of units': `y,x,z\n-,-,m\n${lines(',', [1, 0, 2])}`,
      'a column of words': `x,y,z,note\n${lines(',').replaceAll('\n', ',top of the north ridge\n')},none`,
      'grouped thousands': lines(';')
        .replaceAll('.', ',')
        .replace(/(\d)(\d{3})/g, '$1.$2'),
      'thousands grouped by spaces': lines(';')
        .replaceAll('.', ',')
        .replace(/(\d)(\d{3})/g, '$1\u00a0$2'),
      'trailing separators': `${lines(',').replaceAll('\n', ',,\n')},,`,
      'an empty height': `${lines(',')}\n1025,2005,\n`,
    }),
  )('%s', (_, text) => expectTheGrid(text));

  test('any order of lines gives the same grid', () =>
    fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(points, { minLength: 5 }), (shuffled) =>
        expectTheGrid(shuffled.map((point) => point.join(' ')).join('\n')),
      ),
    ));

  test('coordinates in degrees may be rounded', async () => {
    const text = Array.from(
      { length: 400 * 3 },
      (_, i) =>
        `${(7 + (i % 400) / 3600).toFixed(6)} ${(46 + Math.floor(i / 400) / 3600).toFixed(6)} ${i}`,
    );
    const { grid, statistics } = await read(text.join('\n'));
    expect([grid.columns, grid.rows, grid.unit, statistics.missing]).toEqual([
      400,
      3,
      'degrees',
      0,
    ]);
  });

  test.each([
    [`${lines(' ')}\n1018.3 2005 1`, /not on a regular grid/],
    [`${lines(' ')}\n1005 2015 9`, /line 6.*twice/],
    [`x,y,z\n${lines(',', [0, 1]).replaceAll('\n', ',\n')},`, /no column of heights/],
    [`x,y,z\nabout ${lines(',')}`, /line 2: "about 1005" is not a number/],
    [`x,y,z\n${lines(',').replace('1005', '#REF!')}`, /line 2: x or y is missing/],
    ['1000.125;2000.125;1,5\n1010.125;2010.125;2,5\n', /line 1: "1000.125" has a decimal point/],
    ['1 2 3 255 0 0\n'.repeat(100), /list of points/],
  ])('says what is wrong with %j', (text, reason) => expect(read(text)).rejects.toThrow(reason));
});

describe('a bare matrix', () => {
  test('gives back any numbers, however they are spelt and separated', async () => {
    const value = fc.double({ min: -9000, max: 9000, noNaN: true }).map((number) => number + 0);
    const rows = fc.array(fc.array(value, { minLength: 4, maxLength: 4 }), {
      minLength: 2,
      maxLength: 5,
    });
    const spell = fc.constantFrom(
      String,
      (z) => z.toFixed(2),
      (z) => z.toExponential(18),
      (z) => z.toFixed(12),
    );
    const dialect = fc.constantFrom(
      [' ', '.'],
      ['\t', '.'],
      [',', '.'],
      [', ', '.'],
      [';', '.'],
      [';', ','],
      ['\t', ','],
      ['   ', ','],
    );
    await fc.assert(
      fc.asyncProperty(rows, spell, dialect, async (rows, spell, [separator, mark]) => {
        const text = rows
          .map((row) => row.map((z) => spell(z).replace('.', mark)).join(separator))
          .join('\n');
        expect([...(await read(text)).heights]).toEqual(rows.flat().map((z) => Number(spell(z))));
      }),
    );
  });

  test('asks about a comma that could be either mark', async () => {
    const text = '1,521 1,498\n1,530 1,502\n';
    await expect(read(text)).rejects.toThrow(/"1,521" may be 1.521 or 1521/);
    expect((await read(text, { decimal: 'point' })).heights[0]).toBe(1521);
    expect((await read(text, { decimal: 'comma' })).heights[0]).toBe(1.521);
    expect((await read('1,521.5 998\n1,530 1,502\n')).heights[0]).toBe(1521.5);
  });

  test('does not take a first row with a slip in it for a title', () =>
    expect(read('1 2 3x 4\n5 6 7 8\n1 2 3 4\n')).rejects.toThrow(/line 1: "3x"/));
});

describe('SRTM', () => {
  const tile = Buffer.alloc(2 * 1201 * 1201);
  tile.writeInt16BE(258, 0);
  tile.writeInt16BE(-32768, 2);
  tile.writeInt16BE(-7, 2 * 1201);

  test.each([
    ['S09W140.hgt', tile],
    ['s09w140.SRTMGL3.hgt', tile],
    ['S09W140 (1).HGT', tile],
    ['download.zip', zipSync({ 'S09W140.hgt': tile, '__MACOSX/._S09W140.hgt': Buffer.from('x') })],
    ['S09W140.hgt.gz', gzipSync(tile)],
  ])('%s is placed by its name, with its void', async (name, bytes) => {
    const { grid, heights } = await read(bytes, {}, name);
    expect([heights[0], heights[1], heights[1201]]).toEqual([258, NaN, -7]);
    expect(grid).toMatchObject({
      corner: [-140 - 1 / 2400, -8 + 1 / 2400],
      step: [1 / 1200, -1 / 1200],
      crs: { name: 'EPSG:4326' },
    });
  });

  test.each([
    ['tile.hgt', tile, /placed by its name/],
    ['S09W140.hgt', tile.subarray(0, 2e6), /cut short/],
    ['S09W140.hgt.zip', zipSync({ 'S09W140.hgt': tile }).subarray(0, 999), /cut short/],
    ['S09W140.hgt.gz', gzipSync(tile).subarray(0, 999), /cut short/],
  ])('says what is wrong with %s', (name, bytes, reason) =>
    expect(read(bytes, {}, name)).rejects.toThrow(reason),
  );
});
