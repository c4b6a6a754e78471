import { formatPlace } from '../../geography/sphere.ts';
import { coverageOf } from '../../models/weather-model.ts';
import { formatTime, HOUR } from '../../weather/time.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Findings } from '../study.ts';
import { CAUSES } from './census.ts';
import type { Outcome } from './outcome.ts';
import { surfaceUnder, type Inputs } from './plan.ts';
import { isPoint } from './regions.ts';
import { SURFACE } from './states.ts';

const sentence = new Intl.ListFormat('en-GB');

export function resultOf(
  scenario: string,
  { plan, records, census }: Outcome,
): Findings['results'][number] {
  const { hours, start } = plan;
  const birds = records.state.length;
  const mean = (values: Float64Array) => {
    let sum = 0;
    for (let bird = 0; bird < birds; bird++) sum += values[bird];
    return sum / birds;
  };
  const deaths = CAUSES.map(() => 0);
  for (let bird = 0; bird < birds; bird++) deaths[records.cause[bird]]++;
  const arrived = census.arrived[hours];
  const arrival = (share: number) =>
    arrived > 0
      ? formatTime(
          start + HOUR * census.arrived.findIndex((sum) => sum >= Math.max(1, share * arrived)),
        )
      : null;
  return {
    scenario,
    birds,
    arrived,
    underWay: census.flying[hours] + census.grounded[hours],
    left: census.left[hours],
    dead: census.dead[hours],
    deadAtSea: deaths[CAUSES.indexOf('sea')],
    deadOnLakes: deaths[CAUSES.indexOf('lake')],
    deadOfFuel: deaths[CAUSES.indexOf('fuel')],
    survival: census.survival.share[hours],
    survivalLow: census.survival.low[hours],
    survivalHigh: census.survival.high[hours],
    firstArrival: arrival(0),
    medianArrival: arrival(0.5),
    lastArrival: arrival(1),
    flightHours: mean(records.flightHours),
    stopoverHours: mean(records.stopoverHours),
    nightsWaited: mean(records.waits),
    crossings: mean(records.crossings),
    distance: mean(records.kilometres),
  };
}

export function notesOf(inputs: Inputs, { plan, census }: Outcome): string[] {
  const { weather, parameters, origin, surfaces, hours } = plan;
  const has = (field: (typeof weather.fields)[number]) => weather.fields.includes(field);
  const absent = [!has('rain') && 'rain', !has('pressure') && 'sea-level pressure'].filter(
    (name) => name !== false,
  );
  const level = weather.levels[plan.levels[0]];
  const leftEarly = census.left[plan.outlasts ? hours - 1 : hours];
  const hasGoal = [parameters.goal, parameters.goalRegion, parameters.goalLatitude].some(
    (goal) => goal !== undefined,
  );
  return [
    ...weather.notes.filter((note) => !inputs.weather.notes.includes(note)),
    absent.length > 0 &&
      `The weather has no ${absent.join(' and no ')}, so the rules on ${sentence.format(absent)} are switched off.`,
    !(has('u10') && has('v10')) &&
      'The weather has no wind at 10 m, so the flight wind stands in for it at take-off.',
    !parameters.levels &&
      level !== null &&
      level !== 850 &&
      `The birds fly at ${formatNumber(level)} hPa, since there is no wind at 850 hPa.`,
    plan.outlasts &&
      `The weather ends after ${formatNumber(hours / 24)} of the ${formatNumber(parameters.days ?? 0)} days, and the birds ` +
        `still under way then count as having left the data. It covers ${coverageOf(weather)}.`,
    leftEarly > 0 &&
      `${counted(leftEarly, 'bird')} left the weather's area or met missing values. Survival counts each only until it left.`,
    !hasGoal && 'No goal was given, so no bird can arrive.',
    isPoint(origin) &&
      surfaceUnder(surfaces, origin.longitude, origin.latitude) !== SURFACE.land &&
      `The start, ${formatPlace([origin.longitude, origin.latitude])}, is on water in the map, and is taken as an island.`,
    inputs.land &&
      surfaces.given < 0.995 &&
      `${inputs.land.source.file} covers ${Math.floor(100 * surfaces.given)}% of the weather's area. The rest is from Natural Earth.`,
  ].filter((note) => typeof note === 'string');
}
