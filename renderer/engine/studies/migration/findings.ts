import { formatTime, HOUR } from '../../weather/time.ts';
import type { Findings } from '../study.ts';
import { CAUSES } from './census.ts';
import type { Outcome } from './outcome.ts';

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
