import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { looksLikeTracks } from '#engine/formats/tracks/headings.ts';
import { readingsOf } from '#engine/formats/tracks/timestamps.ts';
import { readTracks } from '#engine/formats/tracks/tracks-file.ts';
import { addModel, loadModel } from '#engine/project/models.ts';
import { readModel } from '#main/store/input-files.ts';
import { openProject } from '#main/store/project.ts';
import { temporaryFolder } from '../../support/command.ts';

const HEADINGS =
  'visible,timestamp,location-long,location-lat,individual-local-identifier,comments';
const CLEAN = `${HEADINGS}
true,2019-05-13 21:00:00.000,6.5,53.25,"B10","north, then ""east"""
true,2019-05-10 09:01:39.000,-7.125,52,"B10",
false,2019-05-10 10:00:00.000,0,0,"B10",
true,2019-05-11 00:00:00.000,,,"B10",
true,2019-05-12 00:30:00.000,6.593,-1.5,"B9","two
lines"
`;
const seconds = (text) => Date.parse(`${text}Z`) / 1000;
const EXPECTED = {
  individuals: ['B9', 'B10'],
  starts: Uint32Array.of(0, 1, 3),
  times: Float64Array.from(
    ['2019-05-12T00:30:00', '2019-05-10T09:01:39', '2019-05-13T21:00:00'],
    seconds,
  ),
  longitudes: Float64Array.of(6.593, -7.125, 6.5),
  latitudes: Float64Array.of(-1.5, 52, 53.25),
};
const read = (content) =>
  readTracks({
    name: 'birds.csv',
    bytes: typeof content === 'string' ? strToU8(content) : content,
  });
const dated = (spelling) => CLEAN.replace(/(2019)-(05)-(\d\d)/g, spelling);

test.each([
  ['as Movebank gives it', CLEAN],
  ['from R', CLEAN.replace(HEADINGS, HEADINGS.replaceAll('-', '.')).replace(',,,', ',NA,NA,')],
  ['in capitals', CLEAN.replace(HEADINGS, HEADINGS.replaceAll('-', '_').toUpperCase())],
  ['with titles and blank rows', `\ufeffMy birds,,\n\n${CLEAN}\n,,,,,\n`.replaceAll('\n', '\r\n')],
  ['with decimal commas', CLEAN.replaceAll(',', ';').replace(/(?<=\d)\.(?=\d)/g, ',')],
  ['with tabs', CLEAN.replaceAll(',', '\t')],
  ['joined to another', CLEAN.replace('\nfalse', `\n${HEADINGS}\nfalse`)],
  ['with the day first', dated('$3/$2/$1')],
  ['with the month first', dated('$2/$3/19')],
  ['in gzip', gzipSync(strToU8(CLEAN))],
  [
    'in a zip with reference data',
    zipSync({ 'reference.csv': strToU8('tag-id,animal-id\n1,B9'), 'gps.csv': strToU8(CLEAN) }),
  ],
])('a table reads the same %s', async (_, content) => {
  expect(looksLikeTracks(typeof content === 'string' ? strToU8(content) : content)).toBe(true);
  expect(await read(content)).toMatchObject({
    ...EXPECTED,
    notes: [expect.stringContaining('1 row marked'), expect.stringContaining('1 row with no')],
  });
});

test.each([
  '2019-05-10T21:01:00Z',
  '2019-05-10 23:01:00+02:00',
  '2019-05-10 9:01 PM',
  '10.05.2019 21:01',
  '10-May-19 21:01:00 UTC',
  'Friday, May 10th, 2019 9:01:00 pm',
  '20190510210100000',
  '1557522060',
  '1557522060000',
  '43595.87569444',
])('%s is a time', (text) => {
  expect(readingsOf(text)).toEqual([1557522060, 1557522060]);
});

