import { nearMeridian, type Bounds } from '../../geography/sphere.ts';
import { headingAlong, nearestSide, reachOf, unbroken } from './outline.ts';
import type { Edits, Stroke } from './schema.ts';

export interface PaintedHeading {
  bounds: Bounds;
  /** In compass degrees from 0 up to 360, and NaN where nothing is painted. */
  at(longitude: number, latitude: number): number;
}

/** The latest stroke at a place counts. An eraser lets the layers beneath its own show through. */
export function paintedHeading(edits: Edits = []): PaintedHeading | null {
  const layers = edits
    .flatMap((layer) => (layer.kind === 'heading' && !layer.hidden ? [layer] : []))
    .map(({ strokes }) => strokes.map(laidOut).reverse())
    .reverse();
  const painted = layers.flat().filter(({ erase }) => !erase);
  if (painted.length === 0) return null;
  return {
    bounds: boundsAround(painted.map(({ reach }) => reach)),
    at(longitude, latitude) {
      for (const strokes of layers) {
        for (const { line, reach, radius, heading, erase } of strokes) {
          if (latitude < reach.south || latitude > reach.north) continue;
          const near = nearMeridian(longitude, (reach.west + reach.east) / 2);
          if (near < reach.west || near > reach.east) continue;
          const { km, side } = nearestSide(line, near, latitude);
          if (km > radius) continue;
          if (erase) break;
          return heading === undefined
            ? headingAlong(line[side], line[side + 1])
            : nearMeridian(heading, 180);
        }
      }
      return NaN;
    },
  };
}

function laidOut(stroke: Stroke) {
  const whole = unbroken(stroke.line);
  // A repeated place would make a side with no direction.
  const moving = whole.filter((place, n) => n === 0 || String(place) !== String(whole[n - 1]));
  const line = moving.length > 1 ? moving : whole;
  return { ...stroke, line, reach: reachOf(line, stroke.radius) };
}

function boundsAround(boxes: Bounds[]): Bounds {
  const middle = (boxes[0].west + boxes[0].east) / 2;
  const all = { ...boxes[0] };
  for (const { west, south, east, north } of boxes) {
    const shift = nearMeridian((west + east) / 2, middle) - (west + east) / 2;
    all.west = Math.min(all.west, west + shift);
    all.east = Math.max(all.east, east + shift);
    all.south = Math.min(all.south, south);
    all.north = Math.max(all.north, north);
  }
  const west = nearMeridian(all.west);
  return { ...all, west, east: west + Math.min(360, all.east - all.west) };
}
