import { nearMeridian, RADIAN, type Place } from '../../geography/sphere.ts';
import { coneOf, onCone, type Lambert } from '../../weather/grid.ts';
import { formatNumber } from '../../wording.ts';
import type { StoredGrid } from '../weather/variable.ts';
import { damaged } from './octets.ts';
import type { Obstacle } from './refusals.ts';

/** A grid as a message describes it, in degrees and metres. */
export type Geometry = {
  columns: number;
  rows: number;
  first: Place;
  /** The flags of the scanning mode. */
  scanning: number;
} & (
  | { kind: 'regular'; last: Place }
  /** `circles` is the number of latitudes between a pole and the equator. */
  | { kind: 'gaussian'; last: Place; circles: number }
  | { kind: 'lambert'; step: [number, number]; lambert: Lambert; gridRelative: boolean }
);

export type Layout = Geometry & {
  /** Whether the values are stored a column at a time. */
  byColumns: boolean;
  /** Whether every second row, or column, runs backwards. */
  zigzag: boolean;
};

export type Earth = Pick<Lambert, 'radius' | 'eccentricity'>;

const [WESTWARD, NORTHWARD, BY_COLUMNS, ZIGZAG, STAGGERED] = [128, 64, 32, 16, 14];
/** Of the resolution and component flags. */
export const GRID_RELATIVE = 8;
const [MAX_SIDE, MAX_POINTS, MAX_CIRCLES] = [2 ** 15, 2 ** 24, 2048];

export function earthOf(major: number, minor = major): Earth {
  return { radius: major, eccentricity: Math.sqrt(1 - (minor / major) ** 2) };
}

/** The two shapes of the earth that both editions know. */
export const OLD_SPHERE = earthOf(6_367_470);
export const IAU_1965 = earthOf(6_378_160, 6_356_775);

export function layoutOf(geometry: Geometry): Layout | Obstacle {
  const { columns, rows, scanning } = geometry;
  if (scanning & STAGGERED) return { obstacle: 'grid', name: 'staggered' };
  if (Math.max(columns, rows) > MAX_SIDE || columns * rows > MAX_POINTS) {
    const size = `${formatNumber(columns)} × ${formatNumber(rows)}`;
    const limit = `${formatNumber(MAX_POINTS)} points and ${formatNumber(MAX_SIDE)} a side`;
    return { obstacle: 'size', name: `a grid of ${size}, above the limit of ${limit}` };
  }
  if (columns * rows === 0) throw damaged('a grid has no points');
  return { ...geometry, byColumns: (scanning & BY_COLUMNS) > 0, zigzag: (scanning & ZIGZAG) > 0 };
}

export function storedGrid(geometry: Geometry): StoredGrid {
  const { columns, rows, first, scanning } = geometry;
  const east = scanning & WESTWARD ? -1 : 1;
  if (geometry.kind === 'lambert') {
    const { step } = geometry;
    const lambert = { ...geometry.lambert, meridian: nearMeridian(geometry.lambert.meridian) };
    const [x, y] = onCone(coneOf(lambert), ...first);
    const isEarth = Math.abs(lambert.radius / 6.371e6 - 1) < 0.01 && lambert.eccentricity < 0.1;
    if (!isEarth || !Number.isFinite(x + y)) throw damaged('a Lambert grid is impossible');
    const north = scanning & NORTHWARD ? 1 : -1;
    return { x: evenly(columns, x, east * step[0]), y: evenly(rows, y, north * step[1]), lambert };
  }
  // The stated steps are rounded, so the ends decide.
  const { last } = geometry;
  if (!(
    Math.max(Math.abs(first[1]), Math.abs(last[1])) <= 90.001 && Math.abs(last[0] - first[0]) <= 720
  ))
    throw damaged('a grid lies off the globe');
  const span = east * (last[0] - first[0]);
  const width = span > 0 ? span : 360 + (span % 360);
  const x = evenly(columns, first[0], (east * width) / Math.max(columns - 1, 1));
  const y =
    geometry.kind === 'gaussian'
      ? gaussianLatitudes(geometry.circles, first[1], last[1], rows)
      : evenly(rows, first[1], (last[1] - first[1]) / Math.max(rows - 1, 1));
  return { x, y, lambert: null };
}

function evenly(count: number, first: number, step: number): number[] {
  return Array.from({ length: count }, (_, place) => first + place * step);
}

/** Their sines are the roots of the Legendre polynomial Pₙ, where n is twice the `circles`. */
function gaussianLatitudes(circles: number, first: number, last: number, rows: number): number[] {
  const n = 2 * circles;
  // Root k, from 1 in the north, lies near the colatitude 180° · (k − ¼) / (n + ½).
  const [from, to] = [first, last].map((latitude) =>
    Math.round(((90 - latitude) / 180) * (n + 0.5) + 0.25),
  );
  const isWithin = Math.min(from, to) >= 1 && Math.max(from, to) <= n;
  if (circles > MAX_CIRCLES || !isWithin || Math.abs(to - from) !== rows - 1)
    throw damaged('the rows of a Gaussian grid are not where they should be');
  return evenly(rows, from, Math.sign(to - from)).map((k) => {
    let x = Math.cos((Math.PI * (k - 0.25)) / (n + 0.5));
    for (let round = 0; round < 3; round++) {
      let [before, value] = [1, x];
      for (let degree = 2; degree <= n; degree++) {
        const next = ((2 * degree - 1) * x * value - (degree - 1) * before) / degree;
        before = value;
        value = next;
      }
      x -= (value * (1 - x * x)) / (n * (before - x * value));
    }
    return Math.asin(x) / RADIAN;
  });
}
