import { RADIAN } from '../../geography/sphere.ts';
import { sunAt, SUNSET_ALTITUDE } from '../../geography/sun.ts';
import { between, DAY, HOUR } from '../../weather/time.ts';
import type { Plan } from './plan.ts';
import type { Region } from './regions.ts';

/** As in studies/migration/almanac.wgsl. */
export interface Almanac {
  lead: number;
  sunRow: number;
  hours: number;
  fixedHour: number;
  sunsetSine: number;
}

/** Rows of four values: the weather's moments, the sun, the edges of regions, and the heading field. */
export interface Tables {
  values: Float64Array;
  almanac: Almanac;
  /** The place among the weather's times of frame 0. */
  firstTime: number;
  originRow: number;
  goalRow: number;
  headingRow: number;
}

export function tablesOf(plan: Plan): Tables {
  const { start, hours, lead, weather, parameters } = plan;
  const [firstTime] = between(weather.times, start - lead * HOUR);
  const momentAt = (hour: number) => {
    const [before, share] = between(weather.times, start + Math.min(hour, hours) * HOUR);
    return [before - firstTime, share];
  };
  const moments = Array.from({ length: lead + hours + 1 }, (_, row) => [
    ...momentAt(row - lead),
    ...momentAt(row - lead + 0.5),
  ]);
  // From hour −1 to a day after the end.
  const suns = Array.from({ length: hours + 26 }, (_, row) => {
    const [longitude, declination] = sunAt(start + (row - 1) * HOUR);
    return [longitude, Math.sin(declination * RADIAN), Math.cos(declination * RADIAN), 0];
  });
  const rows = [...moments, ...suns, ...edgesOf(plan.origin), ...edgesOf(plan.goal)];
  const headings = plan.headingField?.headings ?? [];
  const values = new Float64Array(4 * rows.length + headings.length);
  values.set(rows.flat());
  values.set(headings, 4 * rows.length);

  const { departureHour } = parameters;
  const sinceMidnight = (start - DAY * Math.floor(start / DAY)) / HOUR;
  const originRow = moments.length + suns.length;
  return {
    values,
    almanac: {
      lead,
      sunRow: moments.length,
      hours,
      fixedHour:
        departureHour === undefined ? 24 : Math.ceil(24 + departureHour - sinceMidnight) % 24,
      sunsetSine: Math.sin(SUNSET_ALTITUDE * RADIAN),
    },
    firstTime,
    originRow,
    goalRow: originRow + plan.origin.corners.length,
    headingRow: rows.length,
  };
}

/** The first and last frames that enter the weather at an hour. */
export function framesAt({ values, almanac }: Tables, hour: number): [first: number, last: number] {
  const row = 4 * Math.max(0, almanac.lead + hour);
  return [values[row], values[row] + Number(values[row + 1] > 0)];
}

function edgesOf({ corners }: Region): number[][] {
  return corners.map((corner, place) => [...corner, ...corners[(place + 1) % corners.length]]);
}
