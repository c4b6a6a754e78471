import { extent, range } from 'd3-array';
import { contours } from 'd3-contour';
import type { Lattice } from './lattice.ts';
import type { Pixel } from './lens.ts';

export interface Isobar {
  pressure: number;
  line: Pixel[];
}

/** In hPa. Weather charts use 4, and a closer or a wilder view needs another. */
const INTERVALS = [0.5, 1, 2, 4];
const FEWEST = 4;
const MOST = 30;

export function intervalFor(least: number, greatest: number): number {
  const span = greatest - least;
  const usual = INTERVALS.findLast((interval) => span / interval >= FEWEST) ?? INTERVALS[0];
  return usual * Math.max(1, Math.ceil(span / usual / MOST));
}

export function isobarsOf(
  { columns, rows, step }: Pick<Lattice, 'columns' | 'rows' | 'step'>,
  pressures: Float32Array,
): Isobar[] {
  const [least, greatest] = extent(pressures);
  if (least === undefined || !(greatest - least > 0.01 && greatest - least < Infinity)) return [];
  const interval = intervalFor(least, greatest);
  const levels = range(Math.floor(least / interval) + 1, greatest / interval);

  // d3 puts a value at the middle of its cell, and closes each ring along the edge of the data.
  const has = (column: number, row: number) =>
    column >= 0 && column < columns && Number.isFinite(pressures[row * columns + column]);
  const isCrossing = ([x, y]: number[]) => {
    const [column, row] = [x - 0.5, y - 0.5];
    if (Number.isInteger(column) && Number.isInteger(row))
      return [-1, 1].every((side) => has(column + side, row) && has(column, row + side));
    return has(Math.floor(column), Math.floor(row)) && has(Math.ceil(column), Math.ceil(row));
  };
  const tracer = contours().size([columns, rows]);
  return levels.flatMap((level) =>
    tracer
      .contour(pressures as unknown as number[], level * interval)
      .coordinates.flat()
      .flatMap((ring) => stretches(ring, isCrossing))
      .map((points) => ({
        pressure: level * interval,
        line: points.map(([x, y]): Pixel => [x * step, y * step]),
      })),
  );
}

/** The unbroken stretches of a closed ring whose points are all kept. */
function stretches<Point>(ring: Point[], isKept: (point: Point) => boolean): Point[][] {
  const start = ring.findIndex((point) => !isKept(point));
  if (start < 0) return [ring];
  const found: Point[][] = [];
  for (const point of [...ring.slice(start), ...ring.slice(1, start)]) {
    if (isKept(point)) found[found.length - 1].push(point);
    else found.push([]);
  }
  return found.filter(({ length }) => length > 1);
}

const LABEL = { spacing: 70, margin: 30, fewestPoints: 14 };

/** A label for each long isobar, near its middle and clear of the others. */
export function labelsOf(isobars: Isobar[], width: number, height: number) {
  const labels: { pressure: number; at: Pixel }[] = [];
  const isFree = ([x, y]: Pixel) =>
    Math.min(x, y, width - x, height - y) > LABEL.margin &&
    labels.every(({ at }) => Math.hypot(at[0] - x, 2 * (at[1] - y)) > LABEL.spacing);
  for (const { pressure, line } of isobars.filter(
    ({ line }) => line.length >= LABEL.fewestPoints,
  )) {
    const at = [0.5, 0.3, 0.7, 0.15, 0.85]
      .map((share) => line[Math.floor(share * line.length)])
      .find(isFree);
    if (at) labels.push({ pressure, at });
  }
  return labels;
}
