import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readPoints } from '#engine/formats/points/points-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { describeModel, factsOf } from '#engine/models/kinds.ts';
import { readModel } from '#main/store/input-files.ts';
import { columnsOf, expectReadOrRefused } from '../../support/points.ts';

// Each damaged LAZ file needs a new decoder, and laz-perf adds listeners to the process for each.
process.setMaxListeners(Infinity);

// make-points.py wrote the fixtures, and says what they hold.
const fixture = (name) => readFileSync(join('tests/fixtures/points', name));
const read = (bytes, options = {}) => readPoints(streamed('cloud', bytes), options);
const ALL = [...Array(40).keys()];
const CLASSES = [1, 2, 7, 9, 18];

function expectPlaces({ x, y, z }, kept) {
  expect(x).toEqual(kept.map((i) => expect.closeTo(500000 + 1.001 * i, 8)));
  expect(y).toEqual(kept.map((i) => expect.closeTo(5274000 + 0.25 * i * i, 8)));
  expect(z).toEqual(kept.map((i) => 800 - 0.5 * i));
}

function changed(name, change) {
  const bytes = fixture(name);
  change(bytes);
  return bytes;
}

/** As a pipe might give it, through one buffer. */
function trickled(bytes, length) {
  const buffer = new Uint8Array(length);
  function* pieces() {
    for (let at = 0; at < bytes.length; at += length) {
      buffer.set(bytes.subarray(at, at + length));
      yield buffer.subarray(0, Math.min(length, bytes.length - at));
    }
  }
  return { ...streamed('cloud', bytes), size: Infinity, pieces };
}

describe('LAS and LAZ', () => {
  test.each([
    ['1.2-format0.las', false, 'EPSG:32633', 'metres'],
    ['1.2-format2.las', true, 'EPSG:32633', 'metres'],
    ['1.3-format5.las', true, 'EPSG:32633', 'metres'],
    ['1.4-format6.las', false, 'EPSG:2227', 'feet'],
    ['1.4-format10.las', true, undefined, undefined],
    ['1.2-format1.laz', false, 'EPSG:32633', 'metres'],
    ['1.3-format3.laz', true, 'EPSG:32633', 'metres'],
    ['1.4-format7.laz', true, 'EPSG:2227', 'feet'],
    ['1.4-format8.laz', true, undefined, undefined],
  ])('%s gives all but noise and withheld points', async (name, hasColour, crs, unit) => {
    const points = await read(fixture(name));
    const kept = ALL.filter((i) => i > 0 && ![7, 18].includes(CLASSES[i % 5]));
    const { x, y, z, ...others } = columnsOf(points);
    expectPlaces({ x, y, z }, kept);
    expect(others).toEqual({
      intensity: kept.map((i) => 1000 * i),
      classification: kept.map((i) => CLASSES[i % 5]),
      return_number: kept.map((i) => 1 + (i % 5)),
      ...(hasColour && {
        red: kept,
        green: kept.map((i) => 256 * i),
        blue: kept.map((i) => 65535 - i),
      }),
    });
    expect(points.values.slice(0, 6).map((list) => list.BYTES_PER_ELEMENT)).toEqual([
      8, 8, 8, 2, 1, 1,
    ]);
    expect([points.reference?.crs.name, points.reference?.unit]).toEqual([crs, unit]);
    expect(points.notes.join(' ')).toMatch(
      /withheld are left out: 1\. .*noise.*16 points.*--classes 2/,
    );
    expect(points.sample[0].slice(0, 3)).toEqual(['500001.001', '5274000.25', '799.5']);
  });

  test('keep the classes that are asked for, and count them all', async () => {
    const points = await read(fixture('1.4-format8.laz'), { classes: [2, 6, 7] });
    expectPlaces(
      columnsOf(points),
      ALL.filter((i) => [1, 2].includes(i % 5)),
    );
    expect(points.notes).toContain('It has no points of class 6.');
    expect(factsOf(points)).toContainEqual(['Class 1 (unclassified)', '7, left out']);
    expect(factsOf(points)).toContainEqual(['Class 2 (ground)', '8']);
    await expect(read(fixture('1.2-format0.las'), { classes: [6] })).rejects.toThrow(
      /no point is of the classes to keep.*1 \(unclassified\), 2 \(ground\)/,
    );
  });

  test.each([
    [fixture('1.2-format0.las').subarray(0, -30), /cut short, with 38 of the 40 points/],
    [fixture('1.2-format0.las').subarray(0, 300), /cut short, in its header/],
    [fixture('1.2-format1.laz').subarray(0, -100), /cut short or damaged/],
    [fixture('1.3-format4.laz'), /waveforms \(point format 4\).*Unpack it to LAS/],
    [changed('1.2-format0.las', (las) => (las[24] = 2)), /this is LAS 2\.2/],
    [changed('1.2-format0.las', (las) => las.writeUInt16LE(0, 105)), /cannot fit in 0 bytes/],
    [changed('1.2-format0.las', (las) => las.writeUInt32LE(4e9, 107)), /limit of 200,000,000/],
    [changed('1.2-format0.las', (las) => las.writeUInt32LE(1e8, 107)), /40 of the 100,000,000/],
    [changed('1.2-format1.laz', (las) => las.writeUInt32LE(1e8, 107)), /cut short or damaged/],
    [changed('1.2-format1.laz', (las) => las.writeUInt32LE(4e4, 107)), /cut short or damaged/],
  ])('fault %# is named', (bytes, message) => expect(read(bytes)).rejects.toThrow(message));

  test('LAZ may give the place of its table of chunks at its end', async () => {
    const laz = fixture('1.2-format1.laz');
    const start = laz.readUInt32LE(96);
    const streamedOut = Buffer.concat([laz, laz.subarray(start, start + 8)]).fill(
      255,
      start,
      start + 8,
    );
    expect((await read(streamedOut)).values).toEqual((await read(laz)).values);
  });
});

