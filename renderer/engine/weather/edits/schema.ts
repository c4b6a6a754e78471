import { z } from 'zod';
import { date, place, polygon, within } from '../entries.ts';
import { parseTime } from '../time.ts';

export const MAX_LAYERS = 200;
/** Of a region, a front, a track or a stroke. */
export const MAX_POINTS = 200;
export const MAX_STROKES = 200;
/** Of a low or a high, in km. */
export const RADII = [50, 5000] as const;
/** Of a flow, in m/s. */
export const MAX_SPEED = 100;

const listOf = <Item extends z.ZodType>(item: Item, least: number, most: number, noun: string) => {
  const message = `it must be a list of ${least} to ${most} ${noun}`;
  return z.array(item, message).min(least, message).max(most, message);
};

const label = {
  name: z.string().max(80, 'it may have 80 characters at most').optional().meta({
    title: 'Name',
    description: 'What the list of layers and the history call it',
  }),
  hidden: z.boolean().optional().meta({ description: 'A hidden layer changes nothing' }),
};

const period = (fade: number) => ({
  from: date.optional().meta({
    title: 'From',
    unit: 'UTC',
    blank: 'automatic',
    description: 'When it reaches full strength. Without it, the start of its track or the weather',
  }),
  to: date.optional().meta({
    title: 'To',
    unit: 'UTC',
    blank: 'automatic',
    description: 'When it starts to fade. Without it, the end of its track or the weather',
  }),
  fade: within(0, 1000).default(fade).meta({
    title: 'Growth and fading',
    unit: 'h',
    description: 'It grows for this many hours before its period, and fades for as many after',
  }),
});

export const waypointSchema = z.strictObject({
  time: date.meta({ title: 'Time', unit: 'UTC' }),
  at: place.meta({ title: 'Place', unit: 'lon, lat' }),
});
export type Waypoint = z.output<typeof waypointSchema>;

const track = listOf(waypointSchema, 1, MAX_POINTS, 'waypoints')
  .refine(
    (waypoints) =>
      !waypoints.some(
        ({ time }, index) => index > 0 && parseTime(time) <= parseTime(waypoints[index - 1].time),
      ),
    'each waypoint must be later than the one before',
  )
  .optional()
  .meta({ description: 'Where its middle is at each of some times' });

const centre = (radius: number) => ({
  at: place
    .optional()
    .meta({ title: 'Centre', unit: 'lon, lat', description: 'Of one that has no track' }),
  track,
  radius: within(...RADII)
    .default(radius)
    .meta({
      title: 'Radius',
      unit: 'km',
      description: 'From the centre to where it ends. The wind is strongest nearly halfway out',
    }),
});

const area = (edge: number) => ({
  region: polygon(MAX_POINTS).optional().meta({ description: 'Without it, everywhere' }),
  edge: within(0, 5000).default(edge).meta({
    title: 'Soft edge',
    unit: 'km',
    description: 'How far outside the region it dies away',
  }),
});

const rain = (usual: number) =>
  within(0, 200)
    .default(usual)
    .meta({ title: 'Rain', unit: 'mm/h', description: 'The heaviest, in its middle' });

const low = z.strictObject({
  kind: z.literal('low'),
  ...label,
  depth: within(0, 150).default(20).meta({
    title: 'Depth',
    unit: 'hPa',
    description: 'How far it lowers the pressure at its centre',
  }),
  ...centre(1000),
  rain: rain(0),
  ...period(12),
});

const high = z.strictObject({
  kind: z.literal('high'),
  ...label,
  rise: within(0, 60).default(10).meta({
    title: 'Rise',
    unit: 'hPa',
    description: 'How far it raises the pressure at its centre',
  }),
  ...centre(1600),
  ...period(12),
});

const front = z.strictObject({
  kind: z.literal('front'),
  ...label,
  type: z
    .enum(['cold', 'warm'], 'it must be cold or warm')
    .default('cold')
    .meta({ title: 'Symbol', description: 'The marks that the map draws along it' }),
  line: listOf(place, 2, MAX_POINTS, 'places'),
  track,
  rain: rain(6),
  width: within(50, 2000).default(400).meta({
    title: 'Width',
    unit: 'km',
    description: 'Of the band of rain. The trough reaches this far on each side',
  }),
  depth: within(0, 20).default(3).meta({
    title: 'Trough',
    unit: 'hPa',
    description: 'How far it lowers the pressure along its line, which sets the shift of the wind',
  }),
  ...period(12),
});

