import { extent, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { cellCentre } from '#engine/raster/grid.ts';
import { serial } from '../../../support/analysis.ts';
import { interpolated, tableOf } from '../../../support/interpolation.ts';
import { distance, SCATTERS, uniform } from '../../../support/scatter.ts';

const slope = ([x, y]) => x + y;
const square = (count, side) =>
  SCATTERS.uniform(count, 2, uniform(1)).map((place) => place.map((x) => side * x));

async function gridded(places, given, field = slope) {
  const rows = places.map((place) => [...place, field(place)]);
  const outcome = await interpolated({ points: await tableOf('x,y,v', rows) }, given, serial);
  return { ...outcome.results[0], ...outcome };
}

describe('by default a grid', () => {
  test.each([0, 4])('is filled between flight lines that wander by %d m', async (wander) => {
    const next = uniform(2);
    const lines = range(3200).map((i) => [
      2.5 * (i % 400),
      130 * Math.floor(i / 400) + wander * next(),
    ]);
    const { nodata, maxDistance } = await gridded(lines, { cell: 25 });
    expect(nodata).toBe(0);
    expect(maxDistance).toBeLessThan(1.5 * 130);
  });

  test('is filled between stations with more readings than a fit has neighbours', async () => {
    const readings = range(64 * 25).map((i) => [100 * (i % 8), 100 * (Math.floor(i / 8) % 8)]);
    expect(await gridded(readings, { cell: 25 })).toMatchObject({ nodata: 0 });
  });

  test.each([
    ['a ring', ([t]) => [500 * Math.cos(2 * Math.PI * t), 500 * Math.sin(2 * Math.PI * t)]],
    ['a winding corridor', ([t, s]) => [1000 * t + 30 * s, 200 * Math.sin(20 * t) + 30 * s]],
  ])('keeps close to %s', async (_, placeOf) => {
    const { maxDistance } = await gridded(square(5000, 1).map(placeOf), { cell: 20 });
    expect(maxDistance).toBeLessThan(40);
  });

  test('keeps closer to a lone transect of noisy readings than its greatest distance', async () => {
    const next = uniform(4);
    const transect = range(200).map((x) => [x, 0]);
    const { maxDistance, estimates } = await gridded(
      transect,
      { cell: 1, yRange: [-20, 20] },
      next,
    );
    // Five rows of centres on each side are within half of it.
    expect([maxDistance, estimates]).toEqual([11, 199 * 10]);
  });

  test('has a value in each cell that holds a point', async () => {
    const { surface } = await gridded(square(300, 100), { cell: 1000 });
    expect([...surface[0]]).toEqual([expect.closeTo(1000, 2)]);
  });

  test('does not stretch to a lost fix, but does to a second site', async () => {
    const survey = square(400, 100).map(([x, y]) => [500_000 + x, 5_000_000 + y]);
    const { described, notes } = await gridded([...survey, [0, 0], [0, 0]], { cell: 10 });
    expect(described.surface.grid).toMatchObject({ columns: 10, rows: 10 });
    expect(notes.join()).toContain('2 points far from all the rest, as at x = 0, y = 0');
    const site = survey.slice(0, 12).map(([x, y]) => [x + 5000, y]);
    expect(
      (await gridded([...survey, ...site], { cell: 100 })).described.surface.grid.columns,
    ).toBe(51);
  });

  test('stops where a noisy trend runs well beyond the data', async () => {
    const next = uniform(3);
    const triangle = square(120, 100).filter((place) => slope(place) < 100);
    const values = triangle.map((place) => slope(place) + 20 * next());
    const noisy = (place) => values[triangle.indexOf(place)];
    const usual = await gridded(triangle, { cell: 2 }, noisy);
    const { maxDistance, described } = usual;
    const [whole] = (await gridded(triangle, { cell: 2, maxDistance }, noisy)).surface;
    const [low, high] = extent(values);
    const { grid } = described.surface;
    const [kept] = usual.surface;
    const wild = range(whole.length).filter((cell) => {
      const centre = cellCentre(grid, Math.floor(cell / grid.columns), cell % grid.columns);
      const nearest = Math.min(...triangle.map((place) => distance(place, centre))) / maxDistance;
      const isWild =
        nearest > 0.25 && Math.abs(whole[cell] - (low + high) / 2) > 0.6 * (high - low);
      if (!isWild && nearest < 0.5) expect(kept[cell]).toBe(whole[cell]);
      return isWild;
    });
    expect(new Set(wild.map((cell) => kept[cell]))).toEqual(new Set([NaN]));
    expect(usual.notes.join()).toContain('where a trend runs well beyond');
  });
});
