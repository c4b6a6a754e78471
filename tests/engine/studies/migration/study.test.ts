import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { coastsIn } from '#engine/geography/coasts.ts';
import { latticeOver, scanRings } from '#engine/geography/lattice.ts';
import { parseFields } from '#engine/studies/fields.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import { periodOf } from '#engine/studies/migration/period.ts';
import { surfaceUnder } from '#engine/studies/migration/plan.ts';
import { SURFACE } from '#engine/studies/migration/states.ts';
import { migration } from '#engine/studies/migration/study.ts';
import { surfacesOf } from '#engine/studies/migration/surfaces.ts';
import { survivalOf } from '#engine/studies/migration/survival.ts';
import { outcomeOf, serial } from '../../../support/analysis.ts';
import { gridOver, planned, rasterOf, START, weatherOf } from '../../../support/migration.ts';

const run = (inputs, given) => outcomeOf(migration, inputs, { birds: 20, ...given }, serial);

describe('land and water', () => {
  test('Natural Earth gives the known places', async () => {
    const surfaces = await surfacesOf(gridOver(-180, -88, 176, 88, 4));
    const places = {
      land: [
        [-100, 55],
        [2.35, 48.85],
        [134, -25],
        [179, 67],
        [-177, 67],
        [0, -80],
        [178, -17.8],
      ],
      lake: [
        [-87.5, 47.6],
        [33, -1],
        [108.2, 53.3],
      ],
      sea: [
        [-86, 59],
        [-90, 25],
        [18, 35],
        [179.9, 0],
        [-179.9, 60],
        [0, 85],
      ],
    };
    for (const [kind, list] of Object.entries(places))
      for (const place of list)
        expect(surfaceUnder(surfaces, ...place), `${place}`).toBe(SURFACE[kind]);
  });

  test('land covers 29% of the globe', () => {
    const globe = { west: 0, south: -90, east: 360, north: 90 };
    const lattice = latticeOver(globe, 4);
    let area = 0;
    scanRings(lattice, coastsIn(globe).land, (first, end) => {
      area += (end - first) * Math.cos(((Math.floor(first / 1440) + 0.5) / 720 - 0.5) * Math.PI);
    });
    expect(area / ((1440 * 720 * 2) / Math.PI)).toBeCloseTo(0.29, 2);
  });

  test("a raster counts where it has values, and its water is fresh where Natural Earth's is", async () => {
    const raster = rasterOf((x, y) => (y > 50 ? NaN : Number(x < 265)), [260, 40, 280, 55]);
    const surfaces = await surfacesOf(gridOver(-110, 30, -70, 60), raster);
    const at = (...place) => surfaceUnder(surfaces, ...place);
    expect([at(-97, 45), at(-93, 42), at(-87.5, 47.6), at(-93, 52), at(-105, 35)]).toEqual([
      1, 0, 2, 1, 1,
    ]);
  });
});

describe('survival', () => {
  test("with no bird leaving, it is the plain share with Wilson's interval", () => {
    // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
    const { share, low, high } = survivalOf(263, Float64Array.of(0, 100, 82), new Float64Array(3));
    expect([share[2], low[2], high[2]].map((value) => value.toFixed(4))).toEqual([
      '0.3080',
      '0.2553',
      '0.3662',
    ]);
    expect(low[0]).toBeCloseTo(263 / (263 + 1.96 ** 2), 5);
  });

  test('a bird that leaves counts only until then', () => {
    // 1 of 10 dies and 4 leave. Then 1 of 5 dies.
    const { share } = survivalOf(10, Float64Array.of(1, 0, 1), Float64Array.of(0, 4, 0));
    expect(share[2]).toBeCloseTo(0.9 * 0.8, 12);
  });

  test('the interval rests on the birds that stayed, however many died before', () => {
    // Of 1,000, all but one leave. Wilson's interval is 0.2065 to 1 for 1 of 1.
    const lastOf = (early, late) => {
      const deaths = Float64Array.of(early, 0, late);
      const { low, high } = survivalOf(1000, deaths, Float64Array.of(0, 999 - early, 0));
      return [low[2], high[2]].map((value) => value.toFixed(2));
    };
    expect(lastOf(0, 0)).toEqual(['0.21', '1.00']);
    expect(lastOf(1, 0)).toEqual(['0.21', '1.00']);
    expect(lastOf(1, 1)).toEqual(['0.00', '0.79']);
  });

  test('it never rises, and lies within its interval', () => {
    const counts = fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(counts, fc.nat(3), (hours, rest) => {
        const [deaths, leavings] = [0, 1].map((kind) =>
          Float64Array.from(hours, (hour) => hour[kind]),
        );
        const birds = Math.max(1, rest + hours.flat().reduce((sum, count) => sum + count));
        const { share, low, high } = survivalOf(birds, deaths, leavings);
        share.forEach((value, hour) => {
          expect(
            0 <= low[hour] && low[hour] <= value && value <= high[hour] && high[hour] <= 1,
          ).toBe(true);
          expect(value).toBeLessThanOrEqual(share[hour - 1] ?? 1);
        });
      }),
    );
  });
});

