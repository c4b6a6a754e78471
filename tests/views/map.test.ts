import * as fc from 'fast-check';
import { getPosition } from 'suncalc';
import { describe, expect, test } from 'vitest';
import { nearMeridian } from '#engine/geography/sphere.ts';
import { sunAt } from '#engine/geography/sun.ts';
import { covers, placer } from '#engine/weather/grid.ts';
import { withRecentFrames } from '#engine/weather/recent-frames.ts';
import { DAY, HOUR, parseTime } from '#engine/weather/time.ts';
import { dateMarks } from '../../renderer/views/map/date-marks.ts';
import { densityAt } from '../../renderer/views/map/density.ts';
import { graticuleOf } from '../../renderer/views/map/graticule.ts';
import { intervalFor, isobarsOf, labelsOf } from '../../renderer/views/map/isobars.ts';
import { Lattice } from '../../renderer/views/map/lattice.ts';
import { Lens } from '../../renderer/views/map/lens.ts';
import { momentOf, sampler } from '../../renderer/views/map/moment.ts';
import { nearestBird } from '../../renderer/views/map/nearest-bird.ts';
import { individualsOf } from '../../renderer/views/map/observed.ts';
import { overlay } from '../../renderer/views/map/overlay.ts';
import { densityScale, paletteFor } from '../../renderer/views/map/palette.ts';
import { describeWeather, describeWind } from '../../renderer/views/map/readout.ts';
import { nightOver } from '../../renderer/views/map/sky.ts';
import { breezeOf, STREAK_PIXELS, tailOf } from '../../renderer/views/map/streaks.ts';
import { placeAt } from '../../renderer/views/map/track.ts';
import { arrivalsByDay } from '../../renderer/views/migration/course.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const palette = paletteFor(false);
const PACIFIC = { columns: 41, rows: 31, first: [160, 20], step: [1, 1], lambert: null };
const GLOBE = { columns: 72, rows: 37, first: [0, -90], step: [5, 5], lambert: null };
const CONE = {
  columns: 93,
  rows: 65,
  first: [-4226e3, -832e3],
  step: [81271, 81271],
  lambert: { meridian: 265, origin: 25, parallels: [25, 25], radius: 6371229, eccentricity: 0 },
};

/** Weather at hours 0 and 6, from formulas of longitude, latitude and hour. */
function weatherOf(grid, formulas) {
  const placeOf = placer(grid);
  const frame = async (field, time) =>
    Float32Array.from({ length: grid.columns * grid.rows }, (_, node) =>
      formulas[field](...placeOf(node % grid.columns, Math.floor(node / grid.columns)), 6 * time),
    );
  return { grid, times: [0, 6 * HOUR], levels: [850], fields: Object.keys(formulas), frame };
}

describe('the lens', () => {
  const lenses = fc
    .record({ centre: fc.tuple(between(-400, 400), between(-50, 50)), scale: between(20, 5000) })
    .map((camera) => new Lens(800, 500, camera));
  const pixels = fc.tuple(between(0, 800), between(0, 500));

  test('finds a pixel again from its place, in any turn of longitude', () => {
    fc.assert(
      fc.property(lenses, pixels, fc.integer({ min: -2, max: 2 }), (lens, pixel, turns) => {
        const [longitude, latitude] = lens.toPlace(...pixel);
        const [x, y] = lens.toScreen([longitude + 360 * turns, latitude]);
        expect(Math.hypot(x - pixel[0], y - pixel[1])).toBeLessThan(1e-6);
      }),
    );
  });

  test('keeps the held place under the pointer through a drag and a zoom', () => {
    fc.assert(
      fc.property(lenses, pixels, pixels, between(1, 3), (lens, from, to, zoom) => {
        const place = lens.toPlace(...from);
        const [x, y] = new Lens(800, 500, lens.holding(place, to, zoom)).toScreen(place);
        expect(Math.hypot(x - to[0], y - to[1])).toBeLessThan(1e-6);
      }),
    );
  });

  test('fits a box across the date line, with a true scale, and never shows a place twice', () => {
    const lens = Lens.fitting(800, 500, { west: 170, south: 50, east: 200, north: 70 });
    expect(lens.toScreen([-175, 60])).toEqual([400, 250]);
    // A degree of longitude at 60° is half of 111.195 km.
    expect(lens.metresPerPixel * lens.across).toBeCloseTo(55_597, -1);
    expect(graticuleOf(lens).meridians.map((degrees) => nearMeridian(degrees))).toContain(-180);
    const { west, east } = new Lens(800, 500, { centre: [0, 40], scale: 0.01 }).bounds;
    expect(east - west).toBeCloseTo(360);
  });
});

