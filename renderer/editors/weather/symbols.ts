import { RADIAN } from '#engine/geography/sphere.ts';
import type { PaintedHeading } from '#engine/weather/edits/headings.ts';
import type { Pixel } from '../../views/map/lens.ts';
import type { Projection } from './lines.ts';

// The symbols of a weather chart, as SVG paths.

const point = ([x, y]: Pixel) => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const linePath = (line: Pixel[], isClosed = false) =>
  `M${line.map(point).join('L')}${isClosed ? 'Z' : ''}`;

/** The pixel at some distance on a compass heading. */
export const toward = ([x, y]: Pixel, heading: number, distance: number): Pixel => [
  x + distance * Math.sin(heading * RADIAN),
  y - distance * Math.cos(heading * RADIAN),
];

export const headingTo = (from: Pixel, to: Pixel) =>
  (Math.atan2(to[0] - from[0], from[1] - to[1]) / RADIAN + 360) % 360;

export function arrowPath(tail: Pixel, heading: number, length: number, barb: number): string {
  const tip = toward(tail, heading, length);
  const barbs = [toward(tip, heading + 150, barb), tip, toward(tip, heading - 150, barb)];
  return linePath([tail, tip]) + linePath(barbs);
}

const PIP = 6;
const PIP_SPACING = 26;
/** A line that is zoomed far past the window gets its marks further apart. */
const MAX_PIPS = 400;

/** Triangles for a cold front, or half discs for a warm one, on the side that faces `heading`. */
export function pipsPath(line: Pixel[], type: 'cold' | 'warm', heading: number): string {
  const across = (headingTo(line[0], line[line.length - 1]) + 90 - heading) * RADIAN;
  const isRight = Math.cos(across) >= 0;
  return line
    .slice(1)
    .flatMap((to, side) => {
      const from = line[side];
      const [length, way] = [Math.hypot(to[0] - from[0], to[1] - from[1]), headingTo(from, to)];
      const count = Math.min(MAX_PIPS, Math.round(length / PIP_SPACING));
      return Array.from({ length: count }, (_, pip) => {
        const middle = toward(from, way, ((pip + 0.5) * length) / count);
        const [back, ahead] = [toward(middle, way, -PIP), toward(middle, way, PIP)];
        return type === 'cold'
          ? linePath([back, toward(middle, way + (isRight ? 90 : -90), 1.6 * PIP), ahead], true)
          : `M${point(back)}A${PIP} ${PIP} 0 0 ${isRight ? 0 : 1} ${point(ahead)}Z`;
      });
    })
    .join('');
}

const TINT_CELL = 3;
const ARROW_SPACING = 24;

/** Where headings are painted, and arrows for them on an even lattice of the screen. */
export function headingPaths({ toPlace, width, height }: Projection, painted: PaintedHeading) {
  const at = (x: number, y: number) => painted.at(...toPlace(x, y));
  let [tint, arrows] = ['', ''];
  for (let y = 0; y < height; y += TINT_CELL) {
    let from: number | undefined;
    for (let x = 0; x < width + TINT_CELL; x += TINT_CELL) {
      const isPainted = x < width && !Number.isNaN(at(x + TINT_CELL / 2, y + TINT_CELL / 2));
      if (isPainted) from ??= x;
      else if (from !== undefined) {
        tint += `M${from} ${y}H${x}v${TINT_CELL}H${from}Z`;
        from = undefined;
      }
    }
  }
  for (let y = ARROW_SPACING / 2; y < height; y += ARROW_SPACING) {
    for (let x = ARROW_SPACING / 2; x < width; x += ARROW_SPACING) {
      const heading = at(x, y);
      if (!Number.isNaN(heading)) arrows += arrowPath(toward([x, y], heading, -7), heading, 14, 5);
    }
  }
  return { tint, arrows };
}
