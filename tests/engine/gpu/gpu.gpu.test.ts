import assert from 'node:assert/strict';
import { test } from 'vitest';
import { analysed, jobContext, openGpu, openPlainGpu } from '../../support/analysis.ts';
import { gridOf, landscapeOf, rough } from '../../support/landscapes.ts';

const gpu = await openGpu();
const onGpu = (device, work) => device.run({ onGpu: work }, null, jobContext());
const hills = landscapeOf(gridOf(640, 400), (row, column) => Math.fround(rough(row, column)));

test('arrays of several staging chunks come back as they went', async () => {
  for (const length of [1, 2 ** 18 + 1, 5 * 2 ** 20 + 3]) {
    const sent = Uint32Array.from({ length }, (_, i) => Math.imul(i + 1, 2654435761));
    const back = await onGpu(gpu, async () =>
      gpu.download(await gpu.upload('echo', sent), new Uint32Array(length)),
    );
    assert.equal(Buffer.compare(Buffer.from(back.buffer), Buffer.from(sent.buffer)), 0);
  }
});

test('an error that WebGPU reports out of band fails the job, and not the next one', async () => {
  const overrun = () => gpu.download(gpu.buffer('short', 16), new Uint32Array(1000));
  await assert.rejects(onGpu(gpu, overrun), /reported an error/);
  const { results } = await analysed(hills, { radii: [1] }, gpu);
  assert.equal(results[0].validCells, 638 * 398);
});

test('long work goes in several submissions, and a cancel is heard between them', async () => {
  const { gpu: fresh } = await openPlainGpu();
  const cancellation = new AbortController();
  const reports = [];
  const progress = (fraction) => {
    reports.push(fraction);
    cancellation.abort();
  };
  await assert.rejects(
    analysed(hills, { radii: [100] }, fresh, { signal: cancellation.signal, progress }),
    { name: 'AbortError' },
  );
  assert.equal(reports.length, 1);
  assert.ok(reports[0] > 0 && reports[0] < 0.2);
});

test('a lost device fails the run by name, and gives no result', async () => {
  const { gpu: doomed, device } = await openPlainGpu();
  await assert.rejects(
    analysed(hills, { radii: [100] }, doomed, { progress: () => device.destroy() }),
    /was lost/,
  );
});
