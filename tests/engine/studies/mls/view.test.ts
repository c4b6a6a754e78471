import { join } from 'node:path';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { BEARINGS, fitted, orbited, projected } from '#engine/figures/viewpoint.ts';
import { vectorAt } from '#engine/mesh/vectors.ts';
import { readPatch } from '#engine/project/arrays.ts';
import { addModel, studyFor } from '#engine/project/models.ts';
import { recordRun } from '#engine/project/runs.ts';
import { sampledSize } from '#engine/raster/patch.ts';
import { landscapeFrom } from '#engine/studies/adopt.ts';
import { interpolation } from '#engine/studies/mls/study.ts';
import { centreOf, readBlock, valueIn } from '#engine/studies/mls/view/block.ts';
import { MOST_DOTS, readDots, strideOf } from '#engine/studies/mls/view/dots.ts';
import { Exhibit } from '#engine/studies/mls/view/exhibit.ts';
import { readOutcome } from '#engine/studies/mls/view/outcome.ts';
import { rolesOf, textFor } from '#engine/studies/mls/view/roles.ts';
import { touch } from '#engine/studies/mls/view/touch.ts';
import { openProject } from '#main/store/project.ts';
import { jobContext, serial } from '../../../support/analysis.ts';
import { temporaryFolder } from '../../../support/command.ts';
import { tableOf } from '../../../support/interpolation.ts';

const [EAST, NORTH] = [500_000, 5_274_000];
const LOOK = {
  layer: 'values',
  isFlat: true,
  hasPoints: true,
  exaggeration: 1,
  cut: { axis: 2, index: 0 },
};
const FIELDS = [
  ([x, y, z]) => x - EAST + 2 * (y - NORTH) + 3 * z,
  ([, y, z]) => 7 - (y - NORTH) + z,
];

/** Linear fields at 200 places, of which every fourth lacks the first. */
function survey(depth) {
  const rows = range(200).map((i) => {
    const [a, b, c] = [0.8192, 0.671, 0.5497].map((step) => (i * step) % 1);
    const place = [EAST + 10 * a, NORTH + 8 * b, depth * c];
    return [...place, i % 4 === 0 ? '' : FIELDS[0](place), FIELDS[1](place)];
  });
  return tableOf('x,y,z,first,second', rows);
}

/** Runs the study in a project, and gives what the view reads back. */
async function exhibited(inputs, given) {
  const { store, close } = openProject(join(temporaryFolder(), 'view.fieldbench'), {
    create: true,
  });
  onTestFinished(close);
  const ids = {};
  for (const [name, model] of Object.entries(inputs)) ids[name] = await addModel(store, model);
  const parameters = interpolation.parameters.parse({ value: 'first,second', ...given });
  const id = await studyFor(store, { kind: 'interpolate', inputs: ids, parameters });
  const request = { study: interpolation, inputs, parameters };
  await recordRun(store, { id, inputs: ids }, request, jobContext({ device: serial }));
  const {
    models: [model],
    runs: [run],
  } = await store.contents({});
  const read = (array, band, { window, stride }) => readPatch(store, array, band, window, stride);
  const axes = given.z ? [0, 1, 2] : [0, 1];
  const exhibitOf = async (field) =>
    new Exhibit(
      { model, axes, value: 3 + field, inDegrees: false },
      await readDots(read, model, axes, 3 + field),
      await readOutcome(read, run, field),
    );
  return { store, run, exhibits: [await exhibitOf(0), await exhibitOf(1)] };
}

function framed(exhibit, look) {
  const scenery = exhibit.draw({ ...LOOK, ...look });
  const viewpoint = fitted(scenery.hull, scenery.bearing, { width: 800, height: 600 }, 0);
  const pixelOf = (marks, index) => projected(viewpoint, vectorAt(marks.positions, index));
  return { scenery, pixelOf, wordsAt: ([x, y]) => touch(scenery, viewpoint, x, y)?.words };
}

test('whichever columns are chosen, the form names just those', async () => {
  const table = await tableOf('x,y,a,A,b,"a, b",Zn (ppm),Zn (%)', [range(8), range(1, 9)]);
  const property = fc.property(fc.shuffledSubarray(range(8), { minLength: 1 }), (places) => {
    expect(rolesOf(table, { value: textFor(table, places) }).value).toEqual(places);
  });
  fc.assert(property);
});

test('columns that a run would refuse are still marked', async () => {
  const table = await tableOf('x,y,v', [
    [0, 0, 1],
    [1, 0, 'trace'],
    [0, 1, 2],
  ]);
  expect(rolesOf(table, { z: 'gone', value: 'v' })).toMatchObject({
    x: [0],
    y: [1],
    z: [],
    value: [2],
  });
});

test('points are thinned only past the limit, and to no fewer than half of it', () => {
  const property = fc.property(fc.integer({ min: 1, max: 2e8 }), (count) => {
    const shown = Math.ceil(count / strideOf(count));
    expect(shown).toBeLessThanOrEqual(MOST_DOTS);
    expect(shown).toBeGreaterThanOrEqual(count <= MOST_DOTS ? count : MOST_DOTS / 2);
  });
  fc.assert(property);
});

test('points a centimetre apart in UTM stay evenly spaced and in frame, beside a stray at 0, 0', async () => {
  const rows = range(100).map((i) => [EAST + (i % 10) / 100, NORTH + Math.floor(i / 10) / 100, i]);
  const model = await tableOf('x,y,v', [...rows, [0, 0, 0]]);
  const dots = { places: model.values, values: model.values[2], stride: 1 };
  const { scenery, pixelOf } = framed(new Exhibit({ model, axes: [0, 1], value: 2 }, dots));
  for (const row of range(10))
    expect(pixelOf(scenery.points, 10 * row)[1]).toBeCloseTo(540 - (480 * row) / 9, 2);
});

