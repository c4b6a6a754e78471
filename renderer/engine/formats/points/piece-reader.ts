import { joined, type StreamedFile } from '../streamed-file.ts';

/** Reads a stream of pieces by lengths of the caller's choosing. What it gives is valid until the next call. */
export class PieceReader {
  /** How many bytes have been taken or skipped. */
  position = 0;
  readonly #pieces: AsyncGenerator<Uint8Array>;
  #held: Uint8Array = new Uint8Array();

  constructor(pieces: ReturnType<StreamedFile['pieces']>) {
    this.#pieces = (async function* () {
      yield* pieces;
    })();
  }

  /** It gives fewer bytes only at the end. */
  async peek(length: number): Promise<Uint8Array> {
    const earlier: Uint8Array[] = [];
    for (let had = this.#held.length; had < length; had += this.#held.length) {
      if (this.#held.length > 0) earlier.push(new Uint8Array(this.#held));
      if (!(await this.#advance())) break;
    }
    if (earlier.length > 0) this.#held = joined([...earlier, this.#held]);
    return this.#held.subarray(0, length);
  }

  async take(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    this.#held = this.#held.subarray(bytes.length);
    this.position += bytes.length;
    return bytes;
  }

  /** As many whole records as are at hand, up to `most`. None means that the stream has ended. */
  async records(length: number, most: number): Promise<Uint8Array> {
    if ((await this.peek(length)).length < length) return new Uint8Array();
    return this.take(length * Math.min(most, Math.floor(this.#held.length / length)));
  }

  async skip(length: number): Promise<void> {
    const end = this.position + length;
    while (this.position < end && (await this.records(1, end - this.position)).length > 0);
  }

  async *rest(): AsyncGenerator<Uint8Array> {
    for (let bytes; (bytes = await this.records(1, Infinity)).length > 0;) yield bytes;
  }

  async #advance(): Promise<boolean> {
    const next = await this.#pieces.next();
    this.#held = next.done ? new Uint8Array() : next.value;
    return !next.done;
  }
}
