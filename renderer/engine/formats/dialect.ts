import { InputError } from '../errors.ts';

export type DecimalMark = 'point' | 'comma';

export interface Dialect {
  /** A space stands for any run of spaces and tabs. */
  separator: ',' | ';' | '|' | '\t' | ' ';
  decimal: DecimalMark;
}

/** Where several fit equally, the first is taken. */
export const SEPARATORS = [';', '|', '\t', ',', ' '] as const;
/** The longest that a quoted cell of several lines may be. */
export const MAX_QUOTED_BYTES = 2 ** 14;
/** Enough to tell the separator by. */
const TRIED_LINES = 200;

/** Works out the dialect from lines of numbers. `stated` settles it where both readings fit. In `oneColumn`, a comma is part of a number. */
export function dialectOf(lines: string[], stated?: DecimalMark, oneColumn = false): Dialect {
  const lone = oneColumn && !lines.some((line) => /[;|]|,\s*$/.test(line));
  const separator = lone ? ' ' : separatorOf(lines);
  const cells = lines.flatMap((line) => cellsOf(line, separator));
  const fields = cells
    .map(unquoted)
    .filter((cell) => /^[-+−]?[\d.,\s']+([ed][-+]?\d+)?$/i.test(cell));
  const withComma = fields.filter((field) => /\d,\d/.test(field));
  // A mark is stated for all of a run's files, and this one may be in no doubt.
  const hasPoints = fields.some((field) => field.includes('.') && !GROUPED.test(field));
  if (withComma.length === 0 && hasPoints) return { separator, decimal: 'point' };
  if (stated || withComma.length === 0) return { separator, decimal: stated ?? 'point' };

  const grouped = /^[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
  if (!withComma.every((field) => grouped.test(field))) return { separator, decimal: 'comma' };
  if (fields.some((field) => /\.|,.*,/.test(field))) return { separator, decimal: 'point' };
  const [field] = withComma;
  throw new InputError(
    `"${field}" may be ${field.replace(',', '.')} or ${field.replace(',', '')}. ` +
      'Say which decimal mark the file uses (--decimal comma or --decimal point)',
  );
}

/** The one that cuts the most lines into the same number of cells, two or more of them values. */
function separatorOf(all: string[]): Dialect['separator'] {
  const step = Math.ceil(all.length / TRIED_LINES);
  const lines = all.filter((_, place) => place % step === 0);
  const present = SEPARATORS.filter(
    (separator) => separator === ' ' || lines.some((line) => line.includes(separator)),
  );
  if (present.length === 1) return ' ';
  const scores = present.map((separator) => {
    // Two numbers in a cell show that the separator is blanks, and any comma a decimal one.
    const isRun = (cell: string) =>
      /^[-+−\d.,e]*\d\.?\s[-+−\d.,e\s]+$/i.test(cell) && (separator === ',' || !isNumeral(cell));
    const isValue = (cell: string) => isNumeral(cell) || (cell !== '' && MISSING.test(cell));
    const widths = lines
      .map((line) => cellsOf(line, separator))
      .filter((cells) => cells.filter(isValue).length >= 2)
      .filter((cells) => separator === ';' || !cells.some(isRun))
      .map(({ length }) => length);
    const usual = commonest(widths);
    return widths.length + widths.filter((width) => width === usual).length;
  });
  const best = Math.max(...scores);
  if (best > 0) return present[scores.indexOf(best)];
  const isInMost = (separator: string) =>
    2 * lines.filter((line) => line.includes(separator)).length > lines.length;
  return present.find(isInMost) ?? ' ';
}

const CELLS = new Map(
  SEPARATORS.map((mark) => [
    mark,
    mark === ' '
      ? /(?:"[^"]*")+[^ \t]*|[^ \t]+/g
      : new RegExp(`(?<=^|[${mark}]) *(?:"[^"]*")*[^${mark}]*`, 'g'),
  ]),
);

/** A line's cells as the scanner cuts them, with their quotes. */
export function cellsOf(line: string, separator: Dialect['separator']): string[] {
  const cells = (line.match(CELLS.get(separator) ?? '') ?? []).map((cell) => cell.trim());
  const comment = cells.findIndex((cell, at) => at > 0 && /^#(\s|$)/.test(cell));
  return comment < 0 ? cells : cells.slice(0, comment);
}

export function unquoted(cell: string): string {
  return /^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

const NUMERAL =
  /^"?\s*[-+−]?(?=[.,]?\d)(\d{1,3}([.,\s']\d{3})+|\d*)([.,]\d+|\.)?([ed][-+]?\d+|[-+]\d{3})?\s*"?$/i;

/** Whether a cell is a number, with either decimal mark. */
export function isNumeral(cell: string): boolean {
  return NUMERAL.test(cell);
}

/** Of equally common ones, the largest. */
export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || b - a).at(0)?.[0] ?? 0;
}

/** What people and programs write where there is no value. */
export const MISSING =
  /^([-+]?(nan|inf(inity)?)|-?1\.#\w+|#?n\/?a|#[\w/]+[!?]|null|none|nodata|\*|-|)$/i;

/** It is a D, or where there are three digits no letter at all. */
const FORTRAN_EXPONENT = /(?<=[\d.])d|(?<=\.\d+)(?=[-+]\d{3}$)/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,\s']\d{3})+$/;

/** A field's value in any spelling: NaN where it says that there is none, and null for other words. */
export function valueOf(field: string, decimal: DecimalMark): number | null {
  const plain = decimal === 'point' && field !== '' ? Number(field) : NaN;
  if (Number.isFinite(plain)) return plain;
  const text = field.replaceAll('"', '').trim().replace('−', '-');
  if (MISSING.test(text)) return NaN;
  const [whole, ...fraction] = text.split(decimal === 'comma' ? ',' : '.');
  const digits = GROUPED.test(whole) ? whole.replace(/[^-\d]/g, '') : whole;
  // Any other point, among decimal commas, shows that the file uses both marks.
  if (digits.includes('.')) return null;
  const value = Number([digits, ...fraction].join('.').replace(FORTRAN_EXPONENT, 'e'));
  return Number.isNaN(value) ? null : value;
}
