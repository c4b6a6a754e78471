import { InputError } from '../errors.ts';

export type DecimalMark = 'point' | 'comma';

/** What a comma outside quotes does, and which character is the decimal mark. */
export interface Dialect {
  commaSeparates: boolean;
  decimal: DecimalMark;
}

/** Works out the dialect from lines of numbers. `stated` settles it where both readings fit. */
export function dialectOf(lines: string[], stated?: DecimalMark): Dialect {
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, '0'));
  const otherSeparator = unquoted.some((line) => /[;|]|[\d.][ \t]+[-+\d.]/.test(line));
  const commaSeparates = !otherSeparator && unquoted.some((line) => line.includes(','));
  const fields = lines.flatMap(
    (line) => line.match(commaSeparates ? /(?<=")[-+\d.,]*\d[\d.,]*(?=")/g : /[-+\d.,]+/g) ?? [],
  );
  const withComma = fields.filter((field) => /\d,\d/.test(field));
  if (stated || withComma.length === 0) return { commaSeparates, decimal: stated ?? 'point' };

  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
  if (!withComma.every((field) => grouped.test(field))) return { commaSeparates, decimal: 'comma' };
  if (fields.some((field) => /\.|,.*,/.test(field))) return { commaSeparates, decimal: 'point' };
  const [field] = withComma;
  throw new InputError(
    `"${field}" may be ${field.replace(',', '.')} or ${field.replace(',', '')}. ` +
      'Say which decimal mark the file uses (--decimal comma or --decimal point)',
  );
}
