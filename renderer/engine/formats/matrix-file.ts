import { sha256 } from '../bytes.ts';
import { inFile, InputError } from '../errors.ts';
import { structureOf } from '../linalg/structure.ts';
import { testSystems } from '../linalg/test-systems.ts';
import { checkMatrixSize, GENERATED, type LoadedMatrix } from '../models/matrix-model.ts';
import type { Origin, ReadOptions } from '../models/origin.ts';
import { isArchive, unpack } from './archive.ts';
import { hasMarketBanner } from './market-header.ts';
import { MarketReader } from './market-reader.ts';
import { readMatrixTable, type MatrixFile } from './matrix-table.ts';
import { readNumberTable } from './number-table.ts';
import {
  gunzipped,
  inWholeLines,
  joined,
  MAX_EXPANSION,
  PIECE_BYTES,
  streamed,
  type StreamedFile,
} from './streamed-file.ts';
import { headingsIn, namesDiagonals } from './table-columns.ts';
import { stemOf } from './terrain-file.ts';

const MARKET_NAME = /\.(mtx|mm)(\.(gz|zip))?$/i;
const MAX_WHOLE_BYTES = 2 ** 31 - 1;
const MAX_STREAMED_BYTES = 2 ** 34;

/** Whether a file that could be anything is a matrix, by its name and its first bytes. */
export function looksLikeMatrix(name: string, start: Uint8Array): boolean {
  const lines = linesOf(start.subarray(0, 2 ** 14)).slice(0, 50);
  return (
    MARKET_NAME.test(name) ||
    hasMarketBanner(lines) ||
    lines.some((line) => namesDiagonals(headingsIn(line))) ||
    // One column of numbers is no landscape.
    (lines.length > 2 &&
      lines.slice(1).every((line) => /^\s*([-+]?[\d.]+(e[-+]?\d+)?)?\s*$/i.test(line)))
  );
}

/** Reads a Matrix Market file or a table, perhaps compressed. With `vectors`, a table's columns are those. */
export async function readMatrix(
  file: StreamedFile,
  options: ReadOptions,
  vectors = false,
): Promise<LoadedMatrix> {
  try {
    const read = await decode(file, options, vectors);
    const source = { file: file.name, format: read.format, sha256: await file.sha256(), options };
    return loaded(read, stemOf(file.name), source);
  } catch (error) {
    throw inFile(file.name, error);
  }
}

/** Takes "generated:NAME:ORDER". */
export async function generateMatrix(file: string): Promise<LoadedMatrix> {
  const [name, size = ''] = file.slice(GENERATED.length).toLowerCase().split(':');
  const order = Number(size);
  if (!Object.hasOwn(testSystems, name) || !Number.isInteger(order) || order < 1) {
    throw new InputError(
      `${file}: write it like ${GENERATED}poisson-2d:250000, with a whole order and one of ` +
        `${Object.keys(testSystems).join(', ')}.`,
    );
  }
  const system = testSystems[name as keyof typeof testSystems];
  try {
    checkMatrixSize(order, order, system.entries(order));
  } catch (error) {
    throw inFile(file, error);
  }
  const made = { format: 'generated', ...system.make(order) };
  const hash = await sha256(new TextEncoder().encode(`${name}:${order}`));
  const source = { file, format: made.format, sha256: hash, options: {} };
  return loaded(made, `${name}-${made.matrix.rows}`, source);
}

function loaded(read: MatrixFile, name: string, source: Origin['source']): LoadedMatrix {
  const { matrix, rightSide, notes = [] } = read;
  const structure = structureOf(matrix);
  if (!Number.isFinite(structure.frobeniusNorm + structure.sum))
    throw new InputError('its values are too large to add up. Scale them down');
  const hasRightSide = rightSide !== undefined;
  return { kind: 'matrix', name, source, notes, structure, hasRightSide, matrix, rightSide };
}

async function decode(
  file: StreamedFile,
  options: ReadOptions,
  vectors: boolean,
): Promise<MatrixFile> {
  const { name, size } = file;
  if (/\.(tar(\.gz)?|tgz)$/i.test(name))
    throw new InputError('this is an archive of a folder. Unpack it, and open the .mtx file in it');
  if (/\.zip$/i.test(name))
    return decode(await onlyMember(name, await wholeOf(file.pieces())), options, vectors);
  const packed = /\.gz$/i.test(name);
  const blocks = inWholeLines(packed ? gunzipped(file.pieces()) : file.pieces());
  const first = (await blocks.next()).value ?? new Uint8Array();
  if (first.length === 0) throw new InputError('the file is empty');
  if (first.subarray(0, 4096).includes(0))
    throw new InputError(
      'this is not UTF-8 text. Save it as a Matrix Market file or as CSV, in UTF-8',
    );

  const lines = linesOf(first.subarray(0, PIECE_BYTES));
  if (!hasMarketBanner(lines) && !MARKET_NAME.test(name)) {
    const bytes = await wholeOf(blocks, first);
    return readMatrixTable(readNumberTable(bytes, options.decimal), vectors);
  }
  const reader = new MarketReader(lines, packed ? size * MAX_EXPANSION : size, options.decimal);
  reader.take(first);
  let read = first.length;
  for await (const block of blocks) {
    if ((read += block.length) > MAX_STREAMED_BYTES)
      throw new InputError('its text is above the limit of 16 GiB');
    reader.take(block);
  }
  return reader.finish();
}

async function onlyMember(name: string, bytes: Uint8Array): Promise<StreamedFile> {
  const members = isArchive({ name, bytes }) ? await unpack({ name, bytes }) : [];
  if (members.length !== 1 || /\.(zip|gz)$/i.test(members[0].name))
    throw new InputError('this is not a zip of one matrix. Unpack it, and open the matrix');
  return streamed(members[0].name, members[0].bytes);
}

async function wholeOf(pieces: ReturnType<StreamedFile['pieces']>, first?: Uint8Array) {
  const copies = [new Uint8Array(first ?? [])];
  let size = 0;
  for await (const piece of pieces) {
    if ((size += piece.length) > MAX_WHOLE_BYTES)
      throw new InputError(
        'it is above the limit of 2 GiB. Only a Matrix Market file may be larger',
      );
    copies.push(new Uint8Array(piece));
  }
  return joined(copies);
}

function linesOf(bytes: Uint8Array): string[] {
  return new TextDecoder().decode(bytes).split(/\r\n|\r|\n/);
}
