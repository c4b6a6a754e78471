import { z } from 'zod';
import { editsSchema } from '../../weather/edits/schema.ts';
import { date, place, polygon, whole, within } from '../../weather/entries.ts';

export const MAX_BIRDS = 10_000_000;
export const MAX_DAYS = 366;
export const MAX_TRACKS = 1000;
const MAX_CORNERS = 1000;
const DURATION = `it must be from 0.042 days, which is an hour, to ${MAX_DAYS}`;

const region = polygon(MAX_CORNERS);

/** A form shows the first fields, and folds each further group. */
const [RELEASE, GOAL, FLIGHT, DEPARTURE, FUEL, OUTPUT] = [
  'Release',
  'Goal',
  'Flight',
  'Departure',
  'Fuel',
  'Output',
];

export const parametersSchema = z.strictObject({
  birds: whole(1, MAX_BIRDS)
    .default(10_000)
    .meta({ title: 'Birds', description: 'How many to release' }),
  start: place.optional().meta({
    title: 'Start',
    unit: 'lon, lat',
    blank: 'the start region',
    description: 'Where the birds are released: a longitude and a latitude',
  }),
  from: date.optional().meta({
    title: 'From',
    unit: 'UTC',
    blank: 'the first time',
    description: 'The date of release, and perhaps its time, in UTC',
  }),
  days: z
    .number('it must be a number')
    .min(1 / 24, DURATION)
    .max(MAX_DAYS, DURATION)
    .optional()
    .meta({
      title: 'Duration',
      unit: 'days',
      blank: 'to the last time',
      description: 'How many days to follow the birds for',
    }),
  heading: within(-360, 360).optional().meta({
    title: 'Heading',
    unit: '°',
    blank: 'to the goal, or 180',
    description:
      'The endogenous heading, clockwise from north. Without it, the bearing to the goal, or else 180',
  }),
  headingSd: within(0, 360).default(10).meta({
    title: 'Heading spread',
    unit: '°',
    description: 'The standard deviation of the noise in each heading that a bird draws',
  }),
  seed: whole(0, 2 ** 32 - 1)
    .default(1)
    .meta({ title: 'Seed', description: 'The same seed gives the same birds' }),
  control: z
    .enum(['none', 'still-air', 'unedited'], 'it must be none, still-air or unedited')
    .default('none')
    .meta({
      title: 'Control',
      description: 'Also fly the same birds with no wind, or without the edits to the weather',
    }),
  edits: editsSchema.optional().meta({
    title: 'Edits',
    layers: true,
    example: '[{"kind": "low", "at": [-90, 45], "depth": 25, "rain": 8}]',
    description: 'Layers over the weather: low, high, front, flow, wind or heading',
  }),

  startRadius: within(0, 5000).default(0).meta({
    group: RELEASE,
    title: 'Start radius',
    unit: 'km',
    description: 'Spread the birds evenly over the land within this many km of the start',
  }),
  startRegion: region.optional().meta({
    group: RELEASE,
    title: 'Start region',
    example: '[[-110, 54], [-90, 54], [-90, 58], [-110, 58]]',
    description: 'Spread the birds evenly over the land in this polygon, in place of the start',
  }),
  startDays: within(0, MAX_DAYS).default(0).meta({
    group: RELEASE,
    title: 'Spread of dates',
    unit: 'days',
    description: 'Release the birds evenly over this many days',
  }),

  goal: place.optional().meta({
    group: GOAL,
    title: 'Goal',
    unit: 'lon, lat',
    blank: 'none',
    description: 'A longitude and a latitude. A bird that lands near it has arrived',
  }),
  goalRadius: within(0, 10_000).default(200).meta({
    group: GOAL,
    title: 'Goal radius',
    unit: 'km',
    description: 'How near to the goal a bird must land, in km',
  }),
  goalRegion: region.optional().meta({
    group: GOAL,
    title: 'Goal region',
    example: '[[-100, 30], [-85, 30], [-85, 33], [-100, 33]]',
    description: 'A bird that lands in this polygon has arrived',
  }),
  goalLatitude: within(-90, 90).optional().meta({
    group: GOAL,
    title: 'Goal latitude',
    unit: '°',
    blank: 'none',
    description: 'A bird that lands beyond this latitude, as seen from the start, has arrived',
  }),

  wind: z.enum(['actual', 'still'], 'it must be actual or still').default('actual').meta({
    group: FLIGHT,
    title: 'Wind',
    description: 'still takes the wind away, and keeps the rain and the pressure',
  }),
  airspeed: within(0.1, 100)
    .default(10.5)
    .meta({ group: FLIGHT, title: 'Airspeed', unit: 'm/s', description: 'In m/s' }),
  levels: z.array(within(1, 1100)).min(1).max(16, 'give 16 at most').optional().meta({
    group: FLIGHT,
    title: 'Levels',
    unit: 'hPa',
    blank: 'nearest to 850',
    description:
      'The pressure level to fly at, in hPa. Of several, a bird takes the most profitable each hour',
  }),
  compensation: within(0, 1).default(0).meta({
    group: FLIGHT,
    title: 'Drift compensation',
    description: 'The share of the crosswind that a bird heads into: 0 for none, 1 for full',
  }),
  nightHours: whole(1, 1000).default(6).meta({
    group: FLIGHT,
    title: 'Night flight',
    unit: 'h',
    description: "The hours of a night's flight",
  }),
  extensionHours: whole(0, 1000).default(4).meta({
    group: FLIGHT,
    title: 'Extension',
    unit: 'h',
    description: 'The further hours that a bird flies when its night ends over water',
  }),
  seaHeading: within(-360, 360).default(270).meta({
    group: FLIGHT,
    title: 'Sea heading',
    unit: '°',
    description: 'The heading on which a bird seeks land from the sea',
  }),
  endurance: whole(1, 1000).default(72).meta({
    group: FLIGHT,
    title: 'Endurance',
    unit: 'h',
    description: 'A bird that is over water this many hours after take-off dies',
  }),

  departureHour: whole(0, 23).optional().meta({
    group: DEPARTURE,
    title: 'Departure hour',
    unit: 'UTC',
    blank: 'after sunset',
    description: 'A fixed hour of the day in UTC, in place of the first hour after local sunset',
  }),
  minProfit: within(-1000, 1000).default(-10).meta({
    group: DEPARTURE,
    title: 'Least wind profit',
    unit: 'm/s',
    description: 'A bird waits where the profit from the 10 m wind is below this, in m/s',
  }),
  maxRain: within(0, 10_000).default(2).meta({
    group: DEPARTURE,
    title: 'Rain limit',
    unit: 'mm/h',
    description: 'Rain of this many mm/h keeps a bird down, or brings it down',
  }),
  minPressure: within(0, 2000).default(1009).meta({
    group: DEPARTURE,
    title: 'Least pressure',
    unit: 'hPa',
    description: 'Below this sea-level pressure in hPa, a bird minds the trend',
  }),
  minTrend: within(-1000, 1000).default(-1).meta({
    group: DEPARTURE,
    title: 'Least trend',
    unit: 'hPa/h',
    description: 'In low pressure, a bird leaves only if the trend in hPa/h is above this',
  }),
  trendHours: whole(1, 48).default(6).meta({
    group: DEPARTURE,
    title: 'Trend over',
    unit: 'h',
    description: 'The past hours to which the trend of pressure is fitted',
  }),
  stopoverDays: whole(0, MAX_DAYS).default(0).meta({
    group: DEPARTURE,
    title: 'Stopover',
    unit: 'days',
    description: 'The extra days that a bird rests after each landing',
  }),

  fuel: within(1, 10_000).optional().meta({
    group: FUEL,
    title: 'Fuel',
    unit: 'h of flight',
    blank: 'no limit',
    description: 'The hours of flight in a full load of fuel, with which a bird starts',
  }),
  refuelling: within(0, 10_000).default(3).meta({
    group: FUEL,
    title: 'Refuelling',
    unit: 'h a day',
    description: 'The hours of flight that a day on the ground restores',
  }),
  departureFuel: within(0, 1).default(0.5).meta({
    group: FUEL,
    title: 'Fuel to leave',
    description: 'The share of a full load below which a bird stays to feed',
  }),

  tracks: whole(1, MAX_TRACKS).default(MAX_TRACKS).meta({
    group: OUTPUT,
    title: 'Tracks',
    description: 'How many birds, from the first on, have their hourly tracks written',
  }),
  densityCell: within(0.001, 30).optional().meta({
    group: OUTPUT,
    title: 'Density cell',
    unit: '°',
    blank: 'automatic',
    description: 'The side of a cell of the density map, in degrees',
  }),
  longestGap: within(0, 10_000).optional().meta({
    group: OUTPUT,
    title: 'Longest gap',
    unit: 'h',
    blank: 'automatic',
    description: "Interpolate across gaps in the weather's times of up to this many hours",
  }),
});
export type Parameters = z.output<typeof parametersSchema>;

/** The same birds on the same seed, with the wind or the edits taken away. */
export function controlOf(parameters: Parameters): Parameters | null {
  const { control } = parameters;
  if (control === 'none') return null;
  const change = control === 'still-air' ? ({ wind: 'still' } as const) : { edits: undefined };
  return { ...parameters, ...change, control: 'none' };
}

export function scenarioOf({ wind, edits = [] }: Parameters): string {
  const isEdited = edits.some(({ hidden }) => !hidden);
  if (wind === 'still') return isEdited ? 'Still air, edited' : 'Still air';
  return isEdited ? 'Edited weather' : 'Weather as it is';
}
