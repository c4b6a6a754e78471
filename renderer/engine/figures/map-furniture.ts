import type { Grid } from '../raster/grid.ts';
import { counted, formatNumber } from '../wording.ts';
import type { ColourScale } from './colour-scales.ts';
import { element, text } from './svg.ts';

// SVG fragments, each drawn from its own origin in `currentColor`.

export const LEGEND = { width: 220, height: 50 };
export const SCALE_BAR_WIDTH = 120;

const centred = { 'text-anchor': 'middle' };
const stroked = { stroke: 'currentColor', fill: 'none' };

export function legend(scale: ColourScale): string {
  const { width } = LEGEND;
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

/** A bar of a round length, at most SCALE_BAR_WIDTH pixels long. */
export function scaleBar(grid: Grid, metresPerPixel: number): string {
  const most = metresPerPixel * SCALE_BAR_WIDTH;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((multiple) => multiple * power <= most) ?? 1);
  const length = metres / metresPerPixel;
  const distance =
    metres >= 1000 ? `${formatNumber(metres / 1000)} km` : `${formatNumber(metres)} m`;
  return (
    element('path', { d: `M0 18v6h${length.toFixed(1)}v-6`, ...stroked, 'stroke-width': 1.5 }) +
    text(length / 2, 14, grid.unit === 'cells' ? counted(metres, 'cell') : distance, centred)
  );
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