describe('what cannot be flown is named', () => {
  const weather = weatherOf({}, { grid: gridOver(-20, 30, 20, 60, 5), levels: [925, 850] });
  const COVERS =
    'weather.nc covers 20°W to 20°E and 30°N to 60°N, from 2021-09-01 00:00 to 2021-09-06 00:00 UTC.';
  const start = [10, 50];
  test.each([
    [{}, `Give a start, as a longitude and a latitude, or a start region. ${COVERS}`],
    [{ start, from: '2021-08-31' }, `There is no weather at 2021-08-31 00:00. ${COVERS}`],
    [{ start, from: '2022-09-01' }, `There is no weather at 2022-09-01 00:00. ${COVERS}`],
    [
      { start: [50, 10] },
      `The start, 50°E, 10°N, is outside the weather. ${COVERS} The longitude comes first.`,
    ],
    [
      {
        startRegion: [
          [50, 10],
          [55, 10],
          [55, 15],
        ],
      },
      `The start region is outside the weather. ${COVERS}`,
    ],
    [
      {
        startRegion: [
          [-19, 45],
          [-15, 45],
          [-15, 50],
        ],
      },
      'holds little or no land',
    ],
    [
      {
        startRegion: [
          [0, 45],
          [5, 45],
          [9, 45],
        ],
      },
      'Start region: it has no area',
    ],
    [
      {
        start,
        goalRegion: [
          [0, 40],
          [120, 40],
          [240, 45],
        ],
      },
      'Goal region: it goes round the globe',
    ],
    [{ start, levels: [700] }, 'there is no wind at 700 hPa. weather.nc has 925, 850 hPa'],
    [{ start, startRadius: 300, goalLatitude: 49 }, 'north or south of where the birds start'],
    [{ start, startDays: 6 }, 'released over 6 days, and followed for only 5'],
    [{ start, densityCell: 0.001 }, 'Choose a larger cell'],
  ])('%j', async (given, message) => {
    await expect(run({ weather }, given)).rejects.toThrow(message);
  });

  test('a raster that is no mask, or lies elsewhere', async () => {
    await expect(run({ weather, land: rasterOf(() => 340) }, { start })).rejects.toThrow(
      '0 for sea, 1 for land',
    );
    const elsewhere = rasterOf(() => 1, [100, 0, 110, 10]);
    for (const input of ['land', 'headingMap'])
      await expect(run({ weather, [input]: elsewhere }, { start })).rejects.toThrow(
        'lies outside the weather',
      );
  });

  test('a gap in the times, unless it is asked to be bridged', async () => {
    const times = [8, 9, 10, 11, 12, 32, 33, 34, 35].map((hour) => START + 3600 * hour);
    const gapped = weatherOf({}, { times });
    const period = (given) => periodOf(gapped, parametersSchema.parse(given));
    expect(() => period({})).toThrow('no weather between 2021-09-01 12:00 and 2021-09-02 08:00');
    expect(period({ longestGap: 20 }).hours).toBe(27);
    // A date alone begins with that day's weather.
    expect(period({ from: '2021-09-02' })).toMatchObject({ start: times[5], hours: 3, lead: 0 });
    for (const from of ['2021-09-02 00:00', '2021-9-2 3'])
      expect(() => period({ from })).toThrow('no weather between');
  });
});

describe('a result that would puzzle has a note', () => {
  const weather = weatherOf({}, { grid: gridOver(-20, 30, 20, 60, 5), hours: 48, every: 24 });
  const notesOn = async (given) =>
    (await run({ weather }, { start: [10, 50], ...given })).notes.slice(2).join(' ');
  test.each([
    [{ goalLatitude: 30 }, /^There is no weather beyond the goal latitude, 30°N.*covers 20°W/],
    [{ goalLatitude: 65 }, /^There is no weather beyond the goal latitude, 65°N/],
    [{ goal: [40, 0] }, /^The goal, 40°E, 0°, is outside the weather.*The longitude comes first/],
    [{ goal: [-15, 45] }, /^There is no land under the weather within 200 km of the goal/],
    [{ goal: [-4, 40], goalLatitude: 35 }, /^$/],
    [{ goalLatitude: 35, control: 'unedited' }, /same as the run, since there are no edits/],
    [{ goalLatitude: 35, control: 'still-air', wind: 'still' }, /since its air is still too/],
    [{ goalLatitude: 35, control: 'still-air' }, /^$/],
    [{ goalLatitude: 35, days: 3 }, /^The weather ends after 2 days, short of the 3 .*UTC\.$/],
    [{ start: [0, 31] }, /^20 birds left .* survival to the end is uncertain/],
  ])('%j', async (given, note) => expect(await notesOn(given)).toMatch(note));
});

