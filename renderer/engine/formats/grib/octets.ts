import { InputError } from '../../errors.ts';

export function damaged(cause: string): InputError {
  return new InputError(`it is damaged (${cause}). Download it again`);
}

/** A section of a message. Its octets count from 1, as in the WMO's manual. */
export class Octets {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  unsigned(first: number, count = 1): number {
    if (first + count - 1 > this.bytes.length) throw damaged('a section is too short');
    let value = 0;
    for (let at = first - 1; at < first + count - 1; at++) value = 256 * value + this.bytes[at];
    return value;
  }

  signed(first: number, count = 1): number {
    return withSign(this.unsigned(first, count), 8 * count);
  }

  /** A value that is not given has every bit set. */
  isMissing(first: number, count = 1): boolean {
    return this.unsigned(first, count) === 256 ** count - 1;
  }

  /** One octet with a power of ten, then four with what is divided by it. */
  scaled(first: number): number {
    return this.signed(first + 1, 4) / 10 ** (this.isMissing(first) ? 0 : this.signed(first));
  }

  ieee(first: number): number {
    return new Float32Array(Uint32Array.of(this.unsigned(first, 4)).buffer)[0];
  }

  /** A sign, a power of 16 in excess of 64, and a fraction of 24 bits. */
  ibm(first: number): number {
    const head = this.unsigned(first);
    const size = (this.unsigned(first + 1, 3) / 2 ** 24) * 16 ** ((head & 127) - 64);
    return head & 128 ? -size : size;
  }
}

/** GRIB has no two's complement: the first bit is the sign, and the rest are the size. */
export function withSign(value: number, bits: number): number {
  const sign = 2 ** (bits - 1);
  return value >= sign ? sign - value : value;
}
