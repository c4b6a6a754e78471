import assert from 'node:assert/strict';
import { describe, test } from 'vitest';
import { diaryOf } from '#engine/studies/migration/diary.ts';
import { CAUSES } from '#engine/studies/migration/census.ts';
import { DIARY, STATE } from '#engine/studies/migration/states.ts';
import { Flock } from '#engine/studies/migration/flock.ts';
import { jobContext, openGpu, serial } from '../../../support/analysis.ts';
import {
  flown,
  gridOver,
  planned,
  rasterOf,
  START,
  weatherOf,
} from '../../../support/migration.ts';

// One bird leaves 0°E, 10°N at midnight UTC, heading due south. Each case is worked by hand.

/** The degrees of latitude in an hour at 1 m/s, and at the airspeed. */
const DEGREES = 3600 / ((6_371_000 * Math.PI) / 180);
const STRIDE = 10.5 * DEGREES;
const FAIR = { u10: 0, v10: 0, rain: 0, pressure: 1015 };
const BIRD = { birds: 1, start: [0, 10], heading: 180, headingSd: 0, departureHour: 0, days: 1 };
const LAND = rasterOf(() => 1);
const LETTERS = 'gsNESadl';

/** Water of a kind between two latitudes, east of a meridian. */
const water = (kind, north, south, west = -99) =>
  rasterOf((x, y) => (y < north && y > south && x > west ? kind : x > 39 ? 2 : 1));

function near(actual, expected, tolerance = 2e-3) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

