import type { Ring } from './coasts.ts';
import type { Bounds } from './sphere.ts';

/** Square cells of longitude and latitude, row by row from the south-west corner. */
export interface Lattice {
  west: number;
  south: number;
  perDegree: number;
  columns: number;
  rows: number;
}

/** Its lines fall on multiples of the cell, so that a cell is the same whatever the bounds. */
export function latticeOver({ west, south, east, north }: Bounds, perDegree: number): Lattice {
  const [left, bottom] = [west, south].map((edge) => Math.floor(edge * perDegree + 1e-6));
  const [right, top] = [east, north].map((edge) => Math.ceil(edge * perDegree - 1e-6));
  return {
    west: left / perDegree,
    south: bottom / perDegree,
    perDegree,
    columns: Math.max(1, right - left),
    rows: Math.max(1, top - bottom),
  };
}

/** The most cells to a degree that leave about so many in all. */
export function finestFor({ west, south, east, north }: Bounds, cells: number): number {
  return Math.sqrt(cells / ((east - west) * (north - south)));
}

/** The cell of a place, or the nearest to it. */
export function cellOf(lattice: Lattice, longitude: number, latitude: number): number {
  const { west, south, perDegree, columns, rows } = lattice;
  const column = Math.max(0, Math.min(Math.floor((longitude - west) * perDegree), columns - 1));
  const row = Math.max(0, Math.min(Math.floor((latitude - south) * perDegree), rows - 1));
  return row * columns + column;
}

/** Gives `fill` each run of cells whose centres are inside an odd number of the rings. */
export function scanRings(
  lattice: Lattice,
  rings: Ring[],
  fill: (first: number, end: number) => void,
): void {
  const { west, south, perDegree, columns, rows } = lattice;
  const firstAfter = (degrees: number, most: number) =>
    Math.max(0, Math.min(Math.ceil(degrees * perDegree - 0.5), most));
  const crossings = Array.from({ length: rows }, (): number[] => []);
  for (const ring of rings) {
    ring.forEach(([x0, y0], corner) => {
      const [x1, y1] = ring[(corner + 1) % ring.length];
      const end = firstAfter(Math.max(y0, y1) - south, rows);
      for (let row = firstAfter(Math.min(y0, y1) - south, rows); row < end; row++) {
        const along = (south + (row + 0.5) / perDegree - y0) / (y1 - y0);
        crossings[row].push(firstAfter(x0 + along * (x1 - x0) - west, columns));
      }
    });
  }
  crossings.forEach((unsorted, row) => {
    const sorted = Int32Array.from(unsorted).sort();
    for (let i = 0; i < sorted.length; i += 2)
      fill(row * columns + sorted[i], row * columns + sorted[i + 1]);
  });
}
