import { interpolateViridis } from 'd3-scale-chromatic';
import type { Matrix } from '../linalg/matrix.ts';
import { sampledSize, strideFor, wholeOf, type Patch } from '../raster/patch.ts';
import { formatNumber } from '../wording.ts';
import { linearScale } from './colour-scales.ts';
import { image } from './image.ts';
import { legend } from './map-furniture.ts';
import { paintFlat } from './relief.ts';
import { at, element, text } from './svg.ts';

type Size = Pick<Matrix, 'rows' | 'columns'>;

/** The blocks of a matrix's picture. They are few enough that a lone entry shows. */
export function blocksOf(size: Size): Omit<Patch, 'values'> {
  return { window: wholeOf(size), stride: strideFor(size, 300) };
}

/** For each block, log₁₀ of the size of its largest entry, or NaN where it has none. */
export function patternOf(matrix: Matrix): Float32Array {
  const { rows, rowStarts, columnIndices, values } = matrix;
  const blocks = blocksOf(matrix);
  const size = sampledSize(blocks);
  const largest = new Float64Array(size.rows * size.columns);
  for (let row = 0; row < rows; row++) {
    const start = Math.floor(row / blocks.stride) * size.columns;
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
      const block = start + Math.floor(columnIndices[k] / blocks.stride);
      largest[block] = Math.max(largest[block], Math.abs(values[k]));
    }
  }
  return Float32Array.from(largest, (value) => (value > 0 ? Math.log10(value) : NaN));
}

/** An SVG fragment with a longer side of `side`. Its labels take 60 to the left, 30 above and 90 below. */
export function sparsityFigure(size: Size, pattern: ArrayLike<number>, side: number): string {
  const blocks = blocksOf(size);
  const sampled = sampledSize(blocks);
  const values = Float32Array.from(pattern);
  const present = values.filter((value) => !Number.isNaN(value)).sort();
  const [low, high] = [Math.floor(present.at(0) ?? 0), Math.ceil(present.at(-1) ?? 0)];
  const title =
    blocks.stride > 1
      ? `Largest |entry| of each ${formatNumber(blocks.stride)} × ${formatNumber(blocks.stride)}`
      : '|Entry|';
  // The palest yellow would vanish on white, and the darkest violet on a dark theme.
  const colour = (position: number) => interpolateViridis(0.2 + 0.72 * position);
  const powers = linearScale(title, colour, low, Math.max(high, low + 1));
  const ticks = powers.ticks
    .filter(({ label }) => !label.includes('.'))
    .map((tick) => ({ ...tick, label: tick.label === '0' ? '1' : `1e${tick.label}` }));
  const unit = side / Math.max(sampled.rows, sampled.columns);
  const [width, height] = [sampled.columns, sampled.rows].map((count) =>
    Math.max(12, count * unit),
  );
  const end = { 'text-anchor': 'end' };
  return [
    image(paintFlat({ values, scale: powers }), sampled, { width, height }),
    element('rect', {
      x: -1,
      y: -1,
      width: width + 2,
      height: height + 2,
      fill: 'none',
      stroke: 'currentColor',
      opacity: 0.5,
    }),
    width > 60 ? text(0, -8, '1') : '',
    text(width, -8, formatNumber(size.columns), end),
    height > 30 ? text(-6, 10, '1', end) : '',
    text(-6, height, formatNumber(size.rows), end),
    at(0, height + 14, legend({ ...powers, ticks })),
  ].join('');
}
