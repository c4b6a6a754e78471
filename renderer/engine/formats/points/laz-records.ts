import { createLazPerf } from 'laz-perf';
import wasm from 'laz-perf/lib/laz-perf.wasm?url&inline';
import { viewOf } from '../../bytes.ts';
import { InputError } from '../../errors.ts';
import { EXTENDED_COUNT_AT, LASZIP_RECORD, type LasHeader } from './las-header.ts';
import type { PieceReader } from './piece-reader.ts';
import { BLOCK_ROWS } from './points-table.ts';

/** The decoder needs the whole file in its memory, which is 2 GiB at most. */
const MAX_BYTES = 1.8e9;
const MAX_BLOCK_BYTES = 2 ** 20;
const WAVEFORM_FORMATS = [4, 5, 9, 10];
const VARIABLE_CHUNKS = 0xffffffff;
const UNPACK = 'Unpack it to LAS with laszip or PDAL';

interface LazPerf {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  LASZip: new () => {
    open(file: number, length: number): void;
    getPoint(record: number): void;
    delete(): void;
  };
}

/** One that has failed is not used again. Each adds listeners to Node's process, so a sound one is. */
let idle: LazPerf | undefined;

const damaged = () => new InputError('its compressed points are cut short or damaged');

/** The records of a LAZ file, in blocks that are each valid until the next. */
export async function* lazRecords(reader: PieceReader, header: LasHeader) {
  const { points, recordLength, extended } = header;
  const chunkSize = chunkSizeOf(header);
  const end = extended.count > 0 ? extended.start : Infinity;
  const pieces = [header.bytes];
  for await (const piece of reader.rest(end - reader.position)) {
    if (reader.position > MAX_BYTES)
      throw new InputError(`a LAZ file may be up to 1.8 GB. ${UNPACK}`);
    pieces.push(new Uint8Array(piece));
  }
  const length = reader.position;

  let laz = idle;
  idle = undefined;
  laz ??= await startLazPerf();
  const rows = Math.min(BLOCK_ROWS, Math.floor(MAX_BLOCK_BYTES / recordLength));
  const [file, block] = [laz._malloc(length), laz._malloc(rows * recordLength)];
  if (!file || !block) throw new Error('There is not enough memory to unpack this LAZ file.');
  pieces.splice(0).reduce((at, piece) => (laz.HEAPU8.set(piece, at), at + piece.length), file);
  const whole = viewOf(laz.HEAPU8.subarray(file, file + length));
  if (extended.count > 0) whole.setUint32(EXTENDED_COUNT_AT, 0, true);
  checkChunks(whole, header, chunkSize);

  const decoder = new laz.LASZip();
  guarded(() => decoder.open(file, length));
  for (let left = points; left > 0; left -= rows) {
    const last = block + Math.min(rows, left) * recordLength;
    guarded(() => {
      for (let at = block; at < last; at += recordLength) decoder.getPoint(at);
    });
    yield viewOf(laz.HEAPU8.subarray(block, last));
  }
  decoder.delete();
  laz._free(file);
  laz._free(block);
  idle = laz;
}

async function startLazPerf(): Promise<LazPerf> {
  const wasmBinary = Uint8Array.fromBase64(wasm.slice(wasm.indexOf(',') + 1));
  const create = createLazPerf as (settings: object) => Promise<LazPerf>;
  return create({ wasmBinary, printErr: () => undefined });
}

/** laz-perf goes by the point format alone, and would make noise of any other compression than it expects. */
function chunkSizeOf({ records, format, recordLength }: LasHeader): number {
  if (WAVEFORM_FORMATS.includes(format))
    throw new InputError(`LAZ with waveforms (point format ${format}) is not read. ${UNPACK}`);
  const view = viewOf(records.get(LASZIP_RECORD) ?? new Uint8Array());
  const short = (at: number) => view.getUint16(at, true);
  if (view.byteLength < 34 || view.byteLength < 34 + 6 * short(32)) throw damaged();
  const items = Array.from({ length: short(32) }, (_, item) => 34 + 6 * item);
  if (items.reduce((sum, at) => sum + short(at + 2), 0) !== recordLength) throw damaged();
  // Both the compressor and its items are of version 2 for the older formats, and 3 for the newer.
  const version = format < 6 ? 2 : 3;
  if (short(0) !== version || items.some((at) => short(at + 4) !== version))
    throw new InputError(`its version of LAZ compression is not read. ${UNPACK}`);
  return view.getUint32(12, true);
}

/** The table of chunks comes last, so this finds a file that is cut short before any is decoded. */
function checkChunks(whole: DataView, header: LasHeader, chunkSize: number): void {
  const [start, length] = [header.bytes.length, whole.byteLength];
  if (start + 16 > length) throw damaged();
  // A writer that cannot seek gives the table's place at the very end.
  if (whole.getBigInt64(start, true) === -1n)
    whole.setBigInt64(start, whole.getBigInt64(length - 8, true), true);
  const table = Number(whole.getBigInt64(start, true));
  if (table < start + 8 || table + 8 > length) throw damaged();
  const chunks = whole.getUint32(table + 4, true);
  const isEnough = chunkSize === VARIABLE_CHUNKS || chunks * chunkSize >= header.points;
  // Each chunk starts with a whole record, though the last may be empty.
  if (chunks === 0 || (chunks - 1) * header.recordLength > table - start || !isEnough)
    throw damaged();
}

/** The decoder's faults come as traps and as bare strings. */
function guarded(decode: () => void): void {
  try {
    decode();
  } catch {
    throw damaged();
  }
}
