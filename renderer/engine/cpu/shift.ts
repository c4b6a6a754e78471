import { loadTwin } from './twins.ts';

/** Some rounds of a routine, which any number of threads may work on together. */
export interface Shift {
  calls: { twin: [string, string]; args: object; parts: number }[];
  times: number;
  /** How many parts have been taken, and how many finished. It is shared among the threads. */
  counters: Int32Array;
}

const [TAKEN, FINISHED] = [0, 1];
const ABANDONED = -(2 ** 30);
/** A call's last part is usually about to end, and waking a sleeping thread takes longer. */
const SPINS = 20_000;

/**
 * Takes parts in order until none is left. A part starts once every earlier call has finished, so
 * no thread waits for one that has yet to join, and the result is the same for any number of them.
 */
export async function workShift({ calls, times, counters }: Shift): Promise<void> {
  const twins = await Promise.all(calls.map(({ twin }) => loadTwin(...twin)));
  let ticket = Atomics.add(counters, TAKEN, 1);
  let before = 0;
  for (let turn = 0; turn < times * calls.length; turn++) {
    const { args, parts } = calls[turn % calls.length];
    for (; ticket < before + parts; ticket = Atomics.add(counters, TAKEN, 1)) {
      if (!hasFinished(counters, before)) return;
      twins[turn % calls.length](args, { index: ticket - before, count: parts });
      if (Atomics.add(counters, FINISHED, 1) + 1 === before + parts)
        Atomics.notify(counters, FINISHED);
    }
    before += parts;
  }
}

/** Releases the threads that wait for one that has failed. */
export function abandon({ counters }: Shift): void {
  Atomics.store(counters, FINISHED, ABANDONED);
  Atomics.notify(counters, FINISHED);
}

function hasFinished(counters: Int32Array, parts: number): boolean {
  for (let spins = 0; ; spins++) {
    const finished = Atomics.load(counters, FINISHED);
    if (finished >= parts || finished < 0) return finished >= 0;
    if (spins > SPINS) Atomics.wait(counters, FINISHED, finished);
  }
}
