import { nearMeridian } from '../../geography/sphere.ts';
import { allOf } from '../../pool.ts';
import { WGS84_KEYS } from '../../raster/crs.ts';
import type { Grid } from '../../raster/grid.ts';
import { wholeOf } from '../../raster/patch.ts';
import { HOUR } from '../../weather/time.ts';
import type { Outputs, TableOutput } from '../outputs.ts';
import { CAUSES, type Census } from './census.ts';
import { geoJsonPieces } from './geojson.ts';
import type { Outcome } from './outcome.ts';
import type { Plan } from './plan.ts';
import { isAloft } from './states.ts';

type Column = TableOutput['columns'][number] & { values: Float64Array };

/** By state. A bird that is in the air as the run ends has no next hour, and is `aloft`. */
const FATES = ['grounded', 'stopover', 'aloft', 'aloft', 'aloft', 'arrived', 'dead', 'left'];
const FLYING = FATES.length;
const INDIVIDUAL = 'individual-local-identifier';
/** A metre or so. */
const DEGREES = { digits: 8 };

export async function writeOutcome(
  outputs: Outputs,
  outcome: Outcome,
  control?: Outcome,
): Promise<void> {
  const { plan, census, records, tracks } = outcome;
  const table = (name: string, columns: Column[]) =>
    outputs.table(
      {
        name,
        format: 'csv',
        rows: columns[0].values.length,
        columns: columns.map(({ heading, labels, digits, dates }) => ({
          heading,
          labels,
          digits,
          dates,
        })),
      },
      columns.map(({ values }) => values),
    );
  const pieces = geoJsonPieces(tracks, plan.start, (bird) => ({
    [INDIVIDUAL]: bird + 1,
    state: FATES[records.state[bird]],
    cause: CAUSES[records.cause[bird]],
    'flight-hours': records.flightHours[bird],
    'distance-km': Math.round(records.kilometres[bird]),
  }));
  const timestamps = census.flying.map((_, hour) => plan.start + hour * HOUR);
  await table('birds', birdColumns(outcome));
  await writeDensity(outputs, outcome);
  await table('tracks', trackColumns(outcome));
  await allOf([
    outputs.file({ name: 'tracks', format: 'geojson', bytes: pieces[0].length }, pieces),
    table('hourly', [
      { heading: 'timestamp', dates: true, values: timestamps },
      ...censusColumns('', census),
      ...(control ? censusColumns('control-', control.census) : []),
    ]),
  ]);
}

function birdColumns({ records, starts }: Outcome): Column[] {
  return [
    { heading: INDIVIDUAL, values: records.state.map((_, bird) => bird + 1) },
    { heading: 'state', labels: FATES, values: records.state },
    { heading: 'cause', labels: CAUSES, values: records.cause },
    { heading: 'start-long', ...DEGREES, values: starts.longitude },
    { heading: 'start-lat', ...DEGREES, values: starts.latitude },
    { heading: 'end-long', ...DEGREES, values: records.longitude },
    { heading: 'end-lat', ...DEGREES, values: records.latitude },
    { heading: 'departed', dates: true, values: records.departed },
    { heading: 'ended', dates: true, values: records.ended },
    { heading: 'flights', values: records.flights },
    { heading: 'flight-hours', values: records.flightHours },
    { heading: 'stopover-hours', values: records.stopoverHours },
    { heading: 'nights-waited', values: records.waits },
    { heading: 'water-crossings', values: records.crossings },
    { heading: 'water-hours', values: records.waterHours },
    { heading: 'distance-km', digits: 6, values: records.kilometres },
  ];
}

function trackColumns({ plan, tracks }: Outcome): Column[] {
  const rows = tracks.reduce((sum, { states }) => sum + states.length, 0);
  const [birds, times, longitudes, latitudes, states] = [0, 1, 2, 3, 4].map(
    () => new Float64Array(rows),
  );
  let row = 0;
  tracks.forEach((track, bird) => {
    latitudes.set(track.latitudes, row);
    for (let hour = 0; hour < track.states.length; hour++, row++) {
      birds[row] = bird + 1;
      times[row] = plan.start + hour * HOUR;
      longitudes[row] = nearMeridian(track.longitudes[hour]);
      states[row] = isAloft(track.states[hour]) && hour < plan.hours ? FLYING : track.states[hour];
    }
  });
  return [
    { heading: INDIVIDUAL, values: birds },
    { heading: 'timestamp', dates: true, values: times },
    { heading: 'location-long', ...DEGREES, values: longitudes },
    { heading: 'location-lat', ...DEGREES, values: latitudes },
    { heading: 'state', labels: [...FATES, 'flying'], values: states },
  ];
}

function censusColumns(prefix: string, { survival, ...counts }: Census): Column[] {
  const shares = {
    survival: survival.share,
    'survival-low': survival.low,
    'survival-high': survival.high,
  };
  return [
    ...Object.entries(counts).map(([name, values]) => ({ heading: prefix + name, values })),
    ...Object.entries(shares).map(([name, values]) => ({
      heading: prefix + name,
      digits: 8,
      values,
    })),
  ];
}

export function densityGrid({ density }: Plan): Grid {
  const { west, south, perDegree, columns, rows } = density;
  return {
    columns,
    rows,
    corner: [nearMeridian(west), south + rows / perDegree],
    step: [1 / perDegree, -1 / perDegree],
    unit: 'degrees',
    metresPerUnit: [1, 1],
    crs: { name: 'EPSG:4326', geoKeys: WGS84_KEYS },
  };
}

/** A lattice's values, with the northern row first. */
export function northFirst(values: Float64Array, columns: number): Float32Array {
  const flipped = new Float32Array(values.length);
  for (let at = 0; at < values.length; at += columns)
    flipped.set(values.subarray(at, at + columns), values.length - at - columns);
  return flipped;
}

async function writeDensity(outputs: Outputs, { plan, tallies }: Outcome): Promise<void> {
  const grid = densityGrid(plan);
  const write = await outputs.raster({
    name: 'density',
    format: 'tif',
    grid,
    unit: 'bird-hours',
    bands: ['passage', 'stopover'],
  });
  await write(
    wholeOf(grid),
    [tallies.passage, tallies.stopover].map((values) => northFirst(values, grid.columns)),
  );
}
