import { InputError } from '../errors.ts';

export type DecimalMark = 'point' | 'comma';

export interface Dialect {
  /** A space stands for any run of spaces and tabs. */
  separator: ',' | ';' | '|' | '\t' | ' ';
  decimal: DecimalMark;
}

/** Works out the dialect from lines of numbers. `stated` settles it where both readings fit. In `oneColumn`, a comma is part of a number. */
export function dialectOf(lines: string[], stated?: DecimalMark, oneColumn = false): Dialect {
  const lone = oneColumn && !lines.some((line) => /[;|]|,\s*$/.test(line));
  const separator = lone ? ' ' : separatorOf(lines.map((line) => line.replace(/"[^"]*"/g, '0')));
  const number = separator === ',' ? /(?<=")[-+\d.,]*\d[\d.,]*(?=")/g : /[-+\d.,]+/g;
  const fields = lines.flatMap((line) => line.match(number) ?? []);
  const withComma = fields.filter((field) => /\d,\d/.test(field));
  if (stated || withComma.length === 0) return { separator, decimal: stated ?? 'point' };

  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
  const spaced = separator !== ' ' && lines.some((line) => /\d[ \u00a0\u202f]\d{3},\d/.test(line));
  if (spaced || !withComma.every((field) => grouped.test(field)))
    return { separator, decimal: 'comma' };
  if (fields.some((field) => /\.|,.*,/.test(field))) return { separator, decimal: 'point' };
  const [field] = withComma;
  throw new InputError(
    `"${field}" may be ${field.replace(',', '.')} or ${field.replace(',', '')}. ` +
      'Say which decimal mark the file uses (--decimal comma or --decimal point)',
  );
}

function separatorOf(lines: string[]): Dialect['separator'] {
  const most = (pattern: RegExp) =>
    2 * lines.filter((line) => pattern.test(line)).length > lines.length;
  if (most(/;/)) return ';';
  if (most(/\|/)) return '|';
  // Between numbers with decimal commas, a space has a digit on each side.
  if (most(/[\d.] +[-+\d.]/) && !most(/,[^,]*[a-z]{4}|[a-z]{4}[^,]*,/i)) return ' ';
  if (most(/\S\t+\S/) && !most(/,\t/)) return '\t';
  return most(/,/) ? ',' : ' ';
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
