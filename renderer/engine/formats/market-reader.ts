import { InputError } from '../errors.ts';
import type { Matrix } from '../linalg/matrix.ts';
import { fromTriplets, type Triplets } from '../linalg/triplets.ts';
import { formatNumber } from '../wording.ts';
import { dialectOf, type DecimalMark } from './dialect.ts';
import { readMarketHeader, type MarketHeader } from './market-header.ts';
import { isComment, NumberScanner, type Rows } from './number-scanner.ts';
import { refuseWords } from './number-table.ts';

/** Takes a Matrix Market file in blocks of whole lines, and holds only its numbers. */
export class MarketReader {
  readonly #header: MarketHeader;
  readonly #scanner: NumberScanner;
  readonly #triplets: Triplets;
  #count = 0;
  /** The place of an array's next value. */
  #row: number;
  #column = 0;
  /** The first line with an entry above the diagonal, and the first with one below it. */
  readonly #sides = [0, 0];

  /** `lines` are the first ones. The text has at most `maxBytes`, which bounds what is allocated. */
  constructor(lines: string[], maxBytes: number, decimal?: DecimalMark) {
    const header = (this.#header = readMarketHeader(lines));
    const sample = lines.slice(header.lines).filter((line) => /\d/.test(line) && !isComment(line));
    const dialect = dialectOf(sample.slice(0, 5000), decimal, !header.coordinate);
    this.#scanner = new NumberScanner(dialect, header.lines);
    const room = Math.min(header.entries, Math.ceil(maxBytes / 2));
    this.#triplets = {
      rowIndices: new Uint32Array(room),
      columnIndices: new Uint32Array(room),
      values: new Float64Array(room),
    };
    this.#row = header.mirror < 0 ? 1 : 0;
  }

  take(block: Uint8Array): void {
    const rows = this.#scanner.scan(block);
    refuseWords(rows);
    if (this.#header.coordinate) this.#takeEntries(rows);
    else this.#takeValues(rows);
  }

  finish(): { format: string; matrix: Matrix } {
    const { format, entries, mirror } = this.#header;
    if (this.#count < entries) {
      throw new InputError(
        `it has ${formatNumber(this.#count)} of the ${formatNumber(entries)} entries that its size line promises. ` +
          'The file may be cut short',
      );
    }
    if (mirror !== 0 && this.#sides.every(Boolean)) {
      throw new InputError(
        `line ${Math.max(...this.#sides)}: the banner says that one triangle stands for both, but there are ` +
          'entries on both sides of the diagonal. If the whole matrix is listed, end the banner with "general"',
      );
    }
    const matrix = fromTriplets(this.#header, this.#triplets, mirror);
    // This frees them at once. The collector would come only after the next step has added to the peak.
    for (const { buffer } of [this.#triplets.rowIndices, this.#triplets.columnIndices])
      (buffer as ArrayBuffer).transfer(0);
    return { format, matrix };
  }

  #takeEntries({ values, rowLengths, lineNumbers }: Rows): void {
    const { rows, columns, pattern, mirror } = this.#header;
    const fields = pattern ? 2 : 3;
    for (let entry = 0, at = 0; entry < rowLengths.length; entry++, at += fields) {
      const row = values[at];
      const column = values[at + 1];
      const line = lineNumbers[entry];
      if (rowLengths[entry] !== fields) {
        const wanted = pattern ? 'a row and a column' : 'a row, a column and a value';
        throw new InputError(
          `line ${line}: an entry is ${wanted}, and this has ${rowLengths[entry]} fields`,
        );
      }
      if (!isIndex(row, rows) || !isIndex(column, columns)) {
        const hint = row === 0 || column === 0 ? ', whose rows and columns count from 1' : '';
        throw new InputError(
          `line ${line}: (${row}, ${column}) is not in a ${rows} × ${columns} matrix${hint}`,
        );
      }
      const value = pattern ? 1 : values[at + 2];
      if (row !== column) this.#sides[row > column ? 1 : 0] ||= line;
      else if (mirror < 0 && value !== 0)
        throw new InputError(
          `line ${line}: a skew-symmetric matrix has only zeros on its diagonal`,
        );
      this.#add(row - 1, column - 1, value, line);
    }
  }

  /** Column by column, from the diagonal down where the other triangle is implied. */
  #takeValues({ values, rowLengths, lineNumbers }: Rows): void {
    const { rows, columns, mirror } = this.#header;
    for (let entry = 0, at = 0; entry < rowLengths.length; entry++) {
      if (rowLengths[entry] > 1 && rows > 1 && columns > 1) {
        throw new InputError(
          `line ${lineNumbers[entry]}: an array has one value a line, column by column, and this line has ${rowLengths[entry]}`,
        );
      }
      for (const end = at + rowLengths[entry]; at < end; at++) {
        this.#add(this.#row++, this.#column, values[at], lineNumbers[entry]);
        if (this.#row < rows) continue;
        this.#column++;
        this.#row = mirror === 0 ? 0 : this.#column + (mirror < 0 ? 1 : 0);
      }
    }
  }

  #add(row: number, column: number, value: number, line: number): void {
    const { rowIndices, columnIndices, values } = this.#triplets;
    if (!Number.isFinite(value))
      throw new InputError(`line ${line}: the value is missing, infinite or not a number`);
    if (this.#count === values.length) {
      throw new InputError(
        `line ${line}: there are more entries than the ${formatNumber(this.#header.entries)} that the size line promises`,
      );
    }
    rowIndices[this.#count] = row;
    columnIndices[this.#count] = column;
    values[this.#count++] = value;
  }
}

function isIndex(value: number, count: number): boolean {
  return value >= 1 && value <= count && Math.floor(value) === value;
}
