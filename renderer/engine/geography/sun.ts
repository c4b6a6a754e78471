import { nearMeridian, RADIAN, type Place } from './sphere.ts';

/** The height of the sun's centre at sunset, in degrees: its radius and refraction below the horizon. */
export const SUNSET_ALTITUDE = -0.833;
const J2000 = Date.UTC(2000, 0, 1, 12) / 1000;

/** Where the sun is overhead at a time in seconds since 1970, by the Astronomical Almanac's short series. */
export function sunAt(time: number): Place {
  const days = (time - J2000) / 86_400;
  const anomaly = (357.529 + 0.98560028 * days) * RADIAN;
  const ecliptic =
    (280.459 + 0.98564736 * days + 1.915 * Math.sin(anomaly) + 0.02 * Math.sin(2 * anomaly)) *
    RADIAN;
  const obliquity = (23.439 - 3.6e-7 * days) * RADIAN;
  const rightAscension = Math.atan2(Math.cos(obliquity) * Math.sin(ecliptic), Math.cos(ecliptic));
  const siderealTime = 280.46061837 + 360.98564736629 * days;
  return [
    nearMeridian(rightAscension / RADIAN - siderealTime),
    Math.asin(Math.sin(obliquity) * Math.sin(ecliptic)) / RADIAN,
  ];
}