test('the preview keeps a flight across the date line in one piece, and tells of leavers', async () => {
  const weather = weatherOf({}, { grid: gridOver(-180, 60, 175, 70, 5), hours: 24, every: 24 });
  const given = { start: [-178, 66.5], heading: 270, headingSd: 0, departureHour: 0 };
  const { preview } = await run({ weather }, { ...given, days: 2 });
  // Six hours there are 5° of longitude.
  const labelled = [...preview.matchAll(/>([\d.]+)°[EW]</g)].map(([, degrees]) => Number(degrees));
  expect(labelled.length).toBeGreaterThan(0);
  expect(Math.min(...labelled)).toBeGreaterThan(165);
  expect(preview).toContain('and 20 left the data');
});

test.each([
  ['-100,55', [-100, 55]],
  ['-100.5, 55.25', [-100.5, 55.25]],
  ['−100,5; 55,25', [-100.5, 55.25]],
  ['(-100 55)', [-100, 55]],
])('a start may be typed as %s', (text, start) => {
  expect(parseFields(parametersSchema, { start: text }).start).toEqual(start);
});

test('a duration under an hour is refused in plain figures', () => {
  expect(() => parseFields(parametersSchema, { days: '0' })).toThrow('from 0.042 days');
  expect(parseFields(parametersSchema, { days: '0.042' }).days).toBe(0.042);
});

test('a date or a place that can be read two ways is refused', () => {
  expect(() => parseFields(parametersSchema, { from: '01/09/1980' })).toThrow(
    'write the year first',
  );
  expect(() => parseFields(parametersSchema, { from: '1980-09-31' })).toThrow(
    'write the year first',
  );
  expect(() => parseFields(parametersSchema, { start: '-100,5,55' })).toThrow('write two numbers');
  expect(() => parseFields(parametersSchema, { start: '55,-100' })).toThrow('the longitude first');
});

test('the summary lists the rules that are switched off, and a control flies the same birds', async () => {
  const inputs = { weather: weatherOf({ v: -10.5 }, { levels: [925] }), land: rasterOf(() => 1) };
  const given = { start: [0, 20], headingSd: 0, goalLatitude: 12.5, departureHour: 0 };
  const { results, notes, hourly, described } = await run(inputs, {
    ...given,
    control: 'still-air',
  });
  // A night is 4.08° with the wind, and 2.04° without.
  expect(results).toMatchObject([
    {
      scenario: 'Weather as it is',
      arrived: 20,
      flightHours: 12,
      medianArrival: '2021-09-02 06:00',
    },
    {
      scenario: 'Still air',
      arrived: 20,
      flightHours: 24,
      stopoverHours: 54,
      lastArrival: '2021-09-04 06:00',
    },
  ]);
  expect(notes.join(' ')).toMatch(
    /no rain and no sea-level pressure.*no wind at 10 m.*fly at 925 hPa/,
  );
  const column = (name) =>
    hourly[described.hourly.columns.findIndex(({ heading }) => heading === name)];
  expect([column('arrived').indexOf(20), column('control-arrived').indexOf(20)]).toEqual([30, 78]);
});

test('edits change the flight, painted headings too, and the unedited control does not have them', async () => {
  const inputs = { weather: weatherOf({}), land: rasterOf(() => 1) };
  const edits = [
    {
      kind: 'heading',
      strokes: [
        {
          line: [
            [-5, 20],
            [25, 20],
          ],
          radius: 300,
        },
      ],
    },
  ];
  const given = { start: [0, 20], headingSd: 0, goalLatitude: 15, edits };
  const { results } = await run(inputs, { ...given, control: 'unedited' });
  expect(results.map(({ scenario, arrived }) => [scenario, arrived])).toEqual([
    ['Edited weather', 0],
    ['Weather as it is', 20],
  ]);
  expect(
    (await planned(inputs, given)).headingField.headings.filter((heading) => heading >= 0)[0],
  ).toBeCloseTo(90, 3);
});

test('GeoJSON is cut at the date line, and has a time for each position', async () => {
  const inputs = {
    weather: weatherOf({}, { grid: gridOver(170, 0, 190, 20, 5) }),
    land: rasterOf(() => 1, [170, 0, 190, 20]),
  };
  const files = [];
  const keep = async (output, pieces) => void files.push(Buffer.concat(pieces));
  const outputs = { raster: async () => async () => {}, table: async () => {}, file: keep };
  await outcomeOf(
    migration,
    inputs,
    { birds: 1, start: [179, 10], heading: 90, headingSd: 0, days: 1 },
    serial,
    { outputs },
  );
  const [{ geometry, properties }] = JSON.parse(files[0]).features;
  const [west, east] = geometry.coordinates;
  expect([west[0], west.at(-1), east[0]]).toEqual([
    [179, 10],
    [180, 10],
    [-180, 10],
  ]);
  expect(east.at(-1)[0]).toBeCloseTo(
    179 + (6 * 37.8) / (111.195 * Math.cos(Math.PI / 18)) - 360,
    3,
  );
  expect(properties.times).toHaveLength(west.length + east.length);
  expect(properties.times).toEqual(properties.times.toSorted());
});
