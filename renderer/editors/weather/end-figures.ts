import { formatLatitude, type Place } from '#engine/geography/sphere.ts';
import { unbroken } from '#engine/weather/edits/outline.ts';
import type { Drawing, End, Selection } from './drawing.ts';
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
import { rounded, tidy, tidyPlace } from './moves.ts';
import { linePath } from './symbols.ts';

const NAMES = { start: 'Start', goal: 'Goal' };
/** In km. */
const RADII = [0, 5000];

/** Where the birds start, and where they arrive. */
export function endFigures(
  map: Projection,
  drawing: Drawing,
  selected: Selection | undefined,
): Figure[] {
  const ends = (['start', 'goal'] as const).map((end): Figure => ({
    selection: end,
    name: NAMES[end],
    tone: end,
    // A region takes the place of a point.
    marks: (drawing[`${end}Region`] ? regionMarks : pointMarks)(
      map,
      drawing,
      end,
      selected === end,
    ),
  }));
  const marks = parallelMarks(map, drawing.goalLatitude);
  const parallel: Figure = {
    selection: 'goalLatitude',
    name: 'Goal latitude',
    tone: 'goal',
    marks,
  };
  return [parallel, ...ends].filter(({ marks }) => marks.length > 0);
}

function regionMarks(map: Projection, drawing: Drawing, end: End, isSelected: boolean): Mark[] {
  const region = drawing[`${end}Region`];
  if (!region) return [];
  const reshape = (corners: Place[]) => ({ [`${end}Region`]: tidy(corners) });
  const grip: Grip = {
    verb: 'move',
    hint: 'Drag to move it',
    drag: (pull) => reshape(unbroken(region).map((corner) => pulled(corner, pull))),
  };
  const outline = pixelsOf(map, region);
  return [
    { role: 'area', path: linePath(outline, true), grip },
    { role: 'label', at: labelPlace(outline), text: NAMES[end], grip },
    ...(isSelected ? cornerMarks(map, region, true, reshape) : []),
  ];
}

function pointMarks(map: Projection, drawing: Drawing, end: End, isSelected: boolean): Mark[] {
  const [place, radius = 0] = [drawing[end], drawing[`${end}Radius`]];
  if (!place) return [];
  const grip: Grip = {
    verb: 'move',
    hint: 'Drag to move it',
    drag: (pull) => ({ [end]: tidyPlace(pulled(place, pull)) }),
  };
  const [at] = pixelsOf(map, [place]);
  const resize = (km: number) => ({ [`${end}Radius`]: tidyKm(km, RADII) });
  return [
    { role: 'area', path: circlePath(map, place, radius), grip },
    { role: 'pin', at, grip },
    { role: 'label', at: below(at, -16), text: NAMES[end], grip },
    ...(isSelected ? [radiusHandle(map, place, radius, resize)] : []),
  ];
}

function parallelMarks(map: Projection, latitude: number | undefined): Mark[] {
  if (latitude === undefined) return [];
  const [, y] = map.toScreen([0, latitude]);
  const grip: Grip = {
    verb: 'move',
    hint: 'Drag it north or south',
    drag: (pull) => ({ goalLatitude: rounded(pulled([0, latitude], pull)[1], 1) }),
  };
  return [
    { role: 'parallel', path: `M0 ${y}H${map.width}`, grip },
    { role: 'label', at: [110, y - 10], text: `Goal ${formatLatitude(latitude)}`, grip },
  ];
}
