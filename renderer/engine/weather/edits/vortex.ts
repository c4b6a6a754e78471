import { EARTH_RADIUS, RADIAN, type Place } from '../../geography/sphere.ts';
import { AIR_DENSITY, Blower, hemisphere, PASCALS, POLAR_CORIOLIS } from './balance.ts';
import type { Effect } from './effect.ts';
import { eachRow } from './nodes.ts';
import { reachOf } from './outline.ts';
import type { LayerOf } from './schema.ts';

/** The share of a low's radius within which it rains. */
const RAINY = 0.6;

/**
 * A low or a high: p = A q³, with q = 1 − d²/R² for the chords d from the centre and R of its radius.
 * The wind turns at the rate ω for which ω² cos θ + |f| ω = k, where θ is the angle from the centre
 * and k r is the inward force of the pressure. That is gradient-wind balance on a sphere.
 */
export function addVortex(
  effect: Effect,
  layer: LayerOf<'low' | 'high'>,
  centre: Place,
  strength: number,
): void {
  const { sinLongitude, cosLongitude, sinLatitude, cosLatitude } = effect.nodes;
  const anomaly = strength * (layer.kind === 'low' ? -layer.depth : layer.rise);
  const heaviest = layer.kind === 'low' ? strength * layer.rain : 0;
  const tiles = effect.nodes.tilesIn(reachOf([centre], layer.radius));
  const blower = new Blower(effect, tiles);
  const pressure = effect.open('pressure', tiles);
  const rain = heaviest > 0 ? effect.open('rain', tiles) : undefined;
  const [sinMeridian, sinParallel] = centre.map((degrees) => Math.sin(degrees * RADIAN));
  const [cosMeridian, cosParallel] = centre.map((degrees) => Math.cos(degrees * RADIAN));
  const rim = 1 - Math.cos((1000 * layer.radius) / EARTH_RADIUS);
  const pull = (-3 * PASCALS * anomaly) / (AIR_DENSITY * rim * EARTH_RADIUS ** 2);
  eachRow(tiles, (first, end) => {
    for (let node = first; node < end; node++) {
      const along =
        cosParallel * (cosLongitude[node] * cosMeridian + sinLongitude[node] * sinMeridian);
      const cosine = cosLatitude[node] * along + sinLatitude[node] * sinParallel;
      const out = (1 - cosine) / rim;
      if (out >= 1) continue;
      const q = 1 - out;
      pressure[node] += anomaly * q * q * q;
      if (rain && out < RAINY * RAINY) rain[node] += heaviest * (1 - out / (RAINY * RAINY)) ** 2;

      const k = pull * q * q;
      const f = POLAR_CORIOLIS * Math.abs(sinLatitude[node]);
      // A high that is too steep has no balance. It gets the fastest wind that one allows.
      const rate = (Math.sqrt(Math.max(0, f * f + 4 * k * cosine)) - f) / (2 * cosine);
      // The way to the centre, of length sin θ.
      const east =
        cosParallel * (sinMeridian * cosLongitude[node] - cosMeridian * sinLongitude[node]);
      const north = cosLatitude[node] * sinParallel - sinLatitude[node] * along;
      const side = hemisphere(sinLatitude[node]);
      const turn = side * rate * EARTH_RADIUS;
      blower.add(node, turn * north, -turn * east, side);
    }
  });
}
