import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FIELD_NAMES } from '#engine/models/weather-model.ts';
import { checkFields, describeParameters } from '#engine/studies/fields.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import { paintedHeading } from '#engine/weather/edits/headings.ts';
import { editsSchema } from '#engine/weather/edits/schema.ts';
import { locator, placer } from '#engine/weather/grid.ts';
import { DAY, gapsIn, HOUR, parseTime } from '#engine/weather/time.ts';

const START = parseTime('2000-01-01');
const [EARTH, DEGREE, DENSITY] = [6_371_000, Math.PI / 180, 1.2];
const coriolis = (latitude) => 2 * 7.292115e-5 * Math.sin(latitude * DEGREE);
const hours = (...list) => list.map((hour) => START + hour * HOUR);
// Places as text keep the tables below on one line each.
const line = (text) => text.split(', ').map((place) => place.split(' ').map(Number));

const around = (longitude, latitude, cell = 0.25, half = 20) => ({
  columns: (2 * half) / cell + 1,
  rows: (2 * half) / cell + 1,
  first: [longitude - half, latitude - half],
  step: [cell, cell],
  lambert: null,
});
const GLOBE = { columns: 180, rows: 91, first: [0, -90], step: [2, 2], lambert: null };
const CONE = {
  columns: 90,
  rows: 70,
  first: [-2.2e6, -1.7e6],
  step: [5e4, 5e4],
  lambert: { meridian: 175, origin: 45, parallels: [30, 60], radius: EARTH, eccentricity: 0 },
};

/** `value` takes a field, a node and an hour. Each frame is made once, so a change to it would last. */
function weatherOf(grid, { times = hours(0), fields = FIELD_NAMES, value = () => 0 } = {}) {
  const frames = new Map();
  const frame = async (field, time, level = 0) => {
    const key = `${field} ${time} ${level}`;
    const hour = (times[time] - START) / HOUR;
    const make = () =>
      new Float32Array(grid.columns * grid.rows).map((_, node) => value(field, node, hour, level));
    if (!frames.has(key)) frames.set(key, make());
    return frames.get(key);
  };
  return { kind: 'weather', notes: [], grid, times, levels: [850, 700], fields, frame };
}

const over = (weather, ...layers) => edited(weather, editsSchema.parse(layers));

/** Gives all the fields at the node nearest to a place. */
async function reader(weather, hour = 0) {
  const time = weather.times.indexOf(START + hour * HOUR);
  const frames = await Promise.all(weather.fields.map((field) => weather.frame(field, time)));
  const locate = locator(weather.grid);
  return (longitude, latitude) => {
    const [column, row] = locate(longitude, latitude).map(Math.round);
    const node = row * weather.grid.columns + (column % weather.grid.columns);
    return Object.fromEntries(weather.fields.map((field, n) => [field, frames[n][node]]));
  };
}

/** The force of the pressure on a kilogram of air, by central differences. */
function force(at, longitude, latitude, cell = 0.25) {
  const span = 2 * cell * DEGREE * EARTH;
  const east = at(longitude + cell, latitude).pressure - at(longitude - cell, latitude).pressure;
  const north = at(longitude, latitude + cell).pressure - at(longitude, latitude - cell).pressure;
  return [east / Math.cos(latitude * DEGREE), north].map((rise) => (-100 * rise) / span / DENSITY);
}

function angleBetween([x1, y1], [x2, y2]) {
  const [a, b] = [y1 * DEGREE, y2 * DEGREE];
  const cosine =
    Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b) * Math.cos((x2 - x1) * DEGREE);
  return Math.acos(Math.min(1, cosine));
}

