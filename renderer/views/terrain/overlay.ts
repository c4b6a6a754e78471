import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { ColourScale } from '#engine/figures/colour-scales.ts';
import {
  legend,
  LEGEND,
  northArrow,
  SCALE_BAR_WIDTH,
  scaleBar,
} from '#engine/figures/map-furniture.ts';
import { at, element, svgDocument, text } from '#engine/figures/svg.ts';
import type { Tick } from '#engine/studies/anisotropy/fabric.ts';
import type { Lens } from './lens.ts';
import type { Cell } from './viewport.ts';

export interface Annotations {
  scale: ColourScale;
  caption?: string;
  /** `metres` is the length of the longest. */
  ticks?: { ticks: Tick[]; metres: number };
  picked?: Cell | null;
  colours: { ink: string; panel: string };
}

const INSET = 10;
const PADDING = 14;
const LINE = 17;

/** All that is drawn over the terrain, as one SVG, for the screen and for exported pictures. */
export function overlay(
  lens: Lens,
  { scale, caption, ticks, picked, colours }: Annotations,
): string {
  const card = (x: number, width: number, height: number, ...content: string[]) =>
    at(
      x,
      lens.height - INSET - height,
      element('rect', { width, height, rx: 6, fill: colours.panel, opacity: 0.88 }),
      at(PADDING, 8, ...content),
    );
  const { exaggeration } = lens.ground;
  const lines = [
    caption,
    ticks && 'Ticks: strike, longer where stronger',
    exaggeration === 1 ? undefined : `Vertical scale × ${exaggeration}`,
  ].filter((line) => line !== undefined);
  const notes = lines.map((line, index) =>
    text(0, LEGEND.height + LINE * index + 13, line, { 'font-size': 11 }),
  );
  const compassWidth = SCALE_BAR_WIDTH + 2 * PADDING + 44;
  const marker = picked && lens.project(lens.ground.pointAt(picked));

  return svgDocument(
    lens.width,
    lens.height,
    colours.ink,
    ticks
      ? outlined(ticks.ticks.map((tick) => tickPath(lens, tick, ticks.metres)).join(''), 1.2)
      : '',
    marker ? outlined(`M${marker[0] - 7} ${marker[1]}a7 7 0 1 0 14 0a7 7 0 1 0 -14 0`, 2.5) : '',
    card(
      INSET,
      LEGEND.width + 2 * PADDING + 4,
      LEGEND.height + LINE * lines.length + 16,
      legend(scale),
      ...notes,
    ),
    card(
      lens.width - INSET - compassWidth,
      compassWidth,
      54,
      at(0, 4, scaleBar(lens.ground.grid, lens.metresPerPixel)),
      at(SCALE_BAR_WIDTH + 28, 20, northArrow(lens.north)),
    ),
  );
}

function tickPath(lens: Lens, tick: Tick, metres: number): string {
  const centre = lens.ground.pointAt(tick);
  const angle = (tick.azimuth * Math.PI) / 180;
  const half = new Vector3(Math.sin(angle), 0, Math.cos(angle)).scale(
    (0.45 * metres * tick.length) / lens.ground.metres,
  );
  const ends = [lens.project(centre.subtract(half)), lens.project(centre.add(half))];
  if (ends.includes(null) || lens.isHidden(centre)) return '';
  return `M${ends
    .flat()
    .map((coordinate) => coordinate?.toFixed(1))
    .join(' ')}`;
}

/** White on a dark edge shows on every colour. */
function outlined(d: string, width: number): string {
  const line = { d, fill: 'none', 'stroke-linecap': 'round' };
  return (
    element('path', { ...line, stroke: '#000', opacity: 0.55, 'stroke-width': width + 1.6 }) +
    element('path', { ...line, stroke: '#fff', 'stroke-width': width })
  );
}
