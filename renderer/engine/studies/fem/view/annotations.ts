import {
  card,
  CARD,
  lengthBar,
  outlined,
  ring,
  SCALE_BAR_WIDTH,
} from '../../../figures/map-furniture.ts';
import { at, element, text } from '../../../figures/svg.ts';
import { projected, type Viewpoint } from '../../../figures/viewpoint.ts';
import { formatValue } from '../../../wording.ts';
import type { Drawing, Tag } from './drawing.ts';
import { legendOf, ROW, swatches, widthOfWords } from './key.ts';

export interface Annotations {
  banded: boolean;
  /** Lines under the legend. */
  notes: string[];
  /** What the symbols on the part stand for. */
  symbols: { name: string; colour: string }[];
  tags: (Tag & { isHidden: boolean })[];
  /** Points to draw attention to. */
  rings: number[][];
  panel: string;
}

/** The room to leave for the legend. */
export const LEGEND_ROOM = 160;
const AXIS_COLOURS = ['#d6453d', '#2e9e4f', '#3b7de0'];
const TRIAD = 30;
const { inset, padding } = CARD;
const BAR_CARD = SCALE_BAR_WIDTH + 2 * padding;

/** All that is drawn over a part, as an SVG fragment in `currentColor`. */
export function annotated(
  viewpoint: Viewpoint,
  { key, size, deformation, isPlane }: Drawing,
  { banded, notes, symbols, tags, rings, panel }: Annotations,
): string {
  const { width, height, pixel } = viewpoint;
  const shape =
    deformation === 1 ? 'Deformed, true scale' : `Deformed × ${formatValue(deformation)}`;
  const lines = [...notes, ...(deformation === 0 ? [] : [shape]), 'In model units'];
  const marks = swatches(
    symbols.map(({ name }) => name),
    symbols.map(({ colour }) => colour),
    Infinity,
  );
  const below = marks.height + (ROW - 2) * lines.length + 6;
  const legend = legendOf(key, banded, height - 2 * inset - 16 - below);
  const placed = tags.map((tag) => ({ ...tag, point: projected(viewpoint, tag.point) }));
  return [
    outlined(rings.map((point) => ring(projected(viewpoint, point), 11)).join(''), 1.5),
    at(
      inset,
      inset,
      card(
        panel,
        Math.max(legend.width, marks.width, 0.9 * widthOfWords(...lines)) + 2 * padding,
        legend.height + below + 16,
        legend.svg,
        at(0, legend.height + 4, marks.svg),
        ...lines.map((line, row) =>
          text(0, legend.height + marks.height + 17 + (ROW - 2) * row, line, { 'font-size': 11 }),
        ),
      ),
    ),
    at(
      width - inset - BAR_CARD,
      height - inset - 34,
      card(panel, BAR_CARD, 34, at(0, -6, lengthBar(pixel * size, formatValue))),
    ),
    at(width - inset - TRIAD - 16, inset + TRIAD + 16, triad(viewpoint, isPlane)),
    ...labels(viewpoint, placed, panel),
  ].join('');
}

function triad({ bearing: [right, up, out] }: Viewpoint, isPlane: boolean): string {
  return [0, 1, 2]
    .slice(0, isPlane ? 2 : 3)
    .sort((a, b) => out[a] - out[b])
    .map((axis) => {
      const [x, y, color] = [TRIAD * right[axis], -TRIAD * up[axis], AXIS_COLOURS[axis]];
      // The name of an axis that is seen end on goes beside it.
      const [labelX, labelY] = Math.hypot(x, y) < 6 ? [-8, 8] : [1.3 * x, 1.3 * y];
      const line = { stroke: color, 'stroke-width': 2, 'stroke-linecap': 'round' };
      return (
        element('path', { d: `M0 0L${x.toFixed(1)} ${y.toFixed(1)}`, ...line }) +
        text(labelX, labelY + 4, 'xyz'[axis], {
          color,
          'text-anchor': 'middle',
          'font-weight': 600,
        })
      );
    })
    .join('');
}

/** Each stands at the top or the foot of the picture, so that it does not cover what it points at. */
function labels({ width, height }: Viewpoint, tags: Annotations['tags'], panel: string): string[] {
  const taken: number[][] = [];
  return tags.map(({ point: [x, y], words, isHidden }) => {
    if (x < 0 || y < 0 || x > width || y > height) return '';
    const label = isHidden ? `${words} (hidden)` : words;
    const box = 0.92 * widthOfWords(label) + 12;
    const isAbove = y < height / 2;
    const corner = inset + 6 + (isAbove ? 2 * (TRIAD + 16) : BAR_CARD);
    const left = Math.max(LEGEND_ROOM + 2 * inset, Math.min(x - box / 2, width - box - corner));
    let middle = isAbove ? inset + 10 : height - inset - 10;
    const clashes = ([from, to, level]: number[]) =>
      left < to && left + box > from && level === middle;
    while (taken.some(clashes)) middle += isAbove ? 22 : -22;
    taken.push([left, left + box, middle]);
    const foot = Math.max(left + 6, Math.min(x, left + box - 6));
    const frame = { fill: panel, stroke: 'currentColor', 'stroke-opacity': 0.35, opacity: 0.92 };
    return (
      element(
        'g',
        isHidden ? { 'stroke-dasharray': '4 5' } : {},
        outlined(`M${x} ${y}L${foot} ${middle}`, 1),
      ) +
      outlined(ring([x, y], 4), 1.5) +
      element('rect', { x: left, y: middle - 10, width: box, height: 20, rx: 4, ...frame }) +
      text(left + box / 2, middle + 4, label, { 'font-size': 11, 'text-anchor': 'middle' })
    );
  });
}
