import type { Dimension } from './places.ts';

// Moving least squares fits a polynomial to a query's neighbours, with weights w(r), where r is a
// neighbour's distance over that of the first point beyond them. The polynomials are written in the
// neighbours' principal axes, each over its spread, which changes no result and suits an f32.
//
// A term is dropped where the neighbours do not determine it: they have no spread along its axis, or
// the other terms all but make it up. The rest are made orthonormal, and the size of one at the query
// is then its gain: how much it multiplies errors in the data. Beyond a limit, it is scaled by the
// square of the limit over its gain, so that it fades out and leaves no step in a surface.

export const MAX_NEIGHBOURS = 64;
export const METHODS = ['standard', 'orthogonal', 'interpolating'] as const;
export const WEIGHTS = ['wendland', 'cubic', 'quartic', 'tricube', 'gaussian'] as const;

export interface Fit {
  method: (typeof METHODS)[number];
  weight: (typeof WEIGHTS)[number];
  degree: number;
  neighbours: number;
  /** The limit for a linear term, whose gain is the query's distance from the centroid in spreads. */
  gain: number;
}

export const LIMITS = {
  /** Of an axis, over the greatest. Below it, the neighbours are collinear or coplanar. */
  LEAST_VARIANCE: 1e-5,
  /** The share of a term's square that the terms before it must leave. */
  LEAST_PIVOT: 1e-4,
  /** A quadratic term is allowed the square of the gain, up to this many times the gain. */
  CURVED_GAIN: 4,
  /** Where the neighbours are this many times as long as they are thin, less gain is allowed. */
  THIN: 6,
  /** The least that is then allowed, over `gain`. */
  THIN_GAIN: 1 / 4,
  /** Where the nearest neighbour is within this share of the edge, all have the same weight. */
  TIE: 1e-5,
};

export function termsOf(dimension: Dimension, degree: number): number {
  return [1, dimension + 1, ((dimension + 1) * (dimension + 2)) / 2][degree];
}
