import { bytesOf, viewOf } from '../../bytes.ts';
import { joined, type StreamedFile } from '../streamed-file.ts';

/** Reads a stream of pieces by lengths of the caller's choosing. What it gives is valid until the next call. */
export class PieceReader {
  /** How many bytes have been taken or skipped. */
  position = 0;
  readonly #pieces: AsyncGenerator<Uint8Array>;
  #held: Uint8Array = new Uint8Array();
  /** The rest of the piece in which the held bytes end. */
  #ahead: Uint8Array = new Uint8Array();

  constructor(pieces: ReturnType<StreamedFile['pieces']>) {
    this.#pieces = (async function* () {
      yield* pieces;
    })();
  }

  /** It gives fewer bytes only at the end. */
  async peek(length: number): Promise<Uint8Array> {
    if (this.#held.length === 0) this.#held = await this.#next(Infinity);
    const parts: Uint8Array[] = [];
    let last = this.#held;
    for (let had = last.length; had < length && last.length > 0; had += last.length) {
      parts.push(new Uint8Array(last));
      last = await this.#next(length - had);
    }
    if (parts.length > 0) this.#held = joined([...parts, last]);
    return this.#held.subarray(0, length);
  }

  async take(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    this.#held = this.#held.subarray(bytes.length);
    this.position += bytes.length;
    return bytes;
  }

  /** Up to `count` records of this length, in blocks of at most `together`. */
  async *records(length: number, count: number, together: number): AsyncGenerator<DataView> {
    for (let left = count; left > 0 && (await this.peek(length)).length === length;) {
      const taken = Math.min(left, together, Math.floor(this.#held.length / length));
      left -= taken;
      yield viewOf(await this.take(taken * length));
    }
  }

  async *rest(most = Infinity): AsyncGenerator<Uint8Array> {
    for await (const view of this.records(1, most, Infinity)) yield bytesOf(view);
  }

  async skip(length: number): Promise<void> {
    const pieces = this.rest(length);
    while (!(await pieces.next()).done);
  }

  /** Up to `most` of the bytes after those that are held, and none only at the end. */
  async #next(most: number): Promise<Uint8Array> {
    while (this.#ahead.length === 0) {
      const next = await this.#pieces.next();
      if (next.done) break;
      this.#ahead = next.value;
    }
    const bytes = this.#ahead.subarray(0, most);
    this.#ahead = this.#ahead.subarray(bytes.length);
    return bytes;
  }
}
