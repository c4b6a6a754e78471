import { InputError } from '../errors.ts';
import { dialectOf, MISSING, type DecimalMark } from './dialect.ts';
import { isComment, NumberScanner, type Rows } from './number-scanner.ts';

/** A text file as rows of numbers under some lines of words. */
export interface NumberTable extends Rows {
  /** Titles, comments and headings, without the blank lines. */
  preamble: string[];
}

const SAMPLE_BYTES = 2 ** 18;
const NUMBER = /^[-+−]?[\d.]*\d\.?([ed][-+]?\d+)?$/i;

export function readNumberTable(bytes: Uint8Array, decimal?: DecimalMark): NumberTable {
  const head = new TextDecoder().decode(bytes.subarray(0, SAMPLE_BYTES));
  // The sample's last field may be cut.
  const lines = (
    bytes.length > SAMPLE_BYTES ? head.slice(0, -40).replace(/[\d.,]{0,40}$/, '') : head
  ).split(/\r\n|\r|\n/);
  const first = lines.findIndex((line, index) => startsRows(line, lines.at(index + 1) ?? ''));
  if (first < 0) throw new InputError('it holds no rows of numbers');
  const sample = lines.slice(first).filter((line) => census(line).values > 0);
  const preamble = lines.slice(0, first).filter((line) => /[^\s,;|"]/.test(line));
  return { preamble, ...new NumberScanner(dialectOf(sample, decimal), first).scan(bytes) };
}

/** The number of columns, where every row has as many. */
export function columnCount({ rowLengths, lineNumbers }: NumberTable): number {
  const [columns] = rowLengths;
  const odd = rowLengths.findIndex((length) => length !== columns);
  if (odd < 0) return columns;
  throw new InputError(
    `line ${lineNumbers[odd]}: it has ${rowLengths[odd]} values, and line ${lineNumbers[0]} has ` +
      `${columns}${odd === rowLengths.length - 1 ? '. The file may be cut short' : ''}`,
  );
}

/** Refuses the first word in these columns, or in any. */
export function refuseWords({ words }: Rows, columns?: number[]): void {
  for (const [column, { line, text }] of words) {
    if (columns && !columns.includes(column)) continue;
    const cause =
      NUMBER.test(text) && Number.isFinite(Number(text))
        ? 'has a decimal point, and other numbers have a decimal comma. Use one mark throughout'
        : 'is not a number';
    throw new InputError(`line ${line}: "${text}" ${cause}`);
  }
}

/** Roughly how many of a line's fields are values and how many are words, whatever its dialect. */
function census(line: string): { values: number; words: number } {
  const fields = isComment(line)
    ? []
    : line.split(/[\s,;|"]+/).filter((field) => !/^(|-|\*)$/.test(field));
  const values = fields.filter((field) => NUMBER.test(field) || MISSING.test(field)).length;
  return { values, words: fields.length - values };
}

/** A line with words starts the rows if it is like the next: it has a label, or a typing slip. */
function startsRows(line: string, next: string): boolean {
  if (/^\W*(?!nan\b)[a-z_]{3,}[\s,;:=|]+[^\s;|]+[\s,;|]*$/i.test(line) && !/(,[^,]+){2}/.test(line))
    return false; // A key and its value
  const { values, words } = census(line);
  if (words === 0) return values > 0;
  return (values >= 3 || values > words) && Math.abs(values - census(next).values) <= 2;
}
