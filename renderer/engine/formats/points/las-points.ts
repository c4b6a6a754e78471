import { InputError } from '../../errors.ts';
import { classTitle } from '../../models/points-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import { checkSize, ColumnStore } from './column-store.ts';
import { readExtendedRecords, readLasHeader, systemsOf, type LasHeader } from './las-header.ts';
import type { PieceReader } from './piece-reader.ts';
import { BLOCK_ROWS, cutShort, sampleOf, type PointsTable } from './points-table.ts';

const NAMES = ['x', 'y', 'z', 'intensity', 'classification', 'return_number'];
const COLOURS = ['red', 'green', 'blue'];
/** Where a record has its colour, by point format. */
const COLOUR_AT: Partial<Record<number, number>> = { 2: 20, 3: 28, 5: 28, 7: 30, 8: 30, 10: 30 };
const FIRST_NEW_FORMAT = 6;
const GROUND = 2;
const NOISE = [7, 18];
/** They are counted after the classes. */
const WITHHELD = 256;

/** Reads LAS or LAZ. It keeps the `wanted` classes, or else all but noise. */
export async function readLas(reader: PieceReader, wanted?: number[]): Promise<PointsTable> {
  const header = await readLasHeader(reader);
  const { version, format, points, recordLength, isCompressed } = header;
  if (points === 0) throw new InputError('it holds no points');
  const names = COLOUR_AT[format] ? [...NAMES, ...COLOURS] : NAMES;
  const width = names.length;
  checkSize(points, wanted ? 1 : width);
  const kept = Uint8Array.from({ length: WITHHELD + 1 }, (_, code) =>
    Number(wanted ? wanted.includes(code) : code < WITHHELD && !NOISE.includes(code)),
  );
  const counts = new Uint32Array(WITHHELD + 1);
  const store = new ColumnStore(width, 3);
  const cells = new Float64Array(BLOCK_ROWS * width);
  const sample: string[][] = [];
  const blocks = isCompressed
    ? (await import('./laz-records.ts')).lazRecords(reader, header)
    : reader.records(recordLength, points, BLOCK_ROWS);
  let seen = 0;
  for await (const view of blocks) {
    const block = cells.subarray(0, decode(view, header, kept, counts, cells));
    seen += view.byteLength / recordLength;
    sample.push(...sampleOf(block, width, sample.length));
    // The share that is kept may rise later on.
    const share = Math.min(1, (1.1 * (store.rows + block.length / width)) / seen);
    store.append(block, share * points);
  }
  if (seen < points) throw cutShort(seen, points);
  await readExtendedRecords(reader, header);

  const classes = [...counts.subarray(0, WITHHELD)]
    .map((count, code) => ({ code, points: count, kept: kept[code] > 0 }))
    .filter((own) => own.points > 0);
  if (store.rows === 0) {
    const present = classes.map(({ code }) => classTitle(code)).join(', ');
    throw new InputError(
      present
        ? `no point is of the classes to keep. Choose among its own (--classes): ${present}`
        : 'all its points are withheld',
    );
  }
  return {
    format: `${isCompressed ? 'LAZ' : 'LAS'} ${version}, point format ${format}`,
    points: store.rows,
    names,
    columns: store.finish(),
    sample,
    classes,
    systems: await systemsOf(header),
    notes: notesOn(classes, counts[WITHHELD], wanted),
  };
}

/** Counts the records by class, and writes those that are kept as rows. Gives how many cells it filled. */
function decode(
  view: DataView,
  { format, recordLength, scales, offsets }: LasHeader,
  kept: Uint8Array,
  counts: Uint32Array,
  cells: Float64Array,
): number {
  const isNew = format >= FIRST_NEW_FORMAT;
  const [withheldBit, returnBits] = isNew ? [0x04, 0x0f] : [0x80, 0x07];
  const colourAt = COLOUR_AT[format] ?? 0;
  const end = view.byteLength;
  let filled = 0;
  for (let at = 0; at < end; at += recordLength) {
    const flags = view.getUint8(at + 15);
    const code = flags & withheldBit ? WITHHELD : isNew ? view.getUint8(at + 16) : flags & 0x1f;
    counts[code]++;
    if (kept[code] === 0) continue;
    for (let axis = 0; axis < 3; axis++)
      cells[filled++] = view.getInt32(at + 4 * axis, true) * scales[axis] + offsets[axis];
    cells[filled++] = view.getUint16(at + 12, true);
    cells[filled++] = code;
    cells[filled++] = view.getUint8(at + 14) & returnBits;
    for (let band = 0; colourAt > 0 && band < 3; band++)
      cells[filled++] = view.getUint16(at + colourAt + 2 * band, true);
  }
  return filled;
}

function notesOn(
  classes: NonNullable<PointsTable['classes']>,
  withheld: number,
  wanted?: number[],
): string[] {
  const has = (wantedCode: number) => classes.some(({ code }) => code === wantedCode);
  const noise = classes.reduce((sum, own) => sum + (own.kept ? 0 : own.points), 0);
  const absent = wanted?.filter((code) => !has(code)) ?? [];
  const isMixed = has(GROUND) && classes.filter(({ kept }) => kept).length > 1;
  const byDefault = [
    noise > 0 && `All classes are kept but noise (7 and 18), which has ${counted(noise, 'point')}.`,
    isMixed &&
      `${noise > 0 ? 'For' : 'All its classes are kept. For'} bare earth, keep only class 2, which is ground (--classes 2).`,
  ];
  return [
    withheld > 0 && `Points marked as withheld are left out: ${formatNumber(withheld)}.`,
    absent.length > 0 && `It has no points of class ${absent.join(', ')}.`,
    ...(wanted ? [] : byDefault),
  ].filter((note) => note !== false);
}
