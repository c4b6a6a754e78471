import { InputError } from '../errors.ts';
import { checkSize } from '../raster/grid.ts';
import { formatNumber } from '../wording.ts';
import { columnCount, refuseWords, type NumberTable } from './number-table.ts';
import { blankOut } from './nodata.ts';
import type { TerrainFile } from './terrain-file.ts';

export function isAsciiGrid({ preamble }: NumberTable): boolean {
  return preamble.some((line) => /^\W*n(cols|rows)\b/i.test(line));
}

/** An ESRI ASCII grid. Keys come in any order and case, and rows may wrap over lines. */
export function readAsciiGrid(table: NumberTable): TerrainFile {
  const header = new Map<string, string>();
  for (const line of table.preamble) {
    const entry = /^\W*([a-z_]+)["\s,;:=|]+([^\s";|]+)/i.exec(line);
    if (entry) header.set(entry[1].toLowerCase().replaceAll('_', ''), entry[2]);
  }
  const optional = (...keys: string[]) => {
    const key = keys.find((candidate) => header.has(candidate));
    if (key === undefined) return undefined;
    const text = header.get(key) ?? '';
    const value = Number(text.replace(/,+$/, '').replace(',', '.'));
    if (Number.isFinite(value) || key.startsWith('nodata')) return value;
    throw new InputError(`the header's ${key} is "${text}", which is not a number`);
  };
  const required = (...keys: string[]) => {
    const value = optional(...keys);
    if (value === undefined) throw new InputError(`the header has no ${keys.join(' or ')}`);
    return value;
  };

  const columns = required('ncols');
  const rows = required('nrows');
  checkSize(columns, rows);
  const dx = required('cellsize', 'dx', 'xdim');
  const dy = required('cellsize', 'dy', 'ydim');
  if (dx <= 0 || dy <= 0) throw new InputError("the header's cell size must be above 0");
  const edge = (axis: string, side: number) =>
    optional(`${axis}llcorner`) ??
    required(`${axis}llcorner`, `${axis}llcenter`, `${axis}llcentre`) - side / 2;

  refuseWords(table);
  // With a line a row, the line that is wrong can be named.
  if (table.rowLengths.length === rows) columnCount(table);
  const { values } = table;
  if (values.length !== columns * rows) {
    throw new InputError(
      `the header promises ${columns} × ${rows} = ${formatNumber(columns * rows)} heights, and ` +
        `${formatNumber(values.length)} follow` +
        (values.length < columns * rows ? '. The file may be cut short' : ''),
    );
  }
  blankOut(values, optional('nodatavalue', 'nodata') ?? NaN);
  const corner: [number, number] = [edge('x', dx), edge('y', dy) + rows * dy];
  return { format: 'ESRI ASCII', columns, rows, values, placement: { corner, step: [dx, -dy] } };
}
