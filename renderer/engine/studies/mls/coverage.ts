import { median, quantile } from 'd3-array';
import { findPrincipal } from '../../scatter/axes.twin.ts';
import type { Field } from './estimator.ts';
import type { Frame } from './frame.ts';
import type { Lattice } from './lattice.ts';
import { chosenFrom, sampleOf, type Sites } from './sites.ts';
import { GAINS, type Verdict } from './validation.ts';

const PROBES = 31;
const SAMPLE = 100_000;
/** Shells about a probe, each √2 times as wide as the last. The widest is 0.35 of the survey. */
const SHELLS = 29;
/** So many points by chance are never thin. */
const FEWEST = 12;
/** So many that were never thin cover an area, as a corridor or a patch does. */
const AREAL = 40;
/** Points are thin where their least variance is below this share of their greatest. */
const THIN = 0.05;
/** Of 1, x and x xᵀ. */
const SUMS = 1 + 3 + 9;

/** Which places get a value. */
export interface Coverage {
  maxDistance?: number;
  /** Further than `near` from every point, a value must be from `low` to `high`. */
  trend?: { near: number; low: number; high: number };
  /** Further than this, a fit must keep all its terms. */
  wholeBeyond?: number;
}

/** What a grid covers for each field of some points, unless the user says. */
export function coverageOf(sites: Sites, frame: Frame, lattice: Lattice) {
  const gap = gapBetweenLines(sites, frame);
  // A cell that holds a point has a value.
  const cell = 1.01 * halfDiagonalOf(lattice, frame);
  return (verdict: Verdict): Coverage => {
    const { field, fit, check } = verdict;
    const hole = holeAmong(verdict, frame);
    const maxDistance = Number(Math.max(hole, 0.75 * gap, cell).toPrecision(3));
    if (!check) return { maxDistance };
    // Smooth data are allowed more gain, and their trends are trusted further.
    const near = Math.max(fit.gain > GAINS[0] ? hole : hole / 4, cell);
    const margin = marginOf(field);
    const trend = { near, low: field.min - margin, high: field.max + margin };
    // A trend that fades comes back within range, and would leave spurs. Lines always lose a term.
    return { maxDistance, trend, wholeBeyond: gap > 0 ? undefined : 2 * near };
  };
}

/** How far a value may run beyond the data before that is of note. */
export function marginOf({ min, max }: Field): number {
  return 0.1 * (max - min) + 1e-6 * Math.abs(max);
}

/**
 * The usual distance from a point to its 21st neighbour, which evenly scattered points leave no hole
 * as wide as. It is more where some points lie much thinner than most.
 */
function holeAmong({ check, fit, points }: Verdict, { axes, extents }: Frame): number {
  if (!check) return Math.hypot(...extents) / 2;
  const reachAt = (share: number) =>
    (21 / (fit.neighbours + 1)) ** (1 / axes) * (quantile(check.reach, share) ?? 0);
  const spacing = (extents.reduce((size, side) => size * side) / points) ** (1 / axes);
  return Math.max(reachAt(0.5), 0.6 * reachAt(0.97), 1.5 * spacing);
}

/**
 * Where points lie along lines or repeat at stations, the usual radius at which those about one of
 * them spread in every direction. It is 0 for other points, and for a line by itself.
 */
function gapBetweenLines(sites: Sites, frame: Frame): number {
  const places = measured(chosenFrom(sites, sampleOf(sites.count, SAMPLE)), frame);
  const probes = sampleOf(places.length / frame.dimension, PROBES);
  const gap = median(probes, (probe) => spreadingRadius(shellsAbout(probe, places, frame), frame));
  return gap ?? 0;
}

/** The sums of the offsets in each shell. */
function shellsAbout(probe: number, places: Float64Array, { dimension, extents }: Frame) {
  const shells = Array.from({ length: SHELLS }, () => new Float64Array(SUMS));
  const offset = new Float64Array(dimension);
  const perSquare = 1 / (extents[0] * extents[0]);
  for (let at = 0; at < places.length; at += dimension) {
    let square = 0;
    for (let a = 0; a < dimension; a++) {
      offset[a] = places[at + a] - places[dimension * probe + a];
      square += offset[a] * offset[a];
    }
    const share = square * perSquare;
    if (!(share < 2 ** (SHELLS - 32))) continue;
    const sums = shells[Math.max(0, 31 - Math.clz32(share * 2 ** 32))];
    sums[0]++;
    for (let a = 0; a < dimension; a++) {
      sums[1 + a] += offset[a];
      for (let b = 0; b < dimension; b++) sums[4 + dimension * a + b] += offset[a] * offset[b];
    }
  }
  return shells;
}

function spreadingRadius(shells: Float64Array[], { dimension, axes, extents }: Frame): number {
  const sums = new Float64Array(SUMS);
  let wasThin = false;
  for (const [shell, own] of shells.entries()) {
    own.forEach((sum, at) => (sums[at] += sum));
    if (sums[0] < FEWEST) continue;
    const covariance = sums
      .slice(4)
      .map(
        (sum, at) =>
          sum - (sums[1 + Math.floor(at / dimension)] * sums[1 + (at % dimension)]) / sums[0],
      );
    findPrincipal(covariance, new Float64Array(9), dimension);
    const variances = Array.from({ length: dimension }, (_, a) => covariance[(dimension + 1) * a]);
    variances.sort((a, b) => b - a);
    const isThin = variances[axes - 1] <= THIN * variances[0];
    if (!isThin && wasThin) return extents[0] * 2 ** ((shell - 31) / 2);
    if (!isThin && sums[0] >= AREAL) break;
    wasThin = isThin;
  }
  return 0;
}

function halfDiagonalOf({ counts, lows, sides }: Lattice, frame: Frame): number {
  const ends: Sites = {
    count: 2,
    placeAt: (end, into) =>
      into.fill(0).set(lows.map((low, axis) => low + ((counts[axis] + end) * sides[axis]) / 2)),
  };
  const places = measured(ends, frame);
  return Math.hypot(...places.subarray(frame.dimension).map((end, axis) => end - places[axis]));
}

/** Coordinates side by side, in the user's distance. */
function measured(sites: Sites, frame: Frame): Float64Array {
  const places = new Float64Array(sites.count * frame.dimension);
  frame.placesOf(sites).coordinates(places, 0);
  return places.map((coordinate) => coordinate / frame.scale);
}