describe('a moment', () => {
  test.each([
    ['across the date line', PACIFIC, { west: 150, south: 10, east: 210, north: 60 }, 1e-4],
    ['on a cone', CONE, { west: -160, south: 5, east: -40, north: 65 }, 0.02],
  ])('is linear in space and time %s, and blank outside', async (_, grid, box, tolerance) => {
    const u = (longitude, latitude, hour) => 0.1 * nearMeridian(longitude, 200) - latitude + hour;
    const moment = await momentOf(weatherOf(grid, { u, v: () => 0 }), 1.5 * HOUR, 0);
    const lattice = new Lattice(Lens.fitting(400, 300, box), grid, 2000);
    const found = { inside: 0, outside: 0 };
    for (const [index, value] of lattice.sample(moment, 'u').entries()) {
      const { longitudes, latitudes, columns } = lattice;
      const place = [longitudes[index % columns], latitudes[Math.floor(index / columns)]];
      found[covers(grid, place) ? 'inside' : 'outside']++;
      if (covers(grid, place)) expect(Math.abs(value - u(...place, 1.5))).toBeLessThan(tolerance);
      else expect(value).toBeNaN();
    }
    expect(Math.min(found.inside, found.outside)).toBeGreaterThan(300);
  });

  test('joins the last column of a global grid to its first', async () => {
    const weather = weatherOf(GLOBE, { u: (longitude) => (longitude === 0 ? 10 : 0), v: () => 0 });
    const moment = await momentOf(weather, 0, 0);
    expect(sampler(moment, 'u')(71.25, 3)).toBe(2.5);
    expect(describeWeather(moment, [-1, 0])).toEqual(['1°W, 0°', 'wind 8.0 m/s from 270° (W)']);
  });

  test('names a wind for where it comes from', () => {
    expect(describeWind(0, -5)).toBe('wind 5.0 m/s from 0° (N)');
    expect(describeWind(-3, 3)).toBe('wind 4.2 m/s from 135° (SE)');
  });

  test('reads a frame again only once newer ones have pushed it out, or it has failed', async () => {
    const reads = [];
    const frame = async (_, time) => {
      if (reads.push(time) === 1) throw new Error('Busy.');
      return new Float32Array();
    };
    const weather = withRecentFrames({ grid: PACIFIC, frame }, 20 * 4 * 41 * 31);
    await expect(weather.frame('u', 0)).rejects.toThrow('Busy');
    const times = Array.from({ length: 20 }, (_, time) => time);
    for (const time of [...times, 0, 20, 0, 1]) await weather.frame('u', time);
    expect(reads).toEqual([0, ...times, 20, 1]);
  });
});

test('a streak lies upwind along the true bearing, and is as long as the wind is fast', async () => {
  const moment = await momentOf(weatherOf(GLOBE, { u: () => 6, v: () => 8 }), 0, 0);
  const lens = new Lens(800, 500, { centre: [0, 0], scale: 3 });
  const tail = tailOf(breezeOf(new Lattice(lens, GLOBE, 40_000), moment), lens.toScreen([0, 60]));
  const [right, down] = [0, 1].map((axis) => tail[0][axis] - tail.at(-1)[axis]);
  expect(Math.hypot(right, down)).toBeCloseTo(10 * STREAK_PIXELS, 1);
  // At 60°, a step to the east is drawn twice as long.
  expect(Math.abs(right / -down - (2 * 6) / 8)).toBeLessThan(0.1);
});

describe('isobars', () => {
  const lattice = { columns: 60, rows: 60, step: 5 };
  const low = (isMissing = () => false) =>
    Float32Array.from({ length: 3600 }, (_, index) => {
      const [x, y] = [index % 60, Math.floor(index / 60)].map((cell) => 5 * cell + 2.5);
      return isMissing(x, y) ? NaN : 990 + Math.hypot(x - 150, y - 150) / 8;
    });
  const expectCircles = (isobars) => {
    for (const { pressure, line } of isobars)
      for (const [x, y] of line)
        expect(Math.abs(Math.hypot(x - 150, y - 150) - 8 * (pressure - 990))).toBeLessThan(0.3);
  };

  test('of a conical low are circles, every 4 hPa, cut off at the edge of the map', () => {
    const isobars = isobarsOf(lattice, low());
    expect(isobars.map(({ pressure }) => pressure).slice(0, 9)).toEqual([
      992, 996, 1000, 1004, 1008, 1012, 1012, 1012, 1012,
    ]);
    expectCircles(isobars);
    expect(labelsOf(isobars, 300, 300).map(({ pressure }) => pressure)).toContain(1000);
  });

  test('stop where the data does', () => {
    const isobars = isobarsOf(
      lattice,
      low((x) => x > 150),
    );
    expect(isobars.filter(({ pressure }) => pressure === 1000)).toHaveLength(1);
    expectCircles(isobars);
    expect(
      isobarsOf(
        lattice,
        low(() => true),
      ),
    ).toEqual([]);
  });

  test('are closer in a flat field, and never too many', () => {
    expect(intervalFor(1010, 1015)).toBe(1);
    expect(100_000 / intervalFor(0, 100_000)).toBeLessThanOrEqual(30);
  });
});

