import { InputError } from '../../errors.ts';
import { formatPlace, type Place } from '../../geography/sphere.ts';
import { usualLevel, type WeatherInfo } from '../../models/weather-model.ts';
import type { LandscapeInfo } from '../../raster/landscape.ts';
import { covers } from '../../weather/grid.ts';
import { formatNumber } from '../../wording.ts';
import { densityLatticeOf } from './area.ts';
import type { Parameters } from './parameters.ts';
import { periodOf, withCoverage } from './period.ts';
import { goalOf, originOf, type Region } from './regions.ts';

interface Described {
  weather: WeatherInfo;
  land?: LandscapeInfo;
  headingMap?: LandscapeInfo;
}

export function checkMigration(
  { weather, land, headingMap }: Described,
  parameters: Parameters,
): void {
  periodOf(weather, parameters);
  levelsOf(weather, parameters);
  const origin = checkedOrigin(weather, parameters);
  goalOf(parameters);
  densityLatticeOf(weather.grid, parameters);
  const { goalLatitude, endurance, nightHours } = parameters;
  if (goalLatitude !== undefined && goalLatitude >= origin.south && goalLatitude <= origin.north)
    throw new InputError('Goal latitude: it must lie north or south of where the birds start.');
  if (endurance < nightHours)
    throw new InputError("Endurance: it cannot be shorter than a night's flight.");
  checkRange(land, 0, 2, 'a land raster has 0 for sea, 1 for land and 2 for fresh water');
  checkRange(headingMap, -180, 360, 'a heading is in compass degrees');
}

/** The places among the weather's levels of those that birds choose from, the lowest first. */
export function levelsOf(weather: WeatherInfo, { levels }: Parameters): number[] {
  if (!levels) return [usualLevel(weather)];
  const places = levels.map((wanted) => {
    const place = weather.levels.findIndex(
      (level) => level !== null && Math.abs(level - wanted) < 0.01,
    );
    if (place >= 0) return place;
    const known = weather.levels.filter((level) => level !== null);
    const has =
      known.length > 0
        ? `has ${known.join(', ')} hPa`
        : 'does not name its one level, so leave the levels out';
    throw new InputError(
      `Levels: there is no wind at ${wanted} hPa. ${weather.source.file} ${has}.`,
    );
  });
  return [...new Set(places)].sort((a, b) => a - b);
}

function checkedOrigin(weather: WeatherInfo, parameters: Parameters): Region {
  const origin = originOf(parameters, 0);
  if (!origin)
    throw new InputError(
      withCoverage('Give a start, as a longitude and a latitude, or a start region.', weather),
    );
  const centre: Place = [origin.longitude, origin.latitude];
  // Whether a region reaches into the weather shows once it has been searched for land.
  if (origin.corners.length > 0 || covers(weather.grid, centre)) return origin;
  throw new InputError(outsideWeather('The start', centre, weather));
}

export function outsideWeather(title: string, place: Place, weather: WeatherInfo): string {
  const isSwapped = Math.abs(place[0]) <= 90 && covers(weather.grid, [place[1], place[0]]);
  const fault = withCoverage(`${title}, ${formatPlace(place)}, is outside the weather.`, weather);
  return isSwapped ? `${fault} The longitude comes first.` : fault;
}

function checkRange(
  raster: LandscapeInfo | undefined,
  least: number,
  most: number,
  rule: string,
): void {
  if (!raster) return;
  const { min, max } = raster.statistics;
  if (min === null || max === null)
    throw new InputError(`${raster.source.file}: every cell is nodata.`);
  if (min < least || max > most) {
    throw new InputError(
      `${raster.source.file}: ${rule}, and its values run from ${formatNumber(min)} to ${formatNumber(max)}.`,
    );
  }
}
