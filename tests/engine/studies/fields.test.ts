import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parametersSchema } from '#engine/studies/anisotropy/parameters.ts';
import { formatField, parseFields } from '#engine/studies/fields.ts';

const parse = (texts) => parseFields(parametersSchema, texts);

test.each([
  ['5,20,100', [5, 20, 100]],
  [' 5; 20  100, ', [5, 20, 100]],
  ['1-4, 9', [1, 2, 3, 4, 9]],
  ['10 .. 35:10', [10, 20, 30]],
  ['2.5e2', [250]],
  ['', [5, 20, 100]],
])('radii %j', (radii, expected) => expect(parse({ radii }).radii).toEqual(expected));

test.each(['0.3', '0,3', '3e-1', '30%', ' .3 '])('a share of %j', (minValid) =>
  expect(parse({ minValid }).minValid).toBe(0.3),
);

test.each([
  [{ radii: '5,abc' }, /^Radii: "abc" is not a number/],
  [{ radii: '300m' }, /with no unit/],
  [{ radii: '1,000' }, /^Radii: "000"/],
  [{ radii: '9-3' }, /rising range/],
  [{ radii: '1-1000000000' }, /^Radii/],
  [{ radii: '0' }, /^Radii: each must be above 0/],
  [{ minValid: '2' }, /^Minimum valid share: it must be from 0 to 1/],
  [{ window: '1,500' }, /^Window: write "1,500" as 1.500 or 1500/],
  [{ sampling: 'cubic' }, /^Sampling: .*nearest/],
])('%j is refused by its field', (texts, message) => expect(() => parse(texts)).toThrow(message));

test('any list reads back from its text', () => {
  const run = fc.tuple(
    fc.integer({ min: 1, max: 50 }),
    fc.integer({ min: 0, max: 3 }),
    fc.integer({ min: 1, max: 6 }),
    fc.constantFrom(1, 0.5),
  );
  fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), (runs) => {
      const radii = runs.flatMap(([first, step, length, scale]) =>
        Array.from({ length }, (_, i) => scale * (first + i * step)),
      );
      expect(parse({ radii: formatField(radii) }).radii).toEqual(radii);
    }),
  );
});
