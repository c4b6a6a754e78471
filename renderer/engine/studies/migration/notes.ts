import { formatLatitude, formatPlace } from '../../geography/sphere.ts';
import { coverageOf } from '../../models/weather-model.ts';
import { boundsOf } from '../../weather/grid.ts';
import { counted, formatNumber } from '../../wording.ts';
import { outsideWeather } from './checks.ts';
import type { Outcome } from './outcome.ts';
import { controlOf, scenarioOf, type Parameters } from './parameters.ts';
import { withCoverage } from './period.ts';
import { landShare, surfaceUnder, type Inputs, type Plan } from './plan.ts';
import { isPoint } from './regions.ts';
import { SURFACE } from './states.ts';

/** Anything but a string does not apply. */
type Note = string | false | undefined;

const sentence = new Intl.ListFormat('en-GB');

/** What a reader of the results should know. */
export function notesOf(inputs: Inputs, outcome: Outcome): string[] {
  const { plan, census } = outcome;
  return [
    ...plan.weather.notes.filter((note) => !inputs.weather.notes.includes(note)),
    ...onRules(plan),
    ...onLeaving(outcome),
    ...(census.arrived[plan.hours] === 0 ? onGoals(plan) : []),
    ...onLand(inputs, plan),
    onControl(plan.parameters),
  ].filter((note) => typeof note === 'string');
}

function onRules({ weather, parameters, levels }: Plan): Note[] {
  const has = (field: (typeof weather.fields)[number]) => weather.fields.includes(field);
  const absent = [!has('rain') && 'rain', !has('pressure') && 'sea-level pressure'].filter(
    (name) => name !== false,
  );
  const level = weather.levels[levels[0]];
  return [
    absent.length > 0 &&
      `The weather has no ${absent.join(' and no ')}, so the rules on ${sentence.format(absent)} are switched off.`,
    !(has('u10') && has('v10')) &&
      'The weather has no wind at 10 m, so the flight wind stands in for it at take-off.',
    !parameters.levels &&
      level !== null &&
      level !== 850 &&
      `The birds fly at ${formatNumber(level)} hPa, since there is no wind at 850 hPa.`,
  ];
}

function onLeaving({ plan, census, records }: Outcome): Note[] {
  const { weather, parameters, hours, outlasts } = plan;
  const leftEarly = census.left[outlasts ? hours - 1 : hours];
  return [
    outlasts &&
      `The weather ends after ${counted(hours / 24, 'day')}, short of the ${formatNumber(parameters.days ?? 0)} asked for. ` +
        `Any birds still under way then count as having left the data. It covers ${coverageOf(weather)}.`,
    leftEarly > 0 &&
      `${counted(leftEarly, 'bird')} left the weather's area or met missing values. Survival counts each only until it left.`,
    leftEarly > 0.9 * records.state.length &&
      'So few birds stayed in the data that survival to the end is uncertain. Use weather that covers more, a goal within it, or fewer days.',
  ];
}

/** Why no bird arrived, where the goals are the cause. One beyond the weather still gives a bearing. */
function onGoals({ weather, parameters, origin, goal, surfaces }: Plan): Note[] {
  const { goalLatitude, goalRegion } = parameters;
  const hasRegion = parameters.goal !== undefined || goalRegion !== undefined;
  if (!hasRegion && goalLatitude === undefined)
    return ['No goal was given, so no bird can arrive.'];
  const { south, north } = boundsOf(weather.grid);
  const share = hasRegion ? landShare(goal, weather, surfaces) : undefined;
  const title = goalRegion ? 'The middle of the goal region' : 'The goal';
  return [
    share === null && outsideWeather(title, [goal.longitude, goal.latitude], weather),
    share === 0 &&
      `There is no land under the weather ${goalRegion ? 'in the goal region' : `within ${formatNumber(parameters.goalRadius)} km of the goal`}, and a bird arrives only by landing.`,
    goalLatitude !== undefined &&
      (goalLatitude < origin.latitude ? goalLatitude <= south : goalLatitude >= north) &&
      withCoverage(
        `There is no weather beyond the goal latitude, ${formatLatitude(goalLatitude)}, so no bird can land there.`,
        weather,
      ),
  ];
}

function onLand({ land }: Inputs, { origin, surfaces }: Plan): Note[] {
  return [
    isPoint(origin) &&
      surfaceUnder(surfaces, origin.longitude, origin.latitude) !== SURFACE.land &&
      `The start, ${formatPlace([origin.longitude, origin.latitude])}, is on water in the map, and is taken as an island.`,
    land &&
      surfaces.given < 0.995 &&
      `${land.source.file} covers ${Math.floor(100 * surfaces.given)}% of the weather's area. The rest is from Natural Earth.`,
  ];
}

function onControl(parameters: Parameters): Note {
  const control = controlOf(parameters);
  const reason = parameters.control === 'unedited' ? 'there are no edits' : 'its air is still too';
  return (
    control !== null &&
    scenarioOf(control) === scenarioOf(parameters) &&
    `The control is the same as the run, since ${reason}.`
  );
}