test("each column's surface, residuals and trials are its own", async () => {
  const points = await survey(0);
  const given = { cell: 0.5, choose: 'neighbours', checkPoints: 180 };
  const { store, run, exhibits } = await exhibited({ points }, given);
  for (const [field, { outcome }] of exhibits.entries()) {
    const { block, checks, trials, fit } = outcome;
    const place = [EAST + 3.25, NORTH + 5.75];
    expect(valueIn(block, place)).toBeCloseTo(FIELDS[field]([...place, 0]), 4);
    expect([...checks.observed]).toEqual(
      [...checks.rows].map((row) => points.values[3 + field][row - 1]),
    );
    expect(checks.rows).toHaveLength([150, 180][field]);
    expect(trials.filter(({ neighbours }) => neighbours === fit.neighbours)).toHaveLength(1);
  }
  const { heights } = await landscapeFrom(store, { run, output: 'surface', band: 1, name: 'kept' });
  expect(heights[5 * 20 + 10]).toBeCloseTo(7 - 5.25, 4);
});

test('the pointer finds a relief where it is drawn', async () => {
  const { exhibits } = await exhibited({ points: await survey(0) }, { cell: 0.1 });
  const { scenery, pixelOf, wordsAt } = framed(exhibits[0], {
    isFlat: false,
    hasPoints: false,
    exaggeration: 0.1,
  });
  const words = wordsAt(pixelOf(scenery.sheet, 30 * scenery.sheet.columns + 40));
  const [x, y, value] = words.match(/\d[\d,.]*/g).map((own) => Number(own.replaceAll(',', '')));
  expect(Math.hypot(x - EAST - 4.05, y - NORTH - 3.05)).toBeLessThan(0.1);
  expect(value).toBeCloseTo(4.05 + 2 * 3.05, 0);
});

test('every slice of a volume reads as the field does, with only the points near it', async () => {
  const { exhibits } = await exhibited(
    { points: await survey(6) },
    { z: 'z', cell: 1, cellHeight: 0.5 },
  );
  const { block } = exhibits[1].outcome;
  expect(valueIn(block, [EAST + 4.5, NORTH + 2.5, 3.75])).toBeCloseTo(7 - 2.5 + 3.75, 4);
  for (const axis of range(3)) {
    const cut = { axis, index: 3 };
    const { scenery, pixelOf, wordsAt } = framed(exhibits[1], { cut });
    const { points } = scenery;
    const isNear = (site) =>
      Math.abs(points.dots.places[axis][site] - centreOf(block, cut)) <= block.sides[axis];
    expect([...points.sites]).toEqual(range(200).filter(isNear));
    const cell = points.dots.places.map((list, own) =>
      centreOf(
        block,
        own === axis
          ? cut
          : {
              axis: own,
              index: Math.floor((list[points.sites[5]] - block.lows[own]) / block.sides[own]),
            },
      ),
    );
    expect(wordsAt(pixelOf(points, 5))).toMatch(
      new RegExp(`point ${points.sites[5] + 1}:.* grid ${FIELDS[1](cell)}$`),
    );
  }
});

test('queries keep their numbers where one has no place', async () => {
  const at = await tableOf(
    'x,y',
    [
      [EAST + 4, NORTH + 5],
      [EAST + 1, ''],
      [EAST + 6, NORTH + 2],
    ],
    'at.csv',
  );
  const { exhibits } = await exhibited({ points: await survey(0), at }, {});
  const { scenery, pixelOf, wordsAt } = framed(exhibits[1], { hasPoints: false });
  expect(wordsAt(pixelOf(scenery.listed, 1))).toMatch(/query 3: second 5$/);
});

test('a thinned grid keeps each sample at the centre of its own cell', async () => {
  const grid = { columns: 5000, rows: 11, corner: [100, 222], step: [2, -2] };
  const read = async (_array, _band, frame) => {
    const { rows, columns } = sampledSize(frame);
    const heightAt = (i) => 222 - 2 * (Math.floor(i / columns) * frame.stride + 0.5);
    return { values: Float32Array.from(range(rows * columns), heightAt) };
  };
  const block = await readBlock(read, { name: 'surface', grid, bands: ['v'] }, 0, 1);
  expect([block.counts, centreOf(block, { axis: 0, index: 1 })]).toEqual([[1667, 4, 1], 107]);
  for (const y of range(4).map((index) => centreOf(block, { axis: 1, index })))
    expect(valueIn(block, [200, y])).toBe(y);
});

test('however the view is dragged, z stays upright and the pivot stays put', () => {
  const angle = fc.double({ min: -3, max: 3, noNaN: true });
  const start = {
    bearing: BEARINGS.Oblique,
    centre: [0, 0, 0],
    pixel: 0.01,
    width: 80,
    height: 60,
  };
  const pivot = [0.2, -0.1, 0.3];
  const property = fc.property(fc.array(fc.tuple(angle, angle)), (drags) => {
    const end = drags.reduce((viewpoint, drag) => orbited(viewpoint, pivot, ...drag), start);
    expect(end.bearing[0][2]).toBeCloseTo(0, 9);
    expect(end.bearing[1][2]).toBeGreaterThan(-1e-9);
    expect(projected(end, pivot)).toEqual(
      projected(start, pivot).map((own) => expect.closeTo(own, 6)),
    );
  });
  fc.assert(property);
});
