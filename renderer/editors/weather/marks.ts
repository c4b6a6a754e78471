import type { Place } from '#engine/geography/sphere.ts';
import { unbroken } from '#engine/weather/edits/outline.ts';
import type { Pixel } from '../../views/map/lens.ts';
import type { Change, Selection } from './drawing.ts';
import { circleAround, kmBetween, pixelsOf, placeAway, type Projection } from './lines.ts';
import { linePath } from './symbols.ts';

export interface Pull {
  /** In degrees, from where the drag began. */
  east: number;
  north: number;
  pixel: Pixel;
  withShift: boolean;
}

/** What a mark does under the pointer. It works from the drawing as it was when the drag began. */
export interface Grip {
  /** For the history: "move". */
  verb: string;
  hint: string;
  drag(pull: Pull): Change;
  /** On a double click. */
  remove?(): Change;
  /** The timeline goes to this time when it is dragged. */
  time?: number;
  /** The timeline goes to this time when it is clicked. */
  visit?: number;
}

export type Mark = { grip?: Grip } & (
  | { role: 'area' | 'reach' | 'line' | 'pips' | 'track' | 'parallel'; path: string }
  | { role: 'corner' | 'between' | 'waypoint' | 'pin'; at: Pixel }
  | { role: 'letter' | 'label' | 'note'; at: Pixel; text: string }
);

/** All that is drawn for a layer, a start or a goal. */
export interface Figure {
  selection: Selection;
  name: string;
  /** It sets the colour. */
  tone: string;
  /** It has no effect at this time. */
  isFaint?: boolean;
  marks: Mark[];
}

export const pulled = ([longitude, latitude]: Place, { east, north }: Pull): Place => [
  longitude + east,
  Math.max(-90, Math.min(latitude + north, 90)),
];

export const below = ([x, y]: Pixel, pixels: number): Pixel => [x, y + pixels];

/** Above the highest corner. */
export function labelPlace(outline: Pixel[]): Pixel {
  const [xs, ys] = [0, 1].map((axis) => outline.map((pixel) => pixel[axis]));
  return [(Math.min(...xs) + Math.max(...xs)) / 2, Math.min(...ys) - 12];
}

/** A handle on each corner, and one between each two that makes a new corner. */
export function cornerMarks(
  map: Projection,
  outline: Place[],
  isClosed: boolean,
  reshape: (corners: Place[]) => Change,
): Mark[] {
  const corners = unbroken(outline);
  const pixels = pixelsOf(map, corners);
  const canSpare = corners.length > (isClosed ? 3 : 2);
  const halfway = <Pair extends Place | Pixel>(list: Pair[], side: number) =>
    list[side].map((value, axis) => (value + list[(side + 1) % list.length][axis]) / 2) as Pair;
  const betweens = corners.slice(isClosed ? 0 : 1).map((_, side): Mark => ({
    role: 'between',
    at: halfway(pixels, side),
    grip: {
      verb: 'reshape',
      hint: 'Drag to add a corner',
      drag: (pull) => reshape(corners.toSpliced(side + 1, 0, pulled(halfway(corners, side), pull))),
    },
  }));
  return [
    ...betweens,
    ...corners.map((corner, index): Mark => ({
      role: 'corner',
      at: pixels[index],
      grip: {
        verb: 'reshape',
        hint: `Drag the corner${canSpare ? ', or double-click to remove it' : ''}`,
        drag: (pull) => reshape(corners.with(index, pulled(corner, pull))),
        remove: canSpare ? () => reshape(corners.toSpliced(index, 1)) : undefined,
      },
    })),
  ];
}

/** One that holds a pole is a wave across the map, and is left open. */
export const circlePath = (map: Projection, centre: Place, km: number) =>
  linePath(pixelsOf(map, circleAround(centre, km)));

/** To three digits. */
export const tidyKm = (km: number, [least, most]: readonly number[]) =>
  Math.round(Number(Math.max(least, Math.min(km, most)).toPrecision(3)));

export function radiusHandle(
  map: Projection,
  centre: Place,
  km: number,
  resize: (km: number) => Change,
): Mark {
  const rim = placeAway(centre, centre[1] < 0 ? 60 : 120, km);
  const [middle, at] = pixelsOf(map, [centre, rim]);
  return {
    role: 'corner',
    // That of a small circle would lie under its symbol.
    at: [Math.max(at[0], middle[0] + 16), at[1]],
    grip: {
      verb: 'resize',
      hint: `Radius ${km} km. Drag to change it`,
      drag: ({ pixel }) => resize(kmBetween(centre, map.toPlace(...pixel))),
    },
  };
}
