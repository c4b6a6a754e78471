import { nearMeridian, RADIAN, type Place } from '../../geography/sphere.ts';
import { Blower, hemisphere } from './balance.ts';
import type { Effect } from './effect.ts';
import { smoothStep } from './motion.ts';
import { eachRow, type Nodes, type Tile } from './nodes.ts';
import { encloses, KM_PER_DEGREE, nearestSide, reachOf } from './outline.ts';
import type { LayerOf } from './schema.ts';

/** How much a region counts at each node of its tiles, in their order: 1 inside, and 0 beyond its edge. */
export interface Cover {
  tiles: Tile[];
  weights: Float32Array;
}

/** With no corners, it is everywhere. */
export function coverOf(nodes: Nodes, corners: Place[], edge: number): Cover {
  if (corners.length === 0)
    return { tiles: nodes.tiles, weights: new Float32Array(nodes.count).fill(1) };
  const ring = [...corners, corners[0]];
  // A node on the outline is inside, whatever the rounding.
  const soft = Math.max(edge, 1e-6 * KM_PER_DEGREE);
  const reach = reachOf(ring, soft);
  const middle = (reach.west + reach.east) / 2;
  const tiles = nodes.tilesIn(reach);
  const weights = new Float32Array(
    tiles.reduce((sum, { starts, width }) => sum + starts.length * width, 0),
  );
  let next = 0;
  eachRow(tiles, (first, end) => {
    for (let node = first; node < end; node++) {
      const longitude = nearMeridian(nodes.longitude[node], middle);
      const latitude = nodes.latitude[node];
      weights[next++] = encloses(ring, longitude, latitude)
        ? 1
        : smoothStep(1 - nearestSide(ring, longitude, latitude).km / soft);
    }
  });
  return { tiles, weights };
}

export function addFlow(
  effect: Effect,
  { speed, towards, blend }: LayerOf<'flow'>,
  cover: Cover,
  strength: number,
): void {
  if (blend === 'replace') scaleAndTurn(effect, { scale: 0, turn: 0 }, cover, strength);
  const { tiles, weights } = cover;
  const { sinLatitude } = effect.nodes;
  const blower = new Blower(effect, tiles);
  const east = strength * speed * Math.sin(towards * RADIAN);
  const north = strength * speed * Math.cos(towards * RADIAN);
  let next = 0;
  eachRow(tiles, (first, end) => {
    for (let node = first; node < end; node++) {
      const weight = weights[next++];
      blower.add(node, weight * east, weight * north, hemisphere(sinLatitude[node]));
    }
  });
}

/** Of the source's wind, and of all that the layers beneath have added. */
export function scaleAndTurn(
  effect: Effect,
  { scale, turn }: Pick<LayerOf<'wind'>, 'scale' | 'turn'>,
  { tiles, weights }: Cover,
  strength: number,
): void {
  const [u, v, u10, v10, real, imaginary] = (
    ['u', 'v', 'u10', 'v10', 'real', 'imaginary'] as const
  ).map((part) => effect.open(part, tiles));
  const angle = -nearMeridian(turn) * RADIAN;
  let [next, last, a, b] = [0, 0, 1, 0];
  eachRow(tiles, (first, end) => {
    for (let node = first; node < end; node++) {
      const weight = strength * weights[next++];
      if (weight === 0) continue;
      if (weight !== last) {
        const size = 1 + weight * (scale - 1);
        a = size * Math.cos(weight * angle);
        b = size * Math.sin(weight * angle);
        last = weight;
      }
      multiply(u, v, node, a, b);
      multiply(u10, v10, node, a, b);
      multiply(real, imaginary, node, a, b);
      real[node] += a - 1;
      imaginary[node] += b;
    }
  });
}

/** By a + ib. */
function multiply(xs: Float32Array, ys: Float32Array, node: number, a: number, b: number): void {
  const x = xs[node];
  xs[node] = a * x - b * ys[node];
  ys[node] = a * ys[node] + b * x;
}
