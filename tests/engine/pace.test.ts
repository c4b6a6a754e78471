import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pace } from '#engine/pace.ts';

test('on a GPU of any speed, no submission nears the watchdog, and they soon grow large', () => {
  fc.assert(
    fc.property(
      fc.double({ min: 8.5, max: 13, noNaN: true }),
      fc.integer({ min: 1e4, max: 1e8 }),
      (power, readsPerGroup) => {
        const pace = new Pace(false);
        let [reads, seconds] = [0, 0];
        for (let submission = 0; submission < 6; submission++) {
          reads = pace.groups(readsPerGroup) * readsPerGroup;
          seconds = reads / 10 ** power;
          expect(seconds).toBeLessThan(1);
          pace.record(reads, seconds);
        }
        expect(seconds > 0.04 || reads > 2 ** 32).toBe(true);
      },
    ),
  );
});
