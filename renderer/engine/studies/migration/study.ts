import { nearMeridian } from '../../geography/sphere.ts';
import { placer } from '../../weather/grid.ts';
import type { Study } from '../study.ts';
import { checkMigration } from './checks.ts';
import { parametersSchema } from './parameters.ts';
import type { Inputs } from './plan.ts';

export const migration: Study<typeof parametersSchema, Inputs> = {
  id: 'migrate',
  title: 'Bird migration',
  description: 'Fly nocturnal migrants through real or edited weather',
  inputs: {
    weather: {
      kind: 'weather',
      title: 'Weather',
      description: 'NetCDF or GRIB files of one data set, or generated:autumn or generated:calm',
    },
    land: {
      kind: 'landscape',
      title: 'Land and water',
      description:
        'A raster of 0 for sea, 1 for land and 2 for fresh water, in place of Natural Earth',
      flag: true,
    },
    headingMap: {
      kind: 'landscape',
      title: 'Heading map',
      description:
        'A raster of endogenous headings in compass degrees. Its nodata takes the heading',
      flag: true,
    },
  },
  parameters: parametersSchema,
  outputs: {
    'birds.csv': 'A row a bird: its fate, dates, hours and crossings',
    'density.tif': 'Bird-hours of passage and of stopover in each cell',
    'tracks.csv': 'The first birds hour by hour, as Movebank has tracks',
    'tracks.geojson': 'The same tracks as lines',
    'hourly.csv': 'The birds in each state, and survival, hour by hour',
  },
  columns: {
    scenario: 'Scenario',
    birds: 'Birds',
    arrived: 'Arrived',
    underWay: 'Under way',
    left: 'Left the data',
    dead: 'Dead',
    deadAtSea: 'Dead: exhausted at sea',
    deadOnLakes: 'Dead: exhausted over a lake',
    deadOfFuel: 'Dead: out of fuel',
    survival: 'Survival',
    survivalLow: 'Survival, 95% low',
    survivalHigh: 'Survival, 95% high',
    firstArrival: 'First arrival (UTC)',
    medianArrival: 'Median arrival (UTC)',
    lastArrival: 'Last arrival (UTC)',
    flightHours: 'Mean flight (h)',
    stopoverHours: 'Mean stopover (h)',
    nightsWaited: 'Mean nights waited',
    crossings: 'Mean crossings of water',
    distance: 'Mean distance (km)',
  },

  /** A start in the middle of the poleward half, from where autumn leads toward the equator. */
  suggest({ weather: { grid } }) {
    const placeAt = (up: number) => placer(grid)((grid.columns - 1) / 2, up * (grid.rows - 1));
    const isSouthern = placeAt(1)[1] < 0;
    const [longitude, latitude] = placeAt(isSouthern ? 0.3 : 0.7).map(
      (degrees) => Math.round(10 * nearMeridian(degrees)) / 10,
    );
    return { start: [longitude, latitude], ...(isSouthern && { heading: 0 }) };
  },

  check: checkMigration,

  async run(inputs, parameters, context) {
    const { migrate } = await import('./migrate.ts');
    return migrate(inputs, parameters, context);
  },
};