test('the shadow lies where suncalc has the sun below the horizon', () => {
  const times = fc.integer({ min: 0, max: 2e9 });
  fc.assert(
    fc.property(between(-180, 180), between(-89, 89), times, (longitude, latitude, time) => {
      const point = { longitudes: [longitude], latitudes: [latitude] };
      const opacity = nightOver(point, sunAt(time), palette)[3] / 255;
      const { altitude } = getPosition(new Date(1000 * time), latitude, longitude);
      if (altitude > 1) expect(opacity).toBe(0);
      if (altitude < -7) expect(opacity).toBeCloseTo(palette.nightOpacity, 2);
    }),
  );
});

describe('tracks', () => {
  const track = { times: [0, 100], longitudes: [179, -177], latitudes: [10, 14] };

  test('cross the date line the short way, and have no place outside their times', () => {
    expect(placeAt(track, 50)).toEqual([181, 12]);
    expect([placeAt(track, -1), placeAt(track, 101)]).toEqual([undefined, undefined]);
  });

  test('are named in text, and marked only while they were observed', () => {
    const observed = individualsOf({
      individuals: ['<b>Ada</b>'],
      fixes: 2,
      starts: [0, 2],
      ...Object.fromEntries(
        Object.entries(track).map(([key, own]) => [key, Float64Array.from(own)]),
      ),
    });
    const lens = new Lens(400, 300, { centre: [180, 12], scale: 20 });
    const [during, after] = [50, 200].map((time) =>
      overlay(lens, palette, { time, caption: [], observed }),
    );
    expect(during).toContain('class="fix"');
    expect(after).not.toContain('class="fix"');
    expect(after).toContain('&#60;b&#62;Ada');
  });
});

test('a click finds the bird where it is drawn, between two hours', () => {
  const lens = new Lens(400, 300, { centre: [180, 0], scale: 50 });
  const ends = [
    [178, 0, 0, 0, 179, 1, 2, 90],
    [178, 0, 0, 0, -179, 1, 2, 90],
  ];
  expect(nearestBird(ends, 0.5, lens, [203, 102])).toBe(1);
  expect(nearestBird(ends, 0, lens, [203, 102])).toBeUndefined();
});

test('density is read in its own cell, and its scale is logarithmic', () => {
  const grid = { columns: 2, rows: 2, corner: [170, 20], step: [10, -10] };
  const window = { row: 0, column: 0, rows: 2, columns: 2 };
  const density = { grid, patch: { window, stride: 1, values: [1, 2, 3, 4] } };
  expect([densityAt(density, [-175, 15]), densityAt(density, [175, 5])]).toEqual([2, 3]);
  const { position, ticks } = densityScale(palette, 'Passage', 7000);
  expect([0, 1, 100, 10_000].map(position)).toEqual([NaN, 0, 0.5, 1]);
  expect(ticks.map(({ label }) => label)).toEqual(['1', '10', '100', '1K', '10K']);
});

test('a timeline is marked at round times', () => {
  const first = parseTime('1980-09-01 06:00');
  const labels = (seconds) => dateMarks(first, first + seconds).map(({ label }) => label);
  expect(labels(DAY)).toEqual(['06:00', '12:00', '18:00', 'Sep 2', '06:00']);
  expect(labels(12 * DAY).slice(0, 3)).toEqual(['Sep 2', 'Sep 4', 'Sep 6']);
  expect(labels(0)).toEqual([]);
});

test('arrivals are counted on their day in UTC', () => {
  const times = [22, 23, 24, 25].map((hour) => hour * HOUR);
  expect(arrivalsByDay({ times, arrived: [0, 3, 4, 9] })).toEqual([
    [0, 3],
    [DAY, 6],
  ]);
});
