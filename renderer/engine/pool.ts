/** Lends each of its members to one task at a time. Tasks wait their turn in order. */
export class Pool<Member extends object> {
  readonly #idle: Member[];
  readonly #waiting: ((member: Member) => void)[] = [];

  constructor(members: Member[]) {
    this.#idle = [...members];
  }

  async lend<T>(task: (member: Member) => Promise<T>): Promise<T> {
    const member =
      this.#idle.pop() ?? (await new Promise<Member>((resolve) => this.#waiting.push(resolve)));
    try {
      return await task(member);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(member);
      else this.#idle.push(member);
    }
  }
}

/**
 * Works through `items`, `lanes` at a time. The first failure starts no further item, and is thrown
 * once those in flight have ended, so that nothing is still writing when the caller cleans up.
 */
export async function inLanes<Item>(
  items: readonly Item[],
  lanes: number,
  task: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const failures: unknown[] = [];
  const lane = async () => {
    for (const item of queue) {
      await task(item).catch((error: unknown) => failures.push(error));
      if (failures.length > 0) return;
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  if (failures.length > 0) throw failures[0];
}

/** Like `Promise.all`, but a failure too waits for every task to end. */
export async function allOf(tasks: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

const PAUSE_EVERY_MS = 50;
let lastPause = 0;

/** Called often in long work, it lets the thread hear a cancel and show progress. */
export async function pause(signal: AbortSignal): Promise<void> {
  if (performance.now() - lastPause > PAUSE_EVERY_MS) {
    await new Promise((resolve) => setTimeout(resolve));
    lastPause = performance.now();
  }
  signal.throwIfAborted();
}
