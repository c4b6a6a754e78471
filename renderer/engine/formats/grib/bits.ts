import { joined } from '../streamed-file.ts';
import { damaged } from './octets.ts';

/** The bytes that must follow the data, so that a whole word can be fetched at its last bit. */
export const SLACK = 4;

/** Whole numbers of up to 32 bits, one after another, with the highest bit first. */
export class Bits {
  readonly #view: DataView;
  readonly #end: number;
  #at = 0;

  /** `bytes` ends with the `SLACK`. */
  constructor(bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#end = 8 * (bytes.length - SLACK);
  }

  /** For bytes that have no slack. */
  static copyOf(bytes: Uint8Array): Bits {
    return new Bits(joined([bytes, new Uint8Array(SLACK)]));
  }

  /** The next numbers, up to the end of their last byte. */
  list(count: number, width: number): Float64Array {
    this.#expect(count, width);
    const values = new Float64Array(count);
    this.fill(values, 0, count, width, 0);
    this.#at += -this.#at & 7;
    return values;
  }

  /** Puts the next numbers, each plus `base`, in the places from `first` up to `last`. */
  fill(values: Float64Array, first: number, last: number, width: number, base: number): void {
    this.#expect(last - first, width);
    const view = this.#view;
    const spare = 32 - width;
    let at = this.#at;
    if (width === 0) values.fill(base, first, last);
    else if (width <= 25) {
      for (let place = first; place < last; place++, at += width)
        values[place] = base + ((view.getInt32(at >>> 3) << (at & 7)) >>> spare);
    } else {
      for (let place = first; place < last; place++, at += width) {
        const rest = view.getUint8((at >>> 3) + 4) >>> (8 - (at & 7));
        values[place] = base + (((view.getInt32(at >>> 3) << (at & 7)) | rest) >>> spare);
      }
    }
    this.#at = at;
  }

  /** The next IEEE numbers, from the start of a byte. */
  floats(count: number, width: 32 | 64): Float32Array {
    this.#expect((count * width) / 32, 32);
    const [view, first] = [this.#view, this.#at / 8];
    const values = new Float32Array(count);
    for (let place = 0; place < count; place++) {
      values[place] =
        width === 32 ? view.getFloat32(first + 4 * place) : view.getFloat64(first + 8 * place);
    }
    this.#at += count * width;
    return values;
  }

  #expect(count: number, width: number): void {
    if (width > 32) throw damaged(`a value has ${width} bits`);
    if (this.#at + count * width > this.#end) throw damaged('a field has too few values');
  }
}
