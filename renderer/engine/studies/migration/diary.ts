import { formatPlace } from '../../geography/sphere.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Workspace } from '../../workspace.ts';
import { Flock } from './flock.ts';
import { surfaceUnder, type Plan } from './plan.ts';
import { DIARY, FUEL_SLACK, HINDRANCE, isAloft, STATE, SURFACE } from './states.ts';
import { readTrail, tracksIn, type Track } from './tracks.ts';

export interface Night {
  /** Of its decision. */
  hour: number;
  flew: boolean;
  /** Why it flew or waited. */
  reason: string;
  /** How the flight went. It is empty where there was none. */
  flight: string;
}

export interface Diary {
  /** Counted from 0. Files and people count from 1. */
  bird: number;
  track: Track;
  nights: Night[];
  /** How it ends, in a sentence. */
  fate: string;
}

/** Flies one bird of a plan again, and gives its reasons. */
export async function diaryOf(space: Workspace, plan: Plan, bird: number): Promise<Diary> {
  const flock = await Flock.release(space, plan, {
    first: bird,
    count: 1,
    tracked: 1,
    diary: true,
  });
  try {
    await flock.advanceTo(plan.hours);
    const trail = await readTrail(space, flock);
    const [track] = tracksIn(trail, flock);
    const entryAt = (hour: number) =>
      trail.subarray(hour * DIARY.length, (hour + 1) * DIARY.length);
    const nights = Array.from(track.states.keys())
      .filter((hour) => entryAt(hour)[DIARY.hindrances] > 0)
      .map((hour) => {
        const flew = entryAt(hour)[DIARY.hindrances] === 1;
        return {
          hour,
          flew,
          reason: reasonIn(entryAt(hour), plan),
          flight: flew ? flightFrom(hour, track, entryAt, plan) : '',
        };
      });
    return { bird, track, nights, fate: fateOf(track, plan) };
  } finally {
    flock.close();
  }
}

const tenths = (value: number) =>
  value
    .toFixed(1)
    .replace(/^-(?=0\.0$)/, '')
    .replace('-', '−');
const limit = (value: number) => formatNumber(value).replace('-', '−');

function reasonIn(entry: Float64Array, { parameters, weather }: Plan): string {
  const hindrances = entry[DIARY.hindrances] - 1;
  const wind = `the wind profit on ${entry[DIARY.heading].toFixed(0)}° was ${tenths(entry[DIARY.profit])} m/s`;
  const rain = `rain was ${tenths(entry[DIARY.rain])} mm/h`;
  const isLow = entry[DIARY.pressure] < parameters.minPressure;
  const trend = isLow ? ` and changing by ${tenths(entry[DIARY.trend])} hPa/h` : '';
  const pressure = `pressure was ${tenths(entry[DIARY.pressure])} hPa${trend}`;
  const clauses =
    hindrances === 0
      ? [
          wind,
          weather.fields.includes('rain') && rain,
          weather.fields.includes('pressure') && pressure,
        ]
      : [
          hindrances & HINDRANCE.wind && `${wind}, below ${limit(parameters.minProfit)}`,
          hindrances & HINDRANCE.rain && `${rain}, and the limit is ${limit(parameters.maxRain)}`,
          hindrances & HINDRANCE.pressure &&
            `${pressure}, against limits of ${parameters.minPressure} and ${limit(parameters.minTrend)}`,
          hindrances & HINDRANCE.fuel && 'it had too little fuel',
        ];
  const sentence = clauses.filter(Boolean).join('; ');
  return `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}

function flightFrom(
  takeOff: number,
  track: Track,
  entryAt: (hour: number) => Float64Array,
  plan: Plan,
): string {
  const { states } = track;
  let end = takeOff;
  while (isAloft(states[end]) && end + 1 < states.length) end++;
  const stages = states.subarray(takeOff, end);
  const isSpent = entryAt(end)[DIARY.fuel] + FUEL_SLACK < 1;
  const isEarly = end - takeOff < plan.parameters.nightHours;
  const landing = isSpent ? 'came down out of fuel' : isEarly ? 'came down in rain' : 'landed';
  const surface = surfaceUnder(plan.surfaces, track.longitudes[end], track.latitudes[end]);
  const endings: Partial<Record<number, string>> = {
    [STATE.grounded]: landing,
    [STATE.stopover]: `${landing} to rest`,
    [STATE.arrived]: `${landing} at its goal`,
    [STATE.dead]: `died ${isSpent ? 'out of fuel' : 'of exhaustion'} over ${surface === SURFACE.sea ? 'the sea' : 'a lake'}`,
    [STATE.left]: 'left the data',
  };
  const overWater = stages.includes(STATE.seeking)
    ? ', the last of them seeking land,'
    : stages.includes(STATE.extension)
      ? ', as its night ended over water,'
      : '';
  return `It flew ${counted(end - takeOff, 'hour')}${overWater} and ${endings[states[end]] ?? 'was still aloft'}.`;
}

function fateOf({ longitudes, latitudes, states }: Track, { hours, outlasts }: Plan): string {
  const last = states.length - 1;
  const where = `at ${formatPlace([longitudes[last], latitudes[last]])}`;
  const after = `after ${formatNumber(Number((last / 24).toFixed(1)))} days`;
  if (states[last] === STATE.arrived) return `It arrived ${where}, ${after}.`;
  if (states[last] === STATE.dead) return `It died ${where}, ${after}.`;
  if (states[last] !== STATE.left) return `It was still under way ${where}, ${after}.`;
  return last === hours && outlasts
    ? `It was ${where} when the weather ended, ${after}.`
    : `It left the data ${where}, ${after}.`;
}
