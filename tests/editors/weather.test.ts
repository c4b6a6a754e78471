import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import { motionOf } from '#engine/weather/edits/motion.ts';
import { layerSchema } from '#engine/weather/edits/schema.ts';
import { generateWeather } from '#engine/weather/generated.ts';
import { DAY } from '#engine/weather/time.ts';
import { layerFigures } from '../../renderer/editors/weather/layer-figures.ts';
import { kmBetween, placeAway } from '../../renderer/editors/weather/lines.ts';
import { carried, reshaped, steered } from '../../renderer/editors/weather/moves.ts';
import { sketched } from '../../renderer/editors/weather/sketch.ts';
import { TOOLS } from '../../renderer/editors/weather/tools.ts';
import { Lens } from '../../renderer/views/map/lens.ts';

const clockAt = (time) => ({ time, first: 0, last: 10 * DAY });
const sketchOn = (map, path, more = {}) => ({
  ...{ map, path, edits: [], clock: clockAt(0), span: 8000, withShift: false },
  brush: () => ({ radius: 200, heading: 90 }),
  ...more,
});

test('a drag at another time makes a waypoint, and one at the same time moves it', () => {
  const low = layerSchema.parse({ kind: 'low', at: [175, 40] });
  const travelling = steered(low, clockAt(DAY + 600), 10, 2);
  expect(layerSchema.parse(travelling).track).toEqual([
    { time: '1970-01-01 00:00', at: [175, 40] },
    { time: '1970-01-02 00:00', at: [-175, 42] },
  ]);
  const places = ({ track }) => track.map(({ at }) => String(at));
  expect(places(steered(travelling, clockAt(DAY - 900), 1, 0))).toEqual(['175,40', '-174,42']);
  expect(places(steered(travelling, clockAt(DAY / 2), 0, 5))[1]).toBe('-180,46');
  expect(places(carried(travelling, -10, 1))).toEqual(['165,41', '175,43']);
});

test("moving one corner of a travelling front leaves the others' ways alone", () => {
  const line = [0, 3, 6].map((north) => [0, north]);
  const front = steered(layerSchema.parse({ kind: 'front', line }), clockAt(2 * DAY), 20, 0);
  const shown = motionOf(front).shapeAt(DAY);
  const bent = reshaped(front, shown, shown.with(1, [16, 3]));
  expect(
    motionOf(bent)
      .shapeAt(2 * DAY)
      .join(' '),
  ).toBe('20,0 26,3 20,6');
});

test('whatever is drawn or dragged, anywhere on any map, is a valid change', async () => {
  const pixel = fc.tuple(fc.integer({ min: -50, max: 850 }), fc.integer({ min: -50, max: 550 }));
  const centre = fc.tuple(fc.integer({ min: -180, max: 180 }), fc.integer({ min: -85, max: 85 }));
  const camera = fc.record({ centre, scale: fc.constantFrom(3, 10, 300) });
  const tool = fc.constantFrom(...Object.keys(TOOLS).filter((name) => !/select|eraser/.test(name)));
  const path = fc.array(pixel, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(camera, tool, path, fc.boolean(), (camera, tool, path, withShift) => {
      const map = new Lens(800, 500, camera);
      const { change } = sketched(tool, sketchOn(map, path, { withShift }));
      const { edits = [] } = parametersSchema.parse(change);
      for (const { grip } of layerFigures(map, edits, clockAt(DAY), 0).flatMap(
        ({ marks }) => marks,
      )) {
        const dragged = grip?.drag({ east: 7, north: -30, pixel: path[0], withShift });
        expect(parametersSchema.safeParse(dragged ?? {}).error).toBeUndefined();
      }
    }),
  );
});

test('a box drawn across most of the globe is not taken the other way round', async () => {
  const map = new Lens(720, 360, { centre: [0, 0], scale: 2 });
  const path = [
    [60, 100],
    [660, 260],
  ];
  const { change } = sketched('flow', sketchOn(map, path));
  const globe = await generateWeather('generated:calm:-180,-90:180,90:1970-01-01:1:10');
  const equator = (await edited(globe, change.edits).frame('u', 0)).subarray(9 * 36, 10 * 36);
  expect([0, 10, 18, 30, 35].map((column) => equator[column])).toEqual([0, 10, 10, 10, 0]);
});

test('distances are those of a great circle', () => {
  expect(kmBetween([0, 0], [90, 45])).toBeCloseTo((Math.PI / 2) * 6371, 6);
  expect(placeAway([0, 0], 45, (Math.PI / 2) * 6371)).toEqual(
    [90, 45].map((x) => expect.closeTo(x)),
  );
});
