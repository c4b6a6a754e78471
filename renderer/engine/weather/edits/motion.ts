import type { Place } from '../../geography/sphere.ts';
import { between, HOUR, parseTime } from '../time.ts';
import { unbroken } from './outline.ts';
import { periodOf, type Waypoint, type WeatherLayer } from './schema.ts';

/** Rises from 0 to 1 with no kink. */
export function smoothStep(share: number): number {
  const x = Math.min(1, Math.max(0, share));
  return x * x * (3 - 2 * x);
}

export const trackOf = (layer: WeatherLayer): Waypoint[] =>
  layer.kind === 'wind' ? [] : (layer.track ?? []);

/** Its centre, line or corners as they are written. One that acts everywhere has none. */
export function shapeOf(layer: WeatherLayer): Place[] {
  if (layer.kind === 'front') return unbroken(layer.line);
  if (layer.kind === 'flow' || layer.kind === 'wind')
    return layer.region ? unbroken(layer.region) : [];
  return [layer.at ?? trackOf(layer)[0].at];
}

/** The mean of the places, which is what a track carries. */
export function middleOf(shape: Place[]): Place {
  const mean = (axis: number) => shape.reduce((sum, place) => sum + place[axis], 0) / shape.length;
  return [mean(0), mean(1)];
}

export function shifted(shape: Place[], east: number, north: number): Place[] {
  return shape.map(([longitude, latitude]) => [
    longitude + east,
    Math.min(90, Math.max(-90, latitude + north)),
  ]);
}

export interface Motion {
  /** From 0 to 1. */
  strengthAt(time: number): number;
  /** The same array for as long as it stands still. */
  shapeAt(time: number): Place[];
  /** The stretches of time in which it moves, grows, fades or switches. */
  changes: [from: number, to: number][];
}

export function motionOf(layer: WeatherLayer): Motion {
  const [from, to] = periodOf(layer);
  const fade = layer.fade * HOUR;
  const [shape, track] = [shapeOf(layer), trackOf(layer)];
  const times = track.map(({ time }) => parseTime(time));
  const path = track.length > 0 ? unbroken(track.map(({ at }) => at)) : [];
  const middle = middleOf(shape);
  const placed = ([longitude, latitude]: Place) =>
    shifted(shape, longitude - middle[0], latitude - middle[1]);
  const stops = path.map(placed);
  const ramp = Math.max(fade, HOUR);
  const changes: Motion['changes'] = [
    [from - ramp, from],
    [to, to + ramp],
  ];
  if (times.length > 1)
    changes.push([Math.max(times[0], from - fade), Math.min(times[times.length - 1], to + fade)]);
  return {
    changes: changes.filter(([start, end]) => start < end),
    strengthAt(time) {
      const outside = Math.max(from - time, time - to);
      return outside <= 0 ? 1 : smoothStep(1 - outside / fade);
    },
    shapeAt(time) {
      if (path.length === 0) return shape;
      const [before, share] = between(times, time);
      if (share === 0) return stops[before];
      const [last, next] = [path[before], path[before + 1]];
      return placed([last[0] + share * (next[0] - last[0]), last[1] + share * (next[1] - last[1])]);
    },
  };
}
