import { decimalValue, EXACT_POWERS } from './decimal.ts';
import { MAX_QUOTED_BYTES, unquoted, valueOf, type Dialect } from './dialect.ts';

/** The lines of a text file that have fields. */
export interface Rows {
  /** Every field in order. Empty fields, `nan`, `NA` and the like are NaN, and so are words. */
  values: Float64Array;
  rowLengths: Uint32Array;
  lineNumbers: Uint32Array;
  /** How many empty fields were taken off the end of every row. */
  padding: number;
  /** The first word met in each column that has any. */
  words: Map<number, { line: number; text: string }>;
}

// One by one, so that the bundler can put each number in its place.
const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const END_OF_FILE = 0x1a;
const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const PERCENT = 0x25;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_D = 0x64;
const LETTER_E = 0x65;
const LOWER_CASE = 0x20;

const decoder = new TextDecoder();

/** A `%` starts a comment. So does a `#`, unless it starts a spreadsheet's error such as #N/A. */
export function isComment(text: string): boolean {
  return /^\s*(%|#(?!N\/A|[A-Z/0]+[!?]))/.test(text);
}

/** Works on bytes: a large grid is longer than the longest string, and needs no strings made. */
export class NumberScanner {
  readonly #skippedLines: number;
  readonly #decimal: Dialect['decimal'];
  readonly #separator: number;
  readonly #mark: number;
  readonly #words: Rows['words'] = new Map();
  #values = new Float64Array(2 ** 16);
  #rowLengths: Uint32Array = new Uint32Array(2 ** 10);
  #lineNumbers: Uint32Array = new Uint32Array(2 ** 10);
  #bytes: Uint8Array = new Uint8Array();
  #count = 0;
  #rowStart = 0;
  #line = 1;
  #at = 0;

  constructor({ separator, decimal }: Dialect, skippedLines: number) {
    this.#separator = separator.charCodeAt(0);
    this.#decimal = decimal;
    this.#mark = decimal === 'point' ? POINT : separator === ',' ? -1 : COMMA;
    this.#skippedLines = skippedLines;
  }

  /** Takes a file, or its next block of whole lines. The rows are valid until the next call. */
  scan(bytes: Uint8Array): Rows {
    [this.#bytes, this.#at, this.#count] = [bytes, 0, 0];
    let rows = 0;
    let trailing = Infinity;
    for (; this.#at < bytes.length; this.#endLine()) {
      if (this.#line <= this.#skippedLines) continue;
      const empties = this.#readLine();
      if (this.#count === this.#rowStart) continue;
      trailing = Math.min(trailing, empties);
      if (rows === this.#rowLengths.length)
        [this.#rowLengths, this.#lineNumbers] = [this.#rowLengths, this.#lineNumbers].map(doubled);
      this.#rowLengths[rows] = this.#count - this.#rowStart;
      this.#lineNumbers[rows++] = this.#line;
    }
    const [rowLengths, lineNumbers] = [this.#rowLengths, this.#lineNumbers].map((list) =>
      list.subarray(0, rows),
    );
    // Spreadsheets pad every line with the same separators: those make no column.
    let [from, to] = [0, 0];
    for (let row = 0; trailing > 0 && row < rowLengths.length; row++) {
      this.#values.copyWithin(to, from, from + rowLengths[row]);
      from += rowLengths[row];
      to += rowLengths[row] -= trailing;
    }
    const values = this.#values.subarray(0, trailing > 0 ? to : this.#count);
    return {
      values,
      rowLengths,
      lineNumbers,
      padding: rows > 0 ? trailing : 0,
      words: this.#words,
    };
  }

  /** Reads a line's fields, unless all are empty. Returns how many empty ones it ends with. */
  #readLine(): number {
    const bytes = this.#bytes;
    const separator = this.#separator === SPACE ? -1 : this.#separator;
    this.#rowStart = this.#count;
    if (this.#readShortNumbers()) return 0;
    let empties = 0;
    let filled = false;
    for (;;) {
      const byte = this.#at < bytes.length ? bytes[this.#at] : LF;
      if (byte === SPACE || (byte === TAB && separator !== TAB)) {
        this.#at++;
        continue;
      }
      const ended =
        byte === LF ||
        byte === CR ||
        byte === END_OF_FILE ||
        (byte === HASH && this.#atComment()) ||
        (byte === PERCENT && this.#count === this.#rowStart);
      if (ended || byte === separator) {
        if (!filled && separator >= 0) {
          this.#push(NaN);
          empties++;
        }
        if (ended) break;
        filled = false;
        this.#at++;
      } else {
        this.#readField();
        empties = 0;
        filled = true;
      }
    }
    if (this.#count - this.#rowStart === empties) this.#count = this.#rowStart;
    return empties;
  }

  /**
   * Most lines are only numbers of up to 15 digits between single separators, which this reads twice
   * as fast. It stops before any other field, and gives whether it reached the line's end.
   */
  #readShortNumbers(): boolean {
    const bytes = this.#bytes;
    const values = this.#values;
    const separator = this.#separator;
    const mark = this.#mark;
    let count = this.#count;
    let start = this.#at;
    let ended = false;
    while (!ended && count < values.length && start < bytes.length) {
      const minus = Number(bytes[start] === MINUS);
      let at = start + minus;
      let whole = 0;
      let digit = bytes[at] - ZERO;
      for (; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) whole = whole * 10 + digit;
      let digits = at - start - minus;
      let decimals = 0;
      if (digit + ZERO === mark) {
        digit = bytes[++at] - ZERO;
        for (; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO, decimals++)
          whole = whole * 10 + digit;
        digits += decimals;
      }
      if (digits === 0 || digits > 15) break;
      ended = digit + ZERO === LF || digit + ZERO === CR;
      if (!ended && digit + ZERO !== separator) break;
      values[count++] = ((1 - 2 * minus) * whole) / EXACT_POWERS[decimals];
      start = ended ? at : at + 1;
    }
    this.#count = count;
    this.#at = start;
    return ended;
  }

  #atComment(): boolean {
    // Straight after a separator, it starts a label such as #ff0000.
    const isCell = this.#separator !== SPACE && this.#bytes[this.#at - 1] === this.#separator;
    if (isCell && this.#bytes[this.#at + 1] > SPACE) return false;
    return isComment(decoder.decode(this.#bytes.subarray(this.#at, this.#at + 12)));
  }

  #readField(): void {
    const bytes = this.#bytes;
    const separator = this.#separator;
    const start = this.#at;
    const quoted = bytes[start] === QUOTE;
    const mark = quoted && this.#decimal === 'comma' ? COMMA : this.#mark;
    const sign = quoted ? start + 1 : start;
    // Signs come at random, so a branch on one would often be guessed wrong.
    const minus = Number(bytes[sign] === MINUS);
    let at = sign + minus + Number(bytes[sign] === PLUS);
    const first = at;
    // The first nine digits that count are gathered as an integer, and any further ones apart.
    let head = 0;
    let tail = 0;
    let tailDigits = 0;
    let markAt = -1;
    for (;;) {
      // Past the end there is no byte, and so no digit.
      let digit = bytes[at] - ZERO;
      for (; digit >= 0 && digit <= 9 && head < 1e8; digit = bytes[++at] - ZERO)
        head = (head * 10 + digit) | 0;
      for (; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO, tailDigits++)
        tail = tail * 10 + digit;
      if (bytes[at] !== mark || markAt >= 0) break;
      markAt = at++;
    }
    const digits = at - first - (markAt < 0 ? 0 : 1);
    let power = markAt < 0 ? 0 : markAt + 1 - at;
    const letter = at < bytes.length ? bytes[at] | LOWER_CASE : 0;
    if (letter === LETTER_E || letter === LETTER_D) {
      const sign = bytes[at + 1];
      const from = sign === MINUS || sign === PLUS ? at + 2 : at + 1;
      let exponent = 0;
      let end = from;
      for (; bytes[end] >= ZERO && bytes[end] <= ZERO + 9; end++)
        exponent = exponent * 10 + bytes[end] - ZERO;
      if (end > from) at = end;
      power += sign === MINUS ? -exponent : exponent;
    }
    let plainEnd = at;
    if (quoted) {
      if (bytes[at] === QUOTE) plainEnd++;
      at = this.#afterQuotes(at);
    }
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === separator || byte === LF || byte === CR || byte === END_OF_FILE) break;
      if (byte === TAB && separator === SPACE) break;
      if (byte === SPACE && at === plainEnd) plainEnd++;
    }
    this.#at = at;
    const isPlain = at === plainEnd && digits > 0;
    const value = isPlain ? decimalValue(head, tail, tailDigits, power) : NaN;
    if (!Number.isNaN(value)) this.#push((1 - 2 * minus) * value);
    // A column of labels would take far longer than all the numbers.
    else if (!isPlain && this.#words.has(this.#count - this.#rowStart)) this.#push(NaN);
    else this.#push(this.#readUnusual(start));
  }

  /** From within quotes to just after them. A doubled quote does not close them, and a stray one ends with its line. */
  #afterQuotes(from: number): number {
    const bytes = this.#bytes;
    const limit = Math.min(bytes.length, from + MAX_QUOTED_BYTES);
    let lineEnd = 0;
    let breaks = 0;
    let at = from;
    for (; at < limit; at++) {
      const byte = bytes[at];
      if (byte === QUOTE && bytes[++at] !== QUOTE) break;
      if (byte !== LF && byte !== CR) continue;
      lineEnd ||= at;
      if (byte === LF || bytes[at + 1] !== LF) breaks++;
    }
    if (lineEnd === 0) return at;
    // A spreadsheet's cell may have several lines.
    const next = at < bytes.length ? bytes[at] : LF;
    const endsCell = next === this.#separator || next === LF || next === CR;
    if (this.#separator === SPACE || bytes[at - 1] !== QUOTE || !endsCell) return lineEnd;
    this.#line += breaks;
    return at;
  }

  #readUnusual(start: number): number {
    const text = decoder.decode(this.#bytes.subarray(start, this.#at)).trim();
    const value = valueOf(text, this.#decimal);
    const column = this.#count - this.#rowStart;
    if (value === null && !this.#words.has(column))
      this.#words.set(column, { line: this.#line, text: unquoted(text).slice(0, 40) });
    return value ?? NaN;
  }

  #push(value: number): void {
    if (this.#count === this.#values.length) this.#grow();
    this.#values[this.#count++] = value;
  }

  /** The share of the file read so far predicts the total, so this happens once or twice. */
  #grow(): void {
    const expected = (1.02 * this.#count * this.#bytes.length) / this.#at;
    const grown = new Float64Array(Math.ceil(Math.max(expected, 1.1 * this.#count)));
    grown.set(this.#values);
    this.#values = grown;
  }

  #endLine(): void {
    const bytes = this.#bytes;
    while (this.#at < bytes.length && bytes[this.#at] !== LF && bytes[this.#at] !== CR) this.#at++;
    this.#at += bytes[this.#at] === CR && bytes[this.#at + 1] === LF ? 2 : 1;
    this.#line++;
  }
}

function doubled(list: Uint32Array): Uint32Array {
  const grown = new Uint32Array(2 * list.length);
  grown.set(list);
  return grown;
}
