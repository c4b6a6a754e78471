import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { getTimes } from 'suncalc';
import { test } from 'vitest';
import { readPlaces } from '#engine/studies/migration/census.ts';
import { Flock } from '#engine/studies/migration/flock.ts';
import { surfaceUnder } from '#engine/studies/migration/plan.ts';
import { LEDGER, STATE, SURFACE } from '#engine/studies/migration/states.ts';
import { jobContext, openCrampedGpu, openGpu, serial } from '../../../support/analysis.ts';
import {
  CHANGEABLE,
  flown,
  gridOver,
  planned,
  rasterOf,
  weatherOf,
} from '../../../support/migration.ts';

const gpu = await openGpu();
const AMERICA = gridOver(-130, 10, -50, 70, 2);
const weather = weatherOf(CHANGEABLE, {
  grid: AMERICA,
  hours: 720,
  every: 3,
  levels: [925, 850, 700],
});
const AUTUMN = { start: [-85, 50], startRadius: 900, heading: 165, goalLatitude: 24, tracks: 50 };
const EVERY_OPTION = {
  ...AUTUMN,
  heading: undefined,
  goalRegion: [
    [-105, 18],
    [-88, 15],
    [-80, 27],
    [-100, 30],
  ],
  levels: [925, 850, 700],
  compensation: 0.4,
  fuel: 30,
  refuelling: 5,
  stopoverDays: 1,
  startDays: 1,
};
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const deviation = (values, centre = mean(values)) =>
  Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));

for (const [name, given] of Object.entries({
  'by default': AUTUMN,
  'with every option': EVERY_OPTION,
})) {
  test(`the GPU and the twin agree bird by bird over three days, ${name}`, async () => {
    const plan = await planned({ weather }, { ...given, birds: 2000, days: 3 });
    const [a, b] = [(await flown(plan, gpu)).records, (await flown(plan, serial)).records];
    const exact = [
      'state',
      'flights',
      'flightHours',
      'stopoverHours',
      'waits',
      'crossings',
      'waterHours',
    ];
    const alike = a.state.filter(
      (_, bird) =>
        exact.every((field) => a[field][bird] === b[field][bird]) &&
        Math.hypot(a.longitude[bird] - b.longitude[bird], a.latitude[bird] - b.latitude[bird]) <
          0.01,
    );
    // The rest met a coast or a threshold to within rounding.
    assert.ok(alike.length >= 0.99 * 2000, `only ${alike.length} agree`);
    assert.ok(sum(b.waits) > 50 && sum(b.crossings) > 50 && sum(b.flightHours) > 5000);
  });

  test(`they agree in distribution over a month, ${name}`, async () => {
    // Other seeds, so that no bird is shared.
    const birds = 4000;
    const [a, b] = await Promise.all(
      [gpu, serial].map(
        async (device, seed) =>
          (await flown(await planned({ weather }, { ...given, birds, seed }), device)).records,
      ),
    );
    for (const records of [a, b]) {
      for (const fate of ['arrived', 'dead'])
        records[fate] = records.state.map((state) => Number(state === STATE[fate]));
    }
    for (const field of [
      'arrived',
      'dead',
      'longitude',
      'latitude',
      'flightHours',
      'stopoverHours',
      'crossings',
    ]) {
      const error = Math.hypot(deviation(a[field]), deviation(b[field])) / Math.sqrt(birds);
      assert.ok(error > 0 && Math.abs(mean(a[field]) - mean(b[field])) < 4 * error, field);
    }
  });
}

