import {
  boundsOfRing,
  METRES_PER_DEGREE,
  nearMeridian,
  RADIAN,
  type Bounds,
  type Place,
} from '../../geography/sphere.ts';

// Lines and regions are straight in longitude and latitude, as the map draws them.

export const KM_PER_DEGREE = METRES_PER_DEGREE / 1000;

/** Each side goes the short way round, unless it is a whole turn, so longitudes may run past 180°. */
export function unbroken(line: Place[]): Place[] {
  let last = line[0][0];
  return line.map(([longitude, latitude], index) => {
    const step = index > 0 ? longitude - line[index - 1][0] : 0;
    last += Math.abs(step) === 360 ? step : nearMeridian(step);
    return [last, latitude];
  });
}

/** A box that holds all that is within some km of an unbroken line. */
export function reachOf(line: Place[], km: number): Bounds {
  const { west, south, east, north } = boundsOfRing(line);
  const up = km / KM_PER_DEGREE;
  const poleward = Math.max(-south, north) + up;
  const across = poleward >= 90 ? 180 : Math.min(180, up / Math.cos(poleward * RADIAN));
  return {
    west: west - across,
    south: Math.max(-90, south - up),
    east: east + across,
    north: Math.min(90, north + up),
  };
}

/** The distance in km to an unbroken line, and the side that is nearest, on a plane laid at the place. */
export function nearestSide(
  line: Place[],
  longitude: number,
  latitude: number,
): { km: number; side: number } {
  const squeeze = Math.cos(latitude * RADIAN);
  let [least, side] = [Infinity, 0];
  for (let index = 0; index < Math.max(1, line.length - 1); index++) {
    const from = line[index];
    const to = line[Math.min(index + 1, line.length - 1)];
    const x = (longitude - from[0]) * squeeze;
    const y = latitude - from[1];
    const dx = (to[0] - from[0]) * squeeze;
    const dy = to[1] - from[1];
    const share = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
    const squared = (x - share * dx) ** 2 + (y - share * dy) ** 2;
    if (squared < least) [least, side] = [squared, index];
  }
  return { km: Math.sqrt(least) * KM_PER_DEGREE, side };
}

/** Whether a ray to the east crosses a closed line an odd number of times. */
export function encloses(ring: Place[], longitude: number, latitude: number): boolean {
  let isInside = false;
  for (let index = 1; index < ring.length; index++) {
    const from = ring[index - 1];
    const to = ring[index];
    if (from[1] > latitude === to[1] > latitude) continue;
    if (longitude < from[0] + ((latitude - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
      isInside = !isInside;
  }
  return isInside;
}

/** The compass heading from one place to another nearby. */
export function headingAlong(from: Place, to: Place): number {
  const east = (to[0] - from[0]) * Math.cos(((from[1] + to[1]) / 2) * RADIAN);
  return nearMeridian(Math.atan2(east, to[1] - from[1]) / RADIAN, 180);
}
