import type { PointsInfo } from '../../models/points-model.ts';
import type { Bounds } from './lattice.ts';
import { chosenFrom, coordinatesOf, sampleOf, type Sites } from './sites.ts';

const SAMPLE = 2001;
/** A stray is this many times the size of the main body of points away from it. */
const APART = 20;
/** With more places than this, they are a survey of their own. */
const MOST_PLACES = 10;

export interface Strays {
  count: number;
  /** The x and y of one. */
  example: number[];
  /** Of x and y, for all the other points. */
  bounds: Bounds;
}

/** A few places that would stretch a grid over nothing, as a lost GPS fix at (0, 0) does. */
export function straysAmong(sites: Sites, bounds: Bounds): Strays | undefined {
  const body = coordinatesOf(chosenFrom(sites, sampleOf(sites.count, SAMPLE)))
    .slice(0, 2)
    .map((list) => list.sort())
    .map((list) => [0.1, 0.9].map((share) => list[Math.round(share * (list.length - 1))]));
  const margin = APART * Math.max(...body.map(([low, high]) => high - low));
  const isStray = (value: number, axis: number) =>
    value < body[axis][0] - margin || value > body[axis][1] + margin;
  if (margin === 0 || !body.some((_, axis) => bounds[axis].some((end) => isStray(end, axis))))
    return undefined;

  const places = new Map<string, number[]>();
  const others: Bounds = body.map(([low, high]) => [low, high]);
  const place = new Float64Array(3);
  let count = 0;
  for (let site = 0; site < sites.count && places.size <= MOST_PLACES; site++) {
    sites.placeAt(site, place);
    if (isStray(place[0], 0) || isStray(place[1], 1)) {
      places.set(`${place[0]} ${place[1]}`, [place[0], place[1]]);
      count++;
      continue;
    }
    for (let axis = 0; axis < 2; axis++) {
      others[axis][0] = Math.min(others[axis][0], place[axis]);
      others[axis][1] = Math.max(others[axis][1], place[axis]);
    }
  }
  const example = places.values().next().value;
  return example && places.size <= MOST_PLACES ? { count, example, bounds: others } : undefined;
}

/** Strays leave the mean of x or of y near one end of its range. */
export function mayHaveStrays({ columns }: PointsInfo, axes: number[]): boolean {
  return axes.slice(0, 2).some((place) => {
    const [min, max, mean] = (['min', 'max', 'mean'] as const).map(
      (key) => columns[place][key] ?? 0,
    );
    return Math.min(mean - min, max - mean) < 0.15 * (max - min);
  });
}
