import { powerAbove } from '../spans.ts';
import type { GrowingList } from './growing-list.ts';

export const MAX_ID = 2 ** 32 - 1;

/** Appends a file's ids to a list, and finds their places in it. Its memory goes by their number, not their size. */
export class IdIndex {
  readonly first: number;
  count = 0;
  readonly #ids: GrowingList<Uint32Array>;
  /** Hashed chains. There are none while each id is one more than the last. */
  #heads?: Int32Array;
  #links = new Int32Array();

  /** Nothing else may add to the list until this index has all its ids. */
  constructor(ids: GrowingList<Uint32Array>) {
    this.#ids = ids;
    this.first = ids.length;
  }

  /** -1 where there is none. */
  placeOf(id: number): number {
    const ids = this.#ids.values;
    if (!this.#heads) {
      const offset = id - ids[this.first];
      return offset >= 0 && offset < this.count ? this.first + offset : -1;
    }
    for (let at = this.#heads[this.#chainOf(id)]; at >= 0; at = this.#links[at])
      if (ids[this.first + at] === id) return this.first + at;
    return -1;
  }

  add(id: number): void {
    this.#ids.push(id);
    const at = this.count++;
    if (!this.#heads && id === this.#ids.values[this.first] + at) return;
    if (this.#heads && at < this.#links.length) return this.#link(this.#heads, at);
    this.#links = new Int32Array(powerAbove(2 * this.count));
    this.#heads = new Int32Array(this.#links.length).fill(-1);
    for (let i = 0; i < this.count; i++) this.#link(this.#heads, i);
  }

  /** The places of those of first, first + step, … last that exist. */
  placesIn(first: number, last: number, step: number, into: GrowingList<Uint32Array>): void {
    if ((last - first) / step < this.count) {
      for (let id = first; id <= last; id += step)
        if (this.placeOf(id) >= 0) into.push(this.placeOf(id));
      return;
    }
    for (let place = this.first; place < this.first + this.count; place++) {
      const id = this.#ids.values[place];
      if (id >= first && id <= last && (id - first) % step === 0) into.push(place);
    }
  }

  #link(heads: Int32Array, at: number): void {
    const chain = this.#chainOf(this.#ids.values[this.first + at]);
    this.#links[at] = heads[chain];
    heads[chain] = at;
  }

  /** Ids that are close stay close in memory, and strides of any size are spread. */
  #chainOf(id: number): number {
    return (id + (Math.imul(id >>> 8, 0x9e3779b1) >>> 6)) & (this.#links.length - 1);
  }
}
