import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BEARINGS, fitted, projected, rayAt, turned, zoomed } from '#engine/figures/viewpoint.ts';
import { cross, vectorAt } from '#engine/mesh/vectors.ts';

const points = [0, 0, 0, 4, 1, 0, 1, 2, 3, -1, 0, 2];
const first = fitted(points, BEARINGS.Oblique, { width: 800, height: 500 }, 160);
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test('fitted points are in the picture, clear of the legend', () => {
  for (const bearing of Object.values(BEARINGS)) {
    for (let i = 0; i < 4; i++) {
      const [x, y] = projected(fitted(points, bearing, first, 160), vectorAt(points, i));
      expect(Math.min(x - 160, 800 - x, y, 500 - y)).toBeGreaterThan(30);
    }
  }
});

test('what is under the pointer stays there through a zoom and a turn', async () => {
  const [pixel, angle] = [
    fc.integer({ min: 0, max: 500 }),
    fc.double({ min: -3, max: 3, noNaN: true }),
  ];
  await fc.assert(
    fc.property(pixel, pixel, angle, angle, (x, y, dx, dy) => {
      const { point } = rayAt(first, x, y);
      const moved = turned(zoomed(first, 3, x, y), point, dx, dy);
      expect(projected(moved, point).slice(0, 2)).toEqual(near([x, y]));
      expect(cross(moved.bearing[0], moved.bearing[1])).toEqual(near(moved.bearing[2]));
    }),
  );
});

test('the near side of the part follows the drag', () => {
  const view = { ...first, bearing: BEARINGS['From +z'], centre: [0, 0, 0] };
  const [x, y] = projected(turned(view, [0, 0, 0], 0.1, 0.2), [0, 0, 1]);
  expect((y - 250) / (x - 400)).toBeCloseTo(2, 6);
  expect(x).toBeGreaterThan(400);
});
