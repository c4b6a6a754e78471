import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NUMBER_BYTES, printNumber } from '#engine/formats/number-printer.ts';

function printed(value, digits) {
  const bytes = new Uint8Array(3 + NUMBER_BYTES);
  const end = printNumber(value, digits, bytes, 3);
  expect(end).toBeLessThanOrEqual(bytes.length);
  return Buffer.from(bytes.subarray(3, end)).toString();
}

const short = fc
  .tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.integer({ min: -30, max: 25 }))
  .map(([digits, power]) => Number(`${digits}e${power}`));
const nearPowers = fc
  .tuple(
    fc.integer({ min: -30, max: 30 }),
    fc.integer({ min: -4, max: 4 }),
    fc.constantFrom(1e-16, 1e-10),
  )
  .map(([power, steps, step]) => 10 ** power * (1 + steps * step));
const numbers = fc.oneof(fc.double(), short, nearPowers, fc.integer());

test('with no digits given, a number is written as JavaScript writes it', () => {
  fc.assert(
    fc.property(numbers, (value) => void expect(printed(value)).toBe(String(value))),
    { numRuns: 5000 },
  );
});

test('with digits given, it is within half of the last one, and has no more', () => {
  fc.assert(
    fc.property(numbers, fc.integer({ min: 1, max: 9 }), (value, digits) => {
      fc.pre(Math.abs(Math.log10(Math.abs(value))) < 270);
      const read = Number(printed(value, digits));
      expect(Number(read.toPrecision(digits))).toBe(read);
      const last = 10 ** (Number(value.toExponential().split('e')[1]) + 1 - digits);
      expect(Math.abs(read - value)).toBeLessThanOrEqual(0.50001 * last);
    }),
    { numRuns: 5000 },
  );
});
