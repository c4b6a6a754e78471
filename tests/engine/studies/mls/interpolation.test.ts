import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellCentre } from '#engine/raster/grid.ts';
import { mappingOf, queryAxesOf, safeNames } from '#engine/studies/mls/columns.ts';
import { latticeOf } from '#engine/studies/mls/lattice.ts';
import { parametersSchema } from '#engine/studies/mls/parameters.ts';
import { sampleOf } from '#engine/studies/mls/sites.ts';
import { interpolation } from '#engine/studies/mls/study.ts';
import { serial } from '../../../support/analysis.ts';
import { franke, interpolated, sampledAt, tableOf } from '../../../support/interpolation.ts';
import { distance, SCATTERS, uniform } from '../../../support/scatter.ts';

const defaults = (given = {}) => parametersSchema.parse(given);
const headed = (headings, rows = 30) =>
  tableOf(
    headings,
    Array.from({ length: rows }, (_, row) =>
      headings.split(/[,;]/).map((_, i) => (row * (i + 3)) % 41),
    ),
  );

describe('columns', () => {
  test.each([
    ['Y,X,depth', {}, [1, 0], [2], false],
    ['id,Easting (m),Northing (m),Zn', {}, [1, 2], [3], false],
    ['Latitude,Longitude,rain', {}, [1, 0], [2], true],
    ['N,E,v', {}, [1, 0], [2], false],
    ['easting_m,northing_m,elevation_m', {}, [0, 1], [2], false],
    ['Northings,Eastings,N', {}, [1, 0], [2], false],
    ['site_lat,site_lon,rain', {}, [1, 0], [2], true],
    ['lat,lon,rain', { x: 'lat', y: 'lon' }, [1, 0], [2], true],
    ['lat,lon,rain', { coordinates: 'plane' }, [1, 0], [2], false],
    ['Xloc,Yloc,long,lat,Cd,Ni', { value: 'ni, CD' }, [0, 1], [5, 4], false],
    ['a,b,c,d', { x: '2', y: 'C', z: '1' }, [1, 2, 0], [3], false],
  ])('%s with %j', async (headings, given, axes, values, inDegrees) => {
    expect(mappingOf(await headed(headings), defaults(given))).toMatchObject({
      axes,
      values,
      inDegrees,
    });
  });

  test.each([
    ['y,x', [1, 0]],
    ['id,NORTH,EAST', [2, 1]],
    ['p,q', [0, 1]],
  ])('queries headed %s', async (headings, axes) => {
    const points = await headed('east,north,v');
    expect(queryAxesOf(await headed(headings), points, mappingOf(points, defaults()))).toEqual(
      axes,
    );
  });

  test('what the form suggests will run', async () => {
    for (const [headings, suggested] of [
      ['x,y,z', { value: 'z' }],
      ['x,y,long,lat,cd', { x: 'x', value: 'cd' }],
      ['x,y,z,cu,ni', { z: 'z', value: 'cu' }],
      ['id,a,b,c', { x: 'a', y: 'b', value: 'c' }],
    ]) {
      const points = await headed(headings, 12);
      const given = interpolation.suggest({ points });
      expect(given).toMatchObject(suggested);
      expect(
        (await interpolated({ points }, { ...given, cell: 5 }, serial)).results[0].rmse,
      ).toBeGreaterThanOrEqual(0);
    }
  });

  test('names are made safe for a spreadsheet, and stay apart', () => {
    expect(safeNames(['=1+1', 'Zn (ppm)', 'zn ppm', 'Z', 'Größe'])).toEqual([
      'column-1-1',
      'Zn-ppm',
      'zn-ppm-value',
      'Z-value',
      'Gro-e',
    ]);
    fc.assert(
      fc.property(fc.array(fc.string()), (names) => {
        const safe = safeNames(names);
        expect(new Set(safe).size).toBe(names.length);
        for (const name of safe) expect(name).toMatch(/^[a-z][a-z\d-]*$/i);
      }),
    );
  });
});

