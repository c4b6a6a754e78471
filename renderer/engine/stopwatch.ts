export const stages = [
  'read',
  'setup',
  'upload',
  'compute',
  'download',
  'summarise',
  'store',
  'write',
] as const;
export type Stage = (typeof stages)[number];

/** Seconds. Stages overlap, so `total` can be less than their sum. */
export type Timings = Record<Stage | 'total', number>;

/** Times the stages of a run. A stage with several tasks in flight counts that time once. */
export class Stopwatch {
  readonly #start = performance.now();
  readonly #clocks = Object.fromEntries(
    stages.map((stage) => [stage, { seconds: 0, tasks: 0, since: 0 }]),
  ) as Record<Stage, { seconds: number; tasks: number; since: number }>;

  async time<T>(stage: Stage, task: () => T | Promise<T>): Promise<T> {
    const clock = this.#clocks[stage];
    if (clock.tasks++ === 0) clock.since = performance.now();
    try {
      return await task();
    } finally {
      if (--clock.tasks === 0) clock.seconds += (performance.now() - clock.since) / 1000;
    }
  }

  /** For time that another clock measured, such as a GPU's. */
  add(stage: Stage, seconds: number): void {
    this.#clocks[stage].seconds += seconds;
  }

  timings(): Timings {
    const byStage = stages.map((stage) => [stage, this.#clocks[stage].seconds]);
    const total = (performance.now() - this.#start) / 1000;
    return Object.fromEntries([...byStage, ['total', total]]) as Timings;
  }
}
