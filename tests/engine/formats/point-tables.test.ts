import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { sha256 } from '#engine/bytes.ts';
import { readAsItSeems } from '#engine/formats/any-file.ts';
import { readMatrix } from '#engine/formats/matrix-file.ts';
import { readPoints } from '#engine/formats/points/points-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { readTerrain } from '#engine/formats/terrain.ts';
import { addModel, loadModel } from '#engine/project/models.ts';
import { openProject } from '#main/store/project.ts';
import { temporaryFolder } from '../../support/command.ts';
import { columnsOf, expectReadOrRefused } from '../../support/points.ts';

const bytesOf = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);
const read = (text, options = {}, name = 'a.csv', sidecars = []) =>
  readPoints(streamed(name, bytesOf(text)), options, sidecars);

const XYZ = {
  x: [273357.178, 273401.5, -3],
  y: [5274357.669, 5274500, 0.25],
  z: [806.02, 790, 12],
};
const ROWS = [0, 1, 2].map((row) => Object.values(XYZ).map((column) => column[row]));
const lines = (separator, change = (row) => row) =>
  ROWS.map((row, at) => change(row, at).join(separator)).join('\n');
const commas = (row) => row.map((value) => String(value).replace('.', ','));
const quoted = (row) => row.map((value) => `"${value}"`);
const CLEAN = `x,y,z\n${lines(',')}\n`;

