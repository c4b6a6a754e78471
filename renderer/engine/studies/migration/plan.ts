import { InputError } from '../../errors.ts';
import { cellOf, type Lattice } from '../../geography/lattice.ts';
import { nearMeridian, RADIAN } from '../../geography/sphere.ts';
import type { Weather } from '../../models/weather-model.ts';
import type { Landscape } from '../../raster/landscape.ts';
import { edited } from '../../weather/edits/edited.ts';
import { covers, middleMeridian } from '../../weather/grid.ts';
import { densityLatticeOf } from './area.ts';
import { checkMigration, levelsOf } from './checks.ts';
import { headingFieldOf, type HeadingField } from './heading-field.ts';
import type { Parameters } from './parameters.ts';
import { periodOf, withCoverage, type Period } from './period.ts';
import { goalOf, isPoint, isWithin, originOf, type Region } from './regions.ts';
import { SURFACE, surfaceIn } from './states.ts';
import { surfacesOf, type Surfaces } from './surfaces.ts';

export type Inputs = { weather: Weather; land?: Landscape; headingMap?: Landscape };

/** All that the birds meet, before it goes to a device. */
export interface Plan extends Period {
  parameters: Parameters;
  /** With its edits. */
  weather: Weather;
  /** The places of the levels that birds choose from. */
  levels: number[];
  surfaces: Surfaces;
  headingField: HeadingField | null;
  origin: Region;
  /** How many places in the origin's bounds a bird may try, to find one on land. */
  tries: number;
  goal: Region;
  density: Lattice;
}

const SURVEY_SIDE = 128;
const LEAST_LAND = 0.002;
/** A bird then fails to find land with a chance of e⁻⁴⁰. */
const EXPECTED_FINDS = 40;

export async function planFlight(inputs: Inputs, parameters: Parameters): Promise<Plan> {
  checkMigration(inputs, parameters);
  const { grid } = inputs.weather;
  const surfaces = await surfacesOf(grid, inputs.land);
  const origin = originOf(parameters, middleMeridian(grid)) as Region;
  return {
    ...periodOf(inputs.weather, parameters),
    parameters,
    weather: edited(inputs.weather, parameters.edits),
    levels: levelsOf(inputs.weather, parameters),
    surfaces,
    headingField: await headingFieldOf(grid, inputs.headingMap, parameters.edits),
    origin,
    tries: triesIn(origin, inputs.weather, surfaces),
    goal: goalOf(parameters),
    density: densityLatticeOf(grid, parameters),
  };
}

export function surfaceUnder(
  { lattice, words }: Surfaces,
  longitude: number,
  latitude: number,
): number {
  return surfaceIn(words, cellOf(lattice, longitude, latitude));
}

/** The greatest cosine of a latitude in a region. */
export function widestOf({ south, north }: Region): number {
  return Math.cos(Math.max(south, Math.min(north, 0)) * RADIAN);
}

/** The chance that one try in a region finds land under the weather, or null if it has no weather. */
export function landShare(region: Region, { grid }: Weather, surfaces: Surfaces): number | null {
  const { west, south, east, north } = region;
  const meridian = middleMeridian(grid);
  let [covered, found] = [false, 0];
  for (let row = 0.5; row < SURVEY_SIDE; row++) {
    const latitude = south + ((north - south) * row) / SURVEY_SIDE;
    for (let column = 0.5; column < SURVEY_SIDE; column++) {
      const longitude = nearMeridian(west + ((east - west) * column) / SURVEY_SIDE, meridian);
      if (!isWithin(region, longitude, latitude) || !covers(grid, [longitude, latitude])) continue;
      covered = true;
      if (surfaceUnder(surfaces, longitude, latitude) === SURFACE.land)
        found += Math.cos(latitude * RADIAN) / widestOf(region);
    }
  }
  return covered ? found / SURVEY_SIDE ** 2 : null;
}

function triesIn(origin: Region, weather: Weather, surfaces: Surfaces): number {
  if (isPoint(origin)) return 0;
  const share = landShare(origin, weather, surfaces);
  if (share === null)
    throw new InputError(withCoverage('The start region is outside the weather.', weather));
  if (share < LEAST_LAND) {
    throw new InputError(
      'The start region holds little or no land. Draw it closer round the land, or start from one place.',
    );
  }
  return Math.ceil(EXPECTED_FINDS / share);
}
