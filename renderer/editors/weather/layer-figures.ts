import type { Place } from '#engine/geography/sphere.ts';
import { middleOf, motionOf, trackOf } from '#engine/weather/edits/motion.ts';
import {
  MAX_SPEED,
  RADII,
  type Edits,
  type LayerOf,
  type WeatherLayer,
} from '#engine/weather/edits/schema.ts';
import { between, formatTime, HOUR, parseTime } from '#engine/weather/time.ts';
import type { Pixel } from '../../views/map/lens.ts';
import { nameOf, type Change, type Selection } from './drawing.ts';
import { pixelsOf, type Projection } from './lines.ts';
import {
  below,
  circlePath,
  cornerMarks,
  labelPlace,
  pulled,
  radiusHandle,
  tidyKm,
  type Figure,
  type Grip,
  type Mark,
} from './marks.ts';
import {
  carried,
  reshaped,
  steered,
  tidyPlace,
  waypointTime,
  withTrack,
  type Clock,
} from './moves.ts';
import { arrowPath, headingTo, linePath, pipsPath, toward } from './symbols.ts';

/** The length in pixels of a flow's arrow in a calm, and what each m/s adds. */
const [ARROW_STUB, ARROW_GAIN] = [20, 3];

const days = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
/** "Sep 3", or "Sep 3 06:00" */
const shortTime = (time: number) =>
  `${days.format(1000 * time)}${formatTime(time).slice(10).replace(' 00:00', '')}`;

/** One layer as it is shown. */
interface Scene {
  map: Projection;
  shape: Place[];
  isSelected: boolean;
  /** Of the whole layer. */
  grip: Grip;
  put: (layer: WeatherLayer) => Change;
}

export function layerFigures(
  map: Projection,
  edits: Edits,
  clock: Clock,
  selected: Selection | undefined,
): Figure[] {
  let everywhere = 0;
  return edits.flatMap((layer, index): Figure[] => {
    const isSelected = index === selected;
    if (layer.kind === 'heading' || (layer.hidden && !isSelected)) return [];
    const motion = motionOf(layer);
    const put = (changed: WeatherLayer) => ({ edits: edits.with(index, changed) });
    const isSteered = layer.kind !== 'wind';
    const grip: Grip = {
      verb: 'move',
      hint: isSteered
        ? 'Drag to set where it is at this time. With Shift, its whole track moves'
        : 'Drag to move it',
      time: isSteered ? waypointTime(trackOf(layer), clock) : undefined,
      drag: ({ east, north, withShift }) =>
        put(withShift ? carried(layer, east, north) : steered(layer, clock, east, north)),
    };
    const scene = { map, shape: motion.shapeAt(clock.time), isSelected, grip, put };
    const marks = () => {
      if (layer.kind === 'front') return frontMarks(scene, layer, clock);
      if (layer.kind === 'low' || layer.kind === 'high') return vortexMarks(scene, layer);
      if (layer.region) return regionMarks(scene, layer);
      return windMarks(scene, layer, [map.width / 2, 100 + 70 * everywhere++], ' everywhere');
    };
    return [
      {
        selection: index,
        name: nameOf(layer),
        tone: layer.kind === 'front' ? layer.type : layer.kind,
        isFaint: layer.hidden === true || motion.strengthAt(clock.time) === 0,
        marks: [...trackMarks(scene, layer, clock), ...marks()],
      },
    ];
  });
}

function vortexMarks(
  { map, shape, isSelected, grip, put }: Scene,
  layer: LayerOf<'low' | 'high'>,
): Mark[] {
  const [at] = pixelsOf(map, shape);
  const symbol: Mark[] = [
    { role: 'letter', at, text: layer.kind === 'low' ? 'L' : 'H', grip },
    { role: 'label', at: below(at, 23), text: nameOf(layer), grip },
  ];
  if (!isSelected) return symbol;
  return [
    ...symbol,
    { role: 'reach', path: circlePath(map, shape[0], layer.radius) },
    radiusHandle(map, shape[0], layer.radius, (km) => put({ ...layer, radius: tidyKm(km, RADII) })),
  ];
}

