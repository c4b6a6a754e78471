import type { Ray } from '../mesh/picking.ts';
import { cross, dot, minus, plus, times, unit, vectorAt } from '../mesh/vectors.ts';

/** Unit vectors: to the right of the picture, up it, and out of it. */
export type Bearing = [right: number[], up: number[], out: number[]];

/** A parallel projection, so that one length scale holds all over the picture. */
export interface Viewpoint {
  bearing: Bearing;
  /** The point in the middle of the picture, which it turns about. */
  centre: number[];
  /** The length that a pixel spans. */
  pixel: number;
  width: number;
  height: number;
}

function bearingFrom(eye: number[], above: number[]): Bearing {
  const [right, out] = [unit(cross(above, eye)), unit(eye)];
  return [right, cross(out, right), out];
}

const [Y, Z] = [
  [0, 1, 0],
  [0, 0, 1],
];
export const BEARINGS = {
  Oblique: bearingFrom([0.75, -1, 0.7], Z),
  'From +x': bearingFrom([1, 0, 0], Z),
  'From −x': bearingFrom([-1, 0, 0], Z),
  'From +y': bearingFrom(Y, Z),
  'From −y': bearingFrom([0, -1, 0], Z),
  'From +z': bearingFrom(Z, Y),
  'From −z': bearingFrom([0, 0, -1], Y),
};

export const firstBearing = (isPlane: boolean) => BEARINGS[isPlane ? 'From +z' : 'Oblique'];

/** Frames some points, and keeps `left` pixels clear for a legend. */
export function fitted(
  points: ArrayLike<number>,
  bearing: Bearing,
  { width, height }: Pick<Viewpoint, 'width' | 'height'>,
  left: number,
): Viewpoint {
  const spans = bearing.map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < points.length / 3; i++) {
      const along = dot(axis, vectorAt(points, i));
      low = Math.min(low, along);
      high = Math.max(high, along);
    }
    return { middle: (low + high) / 2, length: high - low };
  });
  const room = [Math.max(width - left, width / 2), height];
  const pixel = Math.max(1e-9, ...room.map((pixels, axis) => spans[axis].length / (0.8 * pixels)));
  const centre = bearing.reduce((sum, axis, i) => plus(sum, axis, spans[i].middle), [0, 0, 0]);
  return panned({ bearing, centre, pixel, width, height }, (width - room[0]) / 2, 0);
}

/** Pixels from the left and from the top, and then the height towards the eye, in pixels too. */
export function projected(
  { bearing, centre, pixel, width, height }: Viewpoint,
  point: number[],
): number[] {
  const [x, y, z] = bearing.map((axis) => dot(axis, minus(point, centre)) / pixel);
  return [width / 2 + x, height / 2 - y, z];
}

export function rayAt(viewpoint: Viewpoint, x: number, y: number): Ray {
  const { bearing, width, height } = viewpoint;
  const { centre } = panned(viewpoint, width / 2 - x, height / 2 - y);
  return { point: centre, direction: times(bearing[2], -1) };
}

/** The picture moves by these pixels. */
export function panned(viewpoint: Viewpoint, dx: number, dy: number): Viewpoint {
  const { bearing, centre, pixel } = viewpoint;
  return {
    ...viewpoint,
    centre: plus(plus(centre, bearing[0], -dx * pixel), bearing[1], dy * pixel),
  };
}

/** What is at this pixel stays there. */
export function zoomed(viewpoint: Viewpoint, factor: number, x: number, y: number): Viewpoint {
  const { width, height } = viewpoint;
  const centred = { ...viewpoint, centre: rayAt(viewpoint, x, y).point };
  return panned({ ...centred, pixel: viewpoint.pixel / factor }, x - width / 2, y - height / 2);
}

/** As a ball at `pivot` that is rolled to the right and down the picture, in radians. */
export function turned(viewpoint: Viewpoint, pivot: number[], dx: number, dy: number): Viewpoint {
  const { bearing } = viewpoint;
  const angle = Math.hypot(dx, dy);
  if (angle < 1e-12) return viewpoint;
  return swung(viewpoint, pivot, unit(plus(times(bearing[1], -dx), bearing[0], -dy)), angle);
}

/** The same on a turntable, so that z stays upright. */
export function orbited(viewpoint: Viewpoint, pivot: number[], dx: number, dy: number): Viewpoint {
  const [right, up, out] = viewpoint.bearing;
  const elevation = Math.atan2(out[2], up[2]);
  const rise = Math.max(-Math.PI / 2, Math.min(elevation + dy, Math.PI / 2)) - elevation;
  return swung(swung(viewpoint, pivot, right, -rise), pivot, Z, -dx);
}

function swung(viewpoint: Viewpoint, pivot: number[], axle: number[], angle: number): Viewpoint {
  const { bearing, centre } = viewpoint;
  // Rodrigues's formula.
  const turn = (v: number[]) =>
    plus(
      plus(times(v, Math.cos(angle)), cross(axle, v), Math.sin(angle)),
      axle,
      dot(axle, v) * (1 - Math.cos(angle)),
    );
  return {
    ...viewpoint,
    bearing: bearingFrom(turn(bearing[2]), turn(bearing[1])),
    centre: plus(pivot, turn(minus(centre, pivot))),
  };
}