describe('PLY', () => {
  const header = 'ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n';

  test.each(['text.ply', 'little.ply', 'big.ply'])('%s gives its vertices', async (name) => {
    const columns = columnsOf(await read(fixture(name)));
    expectPlaces(columns, ALL);
    expect([columns.red, columns.count]).toEqual([ALL, ALL.map((i) => 0 - i)]);
  });

  test('has a first byte that may look like the end of a line', async () => {
    const binary = header.replace('ascii', 'binary_big_endian').replaceAll('float', 'uchar');
    const points = await read(Buffer.from(`${binary}end_header\n\n\r\n\x01`));
    expect(columnsOf(points)).toEqual({ x: [10, 10], y: [13, 1] });
  });

  test('names the line of a word', async () => {
    const { columns } = await read(Buffer.from(`${header}end_header\n1 2\n3 oops\n`));
    expect(columns[1].word).toEqual({ line: 8, text: 'oops' });
  });

  test.each([
    [header, /no line "end_header"/],
    [`${header}end_header\n1 2\n`, /cut short, with 1 of the 2 points/],
    [`${header}end_header\n1 2\n3 0 1 2\n`, /line 8: it has 4 values/],
    [`${header}property real z\nend_header\n`, /line 6: "real" is not a type/],
    [`${header}property list uchar int near\nend_header\n`, /"vertex" has a list/],
    [`${header.replace('vertex', 'edge')}end_header\n`, /no vertices/],
    [fixture('big.ply').subarray(0, -40), /cut short, with 38 of the 40/],
  ])('fault %# is named', (text, message) =>
    expect(read(Buffer.from(text))).rejects.toThrow(message),
  );
});

describe.each(['1.4-format6.las', '1.2-format1.laz', '1.4-format7.laz', 'big.ply', 'text.ply'])(
  '%s',
  (name) => {
    test('reads the same in pieces of any size, and gzipped', async () => {
      const bytes = fixture(name);
      const { values, reference } = await read(bytes);
      for (const file of [trickled(bytes, 1), trickled(bytes, 53), streamed('a', gzipSync(bytes))])
        expect(await readPoints(file)).toMatchObject({ values, reference });
    });

    test('is read or refused, however it is damaged', () =>
      expectReadOrRefused(fixture(name), 100));
  },
);

// Real files, which are not ours to ship. SOURCES.md beside them has what NumPy and laspy read.
const folder = join(process.env.FIELDBENCH_SAMPLES ?? '', 'points');

describe.skipIf(!existsSync(folder))('the sample files', () => {
  test.each([
    ['meuse.csv', ['x', 'y'], 'zinc'],
    ['jura-semicolon.csv', ['Xloc', 'Yloc'], 'Ni'],
    ['sic97_obs.dat', ['2', '3'], '4'],
    ['sic97_full.dat', ['X', 'Y'], 'rainfall'],
    ['walker.dat', ['Xlocation', 'Ylocation'], 'V'],
    ['walker_exhaustive.csv', ['X', 'Y'], 'V'],
    ['babbitt_boreholes.csv', ['x', 'y', 'z'], 'cu'],
    ['topography.laz', ['x', 'y'], 'z'],
    ['topography-ground.las', ['x', 'y'], 'z'],
    ['topography-ground.xyz', ['x', 'y'], 'z'],
    ['footbones.ply', ['x', 'y', 'z'], undefined],
  ])('%s is as described', async (name, axes, value) => {
    const facts = readFileSync(join(folder, 'SOURCES.md'), 'utf8')
      .split('\n')
      .find((line) => line.startsWith(`| \`${name.replace('.xyz', '.las')}\``));
    const { kind, points, columns, classes } = describeModel(
      await readModel(join(folder, name), {}),
    );
    const column = (wanted) => columns.find((own) => own.name.split(' ')[0] === wanted);
    const near = (text) =>
      expect.closeTo(Number(text), (text.split('.').at(1)?.length ?? 9) - 0.01);

    expect([kind, points]).toEqual(['points', Number(/(\d+) points;/.exec(facts)[1])]);
    expect(axes.map(column).map(({ min, max }) => [min, max])).toEqual(
      [...facts.matchAll(/\[(\S+), (\S+)\]/g)].map(([, ...ends]) => ends.map(near)),
    );
    if (value) {
      const [min, max, mean] = /min (\S+), max (\S+), mean ([\d.]+)/.exec(facts).slice(1).map(near);
      expect(column(value)).toMatchObject({ min, max, mean });
    }
    if (name === 'walker.dat') expect(column('U').missing).toBe(195);
    if (classes)
      expect(facts).toContain(
        `classes ${classes.map((own) => `${own.code}: ${own.points}`).join(', ')} |`,
      );
  });
});
