import { CpuWorkspace } from '#engine/cpu/cpu-workspace.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { diaryOf, type Diary } from '#engine/studies/migration/diary.ts';
import { Flock } from '#engine/studies/migration/flock.ts';
import type { Plan } from '#engine/studies/migration/plan.ts';
import { HOUR } from '#engine/weather/time.ts';
import { GpuWorkspace } from '#engine/gpu/gpu-workspace.ts';
import type { DeviceArray, Workspace } from '#engine/workspace.ts';
import type { Lens, Pixel } from './lens.ts';
import type { MapScene } from './map-scene.ts';
import { nearestBird } from './nearest-bird.ts';

/** The most birds that a map flies, by the kind of its device. */
const MOST_BIRDS = { gpu: 1_000_000, software: 3000, cpu: 1000 };
/** After so many hours of catching up, it looks whether another time is wanted by now. */
const STRIDE = 48;

/** With the time of each hour of its track. */
export type DatedDiary = Diary & { times: Float64Array };

interface Released {
  space: Workspace;
  flock: Flock;
  /** The flock's places an hour ago. */
  before: DeviceArray;
}

/** The first birds of a plan, flown on a scene's own device as the time moves, until it is closed. */
export class LiveFlock {
  readonly plan: Plan;
  readonly count: number;
  readonly #scene: MapScene;
  readonly #stop = new AbortController();
  readonly #released: Promise<Released>;
  readonly #ended: Promise<unknown>;
  #queue: Promise<unknown> = Promise.resolve();
  #wanted = 0;
  #shown?: { hour: number; share: number };

  constructor(scene: MapScene, plan: Plan, birds: number) {
    this.plan = plan;
    this.count = Math.min(birds, MOST_BIRDS[scene.gpu?.description.kind ?? 'cpu']);
    this.#scene = scene;
    const { signal } = this.#stop;
    const context = { signal, stopwatch: new Stopwatch(), progress: () => undefined };
    const closed = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const opened = Promise.withResolvers<Workspace>();
    // A workspace lasts as long as its task.
    const hold = async (space: Workspace) => {
      opened.resolve(space);
      await closed;
      await this.#queue;
    };
    this.#ended = scene.gpu?.work(hold, context) ?? hold(new CpuWorkspace(context));
    this.#ended.catch(opened.reject);
    this.#released = opened.promise.then(async (space) => {
      const flock = await Flock.release(space, plan, { first: 0, count: this.count, tracked: 0 });
      return { space, flock, before: space.array('places before', 'narrow', flock.places.length) };
    });
    this.#queue = Promise.allSettled([this.#released]);
  }

  /** It ends once the birds are drawn at this time, or at one that was asked for since. */
  async show(time: number): Promise<void> {
    this.#wanted = Math.max(0, Math.min((time - this.plan.start) / HOUR, this.plan.hours));
    await this.#inTurn(async ({ space, flock, before }) => {
      let hour: number;
      while ((hour = Math.floor(this.#wanted)) !== this.#shown?.hour) {
        this.#shown = undefined;
        const from = flock.hour <= hour ? flock.hour : 0;
        await flock.advanceTo(Math.min(hour, from + STRIDE));
        this.#stop.signal.throwIfAborted();
        if (flock.hour < hour) continue;
        if (space instanceof GpuWorkspace) space.copy(flock.places, before);
        else await space.write(before, await space.read(flock.places));
        await flock.advanceTo(Math.min(hour + 1, this.plan.hours));
        this.#stop.signal.throwIfAborted();
        await this.#scene.place(space, [before, flock.places]);
        this.#shown = { hour, share: 0 };
      }
      this.#scene.blend((this.#shown.share = this.#wanted - hour));
    });
  }

  /** The bird that is drawn at a pixel, counted from 0. Only this reads the flock back. */
  birdAt(lens: Lens, pixel: Pixel): Promise<number | undefined> {
    return this.#inTurn(async ({ space, flock, before }) => {
      const ends = [await space.read(before), await space.read(flock.places)];
      return nearestBird(ends, this.#shown?.share ?? 0, lens, pixel);
    });
  }

  /** It is flown on the same device as the flock, so that it rounds as the bird on the map does. */
  diaryOf(bird: number): Promise<DatedDiary | undefined> {
    return this.#inTurn(async ({ space }) => {
      const diary = await diaryOf(space, this.plan, bird);
      const times = diary.track.latitudes.map((_, hour) => this.plan.start + hour * HOUR);
      return { ...diary, times };
    });
  }

  /** The birds stay on the map as they were last drawn. The device reports its errors here. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#ended.catch((error: unknown) => {
      if (error !== this.#stop.signal.reason && !this.#scene.isDisposed) throw error;
    });
  }

  /** What is cut short by closing gives nothing. */
  #inTurn<T>(task: (released: Released) => Promise<T>): Promise<T | undefined> {
    const { signal } = this.#stop;
    const done = this.#queue
      .then(async () => (signal.aborted ? undefined : task(await this.#released)))
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return undefined;
      });
    this.#queue = Promise.allSettled([done]).then(() => undefined);
    return done;
  }
}
