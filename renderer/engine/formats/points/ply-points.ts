import { InputError } from '../../errors.ts';
import { counted, formatNumber } from '../../wording.ts';
import { NumberScanner } from '../number-scanner.ts';
import { inWholeLines } from '../streamed-file.ts';
import { checkSize, ColumnStore } from './column-store.ts';
import type { PieceReader } from './piece-reader.ts';
import { BLOCK_ROWS, cutShort, sampleOf, type PointsTable } from './points-table.ts';

interface Scalar {
  bytes: number;
  read(view: DataView, at: number, little: boolean): number;
}

interface Element {
  name: string;
  count: number;
  /** A list has no type. */
  properties: { name: string; type?: Scalar }[];
}

const MAX_HEADER_BYTES = 2 ** 18;
const SCALARS: [names: string[], Scalar][] = [
  [['char', 'int8'], { bytes: 1, read: (view, at) => view.getInt8(at) }],
  [['uchar', 'uint8'], { bytes: 1, read: (view, at) => view.getUint8(at) }],
  [['short', 'int16'], { bytes: 2, read: (view, at, little) => view.getInt16(at, little) }],
  [['ushort', 'uint16'], { bytes: 2, read: (view, at, little) => view.getUint16(at, little) }],
  [['int', 'int32'], { bytes: 4, read: (view, at, little) => view.getInt32(at, little) }],
  [['uint', 'uint32'], { bytes: 4, read: (view, at, little) => view.getUint32(at, little) }],
  [['float', 'float32'], { bytes: 4, read: (view, at, little) => view.getFloat32(at, little) }],
  [['double', 'float64'], { bytes: 8, read: (view, at, little) => view.getFloat64(at, little) }],
];

/** The properties of the vertices are the columns. Other elements are passed over. */
export async function readPly(reader: PieceReader): Promise<PointsTable> {
  const { format, elements, lines } = await readHeader(reader);
  const place = elements.findIndex(({ name }) => /^vert(ex|ices)$/i.test(name));
  if (place < 0) throw new InputError('it has no vertices');
  const [vertex, before] = [elements[place], elements.slice(0, place)];
  const width = scalarsOf(vertex).length;
  if (width < 2) throw new InputError('its vertices have no x and y');
  checkSize(vertex.count, width);

  const store = new ColumnStore(width);
  const words: PointsTable['words'] = new Map();
  const blocks =
    format === 'ascii'
      ? textBlocks(reader, vertex, before, lines, words)
      : binaryBlocks(reader, vertex, before, format === 'binary_little_endian');
  let sample: string[][] | undefined;
  for await (const block of blocks) {
    sample ??= sampleOf(block, width);
    store.append(block, vertex.count);
  }
  if (store.rows < vertex.count) throw cutShort(store.rows, vertex.count);
  return {
    format: `PLY, ${format === 'ascii' ? 'text' : 'binary'}`,
    points: store.rows,
    names: vertex.properties.map(({ name }) => name),
    columns: store.finish(),
    words,
    sample: sample ?? [],
    notes: [],
  };
}

async function readHeader(reader: PieceReader) {
  // One character a byte, so that places in the text are places in the file.
  const start = await reader.peek(MAX_HEADER_BYTES);
  const text = new TextDecoder('latin1').decode(start);
  // Binary values follow at once, and the first of them may look like a line's end.
  const ending = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const end = new RegExp(`[\\r\\n]\\s{0,9}end_header[ \\t]*(${ending}|\\r?\\n)`, 'i').exec(text);
  if (!end) throw new InputError('its header has no line "end_header". The file may be cut short');
  const header = new TextDecoder().decode(await reader.take(end.index + end[0].length));
  const lines = header.split(/\r\n|\r|\n/);
  const elements: Element[] = [];
  let format = '';
  lines.forEach((line, place) => {
    const [keyword, first = '', second = ''] = line.trim().split(/\s+/);
    const refuse = (fault: string) => new InputError(`line ${place + 1}: ${fault}`);
    if (/^format$/i.test(keyword)) format = first.toLowerCase();
    if (/^element$/i.test(keyword)) {
      if (!/^\d+$/.test(second)) throw refuse('an element needs a name and a count');
      elements.push({ name: first, count: Number(second), properties: [] });
    }
    if (!/^property$/i.test(keyword)) return;
    const type = SCALARS.find(([names]) => names.includes(first.toLowerCase()))?.[1];
    if (!type && !/^list$/i.test(first))
      throw refuse(`"${first.slice(0, 40)}" is not a type of PLY`);
    if (elements.length === 0 || !second) throw refuse('a property needs an element and a name');
    elements[elements.length - 1].properties.push({ name: second, type });
  });
  if (!/^(ascii|binary_(little|big)_endian)$/.test(format))
    throw new InputError('its format is not ascii, binary_little_endian or binary_big_endian');
  return { format, elements, lines: lines.length - 1 };
}

function scalarsOf({ name, properties }: Element): Scalar[] {
  return properties.map(({ type }) => {
    if (type) return type;
    throw new InputError(
      `its element "${name}" has a list. Only what comes after the vertices may have one`,
    );
  });
}

async function* textBlocks(
  reader: PieceReader,
  { count, properties: { length: width } }: Element,
  before: Element[],
  headerLines: number,
  words: NonNullable<PointsTable['words']>,
) {
  const skipped = before.reduce((sum, element) => sum + element.count, 0);
  const scanner = new NumberScanner({ separator: ' ', decimal: 'point' }, skipped);
  let left = count;
  for await (const block of inWholeLines(reader.rest())) {
    const { values, rowLengths, lineNumbers, words: found } = scanner.scan(block);
    const rows = Math.min(left, rowLengths.length);
    const odd = rowLengths.subarray(0, rows).findIndex((length) => length !== width);
    if (odd >= 0) {
      throw new InputError(
        `line ${headerLines + lineNumbers[odd]}: it has ${counted(rowLengths[odd], 'value')}, and ` +
          `each of the ${formatNumber(count)} vertices needs ${width}`,
      );
    }
    if (rows === 0) continue;
    for (const [column, { line, text }] of found)
      if (line <= lineNumbers[rows - 1]) words.set(column, { line: headerLines + line, text });
    yield values.subarray(0, rows * width);
    if ((left -= rows) === 0) return;
  }
}

async function* binaryBlocks(
  reader: PieceReader,
  vertex: Element,
  before: Element[],
  little: boolean,
) {
  const lengthOf = (element: Element) =>
    scalarsOf(element).reduce((sum, { bytes }) => sum + bytes, 0);
  for (const element of before)
    if (element.count > 0) await reader.skip(element.count * lengthOf(element));
  const [scalars, length] = [scalarsOf(vertex), lengthOf(vertex)];
  const width = scalars.length;
  const cells = new Float64Array(BLOCK_ROWS * width);
  for await (const view of reader.records(length, vertex.count, BLOCK_ROWS)) {
    const rows = view.byteLength / length;
    let offset = 0;
    scalars.forEach((scalar, column) => {
      for (let row = 0; row < rows; row++)
        cells[row * width + column] = scalar.read(view, row * length + offset, little);
      offset += scalar.bytes;
    });
    yield cells.subarray(0, rows * width);
  }
}
