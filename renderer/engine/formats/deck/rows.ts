import { decimalValue } from '../decimal.ts';
import { MAX_ID } from '../id-index.ts';
import type { Card } from './cards.ts';
import { DeckError, shown, type Place, type Source } from './place.ts';

// One by one, so that the bundler can put each number in its place.
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_E = 0x65;
const LOWER_CASE = 0x20;

const decoder = new TextDecoder();

/** Fortran writes an exponent with an E, a D, or its sign alone. NaN where it is no number. */
export function fortranNumber(text: string): number {
  const parts = /^([-+]?(?:\d+(?:\.\d*)?|\.\d+))(?:[ed]([-+]?\d+)|([-+]\d+))?$/i.exec(text);
  const value = parts ? Number(`${parts[1]}e${parts.at(2) ?? parts.at(3) ?? 0}`) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** Steps through a card's lines of data. Numbers are read from the bytes, and a string is made only on demand. */
export class Rows implements Place {
  source: Source;
  /** Of the present line. */
  start: number;
  /** Its fields, less any blank ones at the end. */
  count = 0;
  readonly card: Card;
  /** NaN for a field that is blank, a word, or a number of a rare form. */
  readonly #values = [NaN];
  /** Where each field's comma is. */
  readonly #ends = [0];
  #piece = 0;
  #at = 0;
  #end = 0;

  constructor(card: Card) {
    this.card = card;
    this.source = card.source;
    this.start = card.start;
  }

  /** Goes to the next line that has anything on it. */
  next(): boolean {
    for (;;) {
      while (this.#at < this.#end) {
        this.#readLine();
        if (this.count > 0) return true;
      }
      const lines = this.card.data.at(this.#piece++);
      if (!lines) return false;
      [this.source, this.#at, this.#end] = [lines.source, lines.start, lines.end];
    }
  }

  text(field: number): string {
    if (field >= this.count) return '';
    const start = field === 0 ? this.start : this.#ends[field - 1] + 1;
    return decoder.decode(this.source.bytes.subarray(start, this.#ends[field])).trim();
  }

  /** As a message may give it. */
  shown(field: number): string {
    return shown(this, this.text(field));
  }

  isNumber(field: number): boolean {
    return field < this.count && !Number.isNaN(this.#values[field]);
  }

  /** A blank field is an error, unless there is a value for it. */
  number(field: number, blank?: number): number {
    if (this.isNumber(field)) return this.#values[field];
    const text = this.text(field);
    const value = text ? fortranNumber(text) : (blank ?? NaN);
    if (!Number.isNaN(value)) return value;
    throw this.fault(
      text
        ? `"${this.shown(field)}" is not a number`
        : `${this.card.title} needs a number as value ${field + 1} of this line`,
    );
  }

  id(field: number): number {
    const id = this.number(field);
    if (id >>> 0 === id) return id;
    throw this.fault(`${this.shown(field)} is not a whole number from 0 to ${MAX_ID}`);
  }

  /** Three numbers, of which blank ones are 0. */
  vector(field: number): [number, number, number] {
    return [this.number(field, 0), this.number(field + 1, 0), this.number(field + 2, 0)];
  }

  /** Further values would mean something that is not read, or a comma as the decimal mark. */
  atMost(count: number): void {
    if (this.count <= count) return;
    throw this.fault(
      `this line of ${this.card.title} has ${this.count} values, and may have ${count}`,
    );
  }

  fault(complaint: string): DeckError {
    return new DeckError(this, complaint);
  }

  #readLine(): void {
    const { bytes } = this.source;
    const end = this.#end;
    let at = (this.start = this.#at);
    let count = 0;
    for (let field = 0; ; field++, at++) {
      while (bytes[at] === SPACE && at < end) at++;
      // Most fields are ids, so they are tried first.
      let id = 0;
      let past = at;
      for (let digit; (digit = bytes[past] - ZERO) >= 0 && digit <= 9; past++)
        id = (10 * id + digit) | 0;
      if (bytes[past] === COMMA && past > at && past - at <= 9) {
        this.#values[field] = id;
        this.#ends[field] = at = past;
        count = field + 1;
        continue;
      }
      while (at < end && bytes[at] <= SPACE && bytes[at] !== LF && bytes[at] !== CR) at++;
      const first = at;
      const sign = at < end ? bytes[at] : LF;
      if (sign === MINUS || sign === PLUS) at++;
      const digitsAt = at;
      // The first nine digits that count are gathered as an integer, and any further ones apart.
      let head = 0;
      let tail = 0;
      let tailDigits = 0;
      let pointAt = -1;
      let byte = LF;
      for (; at < end; at++) {
        byte = bytes[at];
        const digit = byte - ZERO;
        if (digit >>> 0 > 9) {
          if (byte !== POINT || pointAt >= 0) break;
          pointAt = at;
        } else if (head < 1e8) head = (10 * head + digit) | 0;
        else {
          tail = 10 * tail + digit;
          tailDigits++;
        }
      }
      let isPlain = at - digitsAt > (pointAt < 0 ? 0 : 1);
      let power = pointAt < 0 ? 0 : pointAt + 1 - at;
      if (isPlain && (byte | LOWER_CASE) === LETTER_E) {
        const direction = bytes[++at];
        if (direction === MINUS || direction === PLUS) at++;
        const exponentAt = at;
        let exponent = 0;
        for (; at < end && (bytes[at] - ZERO) >>> 0 <= 9; at++)
          exponent = 10 * exponent + bytes[at] - ZERO;
        isPlain = at > exponentAt;
        power += direction === MINUS ? -exponent : exponent;
      }
      for (let quoted = false; at < end; at++) {
        byte = bytes[at];
        if ((byte === COMMA && !quoted) || byte === LF || byte === CR) break;
        if (byte > SPACE) isPlain = false;
        if (byte === QUOTE) quoted = !quoted;
      }
      const value = isPlain ? decimalValue(head, tail, tailDigits, power) : NaN;
      this.#values[field] = sign === MINUS ? -value : value;
      this.#ends[field] = at;
      if (at > first) count = field + 1;
      if (at >= end || byte !== COMMA) break;
    }
    this.count = count;
    this.#at = at + 1;
  }
}