for (const device of [serial, await openGpu()]) {
  const planOf = (fields, given = {}, { land = LAND, headingMap, ...options } = {}) =>
    planned({ weather: weatherOf(fields, options), land, headingMap }, { ...BIRD, ...given });

  /** Its record, and its states as a letter an hour. */
  async function bird(...request) {
    const { records, tracks, ...outcome } = await flown(await planOf(...request), device);
    const own = Object.fromEntries(Object.entries(records).map(([name, [value]]) => [name, value]));
    const hours = Array.from(tracks[0].states, (state) => LETTERS[state]).join('');
    return { ...own, ...outcome, hours, track: tracks[0] };
  }
  const leaves = async (fields, given) => (await bird({ ...FAIR, ...fields }, given)).flights === 1;
  const diary = async (...request) => {
    const plan = await planOf(...request);
    return device.work((space) => diaryOf(space, plan, 0), jobContext());
  };

  describe(`the rules on ${device.description.name}`, () => {
    test('a night is six hours, and the next begins a day later', async () => {
      const own = await bird(FAIR, { days: 2 });
      assert.equal(own.hours, `NNNNNN${'g'.repeat(18)}NNNNNN${'g'.repeat(19)}`);
      near(own.latitude, 10 - 12 * STRIDE);
      near(own.longitude, 0);
      near(own.kilometres, 12 * 37.8, 0.1);
      assert.deepEqual(
        [own.flights, own.flightHours, own.stopoverHours, own.departed],
        [2, 12, 36, START],
      );
      assert.deepEqual([...own.census.flying.slice(4, 8)], [1, 1, 0, 0]);
      const total = (values) => values.reduce((sum, value) => sum + value);
      assert.deepEqual([total(own.tallies.passage), total(own.tallies.stopover)], [12, 36]);
    });

    test('the wind profit has two branches', async () => {
      const cases = [
        // With a tailwind of at most the airspeed: 10.5 − |(0, −10.5) − w|.
        [0, 0, 0],
        [0, -4, 4],
        [0, 9, -9],
        [6, -2.5, 0.5],
        [12, 5.5, -9.5],
        // With more: the tailwind less the crosswind.
        [0, -14, 14],
        [5, -14, 9],
        [-30, -12, -18],
      ];
      for (const [u10, v10, profit] of cases) {
        const plan = await planOf({ ...FAIR, u10, v10 });
        const trail = await device.work(async (space) => {
          const flock = await Flock.release(space, plan, {
            first: 0,
            count: 1,
            tracked: 1,
            diary: true,
          });
          await flock.advanceTo(1);
          return space.read(flock.batches[0].trail);
        }, jobContext());
        near(trail[DIARY.profit], profit, 0.01);
        assert.equal(trail[2] - 1, profit < -10 ? STATE.grounded : STATE.night);
      }
    });

    test('it waits a day in a headwind at 10 m, whatever blows aloft', async () => {
      assert.equal(await leaves({ v10: 9.9, v: 20 }), true);
      const own = await bird(
        { ...FAIR, v: -20, v10: (x, y, t) => (t < 12 ? 10.1 : 0) },
        { days: 2 },
      );
      assert.equal(own.hours.indexOf('N'), 24);
      assert.deepEqual([own.waits, own.departed, own.stopoverHours], [1, START + 86_400, 18]);
    });

    test('the flight wind stands in for a missing 10 m wind', async () => {
      assert.equal((await bird({ v: 9.9 })).flights, 1);
      assert.equal((await bird({ v: 10.1 })).flights, 0);
    });

    test('it waits in rain of 2 mm/h', async () => {
      assert.equal(await leaves({ rain: 1.99 }), true);
      assert.equal(await leaves({ rain: 2 }), false);
    });

    test('it waits only where pressure is both low and falling', async () => {
      const at6 = (level, slope) =>
        leaves({ pressure: (x, y, t) => level + slope * (t - 6) }, { departureHour: 6 });
      assert.equal(await at6(1009, -3), true);
      assert.equal(await at6(1008.9, -0.95), true);
      assert.equal(await at6(1008.9, -1.05), false);
      // Through seven points, one that is d higher three hours from the middle gives −3 d / 28.
      const spike = (d) =>
        leaves(
          { pressure: (x, y, t) => 1000 + (t === 2 ? d : t === 1 ? 99 : 0) },
          { departureHour: 8 },
        );
      assert.equal(await spike(9.2), true);
      assert.equal(await spike(9.5), false);
      // The hours before the release count too.
      assert.equal(
        await leaves({ pressure: (x, y, t) => 1000 - 2 * t }, { from: '2021-09-02' }),
        false,
      );
    });

    test('rain brings it down over land, and not over water', async () => {
      const rain = (x, y, t) => (t >= 3 ? 2.5 : 0);
      const own = await bird({ ...FAIR, rain });
      assert.equal(own.hours.slice(0, 5), 'NNNgg');
      near(own.latitude, 10 - 3 * STRIDE);
      // Hours 1 to 4 end at 9.66°, 9.32°, 8.98° and 8.64°, and the fifth at 8.30°.
      const wet = await bird({ ...FAIR, rain }, {}, { land: water(0, 9.75, 8.5) });
      assert.equal(wet.hours.slice(0, 7), 'NNNNNgg');
      assert.deepEqual([wet.crossings, wet.waterHours], [1, 4]);
    });

    test('over water it flies all of four more hours', async () => {
      // The sixth hour ends at 7.96°, the seventh over land at 7.62°, and the tenth at 6.60°.
      const own = await bird(
        { ...FAIR, rain: (x, y, t) => (t > 6 ? 9 : 0) },
        {},
        { land: water(0, 8.25, 7.75) },
      );
      assert.equal(own.hours.slice(0, 12), 'NNNNNNEEEEgg');
      near(own.latitude, 10 - 10 * STRIDE);
    });

    test('it draws a new heading for the extension', async () => {
      const headingMap = rasterOf((x, y) => (y < 8.25 ? 90 : NaN));
      const own = await bird(
        FAIR,
        {},
        { land: rasterOf((x, y) => Number(y > 8.25 || x > 1)), headingMap },
      );
      near(own.latitude, 10 - 6 * STRIDE);
      near(own.longitude, (4 * STRIDE) / Math.cos((own.latitude * Math.PI) / 180));
    });

    test('from the sea it heads west, and lands in its first hour over land', async () => {
      // At 6.60°N an hour is 0.342° of longitude, so the third passes 1°W.
      const own = await bird(FAIR, {}, { land: water(0, 9, -30, -1) });
      assert.equal(own.hours.slice(0, 15), 'NNNNNNEEEESSSgg');
      near(own.latitude, 10 - 10 * STRIDE);
      near(own.longitude, (-3 * STRIDE) / Math.cos((own.latitude * Math.PI) / 180));
    });

    test('over fresh water it keeps its heading', async () => {
      // The thirteenth hour ends at 5.58°, and the fourteenth at 5.24°.
      const own = await bird(FAIR, {}, { land: water(2, 9, 5.5, -1) });
      assert.equal(own.hours.slice(0, 16), 'NNNNNNEEEESSSSgg');
      near(own.longitude, 0);
    });

    test('it dies over water 72 hours after take-off', async () => {
      for (const [kind, cause] of [
        [0, 'sea'],
        [2, 'lake'],
      ]) {
        const own = await bird(FAIR, { days: 4 }, { land: water(kind, 9, -30) });
        assert.equal(own.hours, `NNNNNNEEEE${'S'.repeat(62)}d`);
        assert.deepEqual([CAUSES[own.cause], own.ended], [cause, START + 72 * 3600]);
        assert.deepEqual([...own.census.survival.share.slice(71, 73)], [1, 0]);
      }
      // The 72nd hour ends at 14.48°S, over land.
      assert.equal((await bird(FAIR, { days: 4 }, { land: water(2, 9, -14.25) })).hours[72], 'g');
    });

    test('it rests its extra days', async () => {
      const own = await bird(FAIR, { stopoverDays: 2, days: 4 });
      assert.equal(own.hours.slice(0, 73), `NNNNNN${'s'.repeat(66)}N`);
    });

    test('it arrives by landing, and not by passing over', async () => {
      const arrival = async (goal) => (await bird(FAIR, { days: 3, ...goal })).hours.indexOf('a');
      // It lands at 7.96°, 5.92° and 3.88°.
      assert.equal(await arrival({ goalLatitude: 7 }), 30);
      assert.equal(await arrival({ goalLatitude: 13, heading: 0 }), 30);
      assert.equal(await arrival({ goal: [0, 5], goalRadius: 105 }), 30);
      assert.equal(await arrival({ goal: [0, 5], goalRadius: 100 }), -1);
      assert.equal(
        await arrival({
          goalRegion: [
            [-1, 7.5],
            [1, 7.5],
            [0, 6],
          ],
        }),
        -1,
      );
      assert.equal(
        await arrival({
          goalRegion: [
            [-1, 7.5],
            [1, 7.5],
            [0, 5.5],
          ],
        }),
        30,
      );
    });

    test('it steers along the great circle to a goal', async () => {
      const { nights } = await diary(FAIR, { start: [0, 0], heading: undefined, goal: [90, 30] });
      // A quarter of the way round from the equator, the bearing is 90° less the latitude.
      assert.match(nights[0].reason, /on 60°/);
    });

    test('leaving the area, the times or the values is neither death nor arrival', async () => {
      const south = await bird(
        FAIR,
        { start: [0, -39], goalLatitude: -39.5 },
        { land: water(0, -39.25, -99) },
      );
      assert.deepEqual([south.hours, south.census.survival.share.at(-1)], ['NNNl', 1]);
      const late = await bird(FAIR, { days: 9 }, { hours: 27 });
      assert.equal(late.hours.slice(23), 'gNNNl');
      assert.equal((await bird(FAIR, { days: 27 / 24 }, { hours: 27 })).hours.slice(23), 'gNNNN');
      assert.equal((await bird({ ...FAIR, u: (x, y, t) => (t === 3 ? NaN : 0) })).hours, 'NNl');
      assert.equal((await bird({ ...FAIR, rain: (x, y, t) => (t === 3 ? NaN : 0) })).hours, 'NNNl');
      assert.equal((await bird({ ...FAIR, v10: NaN })).hours, 'l');
      const gone = (x, y, t) => (t === 1 ? NaN : 1000);
      assert.equal((await bird({ ...FAIR, pressure: gone }, { departureHour: 4 })).hours, 'ggggl');
    });

    test('the wind is bilinear, linear in time, and taken at the midpoint', async () => {
      // The midpoint rule is exact for a wind that grows with time: the mean is 3 m/s.
      const growing = await bird({ ...FAIR, v: (x, y, t) => t }, {}, { every: 6 });
      near(growing.latitude, 10 - 6 * STRIDE + 18 * DEGREES);
      // With y′ = −k y, a step multiplies y by 1 − k + k²/2.
      const k = 2 * DEGREES;
      const sheared = await bird({ ...FAIR, v: (x, y) => 10.5 - 2 * y });
      near(sheared.latitude, 10 * (1 - k + k ** 2 / 2) ** 6, 2e-4);
    });

    test('it compensates for none, part or all of the drift', async () => {
      for (const [compensation, u, east, south] of [
        [0, 6.3, 6.3, 10.5],
        [0.5, 12.6, 6.3, 8.4],
        [1, 6.3, 0, 8.4],
        [1, 14, 3.5, 0],
      ]) {
        const { track } = await bird({ ...FAIR, u }, { compensation, start: [0, 0] });
        near(track.longitudes[1], east * DEGREES, 5e-4);
        near(track.latitudes[1], -south * DEGREES, 5e-4);
      }
    });

    test('it takes the most profitable level each hour', async () => {
      const v = (x, y, t, level) => ({ 925: t < 3 ? -5 : NaN, 850: 3, 700: -2 })[level];
      const options = { levels: [925, 850, 700] };
      const own = await bird(
        { ...FAIR, v: (...at) => (at[2] === 3 && at[3] === 925 ? -5 : v(...at)) },
        { days: 3 / 24, levels: [700, 850, 925] },
        options,
      );
      near(own.latitude, 10 - 3 * 15.5 * DEGREES);
      const later = await bird(
        { ...FAIR, v },
        { departureHour: 5, levels: [700, 850, 925] },
        options,
      );
      near(later.latitude, 10 - 6 * 12.5 * DEGREES);
      near((await bird({ ...FAIR, v }, {}, options)).latitude, 10 - 6 * 7.5 * DEGREES);
    });

    test('fuel is burnt in flight and regained on the ground', async () => {
      // It lands with 4 h of 10, and has 4 + 18/24 · 2 = 5.5 at the next midnight, which gives 5 hours.
      // From 0.5 it has 2.08, 4.08 and then 6.08.
      const fuel = { fuel: 10, refuelling: 2, days: 5 };
      const own = await bird(FAIR, fuel);
      assert.deepEqual(
        [...own.hours.matchAll(/N+/g)].map((run) => [run.index, run[0].length]),
        [
          [0, 6],
          [24, 5],
          [96, 6],
        ],
      );
      const drowned = await bird(FAIR, fuel, { land: water(0, 9, -30) });
      assert.deepEqual([drowned.hours, CAUSES[drowned.cause]], ['NNNNNNEEEEd', 'fuel']);
    });

    test('still air keeps the rain', async () => {
      const own = await bird(
        { ...FAIR, u: 20, v10: 30, rain: (x, y, t) => t / 2 + 0.1 },
        { wind: 'still' },
      );
      near(own.longitude, 0);
      near(own.latitude, 10 - 4 * STRIDE);
    });

    test('a diary gives the reason for each night', async () => {
      const { nights, fate } = await diary(
        {
          ...FAIR,
          v10: (x, y, t) => (t < 12 ? 12 : -3),
          rain: (x, y, t) => (t === 24 || t === 50 ? 4 : 0),
        },
        { days: 4, goalLatitude: 8 },
      );
      assert.deepEqual(
        nights.map(({ hour, flew }) => [hour, flew]),
        [
          [0, false],
          [24, false],
          [48, true],
          [72, true],
        ],
      );
      assert.equal(nights[0].reason, 'The wind profit on 180° was −12.0 m/s, below −10.');
      assert.equal(nights[1].reason, 'Rain was 4.0 mm/h, and the limit is 2.');
      assert.equal(nights[2].flight, 'It flew 2 hours and came down in rain.');
      assert.equal(nights[3].flight, 'It flew 6 hours and landed at its goal.');
      assert.equal(fate, 'It arrived at 0°, 7.28°N, after 3.3 days.');
    });

    const RADIAN = Math.PI / 180;
    const mercator = (latitude) => Math.log(Math.tan((45 + latitude / 2) * RADIAN)) / RADIAN;
    const lambert = {
      meridian: -96,
      origin: 40,
      parallels: [20, 60],
      radius: 6378137,
      eccentricity: 0.0818191910428,
    };
    const land = rasterOf(() => 1, [-180, -90, 180, 90], 10);
    const southern = { ...lambert, meridian: 170, origin: -40, parallels: [-30, -50] };
    const cone = (own) => ({
      columns: 21,
      rows: 21,
      first: [-3e6, -3e6],
      step: [3e5, 3e5],
      lambert: own,
    });
    for (const [name, grid, start, heading] of [
      ['in the north', gridOver(-120, 10, -40, 70, 4), [-100, 60], 135],
      ['across the date line', gridOver(140, 10, 220, 70, 4), [-172, 55], 235],
      ['in the south, across the date line', gridOver(140, -70, 220, -10, 4), [172, -55], 50],
      ['across the seam of a global grid', gridOver(0, 0, 356, 40, 4), [6, 20], 250],
      ['on a Lambert grid', cone(lambert), [-100, 55], 150],
      ['on a southern Lambert grid', cone(southern), [174, -48], 60],
    ]) {
      test(`still air gives the rhumb line ${name}`, async () => {
        const own = await bird(
          {},
          { start, heading, days: 10 },
          { grid, hours: 240, every: 24, land },
        );
        const latitude = start[1] + 60 * STRIDE * Math.cos(heading * RADIAN);
        const longitude =
          start[0] + Math.tan(heading * RADIAN) * (mercator(latitude) - mercator(start[1]));
        near(own.latitude, latitude, 0.01);
        near(own.longitude, ((longitude + 540) % 360) - 180, 0.01);
      });

      test(`the wind is that of the bird's place ${name}`, async () => {
        const v = (x, y) => 9 * Math.sin((x - start[0]) * RADIAN) + (y - start[1]) / 4 + 10.5;
        const { track } = await bird(
          { v },
          { start, minProfit: -99 },
          { grid, hours: 24, every: 24, land },
        );
        // There the wind holds it still. A degree away it would move by 0.03°.
        near(track.latitudes[6], start[1], 0.012);
      });
    }
  });
}