describe('a table', () => {
  test.each([
    ['as it is', CLEAN],
    ['with no headings', lines(' ')],
    ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with CR alone', CLEAN.replaceAll('\n', '\r')],
    ['with tabs', `x\ty\tz\n${lines('\t')}`],
    ['with tabs among spaces', `x y z\n${lines(' ').replace(' ', '\t ')}`],
    ['with blanks round commas', `x , y , z\n${lines(' , ')}`],
    ['with semicolons and decimal commas', `sep=;\n"x";"y";"z"\n${lines(';', commas)}`],
    ['with spaces and decimal commas', lines(' ', commas)],
    ['with quoted decimal commas', `x,y,z\n${lines(',', (row) => quoted(commas(row)))}`],
    ['all in quotes', `"x","y","z"\n${lines(',', quoted)}`],
    ['under titles', `Survey of 12 May 2020,,\n,,\n# by A, B, C\n${CLEAN}`],
    ['under a title of three words', `My lidar survey\nx y z\n${lines(' ')}`],
    ['under a remark, with no headings', `# my lidar survey\n${lines(' ')}`],
    [
      "in Geosoft's lines",
      `/ Survey\r\n/  x  y  z\r\n/=== === ===\r\n/\r\n//Flight 1\r\n//Date 2020/05/12\r\nLine 10\r\n${lines(' ').replace('\n', '\r\nTie  T20.1\r\n')}`,
    ],
    ["in GMT's segments", `> track 1\n${lines('\t').replace('\n', '\n>\n')}`],
    ['with a row of units', `x,y,z\nm,m,m a.s.l.\n${lines(',')}`],
    ["with numpy's heading", `# x,y,z\n${lines(' ')}`],
    ["with CloudCompare's heading and count", `//x y z\n3\n${lines(' ')}`],
    ['padded by a spreadsheet', `x,y,z,,\n${lines(',', (row) => [...row, '', ''])}\n,,,,\n`],
    ['with empty rows and comments', CLEAN.replace('\n-3', '\n\n# moved\n-3')],
    ['with totals and a source', `${CLEAN}Total,10548857,1608\r\n\r\nSource: our survey`],
    ['as GSLIB', `Title\n3 10 10 1\nx\tmetres\ny\nz      ppm\n${lines('  ')}`],
    ['gzipped', gzipSync(CLEAN)],
    ['zipped', zipSync({ 'a.csv': bytesOf(CLEAN), 'readme.txt': bytesOf('Points') })],
  ])('reads the same %s', async (_, text) => {
    const points = await read(text);
    expect(columnsOf(points)).toEqual(XYZ);
    expect(points.source.sha256).toBe(await sha256(bytesOf(text)));
  });

  test.each([
    ['write.csv', `"","x","y","z"\n${lines(',', (row, at) => [`"${at + 1}"`, ...row])}`],
    ['write.table', `"x" "y" "z"\n${lines(' ', (row, at) => [`"${at + 1}"`, ...row])}`],
  ])("has R's row names, from %s", async (_, text) => {
    expect(columnsOf(await read(text))).toEqual({ row: [1, 2, 3], ...XYZ });
  });

  test.each([
    'Site 12',
    '2020-01-05 12:30:00',
    '"Smith, ""Bob"", 1,5"',
    '"two\nlines, 3,4\r\nor three"',
    'a;b',
    '#ff0000',
    '5" pipe',
  ])('may have a column of %j', async (label) => {
    const points = await read(`x,y,label,z\n${lines(',', ([x, y, z]) => [x, y, label, z])}`);
    expect(columnsOf(points)).toEqual({ ...XYZ, label: [] });
    expect(points.columns[2]).toMatchObject({ missing: 3, mean: null, word: {} });
    expect(points.sample.map((cells) => cells[3])).toEqual(['806.02', '790', '12']);
  });

  test.each([
    ['1,2', 'a.csv', ['1', '2']],
    ['1 2 3 4', 'a.txt', ['1', '2', '3', '4']],
    ['1 2 3 4', 'a.XYZ', ['x', 'y', 'z', '4']],
    [',0,1\n0,5.5,6.5', 'a.csv', ['row', '0', '1']],
    ['x,y,2019,2020,2021\n1,2,3,4,5', 'a.csv', ['x', 'y', '2019', '2020', '2021']],
    ['x,y,v,v,,w\n1,2,3,4,5,6', 'a.csv', ['x', 'y', 'v', 'v (2)', '5', 'w']],
    ['x (m) y (m) Zn [ppm]\n1 2 3', 'a.txt', ['x (m)', 'y (m)', 'Zn [ppm]']],
    ['a,b,"Zinc\n(ppm)"\nm,m,mg/kg\n1,2,3', 'a.csv', ['a', 'b', 'Zinc (ppm)']],
    ['site,kind,crew,a,b\nA,soil,N,1,2', 'a.csv', ['site', 'kind', 'crew', 'a', 'b']],
  ])('%j in %s is one point, with its columns named', async (text, name, names) => {
    const { points, columns } = await read(text, {}, name);
    expect([points, columns.map((column) => column.name)]).toEqual([1, names]);
  });

  test('keeps rows with missing cells, and the line of the first word', async () => {
    const points = await read('x,y,v,w\n1,2,NA,\n\n,4,<0.5,\n5,6,7\n8,9,bdl,\n');
    expect(columnsOf(points)).toEqual({
      x: [1, NaN, 5, 8],
      y: [2, 4, 6, 9],
      v: [NaN, NaN, 7, NaN],
      w: [],
    });
    expect(points.columns[0]).toEqual({ name: 'x', missing: 1, min: 1, max: 8, mean: 14 / 3 });
    expect(points.columns[2].word).toEqual({ line: 4, text: '<0.5' });
    expect(points.notes).toEqual([expect.stringMatching(/1 short row, from line 5/)]);
  });

  test.each(['x,y\nNA,NA\n1,2', 'nan nan\n1 2'])(
    'keeps the empty first row of %j',
    async (text) => {
      expect([...(await read(text)).values[1]]).toEqual([NaN, 2]);
    },
  );

  test.each(['1,oops\n3,4', 'oops,2,3\n4,5,6'])(
    'takes %j for a slip, not headings',
    async (text) => {
      const { points, columns } = await read(text);
      expect([points, columns.flatMap(({ word }) => word ?? [])]).toEqual([
        2,
        [{ line: 1, text: 'oops' }],
      ]);
    },
  );

  test.each([
    ['', /a\.csv: the file is empty/],
    ['x,y,z\n', /no rows of points/],
    ['1\n2\n3\n', /at least an x and a y/],
    [`${CLEAN}273357.1,527`, /line 5: it lacks some values. The file may be cut short/],
    [`${lines(' ')}\n1 2\n3 4 5`, /line 4: it has 2 values, and other lines have 3/],
    [`${CLEAN}1,2,3,5\n${lines(',')}`, /line 5: it has 4 values, and there are 3 headings/],
    ['x,y,at\n1,2,A\n3,4,B\n5,6,Rome, Italy\n7,8,C', /line 4: it has 4 values/],
    ['x;y\n1,234;5,678', /--decimal comma/],
    [Buffer.from(CLEAN, 'utf16le'), /UTF-8/],
    [gzipSync(CLEAN).subarray(0, 40), /cut short or damaged/],
    [zipSync({ 'a.csv': bytesOf(CLEAN), 'b.csv': bytesOf(CLEAN) }), /holds 2 files/],
    [zipSync({ '[Content_Types].xml': bytesOf('<Types/>') }), /workbook/],
    ['1.5,'.repeat(1001), /limit of 1,000 columns/],
  ])('fault %# is named', (text, message) => expect(read(text)).rejects.toThrow(message));

  test('with plain decimal points keeps them, though commas are stated for another file', async () => {
    expect(columnsOf(await read(CLEAN, { decimal: 'comma' }))).toEqual(XYZ);
  });

  test('gives back any numbers exactly, whatever type holds them', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(
          fc.tuple(
            fc.double({ min: -1e20, max: 1e20, noNaN: true }).map((value) => value + 0),
            fc.integer({ min: -1e15, max: 1e15 }).map((digits) => digits / 1000),
            fc.oneof(fc.nat(255), fc.nat(70000), fc.constantFrom(NaN, 0.5, -1, 2 ** 24 + 1)),
          ),
          { minLength: 1 },
        ),
        fc.constantFrom(',', ';', '\t', ' ', '|'),
        async (rows, separator) => {
          const all = [['a', 'b', 'c'], ...rows, [1, 2, 3]];
          const points = await read(all.map((row) => row.join(separator)).join('\n'));
          expect(points.values.map((values) => [...values])).toEqual(
            [0, 1, 2].map((at) => all.slice(1).map((row) => row[at])),
          );
        },
      ),
    ));

  test('of many pieces keeps its order, widens its types late, and counts its lines', async () => {
    const count = 70_000;
    const late = (row, early, after) => (row < count - 5 ? early : after);
    const rows = Array.from({ length: count }, (_, row) =>
      [
        row + 0.1,
        row % 200,
        late(row, 7, 0.1),
        late(row, '', 3),
        '"a\n\n\nb, c"',
        late(row, 1, 'x'),
      ].join(),
    );
    const text = `x,y,widens,starts,remark,ends\n${rows.join('\n')}\n`;
    for (const file of [text, gzipSync(text, { level: 1 })]) {
      const { values, columns, points } = await read(file);
      expect(points).toBe(count);
      expect(values[0].every((x, row) => x === row + 0.1)).toBe(true);
      expect(values[1]).toBeInstanceOf(Uint8Array);
      expect([...values[2].subarray(-6, -4), ...values[3].subarray(-6, -4)]).toEqual([
        7,
        0.1,
        NaN,
        3,
      ]);
      expect([values[2][0], values[3][0]]).toEqual([7, NaN]);
      expect(columns[5].word.line).toBe(1 + 4 * (count - 4));
    }
  });

  test('is read or refused, however it is damaged', async () => {
    const label = ([x, y, z]) => [x, y, '"a, b"', z];
    for (const text of [`T\nx,y,l,z\n${lines(',', label)}`, `T\n3\nx\ny\nz\n${lines(' ')}`])
      await expectReadOrRefused(bytesOf(text), 300, [...bytesOf('\n\r",; \t#.-e09x')]);
  });
});