describe('what cannot be interpolated is named', () => {
  const run = async (headings, given, rows, more = {}) =>
    interpolated({ points: await headed(headings, rows), ...more }, given, serial);
  test.each([
    [
      'x,y,v',
      {},
      20,
      'too few points. Column "v" has 20 points with a place and a value, and a fit with 20 neighbours needs 21. Set the neighbours to 19',
    ],
    [
      'x,y,a,b',
      {},
      30,
      'say which column holds the values, with --value. Its columns are 1 "x", 2 "y", 3 "a", 4 "b".',
    ],
    ['a,b,c', {}, 30, 'say which columns hold x and y'],
    ['x,b,N', {}, 30, 'say which columns hold x and y'],
    ['x,y,v', { value: 'w' }, 30, 'there is no column "w"'],
    ['x,y,v', { y: 'x' }, 30, 'a column of its own'],
    ['x,y,v', { degree: 2, neighbours: 5 }, 30, 'degree 2 in 2D needs 6'],
    ['x,y,v', { cell: 1e-4 }, 30, 'above the limit of 400,000,000'],
    ['lon,lat,v', { cell: 30 }, 30, 'in degrees, and so is this'],
    ['lon,lat,v', { cell: 100 }, 30, '100 m is about 0.0009°'],
    ['lon,lat,v', { acrossScale: 2 }, 30, 'not in degrees'],
    ['x,y,v', { shapes: 'yes' }, 30, 'at queries or on a mesh'],
  ])('%s with %j', (headings, given, rows, message) =>
    expect(run(headings, given, rows)).rejects.toThrow(message),
  );

  test('text in a column of values, with its line', async () => {
    const rows = SCATTERS.uniform(40, 3, uniform(1)).with(16, [0.5, 0.5, '<0.2']);
    await expect(
      interpolated({ points: await tableOf('x,y,cd', rows) }, {}, serial),
    ).rejects.toThrow('points.csv: line 18: "<0.2" in column "cd" is not a number.');
  });

  test('queries in degrees for points in metres', async () => {
    await expect(run('x,y,v', {}, 30, { at: await headed('lon,lat') })).rejects.toThrow(
      '--query-columns',
    );
  });

  test('a mark of a missing value as a coordinate', async () => {
    const points = SCATTERS.uniform(200, 2, uniform(1)).with(3, [0.5, -1e17]);
    await expect(sampledAt(points, () => 1, [[0, 0]], {}, serial)).rejects.toThrow('y = -1.0e17');
  });
});

test('queries keep their order, and one with no place its row', async () => {
  const queries = [
    [0.9, 0.1],
    ['', 0.5],
    [0.2, 0.3],
    [5, 5],
  ];
  const points = SCATTERS.uniform(300, 2, uniform(2));
  const { values, results } = await sampledAt(
    points,
    ([x, y]) => x + 10 * y,
    queries,
    { maxDistance: 1 },
    serial,
  );
  expect([...values.value]).toEqual([expect.closeTo(1.9, 10), NaN, expect.closeTo(3.2, 10), NaN]);
  expect(results[0]).toMatchObject({ estimates: 2, nodata: 1 });
});

test('a surface has the values of its centres, north first, and none in a hole or beyond the points', async () => {
  const plane = ([x, y]) => 100 + x - 2 * y;
  const isKept = (place) =>
    [[500, 500]].every((centre) => distance(place, centre) < 500 && distance(place, centre) > 150);
  const places = SCATTERS.uniform(6000, 2, uniform(3))
    .map((place) => place.map((x) => 1000 * x))
    .filter(isKept);
  const points = await tableOf(
    'x,y,z',
    places.map((place) => [...place, plane(place)]),
  );
  const { surface, gradient, described } = await interpolated(
    { points },
    { cell: 20, gradients: 'yes' },
    serial,
  );
  const { grid } = described.surface;
  expect(grid).toMatchObject({ columns: 50, rows: 50, corner: [0, 1000], step: [20, -20] });
  surface[0].forEach((value, cell) => {
    const centre = cellCentre(grid, Math.floor(cell / 50), cell % 50);
    const fromMiddle = distance(centre, [500, 500]);
    if (fromMiddle < 100 || fromMiddle > 550)
      expect([value, gradient[0][cell]]).toEqual([NaN, NaN]);
    if (!isKept(centre)) return;
    expect(value).toBeCloseTo(plane(centre), 3);
    expect([gradient[0][cell], gradient[1][cell]]).toEqual([1, -2]);
  });
});

test('settings that a run has no use for are named', async () => {
  const points = SCATTERS.uniform(30, 2, uniform(1));
  const { notes } = await sampledAt(points, franke, [[0, 0]], { dip: 5, xRange: [0, 1] }, serial);
  expect(notes).toContain('A fit in 2D with no grid has no use for: dip, range of x.');
});

