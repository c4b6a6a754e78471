import { formatNumber } from '../wording.ts';
import { cellCentre, cellSides, heightUnit, type Grid } from './grid.ts';
import type { LandscapeInfo } from './landscape.ts';

/** A landscape in words: a heading and a value a line. */
export function landscapeFacts({ grid, statistics, source }: LandscapeInfo): [string, string][] {
  const { min, max, mean, missing } = statistics;
  const { symbol } = heightUnit(grid);
  const sides = cellSides(grid).map(formatNumber).join(' × ');
  const varies =
    grid.unit === 'degrees' || (grid.unit === 'metres' && grid.metresPerUnit[0] !== 1)
      ? ' at mid-grid'
      : '';
  const share = formatNumber(Math.round((1000 * missing) / (grid.columns * grid.rows)) / 10);
  return [
    ['File', `${source.file} (${source.format})`],
    ['Size', `${formatNumber(grid.columns)} × ${formatNumber(grid.rows)} cells`],
    ['Cell', grid.unit === 'cells' ? 'size not given' : `${sides} m${varies}`],
    ['System', grid.unit === 'cells' ? 'none' : `${grid.crs?.name ?? 'none'}, in ${grid.unit}`],
    [
      'Heights',
      min === null || max === null
        ? 'none'
        : `${formatNumber(min)} to ${formatNumber(max)} ${symbol}`,
    ],
    ['Mean', mean === null ? 'none' : `${formatNumber(mean)} ${symbol}`],
    ['Nodata', missing === 0 ? 'none' : `${formatNumber(missing)} cells (${share}%)`],
  ];
}

export function describeCell(grid: Grid, row: number, column: number): string {
  const [x, y] = cellCentre(grid, row, column);
  if (grid.unit === 'cells') return `row ${row}, column ${column}`;
  if (grid.unit !== 'degrees') return `${x.toFixed(1)} E, ${y.toFixed(1)} N`;
  return `${Math.abs(y).toFixed(5)}° ${y < 0 ? 'S' : 'N'}, ${Math.abs(x).toFixed(5)}° ${x < 0 ? 'W' : 'E'}`;
}