const flow = z.strictObject({
  kind: z.literal('flow'),
  ...label,
  speed: within(0, MAX_SPEED)
    .default(10)
    .meta({ title: 'Speed', unit: 'm/s', description: 'Of the flight wind' }),
  towards: within(-360, 360).default(90).meta({
    title: 'Blows towards',
    unit: '°',
    description: 'Clockwise from north: 90 is a wind from the west',
  }),
  blend: z.enum(['add', 'replace'], 'it must be add or replace').default('add').meta({
    title: 'Blend',
    description: 'Add it to the wind beneath, or put it in its place',
  }),
  ...area(300),
  track,
  ...period(12),
});

const wind = z.strictObject({
  kind: z.literal('wind'),
  ...label,
  scale: within(0, 10)
    .default(1)
    .meta({ title: 'Scale', unit: '×', description: 'Multiplies the speed: 0 gives a calm' }),
  turn: within(-360, 360)
    .default(0)
    .meta({ title: 'Turn', unit: '°', description: 'Turns the wind clockwise' }),
  ...area(0),
  ...period(0),
});

export const strokeSchema = z.strictObject({
  line: listOf(place, 1, MAX_POINTS, 'places'),
  radius: within(1, 5000)
    .default(250)
    .meta({ title: 'Brush radius', unit: 'km', description: 'How far from its line it paints' }),
  heading: within(-360, 360).optional().meta({
    title: 'Heading',
    unit: '°',
    blank: 'as drawn',
    description: 'Clockwise from north. Without it, the way that the line runs',
  }),
  erase: z.boolean().optional().meta({ description: "It clears this layer's earlier strokes" }),
});
export type Stroke = z.output<typeof strokeSchema>;

const heading = z.strictObject({
  kind: z.literal('heading'),
  ...label,
  strokes: listOf(
    strokeSchema.refine(
      ({ line, heading, erase }) => line.length > 1 || heading !== undefined || erase,
      'a stroke of one place needs a heading',
    ),
    0,
    MAX_STROKES,
    'strokes',
  ),
});

export const layerSchemas = { low, high, front, flow, wind, heading };

export const layerSchema = z
  .discriminatedUnion(
    'kind',
    [low, high, front, flow, wind, heading],
    'a layer has a "kind": low, high, front, flow, wind or heading',
  )
  .superRefine((layer, context) => {
    if (layer.kind === 'heading') return;
    const refuse = (message: string) => context.addIssue({ code: 'custom', message });
    if ((layer.kind === 'low' || layer.kind === 'high') && !layer.at === !layer.track)
      refuse(`a ${layer.kind} needs either "at" or "track"`);
    if (layer.kind === 'flow' && layer.track && !layer.region)
      refuse('a flow with a track needs a region');
    const [from, to] = periodOf(layer);
    if (from > to) refuse('its period ends before it starts');
  });

export const editsSchema = listOf(layerSchema, 0, MAX_LAYERS, 'layers');

export type Layer = z.output<typeof layerSchema>;
export type LayerOf<Kind extends Layer['kind']> = Extract<Layer, { kind: Kind }>;
/** A layer that changes the weather, and not the birds. */
export type WeatherLayer = Exclude<Layer, { kind: 'heading' }>;
/** From the bottom up: a layer acts on what those before it have left. */
export type Edits = Layer[];

/** When it has its full strength. An open end is infinite. */
export function periodOf(layer: {
  from?: string;
  to?: string;
  track?: Waypoint[];
}): [from: number, to: number] {
  const travelled = layer.track && layer.track.length > 1 ? layer.track : [];
  const [from, to] = [layer.from ?? travelled.at(0)?.time, layer.to ?? travelled.at(-1)?.time];
  return [from ? parseTime(from) : -Infinity, to ? parseTime(to) : Infinity];
}
