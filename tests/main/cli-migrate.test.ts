import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { surfaceUnder } from '#engine/studies/migration/plan.ts';
import { surfacesOf } from '#engine/studies/migration/surfaces.ts';
import { readLandscape } from '#main/store/input-files.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { hasGdal } from '../support/gdal.ts';
import { gridOver } from '../support/migration.ts';

const sample = (name) => join(process.env.FIELDBENCH_SAMPLES ?? '', 'weather', name);
const ERA = sample('erainterim_925hPa_1980-09_north_america.nc');
const FILES = ['birds.csv', 'density.tif', 'tracks.csv', 'tracks.geojson', 'hourly.csv'];
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function migrate(...words) {
  const out = join(temporaryFolder(), 'out');
  const { status, stderr } = await fieldbench(['migrate', ...words, '--out', out]);
  const text = (name) => readFileSync(join(out, name), 'utf8');
  const table = (name) =>
    Papa.parse(text(name), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  return { status, stderr, out, table, summary: status === 0 && JSON.parse(text('summary.json')) };
}

describe('the example', async () => {
  const project = join(temporaryFolder(), 'birds.fieldbench');
  const flags =
    '--start=-100,55 --from 2025-09-03 --days 5 --birds 1200 --heading 170 --heading-sd 10 --seed 7';
  const { out, table, summary } = await migrate(
    'generated:autumn',
    ...flags.split(' '),
    '--project',
    project,
  );

  test('has a row for each bird, and hourly tracks of the first thousand', () => {
    const [birds, tracks] = [table('birds.csv'), table('tracks.csv')];
    expect([birds.length, tracks.length]).toEqual([1200, 1000 * 121]);
    expect(tracks[0]).toEqual({
      'individual-local-identifier': 1,
      timestamp: '2025-09-03 00:00:00.000',
      'location-long': -100,
      'location-lat': 55,
      state: 'grounded',
    });
    // A bird moves in just those hours that follow a row marked flying.
    const moves = tracks.map(
      (row, i) => i % 121 < 120 && row['location-lat'] !== tracks[i + 1]['location-lat'],
    );
    expect(tracks.every(({ state }, i) => (state === 'flying') === moves[i])).toBe(true);
    const hours = birds.map((bird) => bird['flight-hours']);
    expect(sum(moves)).toBe(sum(hours.slice(0, 1000)));
    expect(summary.results[0].flightHours).toBeCloseTo(sum(hours) / 1200, 9);
    expect(summary.notes.join(' ')).not.toMatch(/switched off/);
  });

  test.skipIf(!hasGdal)('has a density and lines that GDAL reads', () => {
    const info = JSON.parse(
      execFileSync('gdalinfo', ['-json', '-stats', join(out, 'density.tif')]),
    );
    expect(info.stac['proj:epsg']).toBe(4326);
    expect(info.geoTransform).toEqual([-135, 0.25, 0, 70, 0, -0.25]);
    const total = info.bands[0].metadata[''].STATISTICS_MEAN * info.size[0] * info.size[1];
    expect(total).toBeCloseTo(1200 * summary.results[0].flightHours, 2);
    const near = execFileSync('gdallocationinfo', [
      '-valonly',
      '-b',
      '1',
      '-wgs84',
      join(out, 'density.tif'),
      '-99.9',
      '54.9',
    ]);
    expect(Number(near)).toBeGreaterThan(100);
    const lines = String(execFileSync('ogrinfo', ['-so', '-al', join(out, 'tracks.geojson')]));
    expect(lines).toMatch(/Multi Line String\s+Feature Count: 1000/);
  });

  test('gives the same files again from its project', async () => {
    const [again, exported] = ['again', 'exported'].map((name) => join(out, '..', name));
    await fieldbench(['run', project, '--out', again]);
    await fieldbench(['export', project, '1', '--out', exported]);
    for (const folder of [again, exported])
      for (const name of FILES)
        expect(readFileSync(join(folder, name)).equals(readFileSync(join(out, name))), name).toBe(
          true,
        );
  });
});

describe.skipIf(!existsSync(ERA))('real weather', () => {
  const COVERS =
    '130.5°W to 60°W and 30°N to 70.5°N, from 1980-09-01 00:00 to 1980-09-30 18:00 UTC';

  test('September 1980 carries birds east of their still-air control', async () => {
    const flags =
      '--start=-100,57 --from 1980-09-01 --days 30 --birds 2000 --goal-latitude 35 --tracks 1'.split(
        ' ',
      );
    const [windy, still] = [
      await migrate(ERA, ...flags),
      await migrate(ERA, ...flags, '--wind', 'still'),
    ];
    const [blown, calm] = [windy, still].map(
      ({ table }) => sum(table('birds.csv').map((bird) => bird['end-long'])) / 2000,
    );
    // A night makes 2.04° · exp(−σ²/2) = 2.01° to the south, so 22° take 11 nights and a little.
    expect(still.summary.results[0]).toMatchObject({ arrived: 2000, survival: 1 });
    expect(still.summary.results[0].flightHours).toBeGreaterThan(66);
    expect(still.summary.results[0].flightHours).toBeLessThan(73);
    expect(calm).toBeCloseTo(-100, 0);
    expect(blown).toBeGreaterThan(-95);
    expect(windy.stderr).toContain(COVERS);
  });

  test.each([
    [[ERA, '--start=-100,57', '--from', '1981-09-01'], COVERS],
    [[ERA, '--start=10,57'], COVERS],
    [
      [sample('ERA5_2020-01-01_pl_u.nc'), '--start=5,50'],
      /northward.*0° to 10°E and 45°N to 55°N/s,
    ],
    [[sample('era5_old_cds_portugal_2023-10.nc'), '--start=-8,39.9'], '--longest-gap 14'],
    [[sample('nam_lambert_2018-09-17.grib2'), '--start=-100,45'], 'at 2018-09-17 00:00 UTC alone'],
  ])('%j is refused with what the data covers', async (words, message) => {
    const { status, stderr, out } = await migrate(...words);
    expect([status, existsSync(out)]).toEqual([2, false]);
    expect(stderr).toMatch(message);
  });

  test('surface pressure does not keep birds down in the Alps', async () => {
    const files = ['pl_u', 'pl_v', 'sp', 'tp', 'u10', 'v10'].map((name) =>
      sample(`ERA5_2020-01-01_${name}.nc`),
    );
    const { summary } = await migrate(
      ...files,
      '--start=8,47',
      '--heading',
      '300',
      '--birds',
      '50',
    );
    expect(summary.notes.join(' ')).toMatch(/no sea-level pressure, so/);
    expect(summary.results[0]).toMatchObject({ nightsWaited: 0 });
    expect(summary.results[0].flightHours).toBeGreaterThanOrEqual(6);
  });

  test.skipIf(!hasGdal)("the thesis's mask lies where GDAL puts it", async () => {
    const mask = sample('thesis_land_water.tif');
    const surfaces = await surfacesOf(gridOver(-110, 30, -60, 60), await readLandscape(mask, {}));
    const places = Array.from({ length: 60 * 40 }, (_, i) => [
      -100 + (i % 60) / 2 + 1 / 64,
      35 + Math.floor(i / 60) / 2 + 1 / 64,
    ]);
    const input = places.map((place) => place.join(' ')).join('\n');
    const values = String(
      execFileSync('gdallocationinfo', ['-valonly', '-wgs84', mask], { input }),
    ).split('\n');
    const known = places
      .map((place, i) => [place, values[i]])
      .filter(([, value]) => value === '0' || value === '1');
    const wrong = known.filter(
      ([place, value]) => (surfaceUnder(surfaces, ...place) === 1) !== (value === '1'),
    );
    expect(known.length).toBeGreaterThan(2000);
    expect(wrong.length).toBeLessThan(3);
  });

  test("the thesis's headings steer the birds", async () => {
    const flags = [
      '--heading-map',
      sample('thesis_heading.tif'),
      '--heading-sd',
      '0',
      '--wind',
      'still',
      '--birds',
      '1',
      '--days',
      '0.5',
    ];
    // Its cell (214, 214), which GDAL puts at 82.38°W and 45.91°N, holds 180.
    const { table } = await migrate(ERA, '--start=-82.38,45.91', '--heading', '90', ...flags);
    expect(table('birds.csv')[0]['end-long']).toBeCloseTo(-82.38, 4);
    expect(table('birds.csv')[0]['end-lat']).toBeLessThan(45);
  });
});
