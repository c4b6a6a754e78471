import type { ColourScale } from '#engine/figures/colour-scales.ts';
import { legend, ring } from '#engine/figures/map-furniture.ts';
import { at, element, svgDocument, text } from '#engine/figures/svg.ts';
import { LOOKS } from './bird-looks.ts';
import type { Palette } from './palette.ts';
import { STREAK_PIXELS } from './streaks.ts';

/** One entry of a map's legend. */
export interface Key {
  width: number;
  svg: string;
}

const [ROW, GAP, MARGIN] = [44, 20, 12];
const small = { 'font-size': 11 };
const OUTLINES = {
  disc: ring([0, 0], 3.5),
  dart: 'M0 -5.5l4.5 10l-4.5 -2.5l-4.5 2.5z',
  cross: 'M-4 -3l1 -1l3 3l3 -3l1 1l-3 3l3 3l-1 1l-3 -3l-3 3l-1 -1l3 -3z',
};

export function birdKey({ birds }: Palette): Key {
  const entries = LOOKS.map(({ name, colour, shape }, index) =>
    at(
      5 + [0, 96, 178][Math.floor(index / 2)],
      11 + 18 * (index % 2),
      element('path', { d: OUTLINES[shape], fill: birds[colour] }),
      text(10, 4, name, small),
    ),
  );
  return { width: 262, svg: entries.join('') };
}

export function scaleKey(scale: ColourScale): Key {
  return { width: 150, svg: element('g', { transform: 'scale(0.86)' }, legend(scale, 175)) };
}

export function windKey({ streak }: Palette, level: number | null): Key {
  const samples = [10, 20].map((speed, index) => {
    const length = speed * STREAK_PIXELS;
    return at(
      index * 42,
      21,
      element('path', { d: `M0 0L${length} -1.1l1.1 1.1l-1.1 1.1z`, fill: streak }),
      text(length / 2, 18.5, String(speed), { 'font-size': 9.5, 'text-anchor': 'middle' }),
    );
  });
  const title = level === null ? 'Wind (m/s)' : `Wind, ${level} hPa (m/s)`;
  return {
    width: Math.max(88, 5.4 * title.length),
    svg: text(0, 9.5, title, { 'font-size': 10.3 }) + samples.join(''),
  };
}

export function isobarKey({ isobar }: Palette): Key {
  const line = element('path', { d: 'M0 28c20 -14 40 8 76 -6', fill: 'none', stroke: isobar });
  return { width: 76, svg: text(0, 9.5, 'Isobars (hPa)', { 'font-size': 10.3 }) + line };
}

export function nightKey({ night, nightOpacity, land, coast }: Palette): Key {
  const box = { y: 15.5, width: 30, height: 10.5 };
  return {
    width: 30,
    svg:
      text(0, 9.5, 'Night', { 'font-size': 10.3 }) +
      element('rect', { ...box, fill: land, stroke: coast, 'stroke-width': 0.8 }) +
      element('rect', { ...box, fill: night, opacity: nightOpacity }),
  };
}

/** The keys from left to right, in as many rows as they need. */
export function keyStrip(keys: Key[], width: number, palette: Palette) {
  let [x, y] = [MARGIN, 4];
  const placed = keys.map((key) => {
    if (x > MARGIN && x + key.width > width - MARGIN) [x, y] = [MARGIN, y + ROW];
    const svg = at(x, y, key.svg);
    x += key.width + GAP;
    return svg;
  });
  const height = keys.length > 0 ? y + ROW : 0;
  const paper = element('rect', { width, height, fill: palette.panel });
  return { height, svg: svgDocument(width, height, palette.ink, paper, ...placed) };
}
