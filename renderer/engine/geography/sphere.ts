/** Longitude and latitude, in degrees. */
export type Place = [longitude: number, latitude: number];

/** In degrees. `east` is above `west`, and passes 180 where the box crosses the date line. */
export interface Bounds {
  west: number;
  south: number;
  east: number;
  north: number;
}

export const EARTH_RADIUS = 6_371_000;
export const RADIAN = Math.PI / 180;
export const METRES_PER_DEGREE = EARTH_RADIUS * RADIAN;

/** The same meridian, from `centre` − 180° up to `centre` + 180°. */
export function nearMeridian(longitude: number, centre = 0): number {
  return longitude - 360 * Math.floor((longitude - centre + 180) / 360);
}

export function boundsOfRing(ring: Place[]): Bounds {
  const bounds = { west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (const [longitude, latitude] of ring) {
    bounds.west = Math.min(bounds.west, longitude);
    bounds.east = Math.max(bounds.east, longitude);
    bounds.south = Math.min(bounds.south, latitude);
    bounds.north = Math.max(bounds.north, latitude);
  }
  return bounds;
}

/** "100°W, 55.5°N" */
export function formatPlace([longitude, latitude]: Place): string {
  return `${formatLongitude(longitude)}, ${formatLatitude(latitude)}`;
}

export function formatBounds({ west, south, east, north }: Bounds): string {
  const across =
    east - west >= 360 ? 'all longitudes' : `${formatLongitude(west)} to ${formatLongitude(east)}`;
  return `${across} and ${formatLatitude(south)} to ${formatLatitude(north)}`;
}

export const formatLongitude = (degrees: number) => withSide(nearMeridian(degrees), 'W', 'E');
export const formatLatitude = (degrees: number) => withSide(degrees, 'S', 'N');

function withSide(degrees: number, below: string, above: string): string {
  const size = Number(Math.abs(degrees).toFixed(2));
  return `${size}°${size === 0 || size === 180 ? '' : degrees < 0 ? below : above}`;
}
