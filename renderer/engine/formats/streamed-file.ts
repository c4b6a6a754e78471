import { sha256 } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { MAX_QUOTED_BYTES } from './dialect.ts';

/** A file that is read piece by piece, since its text may be several times the size of its numbers. */
export interface StreamedFile {
  name: string;
  size: number;
  /** A piece is valid only until the next is asked for. */
  pieces(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Once the pieces have been read. */
  sha256(): Promise<string> | string;
}

export const PIECE_BYTES = 2 ** 20;
/** No deflated stream expands more than this. */
export const MAX_EXPANSION = 1032;
const MAX_LINE_BYTES = 2 ** 24;
const [LF, CR, QUOTE] = [10, 13, 34];

export function streamed(name: string, bytes: Uint8Array): StreamedFile {
  return {
    name,
    size: bytes.length,
    *pieces() {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES)
        yield bytes.subarray(at, at + PIECE_BYTES);
    },
    sha256: () => sha256(bytes),
  };
}

export async function* gunzipped(pieces: ReturnType<StreamedFile['pieces']>) {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const feed = async () => {
    for await (const piece of pieces) await writer.write(new Uint8Array(piece));
    await writer.close();
  };
  // Whichever side fails, the reading side reports it.
  void feed().catch((error: unknown) => Promise.allSettled([writer.abort(error)]));
  try {
    yield* readable;
  } catch {
    throw new InputError('the archive is cut short or damaged');
  }
}

/** The same bytes in blocks of whole lines, each valid until the next. */
export async function* inWholeLines(pieces: ReturnType<StreamedFile['pieces']>) {
  let held = new Uint8Array(2 * PIECE_BYTES);
  let length = 0;
  for await (const piece of pieces) {
    if (length > MAX_LINE_BYTES) throw new InputError('it has a line of more than 16 MB');
    if (length + piece.length > held.length) held = joined([held, piece]);
    held.set(piece, length);
    length += piece.length;
    if (length < PIECE_BYTES / 2) continue;
    // A CR that ends the piece may be half of a CRLF.
    const end = held.lastIndexOf(LF, length - 1) + 1 || held.lastIndexOf(CR, length - 2) + 1;
    const cut = outsideQuotes(held.subarray(0, end));
    if (cut > 0) yield held.subarray(0, cut);
    held.copyWithin(0, cut, length);
    length -= cut;
  }
  yield held.subarray(0, length);
}

/** The end of the last of these lines that does not end within a quoted cell. */
function outsideQuotes(lines: Uint8Array): number {
  const earliest = Math.max(0, lines.length - 2 * MAX_QUOTED_BYTES);
  if (!lines.includes(QUOTE, earliest)) return lines.length;
  let open = 0;
  for (let at = 0; at < lines.length; at++) open ^= Number(lines[at] === QUOTE);
  for (let end = lines.length; end > earliest; end--) {
    const byte = lines[end - 1];
    if (byte === QUOTE) open ^= 1;
    if (!open && (byte === LF || end === lines.length)) return end;
  }
  return lines.length;
}

export function joined(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
