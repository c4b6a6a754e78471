import { InputError } from '../errors.ts';
import type { NumberTable } from './number-table.ts';

// What the columns of a table of a linear system are, by their headings.

/** The lower, main and upper diagonals, and the right-hand side. */
const WORDS = [
  /^(lower|sub|below|dl$|l$)/,
  /^(main|diag|middle|cent(re|er))/,
  /^(upper|sup|above|du$|u$)/,
  /^(rhs|right|source|load|forc|[bd]vec|f$)/,
];
const ROLES = ['lower diagonal', 'main diagonal', 'upper diagonal', 'right-hand side'];
const ROW_NUMBER = /^(|i|j|k|n|no|id|idx|index|row|node|unnamed0)$/;

export function headingsIn(line = ''): string[] {
  const text = line.toLowerCase().replace(/^\s*[#%]+\s*/, '');
  const separator = [';', '|', '\t', ','].find((mark) => text.includes(mark));
  const fields = separator ? text.split(separator) : text.trim().split(/\s+/);
  const names = fields.map((field) => field.replace(/[([].*|_[in]\b|[^a-z\d]/g, ''));
  return names.slice(0, names.findLastIndex(Boolean) + 1);
}

/** For each role, the columns that have a name for it. */
function candidatesIn(headings: string[]): number[][] {
  const where = (name: RegExp) => [...headings.keys()].filter((at) => name.test(headings[at]));
  // Textbooks have a, b, c and d or r. LAPACK has dl, d, du and b.
  const lettered = ['a', 'b', 'c'].every((name) => headings.includes(name));
  const [lower, named, upper, rightSide] = (lettered ? [/^a$/, /^b$/, /^c$/, WORDS[3]] : WORDS).map(
    where,
  );
  const main = named.length > 0 ? named : where(/^d$/);
  const diagonals = [...lower, ...main, ...upper];
  // Before the diagonals, r and y are coordinates.
  const letters = where(/^[bdry]\d*$/).filter(
    (at) => !diagonals.includes(at) && (/^[bd]/.test(headings[at]) || at > Math.max(...diagonals)),
  );
  return [lower, main, upper, rightSide.length > 0 ? rightSide : letters];
}

export function namesDiagonals(headings: string[]): boolean {
  return candidatesIn(headings)
    .slice(0, 3)
    .every(({ length }) => length > 0);
}

/** The column of each role, or −1 for a right-hand side that is not there. */
export function diagonalColumns(headings: string[]): number[] {
  const places = candidatesIn(headings).map((found, role) => {
    if (found.length <= 1) return found.at(0) ?? -1;
    throw new InputError(
      `both "${headings[found[0]]}" and "${headings[found[1]]}" could be the ${ROLES[role]}. A table holds ` +
        'three diagonals and one right-hand side. Anything more goes in Matrix Market files',
    );
  });
  const after = headings.at(Math.max(...places) + 1);
  if (places[3] < 0 && after !== undefined) {
    throw new InputError(
      `it is unclear what the column "${after}" is. Head it rhs if it is the right-hand side, or else remove it`,
    );
  }
  return places;
}

/**
 * Where the rows of data start, and the column that they start in, with the headings of the columns.
 * pandas and R number the rows, and pandas heads unnamed columns 0, 1, 2 and so on.
 */
export function bodyOf(table: NumberTable, columns: number) {
  const { values, rowLengths, preamble } = table;
  const counts = (first: number, step: number, count: number, from: number) => {
    let i = 0;
    while (i < count && values[first + i * step] === from + i) i++;
    return i === count && count > 0;
  };
  const rows = rowLengths.length;
  if (
    Number.isNaN(values[0]) &&
    counts(1, 1, columns - 1, 0) &&
    counts(columns, columns, rows - 1, 0)
  )
    return { firstRow: 1, firstColumn: 1, headings: [] };
  if (preamble.length === 0 && columns > 2 && rows > 1 && counts(0, 1, columns, 0)) {
    throw new InputError(
      `line ${table.lineNumbers[0]}: 0, 1, 2 … may be values, or the headings that pandas writes. ` +
        'Give the columns names, on that line or above it',
    );
  }
  const headings = headingsIn(preamble.at(-1));
  const numbered = columns > 1 && [0, 1].some((from) => counts(0, columns, rows, from));
  const isOffset =
    numbered && headings.length === columns - 1 && /^\s*"/.test(preamble.at(-1) ?? '');
  if (isOffset) headings.unshift('');
  const skipped = numbered && headings.length === columns && ROW_NUMBER.test(headings[0]);
  return { firstRow: 0, firstColumn: Number(skipped), headings: headings.slice(Number(skipped)) };
}
