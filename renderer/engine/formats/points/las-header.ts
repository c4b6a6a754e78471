import { viewOf } from '../../bytes.ts';
import { InputError } from '../../errors.ts';
import type { GeoKeys } from '../../raster/grid.ts';
import { decodeGeoKeys, GEO_TAG } from '../geokeys.ts';
import type { PieceReader } from './piece-reader.ts';

// As in ASPRS's LAS specification 1.4, R15.

export interface LasHeader {
  version: string;
  format: number;
  isCompressed: boolean;
  recordLength: number;
  points: number;
  scales: number[];
  offsets: number[];
  prefersWkt: boolean;
  /** The variable-length records that are of use, by their ids. */
  records: Map<number, Uint8Array>;
  /** Those that follow the points. */
  extended: { start: number; count: number };
  /** All that comes before the points. */
  bytes: Uint8Array;
}

export const LASZIP_RECORD = 22204;
export const EXTENDED_COUNT_AT = 243;
const WKT_RECORD = 2112;
/** The shortest record of each point format. */
const RECORD_LENGTHS = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
const [OLD_HEADER_BYTES, NEW_HEADER_BYTES] = [227, 375];
const [RECORD_HEAD, EXTENDED_HEAD] = [54, 60];
const MAX_PREAMBLE_BYTES = 2 ** 26;

const damaged = (fault: string) => new InputError(`its header is damaged: ${fault}`);
const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** It leaves the reader at the first point. */
export async function readLasHeader(reader: PieceReader): Promise<LasHeader> {
  const start = await reader.peek(OLD_HEADER_BYTES);
  if (start.length < OLD_HEADER_BYTES) throw new InputError('it is cut short, in its header');
  const [major, minor] = start.subarray(24, 26);
  const version = `${major}.${minor}`;
  if (major !== 1 || minor > 4)
    throw new InputError(`this is LAS ${version}, and versions 1.0 to 1.4 are read`);
  const [size, pointsAt] = [viewOf(start).getUint16(94, true), viewOf(start).getUint32(96, true)];
  if (size < OLD_HEADER_BYTES || pointsAt < size || pointsAt > MAX_PREAMBLE_BYTES)
    throw damaged(`its points are said to start at byte ${pointsAt}`);
  const bytes = new Uint8Array(await reader.take(pointsAt));
  if (bytes.length < pointsAt) throw new InputError('it is cut short, in its header');

  const view = viewOf(bytes);
  // LAZ sets the top bits.
  const format = bytes[104] & 0x3f;
  const recordLength = view.getUint16(105, true);
  if (format >= RECORD_LENGTHS.length) throw damaged(`there is no point format ${format}`);
  if (recordLength < RECORD_LENGTHS[format])
    throw damaged(`a point of format ${format} cannot fit in ${recordLength} bytes`);
  const triple = (at: number) => [0, 8, 16].map((offset) => view.getFloat64(at + offset, true));
  const [scales, offsets] = [triple(131), triple(155)];
  if (![...scales, ...offsets].every((value) => Math.abs(value) < 1e100) || scales.includes(0))
    throw damaged('its scales or offsets are not usable');
  const isNew = minor === 4 && size >= NEW_HEADER_BYTES;
  const long = (at: number) => (isNew ? Number(view.getBigUint64(at, true)) : 0);

  const records: LasHeader['records'] = new Map();
  let at = size;
  for (let left = view.getUint32(100, true); left > 0 && at + RECORD_HEAD <= pointsAt; left--) {
    const end = at + RECORD_HEAD + view.getUint16(at + 20, true);
    const id = usefulId(bytes.subarray(at, end));
    if (id) records.set(id, bytes.subarray(at + RECORD_HEAD, end));
    at = end;
  }
  return {
    version,
    format,
    isCompressed: bytes[104] > 0x3f,
    recordLength,
    points: long(247) || view.getUint32(107, true),
    scales,
    offsets,
    prefersWkt: (bytes[6] & 0x10) > 0,
    records,
    extended: { start: long(235), count: isNew ? view.getUint32(EXTENDED_COUNT_AT, true) : 0 },
    bytes,
  };
}

/** Adds the records that follow the points, once those have been read. */
export async function readExtendedRecords(reader: PieceReader, header: LasHeader): Promise<void> {
  const { start, count } = header.extended;
  if (count === 0 || start < reader.position) return;
  await reader.skip(start - reader.position);
  for (let left = Math.min(count, 2 ** 12); left > 0; left--) {
    const head = await reader.take(EXTENDED_HEAD);
    if (head.length < EXTENDED_HEAD) throw new InputError('it is cut short, after its points');
    const [id, length] = [usefulId(head), Number(viewOf(head).getBigUint64(20, true))];
    if (id && length < 2 ** 20) header.records.set(id, new Uint8Array(await reader.take(length)));
    else await reader.skip(length);
  }
}

function usefulId(record: Uint8Array): number | undefined {
  const isUseful = /^(LASF_Projection|laszip encoded)/.test(textOf(record.subarray(2, 18)));
  return isUseful ? viewOf(record).getUint16(18, true) : undefined;
}

/** Its coordinate system as well-known text and as GeoTIFF's keys, the one that it prefers first. */
export async function systemsOf({ records, prefersWkt }: LasHeader): Promise<GeoKeys[]> {
  const payload = (id: number) => records.get(id) ?? new Uint8Array();
  const listIn = (id: number, size: 2 | 8) => {
    const view = viewOf(payload(id));
    return Array.from({ length: Math.floor(view.byteLength / size) }, (_, at) =>
      size === 2 ? view.getUint16(2 * at, true) : view.getFloat64(8 * at, true),
    );
  };
  const keys = decodeGeoKeys({
    directory: listIn(GEO_TAG.directory, 2),
    doubles: listIn(GEO_TAG.doubles, 8),
    text: textOf(payload(GEO_TAG.text)),
  });
  const wkt = textOf(payload(WKT_RECORD));
  const written = wkt ? (await import('../prj.ts')).readPrj(wkt).geoKeys : undefined;
  return (prefersWkt ? [written, keys] : [keys, written])
    .map((system) => system ?? {})
    .filter((system) => Object.keys(system).length > 0);
}