describe.each([
  ['north', -95, 50],
  ['south', 20, -50],
  ['date line', 180, 45],
])('in the %s', (_, x, y) => {
  const side = Math.sign(y);
  const offsets = line('5 0, -7 2, 0 4, 3 -5, -2 -3');

  test.each([
    [{ kind: 'low', depth: 25, radius: 1200 }, -25],
    [{ kind: 'high', rise: 8, radius: 1700 }, 8],
  ])('%o is in gradient-wind balance', async (layer, anomaly) => {
    const at = await reader(over(weatherOf(around(x, y)), { ...layer, at: [x, y] }));
    expect(at(x, y).pressure).toBeCloseTo(anomaly, 4);
    for (const [east, north] of offsets) {
      const place = [x + east, y + north];
      const { u, v } = at(...place);
      const [fx, fy] = force(at, ...place);
      const [speed, push] = [Math.hypot(u, v), Math.hypot(fx, fy)];
      const curvature = 1 / (EARTH * Math.tan(angleBetween(place, [x, y])));
      const needed =
        Math.abs(coriolis(place[1])) * speed - Math.sign(anomaly) * speed ** 2 * curvature;
      expect(needed / push).toBeCloseTo(1, 2);
      // Buys Ballot: low pressure is squarely on the left in the north.
      expect((u * fy - v * fx) / (speed * push)).toBeCloseTo(side, 4);
    }
  });

  test('the wind at 10 m is weaker, and blows into a low', async () => {
    const at = await reader(over(weatherOf(around(x, y)), { kind: 'low', at: [x, y] }));
    const { u, v, u10, v10 } = at(x, y + 4);
    expect(Math.sign(u)).toBe(-side);
    expect(Math.hypot(u10, v10) / Math.hypot(u, v)).toBeCloseTo(0.7, 5);
    expect(v10 / Math.hypot(u10, v10)).toBeCloseTo(-Math.sin(20 * DEGREE), 5);
  });

  test('a bent front has a geostrophic wind, a trough and a band of rain', async () => {
    const places = line('-12 -9, 0 -6, 0 12').map(([east, north]) => [x + east, y + north]);
    const layer = { kind: 'front', line: places, width: 500, depth: 4, rain: 7 };
    const at = await reader(over(weatherOf(around(x, y, 0.125, 16)), layer));
    expect(at(x, y + 3).pressure).toBeCloseTo(-4, 1);
    expect(at(x, y + 3).rain).toBeCloseTo(7, 1);
    expect(at(x + 4.25, y + 3).rain).toBe(0);
    expect(at(x + 9, y + 3)).toMatchObject({ pressure: 0, u: 0, v: 0 });
    expect(side * at(x + 2, y + 3).v).toBeGreaterThan(5);
    expect(side * at(x - 2, y + 3).v).toBeLessThan(-5);
    for (const [east, north] of line('2 3, -2 -4, 1 -7, -6 -9, 1 13')) {
      const [fx, fy] = force(at, x + east, y + north, 0.125);
      const { u, v } = at(x + east, y + north);
      const f = coriolis(y + north);
      expect(Math.hypot(u - fy / f, v + fx / f)).toBeLessThan(0.01 * Math.hypot(u, v));
    }
  });
});

test.each([
  ['globe', GLOBE, [179, 10]],
  ['globe', GLOBE, [-1, 85]],
  ['cone', CONE, [-178, 47]],
])('a low reaches every node within its radius on the %s', async (_, grid, centre) => {
  const weather = over(weatherOf(grid), { kind: 'low', at: centre, radius: 1500, depth: 10 });
  const placeOf = placer(grid);
  const chord = (angle) => Math.sin(angle / 2);
  const errors = (await weather.frame('pressure', 0)).map((pressure, node) => {
    const place = placeOf(node % grid.columns, Math.floor(node / grid.columns));
    const out = chord(angleBetween(place, centre)) / chord(1.5e6 / EARTH);
    return Math.abs(pressure + 10 * Math.max(0, 1 - out ** 2) ** 3);
  });
  expect(Math.max(...errors)).toBeLessThan(1e-5);
});

test('winds stay finite anywhere, the equator and the poles included', async () => {
  const latitude = fc.oneof(fc.constantFrom(0, 90, -90), fc.integer({ min: -90, max: 90 }));
  const place = fc.tuple(fc.integer({ min: -360, max: 360 }), latitude);
  const property = fc.asyncProperty(place, place, async (at, other) => {
    const layers = [
      { kind: 'low', at, radius: 5000 },
      { kind: 'high', at, rise: 40, radius: 900 },
      { kind: 'front', line: [at, other, other] },
    ];
    const weather = over(weatherOf(GLOBE), ...layers);
    for (const field of ['u', 'v10'])
      expect((await weather.frame(field, 0)).every((wind) => Math.abs(wind) < 100)).toBe(true);
  });
  await fc.assert(property, { numRuns: 25 });
});

