import { nearMeridian } from '../../geography/sphere.ts';
import { spansOf } from '../../spans.ts';
import { HOUR } from '../../weather/time.ts';
import type { Workspace } from '../../workspace.ts';
import type { Flock } from './flock.ts';
import { FUEL_SLACK, hasEnded, isAloft, LEDGER, PLACE, STATE, SURFACE } from './states.ts';
import { survivalOf, type Survival } from './survival.ts';

/** Of death. Over sea or a lake, it is that the bird's endurance ran out. */
export const CAUSES = ['none', 'sea', 'lake', 'fuel'];
const BIRDS_AT_ONCE = 2 ** 18;

const COPIED = [
  'flights',
  'flightHours',
  'stopoverHours',
  'waits',
  'crossings',
  'waterHours',
  'kilometres',
] as const;
type WorkedOut = 'longitude' | 'latitude' | 'state' | 'cause' | 'departed' | 'ended';

/** A value for each bird. `departed` and `ended` are times, or NaN. */
export type Records = Record<(typeof COPIED)[number] | WorkedOut, Float64Array>;

/** How many birds are in each state at each hour. Those that are flying fly the hour that follows. */
export interface Census extends Record<
  'flying' | 'grounded' | 'arrived' | 'dead' | 'left',
  Float64Array
> {
  survival: Survival;
}

/** Where each bird is now. */
export async function readPlaces(
  space: Workspace,
  flock: Flock,
): Promise<Pick<Records, 'longitude' | 'latitude' | 'state'>> {
  const [longitude, latitude, state] = [0, 1, 2].map(() => new Float64Array(flock.count));
  await eachStretch(space, flock, 'places', PLACE.length, (values, first) => {
    for (let at = 0, bird = first; at < values.length; at += PLACE.length, bird++) {
      longitude[bird] = nearMeridian(values[at + PLACE.longitude]);
      latitude[bird] = values[at + PLACE.latitude];
      state[bird] = values[at + PLACE.state];
    }
  });
  return { longitude, latitude, state };
}

export async function readRecords(space: Workspace, flock: Flock): Promise<Records> {
  const { start } = flock.plan;
  const places = await readPlaces(space, flock);
  const [cause, departed, ended, ...copied] = [0, 1, 2, ...COPIED].map(
    () => new Float64Array(flock.count),
  );
  await eachStretch(space, flock, 'ledger', LEDGER.length, (values, first) => {
    copied.forEach((column, place) => {
      for (let at = LEDGER[COPIED[place]], bird = first; at < values.length; at += LEDGER.length)
        column[bird++] = values[at];
    });
    for (let at = 0, bird = first; at < values.length; at += LEDGER.length, bird++) {
      const state = places.state[bird];
      departed[bird] =
        values[at + LEDGER.flights] > 0 ? start + HOUR * values[at + LEDGER.departed] : NaN;
      ended[bird] = hasEnded(state) ? start + HOUR * values[at + LEDGER.hour] : NaN;
      if (state !== STATE.dead) continue;
      const water = values[at + LEDGER.over] === SURFACE.sea ? 'sea' : 'lake';
      cause[bird] = CAUSES.indexOf(values[at + LEDGER.fuel] + FUEL_SLACK < 1 ? 'fuel' : water);
    }
  });
  const named = Object.fromEntries(COPIED.map((name, place) => [name, copied[place]]));
  return {
    ...(named as Pick<Records, (typeof COPIED)[number]>),
    ...places,
    cause,
    departed,
    ended,
  };
}

async function eachStretch(
  space: Workspace,
  { batches }: Flock,
  array: 'places' | 'ledger',
  perBird: number,
  take: (values: Float64Array, first: number) => void,
): Promise<void> {
  for (const { batch, [array]: held } of batches) {
    for (const { start, length } of spansOf({ start: 0, length: batch.count }, BIRDS_AT_ONCE)) {
      const values = await space.read(held, { start: start * perBird, length: length * perBird });
      take(values, batch.first - batches[0].batch.first + start);
    }
  }
}

export function censusOf({ state, ended }: Records, start: number, inFlight: Float64Array): Census {
  const endings = [0, 1, 2].map(() => new Float64Array(inFlight.length));
  let stillAloft = 0;
  for (let bird = 0; bird < state.length; bird++) {
    if (hasEnded(state[bird]))
      endings[state[bird] - STATE.arrived][Math.round((ended[bird] - start) / HOUR)]++;
    else if (isAloft(state[bird])) stillAloft++;
  }
  const [arrived, dead, left] = endings.map((counts) => {
    let sum = 0;
    return counts.map((count) => (sum += count));
  });
  const flying = inFlight.with(-1, stillAloft);
  const grounded = flying.map(
    (count, hour) => state.length - count - arrived[hour] - dead[hour] - left[hour],
  );
  return {
    flying,
    grounded,
    arrived,
    dead,
    left,
    survival: survivalOf(state.length, endings[1], endings[2]),
  };
}
