import type { JobContext } from '../../device.ts';
import type { FieldName, Weather } from '../../models/weather-model.ts';
import { inLanes } from '../../pool.ts';
import { powerAbove, powerBelow, spansOf } from '../../spans.ts';
import { lastColumn } from '../../weather/grid.ts';
import { call, type DeviceArray, type Workspace } from '../../workspace.ts';
import { pack } from './kernels.ts';
import { framesAt, type Tables } from './tables.ts';

/** The values that a ring holds if it can, and that go to the device at once. */
const HELD = { hardware: 2 ** 26, software: 2 ** 24 };
const SENT = 2 ** 21;
const FRAMES_IN_FLIGHT = 2;

/** Two fields that are read together. One that is absent is 0. */
export interface Plane {
  fields: [FieldName | null, FieldName | null];
  level?: number;
}

interface Contents {
  label: string;
  planes: Plane[];
  /** It multiplies the values. */
  gain: number;
  /** The hours before the present that birds look at. */
  history: number;
}

/** A window of weather on a device, which moves on with the birds. Frame f lies in slot `f & mask`. */
export class Ring {
  readonly array: DeviceArray;
  readonly mask: number;
  readonly #space: Workspace;
  readonly #weather: Weather;
  readonly #tables: Tables;
  readonly #contents: Contents;
  readonly #slots: number;
  readonly #incoming: DeviceArray;
  readonly #outgoing: Float32Array;
  /** The frames that it holds. */
  #held = { first: 0, end: 0 };

  constructor(space: Workspace, weather: Weather, tables: Tables, contents: Contents) {
    [this.#space, this.#weather, this.#tables, this.#contents] = [space, weather, tables, contents];
    const { grid } = weather;
    const { label, planes, history } = contents;
    const { hours } = tables.almanac;
    const frames = framesAt(tables, hours)[1] + 1;
    let fewest = 1;
    for (let hour = 0; hour < hours; hour++)
      fewest = Math.max(
        fewest,
        framesAt(tables, hour + 1)[1] - framesAt(tables, hour - history)[0] + 1,
      );

    const perSlot = 4 * planes.length * (lastColumn(grid) + 1) * grid.rows;
    const room =
      Math.min(space.capacity('narrow'), space.software ? HELD.software : HELD.hardware) / perSlot;
    this.#slots = Math.min(
      frames,
      frames <= room ? frames : Math.max(powerAbove(fewest), powerBelow(room)),
    );
    this.mask = powerAbove(this.#slots) - 1;
    this.array = space.array(label, 'narrow', this.#slots * perSlot);
    const perFrame = 2 * planes.length * grid.columns * grid.rows;
    const together = Math.max(1, Math.min(this.#slots, Math.floor(SENT / perFrame)));
    this.#outgoing = new Float32Array(together * perFrame);
    this.#incoming = space.array(`incoming ${label}`, 'narrow', this.#outgoing.length);
  }

  /** The last hour that it can hold together with an hour, up to `most`. */
  reach(from: number, most: number): number {
    const end = this.#firstFrame(from) + this.#slots;
    let hour = from + 1;
    while (hour < most && framesAt(this.#tables, hour + 1)[1] < end) hour++;
    return hour;
  }

  holds(from: number, until: number): boolean {
    const { first, end } = this.#held;
    const isEmpty = this.#contents.planes.length === 0;
    return isEmpty || (this.#firstFrame(from) >= first && framesAt(this.#tables, until)[1] < end);
  }

  /** Brings in what it lacks of some hours within its reach. */
  async load(from: number, until: number, context?: JobContext): Promise<void> {
    if (this.holds(from, until)) return;
    const { planes, gain } = this.#contents;
    const { grid } = this.#weather;
    const first = this.#firstFrame(from);
    if (first < this.#held.first || first > this.#held.end) this.#held = { first, end: first };
    const perFrame = 2 * planes.length * grid.columns * grid.rows;
    const lacking = {
      start: this.#held.end,
      length: framesAt(this.#tables, until)[1] + 1 - this.#held.end,
    };
    for (const { start, length } of spansOf(lacking, this.#outgoing.length / perFrame)) {
      context?.signal.throwIfAborted();
      await (context
        ? context.stopwatch.time('read', () => this.#read(start, length))
        : this.#read(start, length));
      await this.#space.write(this.#incoming, this.#outgoing, length * perFrame);
      await this.#space.run(
        call(pack, {
          incoming: this.#incoming,
          ring: this.array,
          columns: grid.columns,
          ringColumns: lastColumn(grid) + 1,
          rows: grid.rows,
          planes: planes.length,
          mask: this.mask,
          firstFrame: start,
          frames: length,
          gain,
        }),
      );
      const end = start + length;
      this.#held = { first: Math.max(this.#held.first, end - this.#slots), end };
    }
  }

  close(): void {
    this.#space.release(this.array, this.#incoming);
  }

  #firstFrame(hour: number): number {
    return framesAt(this.#tables, hour - this.#contents.history)[0];
  }

  #read(firstFrame: number, frames: number): Promise<void> {
    const { columns, rows } = this.#weather.grid;
    const wanted = Array.from({ length: frames }, (_, frame) =>
      this.#contents.planes.flatMap(({ fields, level }) =>
        fields.map((field) => ({
          field,
          level,
          time: this.#tables.firstTime + firstFrame + frame,
        })),
      ),
    ).flat();
    return inLanes(
      [...wanted.entries()],
      FRAMES_IN_FLIGHT,
      async ([place, { field, time, level }]) => {
        if (field)
          this.#outgoing.set(await this.#weather.frame(field, time, level), place * columns * rows);
      },
    );
  }
}
