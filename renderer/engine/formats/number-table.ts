import { InputError } from '../errors.ts';
import { dialectOf, type DecimalMark, type Dialect } from './dialect.ts';

/** A text file as lines of numbers under some lines of words. */
export interface NumberTable {
  /** Titles, comments and headings, without the blank lines. */
  preamble: string[];
  /** Every field in order. Empty fields, `nan`, `NA` and the like are NaN. */
  values: Float64Array;
  rowLengths: number[];
  lineNumbers: number[];
}

const [TAB, LF, CR, SPACE, QUOTE, HASH, PLUS, COMMA, MINUS, POINT, ZERO, SEMICOLON, BAR, EOF] =
  new TextEncoder().encode('\t\n\r "#+,-.0;|\x1a');
const MISSING = /^([-+]?(nan|inf(inity)?)|-?1\.#\w+|#?n\/?a|null|none|nodata|\*|-|)$/i;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const MAX_PREAMBLE_LINES = 1000;
const SAMPLE_BYTES = 2 ** 18;

const decoder = new TextDecoder();

/** Works on bytes: a large grid is longer than the longest string, and needs no strings made. */
export function readNumberTable(bytes: Uint8Array, decimal?: DecimalMark): NumberTable {
  const head = decoder.decode(bytes.subarray(0, SAMPLE_BYTES));
  const lines = head.split(/\r\n|\r|\n/);
  const first = lines.slice(0, MAX_PREAMBLE_LINES).findIndex(startsNumbers(lines));
  if (first < 0) throw new InputError('it holds no rows of numbers');
  // The sample's last field may be cut.
  const sample = head.slice(
    0,
    bytes.length > SAMPLE_BYTES ? head.search(/[\d.,]{0,40}$/) : undefined,
  );
  const numeric = sample
    .split(/\r\n|\r|\n/)
    .slice(first)
    .filter(isNumbers);
  const scanner = new Scanner(bytes, dialectOf(numeric, decimal));
  const preamble = lines.slice(0, first).filter((line) => /[^\s,;|"]/.test(line));
  return { preamble, ...scanner.rowsFrom(first) };
}

/** The table as a rectangle. */
export function evenRows(table: NumberTable): {
  columns: number;
  rows: number;
  values: Float64Array;
} {
  const { values, rowLengths, lineNumbers } = table;
  const [columns] = rowLengths;
  const odd = rowLengths.findIndex((length) => length !== columns);
  if (odd >= 0) {
    throw new InputError(
      `line ${lineNumbers[odd]}: it has ${rowLengths[odd]} values, and line ${lineNumbers[0]} has ` +
        `${columns}${odd === rowLengths.length - 1 ? '. The file may be cut short' : ''}`,
    );
  }
  return { columns, rows: rowLengths.length, values };
}

function fieldsOf(line: string): string[] {
  return line.split(/[\s,;|"]+/).filter((field) => field !== '');
}

function isNumbers(line: string): boolean {
  const fields = fieldsOf(line);
  const isNumber = (field: string) => /^[-+−]?[\d.]*\d\.?([ed][-+]?\d+)?$/i.test(field);
  const isGap = (field: string) => MISSING.test(field);
  return (
    fields.length > 0 &&
    fields.every((field) => isNumber(field) || isGap(field)) &&
    // "nodata -9999" is a line of a header, and "-" underlines one.
    !/^(nodata|-|\*)$/i.test(fields.length <= 2 ? fields[0] : '')
  );
}

/** A line that is mostly numbers starts the table, so that a typing slip in it is not a title. */
function startsNumbers(lines: string[]): (line: string, index: number) => boolean {
  return (line, index) => {
    const fields = fieldsOf(line);
    const words = fields.filter((field) => !isNumbers(field));
    const likeNext = fields.length === fieldsOf(lines.at(index + 1) ?? '').length;
    return (
      isNumbers(line) ||
      (likeNext &&
        !line.startsWith('#') &&
        2 * words.length < fields.length - 0.5 &&
        isNumbers(lines[index + 1]))
    );
  };
}

class Scanner {
  readonly #bytes: Uint8Array;
  readonly #dialect: Dialect;
  #values = new Float64Array(2 ** 16);
  #count = 0;
  #line = 1;
  #at = 0;

  constructor(bytes: Uint8Array, dialect: Dialect) {
    this.#bytes = bytes;
    this.#dialect = dialect;
  }

  rowsFrom(firstLine: number): Omit<NumberTable, 'preamble'> {
    const rowLengths: number[] = [];
    const lineNumbers: number[] = [];
    let trailing = Infinity;
    for (; this.#at < this.#bytes.length; this.#endLine()) {
      if (this.#line <= firstLine) continue;
      const start = this.#count;
      const empties = this.#readLine();
      if (this.#count === start) continue;
      trailing = Math.min(trailing, empties);
      rowLengths.push(this.#count - start);
      lineNumbers.push(this.#line);
    }
    // Spreadsheets pad every line with the same separators: those make no column.
    let [from, to] = [0, 0];
    for (let row = 0; trailing > 0 && row < rowLengths.length; row++) {
      this.#values.copyWithin(to, from, from + rowLengths[row]);
      from += rowLengths[row];
      to += rowLengths[row] -= trailing;
    }
    const values = this.#values.subarray(0, trailing > 0 ? to : this.#count);
    return { values, rowLengths, lineNumbers };
  }

  /** Reads a line's fields, if it has any. Returns how many empty ones it ends with. */
  #readLine(): number {
    const bytes = this.#bytes;
    const start = this.#count;
    const comma = this.#dialect.commaSeparates ? COMMA : SEMICOLON;
    let empties = 0;
    let filled = false;
    let delimited = false;
    while (this.#at < bytes.length) {
      const byte = bytes[this.#at];
      if (byte === LF || byte === CR || byte === EOF) break;
      if (byte === HASH && bytes[this.#at + 2] !== 0x2f) break; // A comment, unless it is #N/A.
      if (byte === SPACE) {
        this.#at++;
      } else if (byte === comma || byte === SEMICOLON || byte === BAR || byte === TAB) {
        if (!filled) {
          this.#push(NaN);
          empties++;
        }
        filled = false;
        delimited = true;
        this.#at++;
      } else {
        this.#push(this.#readField(comma));
        empties = 0;
        filled = true;
        delimited = false;
      }
    }
    if (delimited) {
      this.#push(NaN);
      empties++;
    }
    if (this.#count - start === empties) this.#count = start;
    return empties;
  }

  #readField(comma: number): number {
    const bytes = this.#bytes;
    const start = this.#at;
    const mark = this.#dialect.decimal === 'comma' && comma !== COMMA ? COMMA : POINT;
    let at = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    let digits = 0;
    let whole = 0;
    let markAt = -1;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = whole * 10 + digit;
        digits++;
      } else if (bytes[at] === mark && markAt < 0) markAt = at;
      else break;
    }
    const plainEnd = at;
    if (bytes[start] === QUOTE) {
      do at++;
      while (at < bytes.length && bytes[at] !== QUOTE && bytes[at] !== LF);
    }
    while (at < bytes.length && bytes[at] > SPACE) {
      if (bytes[at] === comma || bytes[at] === SEMICOLON || bytes[at] === BAR) break;
      at++;
    }
    this.#at = Math.max(at, start + 1);
    if (at > plainEnd || digits === 0 || digits > 15) return this.#readUnusual(start);
    // Up to 15 digits are exact in f64, as is the power of ten, so the quotient is correctly rounded.
    const value = markAt < 0 ? whole : whole / POWERS_OF_TEN[at - markAt - 1];
    return bytes[start] === MINUS ? -value : value;
  }

  #readUnusual(start: number): number {
    const field = decoder.decode(this.#bytes.subarray(start, this.#at));
    if (this.#dialect.decimal === 'point' && Number(field)) return Number(field);
    const text = field.replaceAll('"', '').trim().replace('−', '-');
    const plain =
      this.#dialect.decimal === 'comma'
        ? text.replace(/\.(?=\d{3}[.,])/g, '').replace(',', '.')
        : text.replace(/,(?=\d{3}(\D|$))/g, '');
    const value = Number(plain.replace(/(?<=[\d.])d/i, 'e'));
    if (MISSING.test(text)) return NaN;
    if (Number.isNaN(value)) {
      throw new InputError(`line ${this.#line}: "${field.slice(0, 40)}" is not a number`);
    }
    return value;
  }

  #push(value: number): void {
    if (this.#count === this.#values.length) {
      // The share of the file read so far predicts the total, so this happens once or twice.
      const expected = (1.02 * this.#count * this.#bytes.length) / this.#at;
      const grown = new Float64Array(Math.ceil(Math.max(expected, 1.1 * this.#count)));
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[this.#count++] = value;
  }

  #endLine(): void {
    const bytes = this.#bytes;
    while (this.#at < bytes.length && bytes[this.#at] !== LF && bytes[this.#at] !== CR) this.#at++;
    this.#at += bytes[this.#at] === CR && bytes[this.#at + 1] === LF ? 2 : 1;
    this.#line++;
  }
}
