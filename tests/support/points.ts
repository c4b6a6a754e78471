import * as fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '#engine/errors.ts';
import { readPoints } from '#engine/formats/points/points-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { pointsInfoSchema } from '#engine/models/points-model.ts';

export function columnsOf({ columns, values }) {
  return Object.fromEntries(columns.map(({ name }, at) => [name, [...values[at]]]));
}

/** With a few bytes changed, and perhaps cut short, a file gives a sound model or an input error. */
export function expectReadOrRefused(bytes, numRuns, likely = [0, 1, 127, 128, 255]) {
  const byte = fc.oneof(fc.constantFrom(...likely), fc.nat(255));
  const place = fc.noBias(fc.nat(bytes.length - 1));
  const changes = fc.array(fc.tuple(place, byte), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(changes, fc.option(place, { freq: 2 }), async (all, end) => {
    const damaged = new Uint8Array(bytes.subarray(0, end ?? undefined));
    for (const [at, value] of all) damaged[at] = value;
    const outcome = await readPoints(streamed('a', damaged)).catch((error) => error);
    if (outcome instanceof InputError) return;
    if (outcome instanceof Error) throw outcome;
    const { points, columns } = pointsInfoSchema.parse(outcome);
    expect(outcome.values.map(({ length }) => length)).toEqual(
      columns.map(({ mean }) => (mean === null ? 0 : points)),
    );
  });
  return fc.assert(property, { numRuns });
}
