import { nearMeridian, type Place } from '#engine/geography/sphere.ts';
import { between } from '#engine/weather/time.ts';

/** Places at rising times. */
export type Track = Record<'times' | 'longitudes' | 'latitudes', ArrayLike<number>>;

/** Straight between the fixes, the short way round. There is none outside the track's times. */
export function placeAt({ times, longitudes, latitudes }: Track, time: number): Place | undefined {
  if (!(time >= times[0] && time <= times[times.length - 1])) return undefined;
  const [fix, share] = between(times, time);
  const next = share > 0 ? fix + 1 : fix;
  return [
    longitudes[fix] + share * nearMeridian(longitudes[next] - longitudes[fix]),
    latitudes[fix] + share * (latitudes[next] - latitudes[fix]),
  ];
}

/** The places at which it has moved. */
export function cornersOf({ longitudes, latitudes }: Track): Place[] {
  return Array.from(longitudes, (longitude, fix): Place => [longitude, latitudes[fix]]).filter(
    ([longitude, latitude], fix) =>
      longitude !== longitudes[fix - 1] || latitude !== latitudes[fix - 1],
  );
}
