import { RADIAN } from '../../geography/sphere.ts';
import { onCompass } from './heading-field.ts';
import type { Plan } from './plan.ts';

/** So much that an hour's flight is lost in its rounding. */
const ENDLESS_FUEL = 1e20;

export type Rules = ReturnType<typeof rulesOf>;

/** The parameters as studies/migration/fly.wgsl takes them. */
export function rulesOf({ parameters, origin, goal }: Plan, headingRow: number) {
  const { heading, fuel, goalLatitude, seaHeading } = parameters;
  const { seed, airspeed, headingSd, compensation, nightHours, extensionHours, endurance } =
    parameters;
  const { minProfit, maxRain, minPressure, minTrend, trendHours } = parameters;
  const [aimLongitude, aimLatitude] = parameters.goal ?? [goal.longitude, goal.latitude];
  const goalSide = goalLatitude === undefined ? 0 : Math.sign(goalLatitude - origin.latitude);
  const usual = (parameters.goal ?? parameters.goalRegion) ? -1 : goalSide > 0 ? 0 : 180;
  return {
    seed,
    airspeed,
    heading: heading === undefined ? usual : onCompass(heading),
    headingSd,
    headingRow,
    aimLongitude,
    aimLatitude,
    seaEast: Math.sin(seaHeading * RADIAN),
    seaNorth: Math.cos(seaHeading * RADIAN),
    compensation,
    nightHours,
    extensionHours,
    endurance,
    restHours: 24 * parameters.stopoverDays,
    minProfit,
    maxRain,
    minPressure,
    minTrend,
    trendHours,
    fuel: fuel ?? ENDLESS_FUEL,
    refuelling: parameters.refuelling / 24,
    departureFuel: Math.max(1, parameters.departureFuel * (fuel ?? 0)),
    goalLatitude: goalLatitude ?? 0,
    goalSide,
  };
}