function frontMarks(scene: Scene, layer: LayerOf<'front'>, { time }: Clock): Mark[] {
  const { map, shape, grip } = scene;
  const line = pixelsOf(map, shape);
  // Its marks point the way that it travels, or else east.
  const track = trackOf(layer);
  let heading = 90;
  if (track.length > 1) {
    const times = track.map((waypoint) => parseTime(waypoint.time));
    const leg = Math.min(between(times, time)[0], track.length - 2);
    const [from, to] = pixelsOf(map, [track[leg].at, track[leg + 1].at]);
    heading = headingTo(from, to);
  }
  const top = line.reduce((highest, pixel) => (pixel[1] < highest[1] ? pixel : highest));
  return [
    { role: 'line', path: linePath(line), grip },
    { role: 'pips', path: pipsPath(line, layer.type, heading), grip },
    { role: 'label', at: below(top, -14), text: nameOf(layer), grip },
    ...outlineHandles(scene, layer),
  ];
}

function regionMarks(scene: Scene, layer: LayerOf<'flow' | 'wind'>): Mark[] {
  const { map, shape, grip } = scene;
  const outline = pixelsOf(map, shape);
  return [
    { role: 'area', path: linePath(outline, true), grip },
    { role: 'label', at: labelPlace(outline), text: nameOf(layer), grip },
    ...outlineHandles(scene, layer),
    ...windMarks(scene, layer, pixelsOf(map, [middleOf(shape)])[0], ''),
  ];
}

/** A flow's arrow, or the figures of a change. */
function windMarks(
  { isSelected, shape, grip: whole, put }: Scene,
  layer: LayerOf<'flow' | 'wind'>,
  at: Pixel,
  where: string,
): Mark[] {
  const grip =
    shape.length > 0 ? whole : { verb: 'move', hint: 'It acts everywhere', drag: () => ({}) };
  if (layer.kind === 'wind') {
    const turn =
      layer.turn === 0 ? '' : `, ${Math.abs(layer.turn)}° ${layer.turn > 0 ? 'right' : 'left'}`;
    return [{ role: 'label', at, text: `wind × ${layer.scale}${turn}${where}`, grip }];
  }
  const { speed, towards } = layer;
  const length = ARROW_STUB + ARROW_GAIN * speed;
  const isUpward = toward(at, towards, 1)[1] <= at[1] + 0.1;
  const arrow: Mark[] = [
    { role: 'line', path: arrowPath(at, towards, length, 11), grip },
    { role: 'label', at: below(at, isUpward ? 15 : -13), text: `${speed} m/s${where}`, grip },
  ];
  const aim: Grip = {
    verb: 'aim',
    hint: 'Drag to set the speed and the direction',
    drag({ pixel }) {
      const reach = Math.hypot(pixel[0] - at[0], pixel[1] - at[1]) - 8;
      const wanted = Math.max(0, Math.min((reach - ARROW_STUB) / ARROW_GAIN, MAX_SPEED));
      return put({
        ...layer,
        speed: Math.round(wanted),
        towards: Math.round(headingTo(at, pixel)),
      });
    },
  };
  const tip: Mark = { role: 'corner', at: toward(at, towards, length + 8), grip: aim };
  return isSelected ? [...arrow, tip] : arrow;
}

function outlineHandles({ map, shape, isSelected, put }: Scene, layer: WeatherLayer): Mark[] {
  const reshape = (corners: Place[]) => put(reshaped(layer, shape, corners));
  return isSelected ? cornerMarks(map, shape, layer.kind !== 'front', reshape) : [];
}

function trackMarks({ map, isSelected, put }: Scene, layer: WeatherLayer, clock: Clock): Mark[] {
  const track = trackOf(layer);
  if (track.length < 2) return [];
  const path = pixelsOf(
    map,
    track.map(({ at }) => at),
  );
  const line: Mark = { role: 'track', path: linePath(path) };
  if (!isSelected) return [line];
  const waypoints = track.flatMap(({ time, at }, index): Mark[] => {
    const grip: Grip = {
      verb: 'move a waypoint of',
      hint: `${time} UTC. Click to go to this time, drag to move, or double-click to remove`,
      drag: (pull) =>
        put(withTrack(layer, track.with(index, { time, at: tidyPlace(pulled(at, pull)) }))),
      remove: () => put(withTrack(layer, track.toSpliced(index, 1))),
      visit: parseTime(time),
    };
    // The layer's own symbol stands on the waypoint of the present time.
    const isNow = Math.abs(parseTime(time) - clock.time) < HOUR / 2;
    const text = isNow ? '' : shortTime(parseTime(time));
    return [
      { role: 'waypoint', at: path[index], grip },
      { role: 'note', at: below(path[index], -14), text },
    ];
  });
  return [line, ...waypoints];
}
