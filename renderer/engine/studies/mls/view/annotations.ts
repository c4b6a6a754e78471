import { least, ticks } from 'd3-array';
import { lengthBar, mapCards, outlined, ring, scaleBar } from '../../../figures/map-furniture.ts';
import { element, text } from '../../../figures/svg.ts';
import { projected, type Viewpoint } from '../../../figures/viewpoint.ts';
import { vectorAt } from '../../../mesh/vectors.ts';
import { counted, formatNumber } from '../../../wording.ts';
import type { Scenery } from './exhibit.ts';
import { titleOf } from './roles.ts';
import { toScene } from './stage.ts';

const TICK_PIXELS = 36;

/** All that is drawn over the points, as an SVG fragment in `currentColor`. */
export function annotated(
  viewpoint: Viewpoint,
  scenery: Scenery,
  panel: string,
  ringed?: number[],
): string {
  const { exhibit, stage, scale, notes } = scenery;
  const { model, inDegrees } = exhibit.subject;
  const perPixel = viewpoint.pixel * stage.size;
  const metres = inDegrees ? 1 : model.reference?.metresPerUnit[0];
  const bar =
    metres === undefined
      ? lengthBar(perPixel, (length) => counted(length, 'unit'))
      : scaleBar({ unit: 'metres' }, perPixel * metres);
  const [right, up] = viewpoint.bearing;
  const north =
    Math.hypot(right[1], up[1]) > 0.05 ? (Math.atan2(right[1], up[1]) * 180) / Math.PI : undefined;
  return (
    heightAxis(viewpoint, scenery) +
    (ringed ? outlined(ring(projected(viewpoint, ringed), 7), 1.5) : '') +
    mapCards(viewpoint, panel, { scale, lines: notes, bar, north })
  );
}

/** Up the leftmost edge of the box, unless that is seen end on. */
function heightAxis(viewpoint: Viewpoint, { exhibit, stage, bounds, hull }: Scenery): string {
  const feet = [0, 1, 2, 3].map((corner) => vectorAt(hull, corner));
  const foot = least(feet, (corner) => projected(viewpoint, corner)[0]) ?? feet[0];
  const pixelAt = (height: number) =>
    projected(viewpoint, foot.with(2, toScene(stage, [0, 0, height])[2]));
  const [[x, bottom], [, top]] = bounds[2].map(pixelAt);
  if (bottom - top < TICK_PIXELS) return '';
  const { model, axes } = exhibit.subject;
  const label = { 'text-anchor': 'end', 'font-size': 11 };
  const marks = ticks(...bounds[2], Math.min(20, Math.max(3, (bottom - top) / TICK_PIXELS))).map(
    (height) => {
      const y = pixelAt(height)[1];
      return (
        element('path', { d: `M${x} ${y}h-4`, stroke: 'currentColor' }) +
        text(x - 7, y + 4, formatNumber(height), label)
      );
    },
  );
  const title = exhibit.isSolid ? titleOf(model.columns[axes[2]].name) : exhibit.title;
  return [
    element('path', { d: `M${x} ${bottom}V${top}`, stroke: 'currentColor' }),
    text(x, top - 10, title, { ...label, 'font-weight': 600 }),
    ...marks,
  ].join('');
}
