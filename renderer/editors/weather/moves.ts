import { nearMeridian, type Place } from '#engine/geography/sphere.ts';
import { middleOf, motionOf, shapeOf, shifted, trackOf } from '#engine/weather/edits/motion.ts';
import type { Waypoint, WeatherLayer } from '#engine/weather/edits/schema.ts';
import { formatTime, HOUR, parseTime } from '#engine/weather/time.ts';

// What dragging does to a layer. Each gives a new layer.

/** The time on the timeline, and the ends of the weather. */
export interface Clock {
  time: number;
  first: number;
  last: number;
}

export const rounded = (value: number, digits = 2) => Number(value.toFixed(digits));

/** As it is saved: to about a km, with its middle within 180° of Greenwich. */
export function tidy(shape: Place[]): Place[] {
  const [middle] = middleOf(shape);
  return shifted(shape, nearMeridian(middle) - middle, 0).map(([longitude, latitude]) => [
    rounded(Math.abs(longitude) > 360 ? nearMeridian(longitude) : longitude),
    rounded(latitude),
  ]);
}

export const tidyPlace = (place: Place) => tidy([place])[0];

/** The time that a change of place is for: a waypoint's within half an hour, or else the nearest hour. */
export function waypointTime(track: Waypoint[], { time, first, last }: Clock): number {
  const hour = Math.max(first, Math.min(Math.round(time / HOUR) * HOUR, last));
  const times = track.map((waypoint) => parseTime(waypoint.time));
  const near = times.filter((own) => Math.abs(own - time) <= HOUR / 2);
  return (
    near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time)).at(0) ?? 60 * Math.round(hour / 60)
  );
}

export function withTrack(layer: WeatherLayer, track: Waypoint[]): WeatherLayer {
  if (layer.kind === 'wind') return layer;
  const inOrder = track.toSorted((a, b) => parseTime(a.time) - parseTime(b.time));
  const tracked = { ...layer, track: inOrder };
  return tracked.kind === 'low' || tracked.kind === 'high'
    ? { ...tracked, at: undefined }
    : tracked;
}

function withShape(layer: WeatherLayer, shape: Place[]): WeatherLayer {
  if (layer.kind === 'front') return { ...layer, line: tidy(shape) };
  if (layer.kind === 'flow' || layer.kind === 'wind') return { ...layer, region: tidy(shape) };
  return layer.at ? { ...layer, at: tidyPlace(shape[0]) } : layer;
}

/** With all of its track, by degrees east and north. */
export function carried(layer: WeatherLayer, east: number, north: number): WeatherLayer {
  const track = trackOf(layer).map(({ time, at }) => ({
    time,
    at: tidyPlace(shifted([at], east, north)[0]),
  }));
  return track.length > 0
    ? withTrack(layer, track)
    : withShape(layer, shifted(shapeOf(layer), east, north));
}

/** At one time alone, which gets a waypoint. One that had no track stays where it was at the weather's start. */
export function steered(
  layer: WeatherLayer,
  clock: Clock,
  east: number,
  north: number,
): WeatherLayer {
  if (layer.kind === 'wind') return carried(layer, east, north);
  const track = layer.track ?? [
    { time: formatTime(clock.first), at: tidyPlace(middleOf(shapeOf(layer))) },
  ];
  const time = waypointTime(track, clock);
  const [at] = tidy(shifted([middleOf(motionOf(layer).shapeAt(time))], east, north));
  const others = track.filter((waypoint) => parseTime(waypoint.time) !== time);
  return withTrack(layer, [...others, { time: formatTime(time), at }]);
}

/** From one outline to another, both as they are shown. The corners that are the same stay put at all times. */
export function reshaped(layer: WeatherLayer, from: Place[], to: Place[]): WeatherLayer {
  const [before, after] = [middleOf(from), middleOf(to)];
  return withShape(carried(layer, after[0] - before[0], after[1] - before[1]), to);
}
