import { integerList, numberList } from '../growing-list.ts';

interface Entry {
  turn: number;
  values: number[];
}

const FEW = 16;

/** Values on nodes or faces that last from step to step. A step's first value for one replaces what it had. */
export class Ledger {
  readonly #size: number;
  readonly #axes: number;
  readonly #again: 'adds' | 'replaces';
  /** For each member and axis, its place in the lists plus 1. */
  #slots?: Uint32Array;
  readonly #keys = integerList();
  readonly #turns = integerList();
  readonly #values = numberList();
  /** A large set is entered once a step, however often it is named. */
  readonly #waiting = new Map<Uint32Array, Map<number, Entry>>();
  #turn = 0;
  #stepStart = 0;

  /** `again` is what a further value in the same step does. */
  constructor(members: number, axes: number, again: 'adds' | 'replaces') {
    this.#size = members * axes;
    this.#axes = axes;
    this.#again = again;
  }

  put(members: Uint32Array, axis: number, values: number[]): void {
    const turn = ++this.#turn;
    if (members.length <= FEW) return this.#enter(members, axis, { turn, values });
    const entries = this.#waiting.get(members) ?? new Map<number, Entry>();
    const earlier = this.#again === 'adds' ? entries.get(axis)?.values : undefined;
    entries.set(axis, { turn, values: values.map((value, i) => value + (earlier?.[i] ?? 0)) });
    this.#waiting.set(members, entries);
  }

  clear(): void {
    this.#waiting.clear();
    for (let i = 0; this.#slots && i < this.#keys.length; i++)
      this.#slots[this.#keys.values[i]] = 0;
    this.#keys.length = this.#turns.length = this.#values.length = 0;
  }

  /** Ends a step, and gives all that stands. */
  close(): { members: Uint32Array; axes: Uint32Array; values: Float64Array } {
    for (const [members, entries] of this.#waiting)
      for (const [axis, entry] of entries) this.#enter(members, axis, entry);
    this.#waiting.clear();
    this.#stepStart = this.#turn;
    const keys = this.#keys.copy();
    return {
      members: keys.map((key) => Math.floor(key / this.#axes)),
      axes: keys.map((key) => key % this.#axes),
      values: this.#values.copy(),
    };
  }

  #enter(members: Uint32Array, axis: number, { turn, values }: Entry): void {
    const slots = (this.#slots ??= new Uint32Array(this.#size));
    for (let i = 0; i < members.length; i++) {
      const key = this.#axes * members[i] + axis;
      const slot = slots[key] - 1;
      if (slot < 0) {
        this.#keys.push(key);
        this.#turns.push(turn);
        for (const value of values) this.#values.push(value);
        slots[key] = this.#keys.length;
        continue;
      }
      const last = this.#turns.values[slot];
      const adds = this.#again === 'adds' && last > this.#stepStart;
      if (!adds && last > turn) continue;
      this.#turns.values[slot] = turn;
      const held = this.#values.values;
      for (let k = 0, at = slot * values.length; k < values.length; k++, at++)
        held[at] = values[k] + (adds ? held[at] : 0);
    }
  }
}
