import assert from 'node:assert/strict';
import { test } from 'vitest';
import { checkWide } from '#engine/linalg/wide.ts';
import { jobContext, openGpu } from '../../support/analysis.ts';

const gpu = await openGpu();

test('sums and products of f32s are exact, and wide arithmetic keeps 44 bits', async () => {
  const { exact, bits } = await gpu.work(checkWide, jobContext());
  assert.ok(exact, `${gpu.description.name} loses rounding errors`);
  assert.ok(bits >= 44 && bits <= 48, `${gpu.description.name} keeps ${bits} bits`);
});

test('the check fails where only an f32 comes back', async () => {
  const lossy = (space) => ({
    array: space.array.bind(space),
    write: space.write.bind(space),
    prepare: async (calls) => {
      const routine = await space.prepare(calls);
      return async (...words) => ({ values: (await routine(...words)).values.map(Math.fround) });
    },
  });
  const { exact, bits } = await gpu.work((space) => checkWide(lossy(space)), jobContext());
  assert.ok(!exact && bits <= 24);
});
