import { EARTH_RADIUS, RADIAN, type Place } from '../../geography/sphere.ts';
import { cross, dot, minus, unit } from '../../mesh/vectors.ts';
import { AIR_DENSITY, Blower, hemisphere, PASCALS, POLAR_CORIOLIS } from './balance.ts';
import type { Effect } from './effect.ts';
import { eachRow } from './nodes.ts';
import { reachOf } from './outline.ts';
import type { LayerOf } from './schema.ts';

/** In degrees. A piece of a line this short is nearly a great circle. */
const LONGEST_PIECE = 5;
/** Geostrophic wind grows without limit towards the equator, so f is no less than at 20°. */
const LEAST_CORIOLIS = POLAR_CORIOLIS * Math.sin(20 * RADIAN);
/** ∫ (1 − s²)³ ds from −1 to 1. */
const WHOLE_LINE = 32 / 35;

/**
 * The trough and the rain are the bump (1 − d²/W²)³ integrated along the line, so they have no
 * crease at a bend. The wind is geostrophic, and so is opposite on the two sides.
 */
export function addFront(
  effect: Effect,
  layer: LayerOf<'front'>,
  line: Place[],
  strength: number,
): void {
  for (let side = 1; side < line.length; side++) {
    const [from, to] = [line[side - 1], line[side]];
    const [east, north] = [to[0] - from[0], to[1] - from[1]];
    const pieces = Math.ceil(Math.hypot(east, north) / LONGEST_PIECE);
    const at = (piece: number): Place => [
      from[0] + (east * piece) / pieces,
      from[1] + (north * piece) / pieces,
    ];
    for (let piece = 0; piece < pieces; piece++)
      addPiece(effect, layer, [at(piece), at(piece + 1)], strength);
  }
}

function addPiece(effect: Effect, layer: LayerOf<'front'>, ends: Place[], strength: number): void {
  const { sinLongitude, cosLongitude, sinLatitude, cosLatitude } = effect.nodes;
  const [from, to] = ends.map(direction);
  const chord = minus(to, from);
  // Lengths are in widths.
  const widths = EARTH_RADIUS / (1000 * layer.width);
  const half = (widths * Math.sqrt(dot(chord, chord))) / 2;
  if (half < 1e-9) return;
  const [tx, ty, tz] = unit(chord).map((part) => part * widths);
  const [nx, ny, nz] = unit(cross(from, to)).map((part) => part * widths);
  const [cx, cy, cz] = from;
  const tiles = effect.nodes.tilesIn(reachOf(ends, 1.02 * layer.width + 10));
  const blower = new Blower(effect, tiles);
  const pressure = effect.open('pressure', tiles);
  const rain = layer.rain > 0 ? effect.open('rain', tiles) : undefined;
  const anomaly = (-strength * layer.depth) / WHOLE_LINE;
  const heaviest = (strength * layer.rain) / WHOLE_LINE;
  const force = (PASCALS * anomaly) / (AIR_DENSITY * EARTH_RADIUS);
  eachRow(tiles, (first, end) => {
    for (let node = first; node < end; node++) {
      const sinMeridian = sinLongitude[node];
      const cosMeridian = cosLongitude[node];
      const x = cosLatitude[node] * cosMeridian;
      const y = cosLatitude[node] * sinMeridian;
      const z = sinLatitude[node];
      const across = x * nx + y * ny + z * nz;
      const along = x * tx + y * ty + z * tz;
      const q = 1 - across * across;
      if (q <= 0 || x * cx + y * cy + z * cz < 0) continue;
      const reach = Math.sqrt(q);
      const low = Math.max(along - half, -reach);
      const high = Math.min(along + half, reach);
      if (low >= high) continue;
      pressure[node] += anomaly * (cubeIntegral(q, high) - cubeIntegral(q, low));
      if (rain) rain[node] += heaviest * bumpIntegral(2 * along, 2 * across, 2 * half);

      const byAlong = cube(q - high * high) - cube(q - low * low);
      const byAcross = -6 * across * (squareIntegral(q, high) - squareIntegral(q, low));
      const gx = byAlong * tx + byAcross * nx;
      const gy = byAlong * ty + byAcross * ny;
      const gz = byAlong * tz + byAcross * nz;
      const east = gy * cosMeridian - gx * sinMeridian;
      const north = gz * cosLatitude[node] - z * (gx * cosMeridian + gy * sinMeridian);
      const side = hemisphere(z);
      const gain = (side * force) / Math.max(LEAST_CORIOLIS, POLAR_CORIOLIS * Math.abs(z));
      blower.add(node, -gain * north, gain * east, side);
    }
  });
}

function direction([longitude, latitude]: Place): number[] {
  const [meridian, parallel] = [longitude * RADIAN, latitude * RADIAN];
  const out = Math.cos(parallel);
  return [out * Math.cos(meridian), out * Math.sin(meridian), Math.sin(parallel)];
}

/** Over a piece that runs from −`half` to `half`. */
function bumpIntegral(along: number, across: number, half: number): number {
  const q = 1 - across * across;
  if (q <= 0) return 0;
  const reach = Math.sqrt(q);
  const low = Math.max(along - half, -reach);
  const high = Math.min(along + half, reach);
  return low < high ? Math.max(0, cubeIntegral(q, high) - cubeIntegral(q, low)) : 0;
}

const cube = (value: number) => value * value * value;

/** ∫ (q − s²)³ ds from 0. */
function cubeIntegral(q: number, s: number): number {
  const ss = s * s;
  return s * (q * q * q - ss * (q * q - ss * (0.6 * q - ss / 7)));
}

/** ∫ (q − s²)² ds from 0. */
function squareIntegral(q: number, s: number): number {
  const ss = s * s;
  return s * (q * q - ss * ((2 / 3) * q - ss / 5));
}