describe('markers', () => {
  const marked = 'x,y,v\n-999,0,5\n0,1,-999\n-1500,2,200\n400,3,0\n';

  test('of GSLIB are missing values', async () => {
    const points = await read('T\n3\nx\ny\nv\n1 2 1E31\n3 4 -1.0e21\n5 6 7\n');
    expect(points.columns[2]).toEqual({ name: 'v', missing: 2, min: 7, max: 7, mean: 7 });
    expect(points.notes).toEqual([expect.stringMatching(/taken as a missing value, in v/)]);
    expect((await read('1,2,1e21\n3,4,1e31')).columns[2]).toMatchObject({ missing: 1, max: 1e21 });
  });

  test('such as -999 stay numbers, with a note', async () => {
    const { columns, notes } = await read(marked);
    expect(columns[2]).toMatchObject({ missing: 0, min: -999 });
    expect(notes).toEqual([expect.stringMatching(/^-999 is read as a number, in v\. .*--nodata/)]);
  });

  test('that are given leave true coordinates alone', async () => {
    const missing = async (text, nodata) =>
      (await read(text, { nodata })).columns.map((column) => column.missing);
    expect(await missing(marked, -999)).toEqual([0, 0, 1]);
    expect(await missing(marked, 0)).toEqual([0, 0, 1]);
    expect(await missing('lon,lat,v\n5,50,1\n6,51,0\n0,0,2', 0)).toEqual([1, 1, 1]);
  });
});

