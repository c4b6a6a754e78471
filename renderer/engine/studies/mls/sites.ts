import type { LoadedPoints } from '../../models/points-model.ts';

/** Places as the user has them: x, y and perhaps z, or longitude, latitude and perhaps height. */
export interface Sites {
  count: number;
  placeAt(site: number, into: Float64Array): void;
}

/** The rows of a table that have a number in each of some columns. */
export interface Rows extends Sites {
  /** Where some do not, the row of each site. */
  rows?: Uint32Array;
}

export function rowsOf(table: LoadedPoints, axes: number[], others: number[] = []): Rows {
  const gappy = [...axes, ...others]
    .filter((place) => table.columns[place].missing > 0)
    .map((place) => table.values[place]);
  let rows: Uint32Array | undefined;
  if (gappy.length > 0) {
    const whole = new Uint32Array(table.points);
    let count = 0;
    for (let row = 0; row < table.points; row++)
      if (!gappy.some((values) => Number.isNaN(values[row]))) whole[count++] = row;
    rows = whole.subarray(0, count);
  }
  const [x, y] = axes.map((place) => table.values[place]);
  const z = axes.length > 2 ? table.values[axes[2]] : undefined;
  return {
    count: rows?.length ?? table.points,
    rows,
    placeAt(site, into) {
      const row = rows ? rows[site] : site;
      into[0] = x[row];
      into[1] = y[row];
      into[2] = z ? z[row] : 0;
    },
  };
}

export function areSameRows({ rows: a, count }: Rows, { rows: b, count: other }: Rows): boolean {
  return count === other && (!a || !b || a.every((row, site) => row === b[site]));
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One site from each of `most` equal stretches, at places that no period in a file can fall in with. */
export function sampleOf(count: number, most: number): Uint32Array {
  const taken = Math.min(count, most);
  return new Uint32Array(taken).map((_, i) => {
    const start = Math.floor((i * count) / taken);
    return start + ((i * GOLDEN) % 1) * (Math.floor(((i + 1) * count) / taken) - start);
  });
}

export function chosenFrom(sites: Sites, chosen: Uint32Array): Sites {
  return { count: chosen.length, placeAt: (site, into) => sites.placeAt(chosen[site], into) };
}

/** A list for each of the three coordinates. */
export function coordinatesOf(sites: Sites): Float64Array[] {
  const lists = [0, 1, 2].map(() => new Float64Array(sites.count));
  const place = new Float64Array(3);
  for (let site = 0; site < sites.count; site++) {
    sites.placeAt(site, place);
    for (let axis = 0; axis < 3; axis++) lists[axis][site] = place[axis];
  }
  return lists;
}
