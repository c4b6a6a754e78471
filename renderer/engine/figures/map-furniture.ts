import type { Grid } from '../raster/grid.ts';
import { counted, formatNumber } from '../wording.ts';
import type { ColourScale } from './colour-scales.ts';
import { at, element, text } from './svg.ts';

// SVG fragments, each drawn from its own origin in `currentColor`.

export const LEGEND = { width: 220, height: 50 };
export const SCALE_BAR_WIDTH = 120;

const centred = { 'text-anchor': 'middle' };
const stroked = { stroke: 'currentColor', fill: 'none' };

export function legend(scale: ColourScale, width = LEGEND.width): string {
  const steps = 55;
  const swatches = Array.from({ length: steps }, (_, step) => {
    const x = (step * width) / steps;
    return element('rect', {
      x,
      y: 18,
      width: width - x,
      height: 12,
      fill: scale.colour((step + 0.5) / steps),
    });
  });
  const ticks = scale.ticks.map(
    ({ position, label }) =>
      element('path', { d: `M${position * width} 30v4`, ...stroked }) +
      // A long label at either end is drawn a little inward.
      text(
        Math.max(3 * label.length - 8, Math.min(position * width, width + 12 - 3.3 * label.length)),
        46,
        label,
        { ...centred, 'font-size': 11 },
      ),
  );
  return [text(0, 11, scale.title), ...swatches, ...ticks].join('');
}

/** The greatest of 1, 2 and 5 times a power of ten that is at most this. */
export function roundBelow(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((multiple) => multiple * power <= most) ?? 1);
}

/** A bar of a round length, at most SCALE_BAR_WIDTH pixels long. */
export function lengthBar(perPixel: number, say: (length: number) => string): string {
  const length = roundBelow(perPixel * SCALE_BAR_WIDTH);
  const pixels = length / perPixel;
  return (
    element('path', { d: `M0 18v6h${pixels.toFixed(1)}v-6`, ...stroked, 'stroke-width': 1.5 }) +
    text(pixels / 2, 14, say(length), centred)
  );
}

export function scaleBar({ unit }: Pick<Grid, 'unit'>, metresPerPixel: number): string {
  return lengthBar(metresPerPixel, (metres) => {
    if (unit === 'cells') return counted(metres, 'cell');
    return metres >= 1000 ? `${formatNumber(metres / 1000)} km` : `${formatNumber(metres)} m`;
  });
}

export const CARD = { inset: 10, padding: 14 };

/** A panel that keeps its content legible over a picture. */
export function card(fill: string, width: number, height: number, ...content: string[]): string {
  return (
    element('rect', { width, height, rx: 6, fill, opacity: 0.88 }) + at(CARD.padding, 8, ...content)
  );
}

interface MapKey {
  scale?: ColourScale;
  /** Under the legend. */
  lines: string[];
  bar: string;
  /** Clockwise from the top, in degrees. A view that looks along it has none. */
  north?: number;
}

/** The cards in the lower corners of a view: the legend, and the scale bar with north. */
export function mapCards(
  { width, height }: { width: number; height: number },
  fill: string,
  { scale, lines, bar, north }: MapKey,
): string {
  const { inset, padding } = CARD;
  const footer = (x: number, across: number, tall: number, ...content: string[]) =>
    at(x, height - inset - tall, card(fill, across, tall, ...content));
  const [top, line] = [scale ? LEGEND.height : 0, 17];
  const compassWidth = SCALE_BAR_WIDTH + 2 * padding + 44;
  return (
    footer(
      inset,
      LEGEND.width + 2 * padding + 4,
      top + line * lines.length + 16,
      scale ? legend(scale) : '',
      ...lines.map((words, row) => text(0, top + line * row + 13, words, { 'font-size': 11 })),
    ) +
    footer(
      width - inset - compassWidth,
      compassWidth,
      54,
      at(0, 4, bar),
      north === undefined ? '' : at(SCALE_BAR_WIDTH + 28, 20, northArrow(north)),
    )
  );
}

/** White on a dark edge shows on every colour. */
export function outlined(d: string, width: number): string {
  const line = { d, fill: 'none', 'stroke-linecap': 'round' };
  return (
    element('path', { ...line, stroke: '#000', opacity: 0.55, 'stroke-width': width + 1.6 }) +
    element('path', { ...line, stroke: '#fff', 'stroke-width': width })
  );
}

/** The path of a circle. */
export function ring([x, y]: number[], r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** Centred on the origin, and turned clockwise by `degrees`. */
export function northArrow(degrees: number): string {
  return element(
    'g',
    { transform: `rotate(${degrees.toFixed(1)})` },
    element('path', { d: 'M0 -7l6 22l-6 -5l-6 5z', fill: 'currentColor' }),
    text(0, -10, 'N', centred),
  );
}
