import { InputError } from '../../errors.ts';
import {
  boundsOfRing,
  EARTH_RADIUS,
  nearMeridian,
  RADIAN,
  type Bounds,
  type Place,
} from '../../geography/sphere.ts';
import type { Parameters } from './parameters.ts';

/** A polygon, or else a circle. Its bounds are within 180° of its centre. */
export interface Region extends Bounds {
  longitude: number;
  latitude: number;
  /** Of the circle's radius. */
  haversine: number;
  corners: Place[];
}

/** No place is within it. */
const NOWHERE: Region = {
  west: 1,
  east: 0,
  south: 1,
  north: 0,
  longitude: 0,
  latitude: 0,
  haversine: 0,
  corners: [],
};

/** Its centre is put within 180° of `meridian`. */
export function originOf(
  { start, startRadius, startRegion }: Parameters,
  meridian: number,
): Region | null {
  if (startRegion) return polygon('Start region', startRegion, meridian);
  return start ? circle(start, startRadius, meridian) : null;
}

export function goalOf({ goal, goalRadius, goalRegion }: Parameters): Region {
  if (goalRegion) return polygon('Goal region', goalRegion, 0);
  return goal ? circle(goal, goalRadius, 0) : NOWHERE;
}

export const isPoint = ({ corners, haversine }: Region) => corners.length === 0 && haversine === 0;

function circle([given, latitude]: Place, kilometres: number, meridian: number): Region {
  const longitude = nearMeridian(given, meridian);
  const angle = (1000 * kilometres) / EARTH_RADIUS;
  const holdsPole = Math.abs(latitude) + angle / RADIAN >= 90;
  const across = holdsPole
    ? 180
    : Math.asin(Math.sin(angle) / Math.cos(latitude * RADIAN)) / RADIAN;
  return {
    west: longitude - across,
    east: longitude + across,
    south: Math.max(-90, latitude - angle / RADIAN),
    north: Math.min(90, latitude + angle / RADIAN),
    longitude,
    latitude,
    haversine: Math.sin(angle / 2) ** 2,
    corners: [],
  };
}

/** Each edge goes the short way round, unless it spans a whole turn. */
function polygon(title: string, given: Place[], meridian: number): Region {
  let longitude = given[0][0];
  const joined = [...given, given[0]].map(([own, latitude], corner): Place => {
    const step = corner === 0 ? 0 : own - given[corner - 1][0];
    return [(longitude += Math.abs(step) === 360 ? step : nearMeridian(step)), latitude];
  });
  const { west, south, east, north } = boundsOfRing(joined);
  if (Math.abs(longitude - given[0][0]) > 1 || east - west > 360)
    throw new InputError(`${title}: it goes round the globe. Keep its corners under 180° apart.`);
  if (west === east || south === north) throw new InputError(`${title}: it has no area.`);
  const centre = nearMeridian((west + east) / 2, meridian);
  const shift = centre - (west + east) / 2;
  return {
    west: west + shift,
    east: east + shift,
    south,
    north,
    longitude: centre,
    latitude: (south + north) / 2,
    haversine: 0,
    corners: joined.slice(1).map(([own, latitude]) => [own + shift, latitude]),
  };
}

export function isWithin(region: Region, given: number, latitude: number): boolean {
  const longitude = nearMeridian(given, region.longitude);
  const { west, south, east, north, corners } = region;
  if (longitude < west || longitude > east || latitude < south || latitude > north) return false;
  if (corners.length === 0) {
    const along = Math.sin(((latitude - region.latitude) * RADIAN) / 2);
    const across = Math.sin(((longitude - region.longitude) * RADIAN) / 2);
    const narrowing = Math.cos(latitude * RADIAN) * Math.cos(region.latitude * RADIAN);
    return along ** 2 + narrowing * across ** 2 <= region.haversine;
  }
  let inside = false;
  corners.forEach(([x0, y0], corner) => {
    const [x1, y1] = corners[(corner + 1) % corners.length];
    if (
      y0 > latitude !== y1 > latitude &&
      longitude < x0 + ((x1 - x0) * (latitude - y0)) / (y1 - y0)
    )
      inside = !inside;
  });
  return inside;
}
