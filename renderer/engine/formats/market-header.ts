import { InputError } from '../errors.ts';
import { checkMatrixSize } from '../models/matrix-model.ts';

/** What the banner and the size line of a Matrix Market file say. */
export interface MarketHeader {
  format: string;
  coordinate: boolean;
  pattern: boolean;
  /** What an entry off the diagonal also stands for across it, as a multiple of itself. */
  mirror: -1 | 0 | 1;
  rows: number;
  columns: number;
  entries: number;
  /** How many lines it takes. */
  lines: number;
}

const BANNER = /^\W*matrix\s?market\W+(matrix|vector)\b/i;
const MIRRORS: Partial<Record<string, MarketHeader['mirror']>> = {
  general: 0,
  symmetric: 1,
  hermitian: 1,
  'skew-symmetric': -1,
};

export function hasMarketBanner(lines: string[]): boolean {
  return lines.slice(0, 50).some((line) => BANNER.test(line));
}

export function readMarketHeader(lines: string[]): MarketHeader {
  const at = lines.findIndex((line) => BANNER.test(line));
  if (at < 0) {
    throw new InputError(
      'it has no banner, so it is unclear whether half of the matrix is implied. Start it with a line ' +
        'such as "%%MatrixMarket matrix coordinate real general", or "symmetric" for one triangle',
    );
  }
  const banner = lines[at].toLowerCase().replace(/^\W*matrix\s?market/, '');
  const [object, layout, field, symmetry = 'general'] = banner.match(/[a-z][a-z-]*/g) ?? [];
  const fault = (cause: string) => new InputError(`line ${at + 1}: ${cause}`);
  if (field === 'complex')
    throw fault('the matrix is complex, and only real systems can be solved');
  const mirror = MIRRORS[symmetry];
  const coordinate = layout === 'coordinate';
  const fields = [
    'real',
    'double',
    'integer',
    'unsigned-integer',
    ...(coordinate ? ['pattern'] : []),
  ];
  if (!(coordinate || layout === 'array') || !fields.includes(field) || mirror === undefined) {
    throw fault(
      'the banner should go on with coordinate or array, then real, integer or (for coordinate) ' +
        'pattern, then general, symmetric or skew-symmetric',
    );
  }

  const sizeAt = lines.findIndex((line, index) => index > at && /^[\s,;|"]*[^\s,;|"%#]/.test(line));
  if (sizeAt < 0) throw new InputError('it ends before the line that gives its size');
  const sizes = (lines[sizeAt].replace(/%.*/, '').match(/[^\s,;|"]+/g) ?? []).map(Number);
  if (object === 'vector' && !coordinate && sizes.length === 1) sizes.push(1);
  if (sizes.length !== (coordinate ? 3 : 2) || !sizes.every((n) => Number.isInteger(n) && n >= 0)) {
    const wanted = coordinate ? 'rows, columns and entries' : 'rows and columns';
    throw new InputError(`line ${sizeAt + 1}: it should give the numbers of ${wanted}`);
  }
  const [rows, columns] = sizes;
  if (mirror !== 0 && rows !== columns)
    throw new InputError(`line ${sizeAt + 1}: a ${symmetry} matrix cannot be ${rows} × ${columns}`);
  const entries = sizes.at(2) ?? (mirror === 0 ? rows * columns : (rows * (rows + mirror)) / 2);
  checkMatrixSize(rows, columns, mirror === 0 ? entries : 2 * entries - rows);
  const format = `Matrix Market, ${layout} ${field} ${symmetry}`;
  const pattern = field === 'pattern';
  return { format, coordinate, pattern, mirror, rows, columns, entries, lines: sizeAt + 1 };
}