describe('over time', () => {
  const grid = around(180, 45, 1);
  const times = hours(0, 6, 12, 18, 24, 30, 36, 42, 48);
  const storm = {
    kind: 'low',
    depth: 20,
    fade: 4,
    track: [
      { time: '2000-01-01 18:00', at: [174, 40] },
      { time: '2000-01-02 06:00', at: [-174, 52] },
    ],
  };

  test('a storm grows, travels the short way by the hour, and fades', async () => {
    const weather = over(weatherOf(grid, { times }), storm);
    const hourly = Array.from({ length: 25 }, (_, n) => 12 + n);
    expect(weather.times).toEqual(hours(0, 6, ...hourly, 42, 48));
    const cases = line('14 174 40 0, 16 174 40 -10, 18 174 40 -20, 25 181 47 -20, 32 186 52 -10');
    for (const [hour, x, y, pressure] of cases)
      expect((await reader(weather, hour))(x, y).pressure).toBeCloseTo(pressure, 4);
  });

  test('a track carries the middle of a front and of a flow', async () => {
    const { track } = storm;
    const front = { kind: 'front', line: line('0 -8, 0 8'), rain: 5, depth: 0, track };
    const flow = { kind: 'flow', region: line('0 0, 4 0, 4 4, 0 4'), edge: 0, track };
    const at = await reader(over(weatherOf(grid, { times }), front, flow), 24);
    expect([at(180, 49).rain, at(174, 46).rain]).toEqual([expect.closeTo(5, 1), 0]);
    expect([177, 178, 182, 183].map((x) => at(x, 47).u)).toEqual([0, 10, 10, 0]);
  });

  test('the source is linear between its times, at each level, and is never changed', async () => {
    const value = (_, node, hour, level) => (node === 0 ? NaN : hour + 100 * level);
    const source = weatherOf(grid, { times, value });
    const weather = over(source, storm, { kind: 'wind', turn: 40, to: '2000-01-01 03:00' });
    const aloft = await weather.frame('u', weather.times.indexOf(START + 20 * HOUR), 1);
    expect([aloft[0], aloft[1]]).toEqual([NaN, 120]);
    for (const field of FIELD_NAMES) {
      for (const time of weather.times.keys())
        expect((await weather.frame(field, time))[0]).toBeNaN();
      for (const time of times.keys())
        expect(new Set(await source.frame(field, time))).toEqual(new Set([NaN, 6 * time]));
    }
  });

  test('frames that no layer touches are passed on uncopied', async () => {
    const source = weatherOf(grid, { times });
    const weather = over(source, storm, { kind: 'high', at: [0, -45] });
    expect(await weather.frame('u', 0)).toBe(await source.frame('u', 0));
    const time = weather.times.indexOf(times[4]);
    expect(await weather.frame('rain', time)).toBe(await source.frame('rain', 4));
  });

  test('gaps stay gaps, and no new ones appear', async () => {
    await fc.assert(
      fc.property(fc.array(fc.constantFrom(1, 3, 6, 12, 24, 72), { maxLength: 12 }), (steps) => {
        const own = steps.reduce((list, step) => [...list, list.at(-1) + step * HOUR], [START]);
        const weather = over(weatherOf(grid, { times: own }), storm);
        expect(weather.times).toEqual(expect.arrayContaining(own));
        expect(gapsIn(weather.times)).toEqual(gapsIn(own));
      }),
    );
    expect(gapsIn(hours(0, 1, 2, 16, 17, 23))).toEqual([hours(2, 16)]);
    expect(gapsIn([0, DAY, 2 * DAY, 4 * DAY])).toEqual([[2 * DAY, 4 * DAY]]);
  });

  test('the wind is changed in its region and period alone', async () => {
    const source = weatherOf(grid, { times, value: (field) => (field[0] === 'u' ? 4 : 3) });
    const region = line('175 40, -175 40, -175 50, 175 50');
    const period = { from: '2000-01-01 08:00', to: '2000-01-01 10:00' };
    const weather = over(source, { kind: 'wind', scale: 2, turn: 90, region, ...period });
    const [u, v] = [expect.closeTo(6, 5), expect.closeTo(-8, 5)];
    const plain = { u: 4, v: 3, u10: 4, v10: 3, rain: 3, pressure: 3 };
    expect((await reader(weather, 8))(183, 45)).toEqual({ ...plain, u, v, u10: u, v10: v });
    expect((await reader(weather, 10))(186, 45)).toEqual(plain);
    for (const hour of [7, 11]) expect((await reader(weather, hour))(183, 45)).toEqual(plain);
  });
});

