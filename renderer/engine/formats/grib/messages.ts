import { InputError } from '../../errors.ts';
import type { SeekableFile } from '../seekable-file.ts';
import { indexOfText } from '../text-bytes.ts';
import { damaged, Octets } from './octets.ts';
import { messageIn } from './signature.ts';

/** Some bytes of the file. */
export interface Span {
  start: number;
  length: number;
}

/** Only the `head` of a section is read in indexing. It has all but lists, bitmaps and data. */
export interface Section extends Span {
  head: Octets;
}

const HEAD_BYTES = 128;
const WINDOW_BYTES = 2048;
const END = '7777';

/** Walks through the sections of a file's messages, with about one small read for each message. */
export class Messages {
  /** The place of the next section. */
  at = 0;
  readonly #file: SeekableFile;
  #window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };

  constructor(file: SeekableFile) {
    this.#file = file;
  }

  /** Goes to the next message, past any padding or heading, and gives its edition. */
  next(): number | undefined {
    for (let length = 16; ; length = Math.min(16 * length, 2 ** 20)) {
      const bytes = this.#read(this.at, length);
      const found = messageIn(bytes);
      const isLast = bytes.length < length;
      const passed = bytes.subarray(0, found < 0 ? undefined : found);
      if (indexOfText(passed, END, 0) >= 0) throw damaged('a message has lost its start');
      if (found >= 0) {
        this.at += found;
        return bytes[found + 7];
      }
      if (isLast) return undefined;
      this.at += length - 7;
    }
  }

  /** The next section, whose length is in its first `octets`. */
  section(octets: number): Section {
    return this.take(this.peek(octets).unsigned(1, octets));
  }

  take(length: number): Section {
    if (length < 5) throw damaged('a section is too short');
    this.#expect(length);
    const section = { start: this.at, length, head: this.peek(Math.min(length, HEAD_BYTES)) };
    this.at += length;
    return section;
  }

  peek(length: number): Octets {
    this.#expect(length);
    return new Octets(new Uint8Array(this.#read(this.at, length)));
  }

  /** Goes past the mark that ends the message, which must come just before `end`. */
  finish(end: number): void {
    if (this.at > end - END.length) throw damaged('a section is longer than its message');
    this.at = end - END.length;
    if (indexOfText(this.peek(END.length).bytes, END, 0) !== 0)
      throw damaged('a message does not end where it should');
    this.at = end;
  }

  #expect(length: number): void {
    if (this.at + length > this.#file.size)
      throw new InputError('it is cut short, in the middle of a message. Download it again');
  }

  #read(start: number, length: number): Uint8Array {
    const held = this.#window;
    if (start < held.start || start + length > held.start + held.bytes.length)
      this.#window = { start, bytes: this.#file.read(start, Math.max(length, WINDOW_BYTES)) };
    const from = start - this.#window.start;
    return this.#window.bytes.subarray(from, from + length);
  }
}

/** A section from one of its octets on. */
export function fromOctet({ start, length }: Span, octet: number): Span {
  if (length < octet - 1) throw damaged('a section is too short');
  return { start: start + octet - 1, length: length - octet + 1 };
}