test.each([
  [
    dated('$3/$2/$1').replace('13/', '09/'),
    'line 2: "09/05/2019 21:00:00.000" may have the day or',
  ],
  [dated('$3/$2/$1').replace('10/05', '05/20'), 'line 3: "05/20/2019 09:01:39.000" has the month'],
  [CLEAN.replace('2019-05-10 09:01:39.000', '01:39.0'), 'line 3: "01:39.0" has lost its date'],
  [CLEAN.replace('05-13', '02-30'), 'line 2: "2019-02-30 21:00:00.000" is not a date'],
  [`Title\n${CLEAN.replace(',52,', ',152,')}`, 'line 4: "152" is not a latitude'],
  [CLEAN.replace('6.5,', '6,5,'), 'line 2: it has 7 fields under 6 headings'],
  [CLEAN.slice(0, -4), 'line 6: a quoted field is not closed'],
  [CLEAN.slice(0, CLEAN.indexOf('-1.5') + 2), 'line 6: it has 4 fields'],
  [CLEAN.replace('timestamp', 'when'), 'it has no column timestamp'],
  [HEADINGS, 'it has no visible row'],
])('a faulty table gets a message (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a table of heights is not taken for tracks', () => {
  expect(looksLikeTracks(strToU8('longitude,latitude,z\n1,2,3\n'))).toBe(false);
});

test('the tracks that a run writes come back sorted, whatever their order', async () => {
  const angle = (most) => fc.integer({ min: -1e4 * most, max: 1e4 * most - 1 }).map((n) => n / 1e4);
  const fix = fc.tuple(fc.nat(12), fc.nat(2e9), angle(180), angle(90));
  const fixes = fc.uniqueArray(fix, { minLength: 1, selector: ([, time]) => time });
  await fc.assert(
    fc.asyncProperty(fixes, async (rows) => {
      const lines = rows.map(([bird, time, ...place]) =>
        [bird, new Date(1000 * time).toISOString(), ...place, 'flying'].join(),
      );
      const { individuals, starts, times, longitudes, latitudes } = await read(
        `individual-local-identifier,timestamp,location-long,location-lat,state\n${lines.join('\n')}`,
      );
      const found = [...times].map((time, at) => [
        Number(individuals[starts.findLastIndex((start) => start <= at)]),
        time,
        longitudes[at],
        latitudes[at],
      ]);
      expect(found).toEqual(rows.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]));
    }),
  );
});

test('tracks across the date line have a narrow box', async () => {
  const { bounds } = await read(CLEAN.replace(',6.5,', ',170,').replace(/-7.125|6.593/g, '-175'));
  expect(bounds).toEqual({ west: 170, south: -1.5, east: 185, north: 53.25 });
});

test('a project keeps tracks, once', async () => {
  const { store } = openProject(join(temporaryFolder(), 'a.fieldbench'), { create: true });
  const id = await addModel(store, await read(CLEAN));
  expect(await addModel(store, await read(CLEAN))).toBe(id);
  const { models } = await store.contents({});
  expect(await loadModel(store, models[0])).toMatchObject(EXPECTED);
});

const samples = process.env.FIELDBENCH_SAMPLES;

test.skipIf(!samples)('the oystercatchers match their description', async () => {
  const path = join(samples, 'weather', 'movebank_oystercatchers_2019.csv.gz');
  const visible = await readModel(path, {});
  expect(visible).toMatchObject({ kind: 'tracks', fixes: 5263 - 4 });
  const text = gunzipSync(readFileSync(path)).toString();
  expect(await read(text.replace(/^(\d+),false/gm, '$1,true'))).toMatchObject({
    individuals: ['5515867', '5515879'],
    starts: Uint32Array.of(0, 4069, 5263),
    period: ['2019-05-09T20:32:03', '2019-05-25T13:51:26'].map(seconds),
    bounds: { west: 6.3256787, east: 9.6819592, south: 52.0935683, north: 53.0890493 },
  });
});
