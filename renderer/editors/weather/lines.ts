import { nearMeridian, RADIAN, type Place } from '#engine/geography/sphere.ts';
import { KM_PER_DEGREE, unbroken } from '#engine/weather/edits/outline.ts';
import type { Pixel } from '../../views/map/lens.ts';

/** What the map tells its overlay. It is linear in longitude and latitude. */
export interface Projection {
  toScreen: (place: Place) => Pixel;
  toPlace: (x: number, y: number) => Place;
  width: number;
  height: number;
}

/** In one piece, even across the meridian at which the map's longitudes wrap. */
export function pixelsOf({ toPlace, width, height }: Projection, line: Place[]): Pixel[] {
  const [[west, north], [east, south]] = [toPlace(0, 0), toPlace(width, height)];
  const whole = unbroken(line);
  const middle = whole.reduce((sum, [longitude]) => sum + longitude, 0) / whole.length;
  const shift = nearMeridian(middle, (west + east) / 2) - middle;
  return whole.map(([longitude, latitude]) => [
    (width * (longitude + shift - west)) / (east - west),
    (height * (north - latitude)) / (north - south),
  ]);
}

/** On a great circle. */
export function kmBetween(from: Place, to: Place): number {
  const [a, b] = [from[1] * RADIAN, to[1] * RADIAN];
  const cosine =
    Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b) * Math.cos((to[0] - from[0]) * RADIAN);
  return (Math.acos(Math.min(1, cosine)) / RADIAN) * KM_PER_DEGREE;
}

/** The place some km away on the great circle that sets out on a compass heading. */
export function placeAway([longitude, latitude]: Place, heading: number, km: number): Place {
  const [from, angle, turn] = [latitude * RADIAN, (km / KM_PER_DEGREE) * RADIAN, heading * RADIAN];
  const sine = Math.sin(from) * Math.cos(angle) + Math.cos(from) * Math.sin(angle) * Math.cos(turn);
  const east = Math.atan2(
    Math.sin(turn) * Math.sin(angle) * Math.cos(from),
    Math.cos(angle) - Math.sin(from) * sine,
  );
  return [longitude + east / RADIAN, Math.asin(Math.max(-1, Math.min(sine, 1))) / RADIAN];
}

/** It ends where it starts, in the north. */
export const circleAround = (centre: Place, km: number): Place[] =>
  Array.from({ length: 91 }, (_, step) => placeAway(centre, 4 * step, km));

/** Leaves out the points that lie within `tolerance` of the line without them (Douglas and Peucker). */
export function simplified(line: Pixel[], tolerance: number): Pixel[] {
  if (line.length < 3) return line;
  const [first, last] = [line[0], line[line.length - 1]];
  const [dx, dy] = [last[0] - first[0], last[1] - first[1]];
  const distances = line.map(([x, y]) => {
    const along = ((x - first[0]) * dx + (y - first[1]) * dy) / (dx * dx + dy * dy) || 0;
    const share = Math.max(0, Math.min(along, 1));
    return Math.hypot(x - first[0] - share * dx, y - first[1] - share * dy);
  });
  const furthest = distances.indexOf(Math.max(...distances));
  if (distances[furthest] <= tolerance) return [first, last];
  return [
    ...simplified(line.slice(0, furthest + 1), tolerance).slice(0, -1),
    ...simplified(line.slice(furthest), tolerance),
  ];
}
