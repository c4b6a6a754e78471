import { nearMeridian, RADIAN } from '../../geography/sphere.ts';
import type { Plain } from '../../workspace.ts';
import type { World } from './kernels.ts';

type Calendar = Pick<Plain<World>, 'almanac' | 'tables'>;

/** The first hour after a sunset, from `earliest` on. */
export function nextDecision(
  world: Calendar,
  longitude: number,
  latitude: number,
  earliest: number,
): number {
  const { hours, fixedHour } = world.almanac;
  if (earliest >= hours) return earliest;
  if (fixedHour < 24) return earliest + ((fixedHour + 24 - (earliest % 24)) % 24);
  const [sine, cosine] = [Math.sin(latitude * RADIAN), Math.cos(latitude * RADIAN)];
  // The sun's rows begin at hour −1. It is asked again near the sunset, as it has moved by then.
  const near =
    earliest +
    Math.floor(nearMeridian(settingMeridian(world, sine, cosine, earliest) - longitude, 180) / 15);
  const sunset =
    near - 1 + nearMeridian(settingMeridian(world, sine, cosine, near) - longitude) / 15;
  return Math.max(earliest, Math.floor(sunset) + 1);
}

/**
 * The longitude at which the sun is setting: cos H₀ = (sin h₀ − sin φ sin δ) / (cos φ cos δ).
 * Where the sun stays up, that is at midnight, and where it stays down, at noon.
 */
function settingMeridian(
  { almanac, tables }: Calendar,
  sine: number,
  cosine: number,
  row: number,
): number {
  const sun = 4 * (almanac.sunRow + row);
  const halfDay = (almanac.sunsetSine - sine * tables[sun + 1]) / (cosine * tables[sun + 2]);
  return Math.acos(Math.max(-1, Math.min(1, halfDay))) / RADIAN + tables[sun];
}
