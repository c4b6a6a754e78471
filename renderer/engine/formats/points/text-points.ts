import { InputError } from '../../errors.ts';
import { counted } from '../../wording.ts';
import type { DecimalMark } from '../dialect.ts';
import { isComment, NumberScanner, type Rows } from '../number-scanner.ts';
import { inWholeLines } from '../streamed-file.ts';
import { ColumnStore } from './column-store.ts';
import type { PieceReader } from './piece-reader.ts';
import type { PointsTable } from './points-table.ts';
import { asOneTable, hasSurveyLines } from './survey-lines.ts';
import { isFooter, layoutOf, type TextLayout } from './text-layout.ts';

const MAX_TEXT_BYTES = 2 ** 34;
const MAX_FOOTER_LINES = 20;
const HEAD_BYTES = 2 ** 19;
/** GSLIB's programs trim at ±1e21. Surfer blanks with 1.7e38, and others with 1e30 or 3.4e38. */
const HUGE_MARKER = { gslib: 1e20, other: 1e30 };

/** `share` gives how much of the file has been read, from 0 to 1. */
export async function readTextPoints(
  name: string,
  reader: PieceReader,
  share: () => number,
  decimal?: DecimalMark,
): Promise<PointsTable> {
  const head = await reader.peek(HEAD_BYTES);
  const tidied = hasSurveyLines(head) ? asOneTable : (lines: Uint8Array) => lines;
  const layout = layoutOf(tidied(head), decimal);
  const { isGslib, columns, sample, notes } = layout;
  const store = new ColumnStore(columns);
  const scanner = new NumberScanner(layout.dialect, layout.skipped);
  const short: ShortRows = { count: 0, line: 0 };
  let words: Rows['words'] = new Map();
  let lastLine = 0;
  for await (const lines of inWholeLines(reader.rest())) {
    const block = tidied(lines);
    if (reader.position > MAX_TEXT_BYTES)
      throw new InputError('its text is above the limit of 16 GiB');
    const isLast = (await reader.peek(1)).length === 0;
    const rows = scanner.scan(isLast ? withoutFooter(block, layout) : block);
    const count = rows.rowLengths.length;
    store.append(evened(rows, layout, short), (1.05 * (store.rows + count)) / share());
    words = rows.words;
    lastLine = rows.lineNumbers.at(-1) ?? lastLine;
  }
  if (short.count === 1 && short.line === lastLine)
    throw new InputError(`line ${lastLine}: it lacks some values. The file may be cut short`);
  if (short.count > 0) {
    notes.push(
      `The last cells are taken as empty in ${counted(short.count, 'short row')}, from line ${short.line}.`,
    );
  }
  return {
    format: isGslib ? 'GSLIB' : layout.dialect.separator === ',' ? 'CSV' : 'text table',
    points: store.rows,
    names: namesOf(name, layout),
    columns: store.finish(),
    words,
    hugeMarker: HUGE_MARKER[isGslib ? 'gslib' : 'other'],
    sample,
    notes,
  };
}

/** It adds a note of each line that it leaves out. */
function withoutFooter(block: Uint8Array, layout: TextLayout): Uint8Array {
  let end = block.length;
  for (let left = MAX_FOOTER_LINES; left > 0 && end > 0; left--) {
    const start =
      block.subarray(0, end - 1).findLastIndex((byte) => byte === 10 || byte === 13) + 1;
    const text = new TextDecoder().decode(block.subarray(start, end)).trimEnd();
    const isEmpty = isComment(text) || !/[^\s,;|\p{Cc}]/u.test(text);
    // An odd quote ends a cell of several lines.
    if (!isEmpty && (text.split('"').length % 2 === 0 || !isFooter(text, layout))) break;
    if (!isEmpty) layout.notes.push(`"${text.slice(0, 40)}", at its end, is not taken as a point.`);
    end = start;
  }
  // A CRLF must stay whole.
  return block.subarray(0, block[end] === 10 ? end + 1 : end);
}

interface ShortRows {
  count: number;
  /** Of the first. */
  line: number;
}

/** The rows with a value for each column. Under headings, a row may leave out its last empty cells. */
function evened(rows: Rows, layout: TextLayout, short: ShortRows): Float64Array {
  const { values, rowLengths, lineNumbers, padding, words } = rows;
  const { columns, headings, dialect } = layout;
  let even = 0;
  while (even < rowLengths.length && rowLengths[even] === columns) even++;
  if (even === rowLengths.length) return values;
  const refuse = (line: number, length: number) => {
    const others = headings ? `there are ${columns} headings` : `other lines have ${columns}`;
    return new InputError(`line ${line}: it has ${counted(length, 'value')}, and ${others}`);
  };
  const mayStopShort = headings && dialect.separator !== ' ';
  const wordsBeyond = [...words].filter(([column]) => column >= columns);
  const cells: Float64Array = new Float64Array(rowLengths.length * columns).fill(NaN);
  for (let row = 0, from = 0; row < rowLengths.length; from += rowLengths[row++]) {
    const [length, line] = [rowLengths[row], lineNumbers[row]];
    if (length + padding < columns) {
      if (!mayStopShort || length < 2) throw refuse(line, length);
      if (short.count++ === 0) short.line = line;
    }
    for (let at = 0; at < length; at++) {
      if (at < columns) cells[row * columns + at] = values[from + at];
      else if (!Number.isNaN(values[from + at])) throw refuse(line, length);
    }
    if (length > columns && wordsBeyond.some(([, word]) => word.line === line))
      throw refuse(line, length);
  }
  return cells;
}

function namesOf(file: string, { headings, columns }: TextLayout): string[] {
  if (headings) return headings.map((name, at) => name || (at === 0 ? 'row' : String(at + 1)));
  const axes = columns === 3 || /\.(xyz|pts)(\.gz)?$/i.test(file) ? ['x', 'y', 'z'] : [];
  return Array.from({ length: columns }, (_, at) => axes.at(at) ?? String(at + 1));
}
