import { projected, rayAt, type Viewpoint } from '../../../figures/viewpoint.ts';
import { dot, plus, vectorAt } from '../../../mesh/vectors.ts';
import { centreOf, valueIn } from './block.ts';
import type { Scenery } from './exhibit.ts';
import type { Marks } from './marks.ts';
import { titleOf } from './roles.ts';
import { fromScene, toScene } from './stage.ts';

/** What is under the pointer. */
export interface Touch {
  /** In the scene. */
  point: number[];
  isMark: boolean;
  words: string;
}

/** How far a mark may be from the pointer, and behind a sheet, in pixels. */
const REACH = 6;
const MOST_STEPS = 4000;

export function touch(
  scenery: Scenery,
  viewpoint: Viewpoint,
  x: number,
  y: number,
): Touch | undefined {
  const { exhibit, stage, sheet, isFlat } = scenery;
  const { model, axes } = exhibit.subject;
  const onSheet = sheetUnder(scenery, viewpoint, x, y);
  const floor = onSheet && !isFlat ? projected(viewpoint, onSheet)[2] - REACH : -Infinity;
  const found = [scenery.listed, scenery.points]
    .flatMap((marks) => (marks ? nearest(marks, viewpoint, [x, y], floor) : []))
    .sort((a, b) => a.distance - b.distance)
    .at(0);
  const isMap = isFlat && !exhibit.isSolid;
  const point = found?.point ?? onSheet ?? (isMap ? rayAt(viewpoint, x, y).point : undefined);
  if (!point) return undefined;

  const drawn = fromScene(stage, point).slice(0, axes.length);
  const place = found?.marks.dots.places.map((list) => list[found.site]) ?? drawn;
  const value = sheet && valueIn(sheet.block, drawn);
  const noun = exhibit.isSolid ? 'grid' : 'surface';
  const words = [
    ...axes.map(
      (own, axis) => `${titleOf(model.columns[own].name)} ${exhibit.coordinate(axis, place[axis])}`,
    ),
    found && aboutMark(scenery, found.marks, found.site),
    value !== undefined &&
      (Number.isNaN(value) ? `no ${noun} here` : `${noun} ${exhibit.amount(value)}`),
  ];
  return { point, isMark: found !== undefined, words: words.filter(Boolean).join('  ·  ') };
}

function aboutMark({ exhibit }: Scenery, { dots }: Marks, site: number): string {
  const { checks, listed } = exhibit.outcome ?? {};
  const value = dots.values && exhibit.amount(dots.values[site]);
  if (dots === checks) {
    const [observed, predicted] = [checks.observed, checks.predicted].map((list) =>
      exhibit.amount(list[site]),
    );
    return `point ${checks.rows[site]}: observed ${observed}, predicted ${predicted}, residual ${value}`;
  }
  const own = dots === listed ? listed : undefined;
  const name = `${own?.noun ?? 'point'} ${own?.numbers?.[site] ?? site * dots.stride + 1}`;
  return value === undefined ? name : `${name}: ${exhibit.title} ${value}`;
}

/** The mark nearest a pixel, if any is in reach and above `floor`. Of two that overlap, the front one. */
function nearest(marks: Marks, viewpoint: Viewpoint, at: number[], floor: number) {
  const { positions, sites } = marks;
  const [right, up, out] = viewpoint.bearing.map((axis) =>
    axis.map((own) => own / viewpoint.pixel),
  );
  const [left, top, back] = projected(viewpoint, [0, 0, 0]);
  let best = { index: -1, distance: REACH, depth: -Infinity };
  for (let index = 0; index < sites.length; index++) {
    const point = vectorAt(positions, index);
    const across = left + dot(right, point) - at[0];
    if (Math.abs(across) > REACH) continue;
    const distance = Math.max(1.5, Math.hypot(across, top - dot(up, point) - at[1]));
    const depth = back + dot(out, point);
    const isBetter =
      distance < best.distance || (distance === best.distance && depth >= best.depth);
    if (isBetter && depth >= floor) best = { index, distance, depth };
  }
  const { index, distance } = best;
  return index < 0
    ? []
    : [{ marks, site: sites[index], point: vectorAt(positions, index), distance }];
}

function sheetUnder(scenery: Scenery, viewpoint: Viewpoint, x: number, y: number) {
  const { sheet, stage, hull, exhibit } = scenery;
  if (!sheet) return undefined;
  const { block, cut } = sheet;
  const { point, direction } = rayAt(viewpoint, x, y);
  const valueAt = (at: number[]) =>
    valueIn(block, fromScene(stage, at).slice(0, exhibit.subject.axes.length));
  if (cut) {
    const level = toScene(stage, stage.origin.with(cut.axis, centreOf(block, cut)))[cut.axis];
    const hit = plus(point, direction, (level - point[cut.axis]) / direction[cut.axis]);
    return Number.isNaN(valueAt(hit)) ? undefined : hit;
  }
  // The ray meets a relief where it passes from one side of it to the other.
  const reach = 2 * Math.max(...hull.map(Math.abs));
  const start = -dot(point, direction) - reach;
  let before = NaN;
  for (let step = 0; step <= MOST_STEPS; step++) {
    const at = plus(point, direction, start + (2 * reach * step) / MOST_STEPS);
    const above = fromScene(stage, at)[2] - valueAt(at);
    if (above * before <= 0) return at;
    before = above;
  }
  return undefined;
}
