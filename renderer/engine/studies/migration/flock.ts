import type { JobContext } from '../../device.ts';
import { Pace } from '../../pace.ts';
import { spansOf } from '../../spans.ts';
import { call, type DeviceArray, type Workspace } from '../../workspace.ts';
import {
  fly,
  gather,
  READS_PER_BIRD_HOUR,
  release,
  shadersOf,
  type Batch,
  type World,
} from './kernels.ts';
import type { Plan } from './plan.ts';
import type { Ring } from './ring.ts';
import { DIARY, LEDGER, PLACE, TRAIL } from './states.ts';
import { buildWorld } from './world.ts';

/** Some birds by their numbers, which alone tell them apart. */
export interface Members {
  first: number;
  count: number;
  /** How many of them, from the first, leave a trail. */
  tracked: number;
  /** Whether their trails hold their reasons too. */
  diary?: boolean;
}

/** Bird-hours in each cell of the plan's density lattice, and the birds that fly each hour. */
export interface Tallies {
  passage: Float64Array;
  stopover: Float64Array;
  flying: Float64Array;
}

const BATCH_BIRDS = 2 ** 21;

/** Birds on a device, under weather that streams past them. */
export class Flock {
  readonly plan: Plan;
  readonly count: number;
  readonly batches: Batch[];
  readonly #space: Workspace;
  readonly #world: World;
  readonly #rings: Ring[];
  readonly #pace: Pace;
  #hour = 0;

  static async release(space: Workspace, plan: Plan, members: Members): Promise<Flock> {
    const { world, rings } = await buildWorld(space, plan, members.count);
    await space.foresee(shadersOf(world));
    const flock = new Flock(space, plan, world, rings, members);
    await flock.#setDown();
    return flock;
  }

  private constructor(space: Workspace, plan: Plan, world: World, rings: Ring[], members: Members) {
    [this.#space, this.plan, this.#world, this.#rings] = [space, plan, world, rings];
    this.count = members.count;
    this.#pace = new Pace(space.software);
    const entry = members.diary ? DIARY.length : TRAIL.length;
    const most = Math.min(BATCH_BIRDS, Math.floor(space.capacity('narrow') / LEDGER.length));
    this.batches = spansOf({ start: 0, length: members.count }, most).map(
      ({ start, length: count }) => {
        const tracked = Math.max(0, Math.min(count, members.tracked - start));
        return {
          places: space.array('places of the birds', 'narrow', PLACE.length * count),
          ledger: space.array('ledger of the birds', 'narrow', LEDGER.length * count),
          trail: space.array('tracks', 'narrow', entry * tracked * (plan.hours + 1)),
          batch: { first: members.first + start, count, tracked, entry },
        };
      },
    );
  }

  get hour(): number {
    return this.#hour;
  }

  /** Of the first batch, which has up to two million birds. */
  get places(): DeviceArray {
    return this.batches[0].places;
  }

  /** For an earlier hour it starts again. Calls may not overlap. */
  async advanceTo(wanted: number, context?: JobContext): Promise<void> {
    const { hours, outlasts } = this.plan;
    const last = Math.max(0, Math.min(hours, Math.floor(wanted)));
    if (last < this.#hour) await this.#startAgain();
    while (this.#hour < last) {
      const from = this.#hour;
      // No system resets a processor, and each stretch costs a pass over the birds' records.
      const least = this.#space.software ? 24 : 1;
      const affordable = this.#pace.groups(READS_PER_BIRD_HOUR * this.count);
      const paced = Math.min(last, from + Math.max(least, affordable));
      const until = Math.min(...this.#rings.map((ring) => ring.reach(from, paced)));
      if (!this.#rings.every((ring) => ring.holds(from, until))) {
        if (from > 0 && !(await this.#isUnderWay())) break;
        for (const ring of this.#rings) await ring.load(from, until, context);
      }
      const stretch = { from, until, ending: until < hours ? 0 : outlasts ? 2 : 1 };
      const routine = await this.#space.prepare(
        this.batches.map((batch) => call(fly, { ...this.#world, ...batch, stretch })),
      );
      const began = performance.now();
      await routine(1);
      this.#pace.record(
        READS_PER_BIRD_HOUR * this.count * (until - from),
        (performance.now() - began) / 1000,
      );
      this.#hour = until;
      context?.progress(until / hours);
    }
    this.#hour = last;
  }

  async tallies(): Promise<Tallies> {
    const { tallying, tallies } = this.#world;
    const sums = this.#space.array('sums of the density', 'index', 2 * tallying.copyLength);
    await this.#space.run(call(gather, { tallying, tallies, sums }));
    const halves = await this.#space.readIndices(sums);
    this.#space.release(sums);
    const totals = new Float64Array(tallying.copyLength).map(
      (_, i) => halves[2 * i] + 65536 * halves[2 * i + 1],
    );
    // Take-offs count 1 and landings −1, in 32 bits.
    let aloft = 0;
    return {
      passage: totals.subarray(tallying.passage, tallying.stopover),
      stopover: totals.subarray(tallying.stopover, tallying.flying),
      flying: totals.subarray(tallying.flying).map((change) => (aloft += change | 0)),
    };
  }

  /** Frees its arrays, for a workspace that goes on. */
  close(): void {
    const { tables, surfaces, tallies } = this.#world;
    this.#space.release(tables, surfaces, tallies);
    for (const { places, ledger, trail } of this.batches)
      this.#space.release(places, ledger, trail);
    for (const ring of this.#rings) ring.close();
  }

  #setDown(): Promise<void> {
    return this.#space.run(
      ...this.batches.map((batch) => call(release, { ...this.#world, ...batch })),
    );
  }

  #startAgain(): Promise<void> {
    this.#hour = 0;
    this.#space.clear(this.#world.tallies, ...this.batches.map(({ trail }) => trail));
    return this.#setDown();
  }

  async #isUnderWay(): Promise<boolean> {
    const [lastSeen] = await this.#space.read(this.#world.tallies, { start: 0, length: 1 });
    return lastSeen === this.#hour;
  }
}