describe('layers', () => {
  const grid = around(0, 45, 2);
  const breeze = weatherOf(grid, { value: (field, node) => Math.sin(node + field.charCodeAt(0)) });

  test('that change nothing give the source itself', () => {
    const layers = [
      { kind: 'wind', scale: 1, turn: 360 },
      { kind: 'low', at: [0, 45], hidden: true },
      { kind: 'heading', strokes: [] },
    ];
    expect(over(breeze, ...layers)).toBe(breeze);
    expect(edited(breeze, undefined)).toBe(breeze);
  });

  test('are undone by the opposite scale and turn', async () => {
    const low = { kind: 'low', at: [0, 45] };
    const expected = await over(breeze, low).frame('v', 0);
    const [scales, turns] = [fc.integer({ min: 1, max: 9 }), fc.integer({ min: -360, max: 360 })];
    const property = fc.asyncProperty(scales, turns, async (scale, turn) => {
      const back = { kind: 'wind', scale: 1 / scale, turn: -turn };
      const values = await over(breeze, low, { kind: 'wind', scale, turn }, back).frame('v', 0);
      expect(Math.max(...values.map((v, n) => Math.abs(v - expected[n])))).toBeLessThan(1e-4);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test('act in their order', async () => {
    const [flow, calm] = [
      { kind: 'flow', speed: 8, towards: 180 },
      { kind: 'wind', scale: 0 },
    ];
    const southward = async (...layers) => -(await reader(over(breeze, ...layers)))(0, 45).v;
    expect(await southward(flow, calm)).toBeCloseTo(0, 6);
    expect(await southward(calm, flow)).toBeCloseTo(8, 6);
    expect(await southward({ ...flow, blend: 'replace' })).toBeCloseTo(8, 6);
  });

  test('with a soft edge are half as strong halfway across it', async () => {
    const edge = (8 * DEGREE * EARTH) / 1000;
    const flow = { kind: 'flow', region: line('-10 35, 10 35, 10 45, -10 45'), edge };
    const at = await reader(over(weatherOf(grid), flow));
    expect([45, 49, 53].map((y) => at(0, y).u)).toEqual([10, 5, 0].map((u) => expect.closeTo(u)));
  });

  test('bring the rain and the pressure that they need', async () => {
    const source = weatherOf(grid, { fields: ['u', 'v'] });
    expect(over(source, { kind: 'flow' }).fields).toEqual(['u', 'v']);
    expect(over(source, { kind: 'low', at: [0, 45] }).fields).toEqual(['u', 'v', 'pressure']);
    const weather = over(source, { kind: 'low', at: [0, 45], rain: 5 });
    const at = await reader(weather);
    expect(at(0, 45)).toMatchObject({ rain: 5, pressure: 993.25 });
    expect(at(18, 27)).toEqual({ u: 0, v: 0, rain: 0, pressure: 1013.25 });
    expect([weather.notes.length, source.notes.length]).toEqual([2, 0]);
  });
});

test('headings are painted, covered and erased', () => {
  const paint = (...layers) =>
    paintedHeading(editsSchema.parse(layers.map((strokes) => ({ kind: 'heading', strokes }))));
  const westward = { line: line('-170 0, -170 0, 170 0, 170 -10'), radius: 200 };
  const dot = { line: [[180, 0]], radius: 100, heading: -45 };
  const eraser = { line: [[175, 0]], radius: 100, erase: true };
  const { at, bounds } = paint([westward, dot, eraser]);
  const headings = line('-175 1.7, -175 1.9, 170 -5, -180 0, 175 0').map((place) => at(...place));
  expect(headings).toEqual([270, NaN, 180, 315, NaN]);
  expect([bounds.west, bounds.east]).toEqual([168.2, 191.8].map((x) => expect.closeTo(x, 1)));
  expect(paint([westward], [eraser]).at(175, 0)).toBe(270);
  expect(paint([eraser])).toBeNull();
});

test.each([
  [{ kind: 'storm' }, /edits\[0\].kind: a layer has a "kind": low, high/],
  [{ kind: 'low' }, /either "at" or "track"/],
  [{ kind: 'low', at: [45, -100] }, /longitude first/],
  [{ kind: 'low', at: [0, 0], depth: 990 }, /depth: it must be from 0 to 150/],
  [{ kind: 'high', at: [0, 0], depth: 9 }, /depth/],
  [{ kind: 'flow', from: '1/9/1980' }, /year first/],
  [{ kind: 'wind', from: '1980-09-02', to: '1980-09-01' }, /ends before it starts/],
  [{ kind: 'low', track: [] }, /1 to 200 waypoints/],
  [{ kind: 'flow', track: [{ time: '1980-09-01', at: [0, 0] }] }, /needs a region/],
  [{ kind: 'heading', strokes: [{ line: [[0, 0]] }] }, /needs a heading/],
])('%j is refused', (layer, message) => {
  expect(() => checkFields(parametersSchema, { edits: [layer] })).toThrow(message);
});

test('the history names the layers that count', () => {
  const flow = { kind: 'flow' };
  const words = (...edits) =>
    describeParameters(parametersSchema, parametersSchema.parse({ edits }));
  expect(words({ ...flow, name: 'Jet' }, flow, { ...flow, hidden: true })).toMatch(
    /Edits Jet, flow$/,
  );
  expect(words(...Array(6).fill(flow))).toMatch(/Edits flow, flow, flow and 3 more$/);
});