test('a surface across the date line is as wide as its points', async () => {
  const rows = SCATTERS.uniform(400, 2, uniform(4)).map(([x, y]) => [
    x < 0.5 ? 178 + 4 * x : 4 * x - 182,
    -18 + y,
    x,
  ]);
  const { surface, described } = await interpolated(
    { points: await tableOf('lon,lat,v', rows) },
    { cell: 0.1 },
    serial,
  );
  expect(described.surface.grid).toMatchObject({
    columns: 40,
    corner: [178, -17],
    crs: { name: 'EPSG:4326' },
  });
  expect(surface[0][5 * 40 + 25]).toBeCloseTo(2.55 / 4, 4);
});

test('cross-validation prefers few neighbours and a high degree for smooth data, and the opposite for noise', async () => {
  const next = uniform(5);
  const places = SCATTERS.uniform(500, 2, next);
  const points = await tableOf(
    'x,y,smooth,noise',
    places.map((place) => [...place, franke(place), next()]),
  );
  const { results, choices } = await interpolated(
    { points },
    { value: 'smooth,noise', choose: 'both', cell: 0.1 },
    serial,
  );
  expect(results).toMatchObject([{ degree: 2 }, { degree: 0, neighbours: 64 }]);
  expect(results[0].neighbours).toBeLessThanOrEqual(20);
  expect(results[1].rmse).toBeCloseTo(
    Math.min(...choices.rmse.filter((_, row) => choices.column[row] === 1)),
    10,
  );
});

test('a residual is what a run without that point gives', async () => {
  const places = SCATTERS.uniform(60, 2, uniform(6));
  const given = { maxGain: 6 };
  const { residuals } = await sampledAt(places, franke, [[0, 0]], given, serial);
  const { values } = await sampledAt(places.toSpliced(17, 1), franke, [places[17]], given, serial);
  expect([residuals.row[17], residuals.x[17]]).toEqual([18, places[17][0]]);
  expect(residuals.residual[17]).toBeCloseTo(franke(places[17]) - values.value[0], 12);
});

test('the matrices of shape functions times the data are the values and the gradients', async () => {
  const places = SCATTERS.uniform(200, 2, uniform(7));
  const data = places.map((place, i) => (i % 7 ? franke(place) : ''));
  const given = { shapes: 'yes', gradients: 'yes', strike: 30, acrossScale: 2 };
  const queries = [
    [0.3, 0.4],
    ['', 1],
    [0.8, 0.6],
  ];
  const outcome = await sampledAt(
    places,
    (place) => data[places.indexOf(place)],
    queries,
    given,
    serial,
  );
  for (const part of ['', '-dx', '-dy']) {
    const [rows, columns, entries] = outcome[`shapes${part}`];
    const product = [0, 0, 0];
    entries.forEach((entry, at) => (product[rows[at] - 1] += entry * data[columns[at] - 1]));
    expect(outcome.described[`shapes${part}`]).toMatchObject({ shape: [3, 200], rows: 40 });
    expect(product).toEqual(
      [...outcome.values[`value${part}`]].map((value) => expect.closeTo(value || 0, 10)),
    );
  }
});

test('a lattice covers its points, with less than a cell to spare', () => {
  const range = fc
    .tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(1e5))
    .map(([low, size]) => [low / 100, (low + size) / 100]);
  fc.assert(
    fc.property(
      range,
      range,
      fc.option(fc.constantFrom(0.1, 0.3, 7), { nil: undefined }),
      (x, y, cell) => {
        const { counts, lows, sides } = latticeOf(
          [x, y],
          1000,
          { inDegrees: false, values: [2] },
          defaults({ cell }),
        );
        [x, y].forEach(([low, high], axis) => {
          for (const spare of [low - lows[axis], lows[axis] + counts[axis] * sides[axis] - high]) {
            expect(spare).toBeGreaterThan(-1e-7);
            expect(spare).toBeLessThan(sides[axis] + 1e-7);
          }
        });
      },
    ),
  );
});

test('a sample rises through all the sites, and takes none twice', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 3000 }),
      fc.integer({ min: 1, max: 500 }),
      (count, most) => {
        const sample = sampleOf(count, most);
        expect(sample).toHaveLength(Math.min(count, most));
        sample.forEach((site, i) => {
          expect(site).toBeGreaterThan(sample[i - 1] ?? -1);
          expect(site).toBeLessThan(count);
          expect(Math.abs(site - (i * count) / sample.length)).toBeLessThanOrEqual(
            count / sample.length + 1,
          );
        });
      },
    ),
  );
});
