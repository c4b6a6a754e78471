import { expect, test } from 'vitest';
import { Cpu } from '#engine/cpu/cpu.ts';
import { jobContext } from '../../support/analysis.ts';

/** A device whose threads never answer. Real ones are tested through the command line. */
function silentCpu() {
  const threads = [];
  const cpu = new Cpu(2, (fail) => {
    const thread = {
      endpoint: { postMessage() {}, addEventListener() {} },
      stopped: false,
      fail,
      stop: () => (thread.stopped = true),
    };
    threads.push(thread);
    return thread;
  });
  return { threads, run: (context) => cpu.run({ twin: 'any' }, {}, jobContext(context)) };
}

test('a cancel stops the busy threads, and the waiting jobs start none', async () => {
  const { threads, run } = silentCpu();
  const cancellation = new AbortController();
  const jobs = [1, 2, 3, 4].map(() => run({ signal: cancellation.signal }));
  cancellation.abort();
  expect((await Promise.allSettled(jobs)).map(({ reason }) => reason.name)).toEqual(
    Array(4).fill('AbortError'),
  );
  expect(threads.map(({ stopped }) => stopped)).toEqual([true, true]);
});

test('a thread that dies fails its job, and is replaced for the next', async () => {
  const { threads, run } = silentCpu();
  const job = run();
  threads[0].fail(new Error('out of memory'));
  await expect(job).rejects.toThrow('out of memory');
  void run();
  expect(threads).toHaveLength(2);
});