for (const device of [serial, gpu]) {
  const on = device.description.name;

  test(`a bird is the same however the flock is split, on ${on}`, async () => {
    const plan = await planned({ weather }, { ...AUTUMN, birds: 600, days: 8 });
    const whole = await flown(plan, device);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 599 }), async (cut) => {
        const head = await flown(plan, device, { count: cut });
        const tail = await flown(plan, device, { first: cut, count: 600 - cut });
        for (const [name, values] of Object.entries(whole.records))
          assert.deepEqual(Float64Array.of(...head.records[name], ...tail.records[name]), values);
        for (const [name, values] of Object.entries(whole.tallies))
          assert.deepEqual(
            head.tallies[name].map((value, cell) => value + tail.tallies[name][cell]),
            values,
          );
      }),
      { numRuns: 3 },
    );
  });

  test(`the tallies hold every hour of every bird, on ${on}`, async () => {
    const { records, tallies, census } = await flown(
      await planned({ weather }, { ...AUTUMN, birds: 9000, days: 6 }),
      device,
    );
    assert.equal(sum(tallies.passage), sum(records.flightHours));
    assert.equal(sum(census.flying.slice(0, -1)), sum(records.flightHours));
    assert.equal(sum(tallies.stopover), sum(records.stopoverHours));
    assert.ok(census.grounded.every((count) => count >= 0));
  });

  test(`stepping and scrubbing lead to the same places, on ${on}`, async () => {
    const plan = await planned({ weather }, { ...AUTUMN, birds: 300, days: 4 });
    await device.work(async (space) => {
      const flock = await Flock.release(space, plan, { first: 0, count: 300, tracked: 0 });
      await flock.advanceTo(77);
      const direct = await readPlaces(space, flock);
      for (const hour of [96, 3, 4, 5, 26, 27, 29, 52, 77]) await flock.advanceTo(hour);
      assert.deepEqual(await readPlaces(space, flock), direct);
    }, jobContext());
  });

  test(`headings are normal about the endogenous one, on ${on}`, async () => {
    const given = {
      birds: 20_000,
      start: [0, 0],
      heading: 5,
      headingSd: 20,
      departureHour: 0,
      days: 1 / 24,
    };
    const { records } = await flown(await planned({ weather: weatherOf({}) }, given), device);
    const noise = records.longitude.map(
      (x, bird) => (Math.atan2(x, records.latitude[bird]) * 180) / Math.PI - 5,
    );
    const error = 20 / Math.sqrt(20_000);
    assert.ok(Math.abs(mean(noise)) < 4 * error && Math.abs(deviation(noise) - 20) < 3 * error);
    // 4.55% lie beyond two deviations, and one bird's says nothing of the next one's.
    assert.ok(Math.abs(mean(noise.map((value) => Number(Math.abs(value) > 40))) - 0.0455) < 0.006);
    assert.ok(
      Math.abs(mean(noise.slice(1).map((value, bird) => value * noise[bird])) / 400) < 0.03,
    );
  });

  test(`birds start evenly over the land of a region, and over the days, on ${on}`, async () => {
    const land = rasterOf((x) => Number(x < 10), [-40, 0, 40, 80], 1);
    const inputs = {
      weather: weatherOf({}, { grid: gridOver(-40, 0, 40, 80, 8), every: 24 }),
      land,
    };
    const startRegion = [
      [0, 20],
      [20, 20],
      [20, 70],
      [0, 70],
    ];
    const plan = await planned(inputs, {
      birds: 8000,
      startRegion,
      startDays: 4,
      departureHour: 23,
      days: 4,
    });
    const { starts, records } = await flown(plan, device);
    assert.ok(
      starts.longitude.every((x, bird) => x >= 0 && x <= 10 && starts.latitude[bird] >= 20),
    );
    // Half the area lies below the latitude whose sine is the mean of those of 20° and 70°.
    assert.ok(Math.abs(mean(starts.latitude.map((y) => Number(y < 39.86))) - 0.5) < 0.02);
    for (const day of [0, 1, 2, 3]) {
      const share = mean(
        records.departed.map((time) => Number(time === plan.start + 3600 * (23 + 24 * day))),
      );
      assert.ok(Math.abs(share - 0.25) < 0.02, `day ${day}: ${share}`);
    }
  });

  test(`a bird first decides in the hour after sunset, as SunCalc has it, on ${on}`, async () => {
    const grid = gridOver(0, -62, 340, 58, 20);
    for (const date of ['1980-09-01T00:00Z', '2021-06-21T07:00Z', '2040-12-30T15:30Z']) {
      const start = Date.parse(date) / 1000;
      const inputs = { weather: weatherOf({}, { grid, start, hours: 48, every: 48 }) };
      const plan = await planned(inputs, {
        birds: 200,
        startRegion: [
          [-180, -60],
          [180, -60],
          [180, 58],
          [-180, 58],
        ],
      });
      await device.work(async (space) => {
        const flock = await Flock.release(space, plan, { first: 0, count: 200, tracked: 0 });
        const { longitude, latitude } = await readPlaces(space, flock);
        const ledger = await space.read(flock.batches[0].ledger);
        longitude.forEach((x, bird) => {
          assert.equal(surfaceUnder(plan.surfaces, (x + 360) % 360, latitude[bird]), SURFACE.land);
          const hour = ledger[LEDGER.length * bird + LEDGER.hour];
          const sunsets = [-1, 0, 1, 2].map(
            (day) => getTimes(new Date(1000 * (start + 86_400 * day)), latitude[bird], x).sunset,
          );
          const minutesSince = sunsets.map((sunset) => (start + 3600 * hour - sunset / 1000) / 60);
          assert.ok(
            hour <= 24 && minutesSince.some((minutes) => minutes > -1 && minutes < 61),
            `${x}, ${latitude[bird]}: ${minutesSince}`,
          );
        });
      }, jobContext());
    }
  });
}

test('under the midnight sun and in the polar night, a bird still decides once a day', async () => {
  for (const [month, hour] of [
    [5, 23],
    [11, 11],
  ]) {
    const start = Date.UTC(2021, month, 20, 6) / 1000;
    const inputs = {
      weather: weatherOf({ v: 10.5, u10: 0, v10: 0 }, { grid: gridOver(0, 70, 40, 86, 4), start }),
      land: rasterOf(() => 1, [0, 70, 40, 86]),
    };
    const { records } = await flown(
      await planned(inputs, { birds: 1, start: [22, 80], headingSd: 0, days: 4 }),
      serial,
    );
    // At 22°E, midnight and noon are at about 22:32 and 10:32 UTC.
    assert.deepEqual(
      [records.flights[0], new Date(1000 * records.departed[0]).getUTCHours()],
      [4, hour],
    );
  }
});

test('weather streams through a small device in windows, each frame once, to the same birds', async () => {
  const own = weatherOf(CHANGEABLE, { grid: gridOver(-110, 30, -70, 60, 0.625), hours: 54 });
  const plan = await planned(
    { weather: own },
    { ...AUTUMN, birds: 12_000, densityCell: 1, tracks: 20 },
  );
  const roomy = await flown(plan, gpu);
  own.framesRead = 0;
  // It holds four hours of wind, eight of pressure, and 10,922 birds in a batch.
  const cramped = await flown(plan, await openCrampedGpu(2 ** 19));
  assert.equal(own.framesRead, 6 * 55);
  for (const part of ['records', 'tallies', 'tracks']) assert.deepEqual(cramped[part], roomy[part]);
});

test('no more weather is read once every bird has ended', async () => {
  const own = weatherOf({ v: -20 }, { grid: gridOver(-110, 30, -70, 60, 0.25), hours: 2000 });
  const plan = await planned(
    { weather: own },
    { birds: 10, start: [-100, 40], goalLatitude: 35, densityCell: 1, tracks: 1 },
  );
  const { census } = await flown(plan, await openCrampedGpu(2 ** 22));
  assert.equal(census.arrived[2000], 10);
  assert.ok(own.framesRead < 100);
});
