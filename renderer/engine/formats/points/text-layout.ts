import { InputError } from '../../errors.ts';
import {
  cellsOf,
  commonest,
  dialectOf,
  isNumeral,
  MISSING,
  SEPARATORS,
  unquoted,
  type DecimalMark,
  type Dialect,
} from '../dialect.ts';
import { isComment } from '../number-scanner.ts';
import { namesAxes } from './axis-names.ts';
import { SAMPLE_ROWS } from './points-table.ts';

/** How a table of text is laid out, as its first lines show. */
export interface TextLayout {
  isGslib: boolean;
  dialect: Dialect;
  /** The lines above the rows. */
  skipped: number;
  columns: number;
  /** Null where there are none. A column may have an empty one. */
  headings: string[] | null;
  sample: string[][];
  notes: string[];
}

interface Line {
  place: number;
  text: string;
  /** Without the empty ones at the end. */
  cells: string[];
}

const SAMPLE_BYTES = 2 ** 18;
const SAMPLE_LINES = 1200;
const MAX_CELL_LINES = 50;
const UNIT =
  /^(|-|[([].*[)\]]|[kcm]?m|met(re|er)s?|ft|feet|deg(rees?)?(_\w+)?|°.?|%|pp[mb]|pct|[kmµu]?g|[hkm]?pa|s|k|c|\S+\/\S+|m\.?a\.?s\.?l\.?|units?)$/i;