test('a .prj gives the coordinate system, from beside the file or within its zip', async () => {
  const prj = bytesOf('GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]');
  const reference = { crs: { name: 'EPSG:4326' }, unit: 'degrees' };
  expect((await read(CLEAN)).reference).toBeNull();
  expect(await read(CLEAN, {}, 'a.csv', [{ name: 'a.prj', bytes: prj }])).toMatchObject({
    reference,
  });
  expect(await read(zipSync({ 'a.csv': bytesOf(CLEAN), 'a.prj': prj }))).toMatchObject({
    reference,
  });
});

test('a project keeps points once for each way of reading them', async () => {
  const { store } = openProject(join(temporaryFolder(), 'a.fieldbench'), { create: true });
  const text = 'x,y,name,small,short,half\n0.1,0.2,A,1,300,0.5\n0.3,0.4,B,2,301,NA';
  const id = await addModel(store, await read(text));
  expect(await addModel(store, await read(text))).toBe(id);
  expect(await addModel(store, await read(text, { nodata: 2 }))).not.toBe(id);
  const { models } = await store.contents({});
  expect(await loadModel(store, models[0])).toMatchObject(await read(text));
});

describe('a file of no stated kind', () => {
  const table = (count, row) => Array.from({ length: count }, (_, at) => row(at)).join('\n');
  const grid = table(60, (at) => [10 * (at % 6), 10 * Math.floor(at / 6), at]);
  const scatter = (at) =>
    [100 * Math.sin(at), 100 * Math.cos(at * at), at].map((n) => n.toFixed(4));

  async function tried(text) {
    const file = { name: 'a.txt', bytes: bytesOf(text) };
    const stream = streamed(file.name, file.bytes);
    const readers = { landscape: () => readTerrain(file), points: () => readPoints(stream) };
    const kinds = [];
    await readAsItSeems(stream, file.bytes, (kind) => {
      kinds.push(kind);
      return readers[kind]?.() ?? readMatrix(stream, {});
    });
    return kinds;
  }

  test.each([
    ['landscape', grid],
    ['landscape', `lon,lat,elevation\n${grid}`],
    ['landscape', gzipSync(grid)],
    ['landscape', table(5, (at) => [at, 2, 3, 4, 5].join(' '))],
    ['landscape', 'ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n4 5 6'],
    ['matrix', 'lower,diagonal,upper\n0,2,1\n1,2,0'],
    ['points', `T\n3\nx\ny\nz\n${grid}`],
    ['points', `${grid}\n13.7,21.9,5`],
    ['points', table(40, scatter)],
    ['points', table(40, (at) => scatter(at).slice(0, 2))],
    ['points', table(100, (at) => [at, ...scatter(at)])],
    ['points', `X,Y,U,V\n${grid.replace(/$/gm, ',1')}`],
    ['points', `Xloc,Yloc,Cd,Co\n${table(4, (at) => [...scatter(at), 1])}`],
    ['points', `site,p,q,r\n${table(4, (at) => ['A', ...scatter(at)])}`],
  ])('is %s, in case %#', async (kind, text) => expect((await tried(text)).at(-1)).toBe(kind));

  test('is not first read as a grid, where its start shows that it is none', async () => {
    const text = table(5000, scatter);
    expect(await tried(text)).toEqual(['points']);
    expect(await tried(zipSync({ 'a.xyz': bytesOf(text) }))).toEqual(['points']);
  });

  test('is a grid in any order', async () => {
    const place = (at) => (at * 7919) % 10_000;
    const shuffled = table(10_000, (at) => [place(at) % 100, Math.floor(place(at) / 100), at]);
    expect(await tried(shuffled)).toEqual(['landscape']);
  });
});

test('a first row with only one number keeps its place', async () => {
  expect(columnsOf(await read('x,y\n501,\n504,7\n505,8\n'))).toEqual({
    x: [501, 504, 505],
    y: [NaN, 7, 8],
  });
});
