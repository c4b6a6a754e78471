import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { ColourScale } from '#engine/figures/colour-scales.ts';
import { mapCards, outlined, ring, scaleBar } from '#engine/figures/map-furniture.ts';
import { svgDocument } from '#engine/figures/svg.ts';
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

/** All that is drawn over the terrain, as one SVG, for the screen and for exported pictures. */
export function overlay(
  lens: Lens,
  { scale, caption, ticks, picked, colours }: Annotations,
): string {
  const { exaggeration } = lens.ground;
  const lines = [
    caption,
    ticks && 'Ticks: strike, longer where stronger',
    exaggeration === 1 ? undefined : `Vertical scale × ${exaggeration}`,
  ].filter((line) => line !== undefined);
  const bar = scaleBar(lens.ground.grid, lens.metresPerPixel);
  const marker = picked && lens.project(lens.ground.pointAt(picked));

  return svgDocument(
    lens.width,
    lens.height,
    colours.ink,
    ticks
      ? outlined(ticks.ticks.map((tick) => tickPath(lens, tick, ticks.metres)).join(''), 1.2)
      : '',
    marker ? outlined(ring(marker, 7), 2.5) : '',
    mapCards(lens, colours.panel, { scale, lines, bar, north: lens.north }),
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
