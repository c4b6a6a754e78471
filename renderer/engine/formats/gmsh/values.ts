import { InputError } from '../../errors.ts';
import { numbersIn } from '../text-bytes.ts';

/** The numbers of a section, one after another. A `size` is an id or a count of version 4. */
export interface Values {
  int(): number;
  size(): number;
  real(): number;
  /** One that need not be finite, such as the bound of an empty entity. */
  skipReal(): void;
}

export function cutShort(section: string): InputError {
  return new InputError(`its $${section} section is cut short or damaged`);
}

export class TextValues implements Values {
  readonly #numbers: Float64Array;
  readonly #section: string;
  #at = 0;

  constructor(bytes: Uint8Array, section: string) {
    this.#numbers = numbersIn(bytes);
    this.#section = section;
  }

  get isSpent(): boolean {
    return this.#at === this.#numbers.length;
  }

  int(): number {
    const value = this.real();
    if (!Number.isInteger(value)) throw cutShort(this.#section);
    return value;
  }

  size(): number {
    return this.int();
  }

  real(): number {
    const value = this.#numbers[this.#at++];
    if (!Number.isFinite(value)) throw cutShort(this.#section);
    return value;
  }

  skipReal(): void {
    if (this.#at++ >= this.#numbers.length) throw cutShort(this.#section);
  }
}

export interface Layout {
  isLittleEndian: boolean;
  sizeBytes: number;
}

export class BinaryValues implements Values {
  at: number;
  readonly #view: DataView;
  readonly #layout: Layout;
  readonly #section: string;

  constructor(bytes: Uint8Array, at: number, layout: Layout, section: string) {
    this.at = at;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#layout = layout;
    this.#section = section;
  }

  int(): number {
    return this.#view.getInt32(this.#take(4), this.#layout.isLittleEndian);
  }

  size(): number {
    const { isLittleEndian, sizeBytes } = this.#layout;
    const first = this.int() >>> 0;
    if (sizeBytes === 4) return first;
    const second = this.int() >>> 0;
    return isLittleEndian ? first + second * 2 ** 32 : second + first * 2 ** 32;
  }

  real(): number {
    const value = this.#view.getFloat64(this.#take(8), this.#layout.isLittleEndian);
    if (!Number.isFinite(value)) throw cutShort(this.#section);
    return value;
  }

  skipReal(): void {
    this.#take(8);
  }

  #take(bytes: number): number {
    if ((this.at += bytes) > this.#view.byteLength) throw cutShort(this.#section);
    return this.at - bytes;
  }
}