export function layoutOf(start: Uint8Array, decimal?: DecimalMark): TextLayout {
  const texts = rowsIn(new TextDecoder().decode(start.subarray(0, SAMPLE_BYTES)));
  if (start.length > SAMPLE_BYTES) texts.pop();
  const named = gslibNames(texts);
  const top = named ? 2 + named.length : 0;
  const filled = texts
    .map((text, place) => ({ text, place }))
    .filter(({ text, place }) => place >= top && /[^\s,;|"\p{Cc}]/u.test(text));
  const body = filled.filter(({ text }) => !isComment(text)).slice(0, SAMPLE_LINES);
  const dialect = dialectOf(
    body.map(({ text }) => text),
    decimal,
  );
  const split = (line: Omit<Line, 'cells'>) => ({
    ...line,
    cells: trimmed(cellsOf(line.text, dialect.separator)),
  });
  const lines = body.map(split);
  const first = firstRowOf(lines);
  const above = filled.filter(({ place }) => place < first.place).slice(-4);
  const below = lines.filter(({ place }) => place >= first.place);
  const width = widthOf(below, dialect);
  const header = named ? undefined : headerAmong(above, width, dialect);
  const rows = lines.filter(({ place, text, cells }) =>
    header && place > header.place && place < first.place
      ? cellsOf(text, dialect.separator).length > 1 && cells.some(isNumeral)
      : place >= first.place,
  );

  const notes: string[] = [];
  const headings = named ?? header?.cells ?? null;
  if (header && header.cells.length === width - 1 && hasRowNames(rows)) {
    header.cells.unshift('');
    notes.push('Its first column has no heading, and is taken as the names of the rows.');
  }
  if (!headings && rows.length > 1 && width > 2 && isCount(rows[0].cells))
    notes.push(`Line ${first.place + 1} (0, 1, 2 …) is taken as a point, and not as headings.`);
  const columns = headings?.length ?? width;
  const sample = rows
    .slice(0, SAMPLE_ROWS)
    .map(({ cells }) => Array.from({ length: columns }, (_, at) => cells.at(at) ?? ''))
    .map((cells) => cells.map((cell) => unquoted(cell).slice(0, 40)));
  return { isGslib: !!named, dialect, skipped: rows[0].place, columns, headings, sample, notes };
}

/** A text for each line. A row whose quoted cells have several lines is all in the first of them. */
function rowsIn(text: string): string[] {
  const texts = text.split(/\r\n|\r|\n/);
  const isOpen = (row: string) =>
    /(^|[,;|\t])"([^"]|"")*$/.test(row) && row.split('"').length % 2 === 0;
  for (let first = 0; first < texts.length; first++) {
    if (!isOpen(texts[first])) continue;
    const next = texts.slice(first + 1, first + MAX_CELL_LINES);
    const more = next.findIndex((line) => /^([^"]|"")*"(?!")/.test(line)) + 1;
    if (more === 0 || !/^([^"]|"")*"([,;|\t]|$)/.test(next[more - 1])) continue;
    texts[first] = [texts[first], ...next.slice(0, more)].join(' ');
    texts.fill('', first + 1, first + 1 + more);
    // Another cell of the row may be open now.
    first--;
  }
  return texts;
}

/** A title, the number of columns (and perhaps the size of a grid), and then a name a line. */
function gslibNames(texts: string[]): string[] | undefined {
  const count = Number(/^\s*(\d+)([\s,;]|$)/.exec(texts.at(1) ?? '')?.[1]);
  if (!(count > 1 && count + 2 < texts.length)) return undefined;
  const names = texts.slice(2, 2 + count).map((text) =>
    text
      .slice(0, 200)
      .replace(/[\s,;]+$/, '')
      .trim(),
  );
  const isName = (name: string) => {
    const [word, ...others] = name.split(/[\s,;|]+/);
    return (
      word !== '' && !isNumeral(word) && !isComment(name) && others.filter(isNumeral).length < 2
    );
  };
  // A unit or a description may follow, in a field of its own.
  return names.every(isName) ? names.map((name) => name.split(/\t|\s{2,}/)[0]) : undefined;
}

/** It has more numbers than words, in the columns where most lines have no word. */
function firstRowOf(lines: Line[]): Line {
  const rows = lines.filter(({ cells }) => cells.filter(isNumeral).length >= 2);
  const words: number[] = [];
  for (const { cells } of rows)
    cells.forEach((cell, at) => (words[at] = (words.at(at) ?? 0) + Number(isWord(cell))));
  const isNumeric = (at: number) => at >= words.length || 2 * words[at] <= rows.length;
  const usual = commonest(rows.map(({ cells }) => cells.length));
  const first = lines.find(({ cells }) => {
    const numbers = cells.filter(isNumeral).length;
    const strays = cells.filter((cell, at) => isWord(cell) && isNumeric(at)).length;
    // A row may be all NA.
    if (cells.length === usual && !cells.some(isWord) && cells.some((cell) => /^"?#?n/i.test(cell)))
      return true;
    if (cells.length < 2 || numbers === 0 || (strays > 0 && namesAxes(cells))) return false;
    // pandas heads unnamed columns 0, 1, 2 and so on, after an empty cell for its index.
    if (cells[0] === '' && isCount(cells.slice(1)) && lines.length > 1) return false;
    const startsWithStray = isWord(cells[0]) && isNumeric(0);
    return startsWithStray ? numbers > strays && cells.length === usual : numbers >= strays;
  });
  if (first && rows.length > 0) return first;
  throw new InputError('it holds no rows of points. Each needs a line, with at least an x and a y');
}

/** Cells that are left empty at the end of a line do not show between blanks. */
function widthOf(rows: Line[], { separator }: Dialect): number {
  const usual = commonest(rows.map(({ text }) => cellsOf(text, separator).length));
  return Math.min(usual, Math.max(...rows.map(({ cells }) => cells.length)));
}

/** It may be a comment, have a line of units under it, and have another separator than the rows. */
function headerAmong(
  above: Omit<Line, 'cells'>[],
  width: number,
  { separator }: Dialect,
): Line | undefined {
  const candidates = above.toReversed().flatMap(({ text, place }) => {
    const bare = text.replace(/^\s*(#+|%+|\/\/)(?![,;|\t])\s*/, '');
    const splits = [separator, ...SEPARATORS].map((mark) =>
      // "x (m)" is one heading.
      mark === ' '
        ? [...(bare.match(/("[^"]*"|[([][^)\]]{0,40}[)\]]|\S+)( ?[([][^)\]]{0,40}[)\]])?/g) ?? [])]
        : cellsOf(bare, mark),
    );
    if (separator === ' ') splits.push(bare.trim().split(/\s{2,}/), cellsOf(bare, ' '));
    const [own, ...others] = splits.map((cells) => trimmed(cells.map(unquoted)));
    const exact = (namesAxes(others.flat()) || separator === ' ' ? [own, ...others] : [own]).find(
      ({ length }) => length === width,
    );
    // Prose may have any number of words, but seldom has the separators of a table.
    const isProse = (separator === ' ' && !text.includes('"')) || isComment(text);
    const isNear = own.length === width - 1 || (separator !== ' ' && own.length > width);
    const near = isNear && own.length > 1 && (!isProse || namesAxes(own)) ? own : undefined;
    const cells = exact ?? near;
    return cells ? [{ text, place, cells, isExact: !!exact }] : [];
  });
  const units = ({ cells }: Line) => cells.filter((cell) => UNIT.test(cell)).length;
  const named = candidates.filter(({ cells }) => namesAxes(cells));
  return (
    named.find((line) => line.isExact && units(line) < 2) ??
    named.find(({ isExact }) => isExact) ??
    named.at(0) ??
    candidates.find((line) => !isComment(line.text) && 2 * units(line) <= line.cells.length) ??
    candidates.findLast(({ text }) => !isComment(text))
  );
}

/** R's write.table leaves them without a heading: names, or rising whole numbers. */
function hasRowNames(rows: Line[]): boolean {
  return rows.every(
    ({ cells: [name] }, row) =>
      name.startsWith('"') ||
      !isNumeral(name) ||
      (/^\d+$/.test(name) && (row === 0 || Number(name) > Number(rows[row - 1].cells[0]))),
  );
}

/** Whether a line at the file's end is a remark or a row of totals. */
export function isFooter(text: string, { dialect, columns }: TextLayout): boolean {
  const cells = trimmed(cellsOf(text, dialect.separator));
  const label = cells.find((cell) => cell !== '') ?? '';
  if (!isWord(label)) return false;
  if (/^"?(grand |sub)?(totals?|sum|mean|average):?"?$/i.test(label)) return true;
  return cells.length !== columns && cells.filter(isNumeral).length < 2 && label === cells[0];
}

function isWord(cell: string): boolean {
  return !isNumeral(cell) && !MISSING.test(unquoted(cell));
}

function isCount(cells: string[]): boolean {
  return cells.length > 1 && cells.every((cell, at) => cell === String(at));
}

function trimmed(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => unquoted(cell) !== '') + 1);
}
