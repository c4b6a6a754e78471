import { z } from 'zod';
import { formatBounds } from '../geography/sphere.ts';
import { formatTime } from '../weather/time.ts';
import { formatNumber } from '../wording.ts';
import { originSchema } from './origin.ts';

/** Where animals were seen, and when. No study takes them: they are laid over a map. */
export const tracksInfoSchema = originSchema.extend({
  kind: z.literal('tracks'),
  individuals: z.array(z.string()).min(1),
  fixes: z.int().positive(),
  /** Of the first and last fixes, in seconds since 1970. */
  period: z.tuple([z.number(), z.number()]),
  bounds: z.object({ west: z.number(), south: z.number(), east: z.number(), north: z.number() }),
});
export type TracksInfo = z.infer<typeof tracksInfoSchema>;

/** The fixes are sorted by individual, and then by time. */
export interface LoadedTracks extends TracksInfo {
  /** The place of each individual's first fix, and last the number of fixes. */
  starts: Uint32Array;
  /** In seconds since 1970. */
  times: Float64Array;
  /** From −180° up to 180°. */
  longitudes: Float64Array;
  latitudes: Float64Array;
}

const NAMES_SHOWN = 5;

export function tracksFacts(tracks: TracksInfo): [string, string][] {
  const { source, individuals, fixes, period, bounds } = tracks;
  const names = individuals.slice(0, NAMES_SHOWN).join(', ');
  const more = individuals.length > NAMES_SHOWN ? ' …' : '';
  return [
    ['File', `${source.file} (${source.format})`],
    ['Individuals', `${formatNumber(individuals.length)}: ${names}${more}`],
    ['Fixes', formatNumber(fixes)],
    ['Period', `${period.map(formatTime).join(' to ')} UTC`],
    ['Area', formatBounds(bounds)],
  ];
}

export function describeTracks(tracks: TracksInfo): object {
  const { kind, source, individuals, fixes, period, bounds, notes } = tracks;
  const [from, to] = period.map((time) => new Date(Math.round(1000 * time)).toISOString());
  return { kind, ...source, individuals, fixes, from, to, bounds, notes };
}
