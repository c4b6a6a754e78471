import { formatPlace, RADIAN, type Place } from '#engine/geography/sphere.ts';
import { covers, locator } from '#engine/weather/grid.ts';
import { sampler, type Moment } from './moment.ts';

const POINTS = 'N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW'.split(' ');

/** A wind is named for where it comes from. */
export function describeWind(u: number, v: number): string {
  const speed = Math.hypot(u, v);
  if (speed < 0.05) return 'calm';
  const from = Math.round(Math.atan2(-u, -v) / RADIAN + 360) % 360;
  return `wind ${speed.toFixed(1)} m/s from ${from}° (${POINTS[Math.round(from / 22.5) % 16]})`;
}

/** The place, and then what is known of its weather. */
export function describeWeather(moment: Moment, place: Place): string[] {
  if (!covers(moment.grid, place)) return [formatPlace(place), 'outside the data'];
  const node = locator(moment.grid)(...place);
  const [u, v, rain, pressure] = (['u', 'v', 'rain', 'pressure'] as const).map((field) =>
    sampler(moment, field)(...node),
  );
  return [
    formatPlace(place),
    ...(moment.frames.u
      ? [Number.isNaN(u + v) ? 'wind missing' : describeWind(u, v)]
      : ['still air']),
    ...(Number.isNaN(rain) ? [] : [`rain ${Math.max(0, rain).toFixed(1)} mm/h`]),
    ...(Number.isNaN(pressure) ? [] : [`${pressure.toFixed(1)} hPa`]),
  ];
}
