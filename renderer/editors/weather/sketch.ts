import type { z } from 'zod';
import { InputError } from '#engine/errors.ts';
import { RADIAN, type Place } from '#engine/geography/sphere.ts';
import { middleOf } from '#engine/weather/edits/motion.ts';
import { KM_PER_DEGREE } from '#engine/weather/edits/outline.ts';
import {
  layerSchema,
  MAX_POINTS,
  RADII,
  type Edits,
  type Stroke,
} from '#engine/weather/edits/schema.ts';
import { boundsOf, type WeatherGrid } from '#engine/weather/grid.ts';
import { formatTime } from '#engine/weather/time.ts';
import type { Pixel } from '../../views/map/lens.ts';
import { TITLES, unusedName, type Change, type Selection } from './drawing.ts';
import { kmBetween, placeAway, simplified, type Projection } from './lines.ts';
import { tidyKm } from './marks.ts';
import { rounded, tidy, tidyPlace, waypointTime, type Clock } from './moves.ts';
import type { ToolName } from './tools.ts';

/** The pointer's way so far, which is one pixel for a click, and all that it is drawn on. */
export interface Sketch {
  map: Projection;
  path: Pixel[];
  withShift: boolean;
  edits: Edits;
  selected: Selection | undefined;
  clock: Clock;
  /** The km across the weather, so that a new system fits in a small area. */
  span: number;
  brush: () => Pick<Stroke, 'radius' | 'heading'>;
}

export interface Sketched {
  change: Change;
  selection: Selection;
}

/** Systems have their usual size on weather that is this many km across, or more. */
const CONTINENT = 4000;
const USUAL = { low: { radius: 1000, anomaly: 20 }, high: { radius: 1600, anomaly: 10 } };
const STORM_RAIN = 6;

export function spanOf(grid: WeatherGrid): number {
  const { west, south, east, north } = boundsOf(grid);
  return (
    KM_PER_DEGREE *
    Math.max(north - south, (east - west) * Math.cos(((north + south) / 2) * RADIAN))
  );
}

export const sizeFor = (km: number, span: number) =>
  Number((km * Math.min(1, span / CONTINENT)).toPrecision(2));

/** What a tool makes of a sketch. */
export function sketched(tool: Exclude<ToolName, 'select'>, sketch: Sketch): Sketched {
  const { map, path, span } = sketch;
  const [from, to] = [path[0], path[path.length - 1]].map((pixel) => placeOf(map, pixel));
  const isClick = path.length === 1;
  const region = () => (isClick ? undefined : regionOf(sketch));
  switch (tool) {
    case 'low':
    case 'high': {
      const usual = USUAL[tool];
      const radius = tidyKm(isClick ? sizeFor(usual.radius, span) : kmBetween(from, to), RADII);
      // A smaller system is shallower, so that its wind is no wilder.
      const anomaly = rounded(usual.anomaly * Math.min(1, radius / usual.radius), 1);
      const own = tool === 'low' ? { depth: anomaly, rain: STORM_RAIN } : { rise: anomaly };
      return added(sketch, { kind: tool, ...own, radius, track: trackFrom(sketch, [from]) });
    }
    case 'front': {
      const ends = [30, 210].map((heading) => placeAway(from, heading, sizeFor(800, span)));
      const line = isClick ? tidy(ends) : lineOf(sketch, 6);
      const width = Math.max(50, sizeFor(400, span));
      const depth = rounded((3 * width) / 400, 1);
      return added(sketch, { kind: tool, line, width, depth, track: trackFrom(sketch, line) });
    }
    case 'flow': {
      const corners = region();
      const track = corners && trackFrom(sketch, corners);
      return added(sketch, { kind: tool, region: corners, edge: sizeFor(300, span), track });
    }
    case 'wind':
      return added(sketch, { kind: tool, region: region(), edge: sizeFor(200, span), scale: 2 });
    case 'brush':
    case 'eraser':
      return painted(sketch, tool === 'eraser');
    case 'start':
    case 'goal': {
      const change = { [tool]: isClick ? tidyPlace(from) : undefined, [`${tool}Region`]: region() };
      return { change, selection: tool };
    }
  }
}

function added({ edits }: Sketch, written: z.input<typeof layerSchema>): Sketched {
  const layer = layerSchema.parse({ ...written, name: unusedName(TITLES[written.kind], edits) });
  return { change: { edits: [...edits, layer] }, selection: edits.length };
}

/** On the selected layer of headings, or else the top one that shows, or else a new one. */
function painted(sketch: Sketch, erase: boolean): Sketched {
  const { edits, selected, path } = sketch;
  const { radius, heading } = sketch.brush();
  if (path.length === 1 && heading === undefined && !erase)
    throw new InputError('Drag the way that the birds should head, or give the brush a heading.');
  const stroke = { line: lineOf(sketch, 2), radius, ...(erase ? { erase } : { heading }) };
  const open = edits.flatMap((layer, index) =>
    layer.kind === 'heading' && !layer.hidden ? [{ layer, index }] : [],
  );
  const target = open.find(({ index }) => index === selected) ?? open.at(-1);
  if (!target) {
    if (erase) throw new InputError('No headings are painted yet. Paint some with the brush (B).');
    return added(sketch, { kind: 'heading', strokes: [stroke] });
  }
  const { layer, index } = target;
  const strokes = [...layer.strokes, stroke];
  return { change: { edits: edits.with(index, { ...layer, strokes }) }, selection: index };
}

/** One waypoint, so that it stands for the whole period until it is dragged at another time. */
function trackFrom({ clock }: Sketch, shape: Place[]) {
  return [{ time: formatTime(waypointTime([], clock)), at: tidyPlace(middleOf(shape)) }];
}

function placeOf(map: Projection, pixel: Pixel): Place {
  const [longitude, latitude] = map.toPlace(...pixel);
  return [longitude, Math.max(-90, Math.min(latitude, 90))];
}

function lineOf(sketch: Pick<Sketch, 'map' | 'path'>, tolerance: number): Place[] {
  const line = simplified(sketch.path, tolerance);
  if (line.length > MAX_POINTS / 2) return lineOf(sketch, 2 * tolerance);
  return tidy(inShortSides(line.map((pixel) => placeOf(sketch.map, pixel))));
}

function regionOf(sketch: Sketch): Place[] {
  const { map, path, withShift } = sketch;
  const lasso = withShift ? lineOf(sketch, 5) : [];
  if (lasso.length >= 3) return lasso;
  const [[left, top], [right, bottom]] = [path[0], path[path.length - 1]];
  const box: Pixel[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return tidy(inShortSides(box.map((pixel) => placeOf(map, pixel))));
}

/** A side of over 180° would be taken the other way round the globe. */
function inShortSides(line: Place[]): Place[] {
  return line.flatMap((place, index): Place[] => {
    const next = line.at(index + 1) ?? place;
    const halfway: Place = [(place[0] + next[0]) / 2, (place[1] + next[1]) / 2];
    return Math.abs(next[0] - place[0]) < 170 ? [place] : [place, halfway];
  });
}
