import { extent, quantileSorted } from 'd3-array';
import { nearMeridian } from '../../../geography/sphere.ts';
import { metresPerDegree } from '../../../raster/grid.ts';
import type { Values } from '../../../raster/patch.ts';
import { narrowest, type Bounds } from '../lattice.ts';
import { sampleOf } from '../sites.ts';

/**
 * Where a scene puts the user's places. They are moved and scaled in f64, so that the bulk of the
 * points is about 1 across round the origin, and an f32 then holds them far within a pixel.
 */
export interface Stage {
  origin: number[];
  /** Scene lengths to one of the user's, by axis. */
  factors: number[];
  /** The length that 1 in the scene stands for: metres for degrees, and else map units. */
  size: number;
  /** Longitudes are drawn within 180° of this. */
  meridian?: number;
}

const SAMPLE = 20_000;

/** The range of a list, but for any values far beyond the rest. */
export function bulkOf(list: Values): Bounds[number] {
  const sorted = Array.from(sampleOf(list.length, SAMPLE), (i) => list[i])
    .filter((value) => !Number.isNaN(value))
    .sort((a, b) => a - b);
  const [low, high] = [0.02, 0.98].map((share) => quantileSorted(sorted, share) ?? 0);
  const margin = high - low || Infinity;
  const [least = 0, most = 0] = extent(
    list.filter((value) => value >= low - margin && value <= high + margin),
  );
  return [least, most];
}

export function boundsOfPlaces(places: Values[], meridian?: number): Bounds {
  const near = (list: Values, axis: number) =>
    axis === 0 && meridian !== undefined
      ? Float64Array.from(list, (longitude) => nearMeridian(longitude, meridian))
      : list;
  return places.map(near).map(bulkOf);
}

export function meridianOf(longitudes: Values): number {
  const [least = 0, most = 0] = extent(longitudes);
  const [west, east] = narrowest(longitudes, [least, most]);
  return (west + east) / 2;
}

/** At a vertical scale of 1. */
export function stageOf(bounds: Bounds, meridian?: number): Stage {
  const origin = bounds.map(([low, high]) => (low + high) / 2);
  const lengths = [...(meridian === undefined ? [1, 1] : metresPerDegree(origin[1])), 1];
  const [across, along] = bounds.map(([low, high], axis) => lengths[axis] * (high - low));
  const size = Math.hypot(across, along) || 1;
  return { origin, factors: lengths.map((length) => length / size), size, meridian };
}

export function stretched(stage: Stage, exaggeration: number): Stage {
  return { ...stage, factors: stage.factors.with(2, exaggeration / stage.size) };
}

export const toScene = ({ origin, factors }: Stage, place: number[]) =>
  place.map((own, axis) => (own - origin[axis]) * factors[axis]);

export const fromScene = ({ origin, factors }: Stage, point: number[]) =>
  point.map((own, axis) => origin[axis] + (own / factors[axis] || 0));

/** The eight corners of a box. Bit n of a corner's index is its end of axis n. */
export function cornersOf(stage: Stage, bounds: Bounds): Float32Array {
  const corner = (index: number) => bounds.map((ends, axis) => ends[(index >> axis) & 1]);
  return Float32Array.from([0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => toScene(stage, corner(i))));
}
