import { range } from 'd3-array';
import { hcl } from 'd3-color';
import { interpolatePlasma, interpolateViridis } from 'd3-scale-chromatic';
import { at, element, text } from '../../../figures/svg.ts';
import { counted, formatValue } from '../../../wording.ts';
import type { Key } from './drawing.ts';
import { QUANTITIES } from './quantities.ts';

// The colours of a drawing, and their legend.

export const BANDS = 10;
export const NO_MATERIAL_NAME = 'No material';
const SMOOTH_STEPS = 250;
export const ROW = 17;
const LONGEST_NAME = 22;

/** From the lowest shade to the highest. */
export function coloursOfKey(key: Key, banded: boolean): string[] {
  if ('names' in key) {
    // Hues a golden angle apart stay distinct, and a few pale ones leave the symbols legible.
    const chroma = key.names.length > 4 ? 52 : 24;
    return key.names.map((name, index) =>
      name === NO_MATERIAL_NAME
        ? '#c3c7cc'
        : hcl(245 + 137.5 * index, chroma, [78, 68, 86][Math.floor(index / 3) % 3]).formatHex(),
    );
  }
  const palette =
    QUANTITIES[key.quantity].physics === 'heat' ? interpolatePlasma : interpolateViridis;
  const count = key.high === key.low ? 1 : banded ? BANDS : SMOOTH_STEPS;
  // Edges would not show on the darkest colours.
  return range(count).map((step) => palette(count > 1 ? 0.1 + (0.9 * step) / (count - 1) : 0.5));
}

export interface Legend {
  svg: string;
  width: number;
  height: number;
}

/** About how wide some words are, at 12 px. */
export const widthOfWords = (...lines: string[]) =>
  6.6 * Math.max(0, ...lines.map((l) => l.length));

/** A column under its title, at most `room` pixels high. */
export function legendOf(key: Key, banded: boolean, room: number): Legend {
  const colours = coloursOfKey(key, banded);
  const title = 'names' in key ? key.title : QUANTITIES[key.quantity].title;
  const { svg, width, height } =
    'names' in key || colours.length === 1
      ? swatches(
          'names' in key ? key.names : [`${formatValue(key.low)} all over`],
          colours,
          room - 22,
        )
      : column(key, colours, room - 22);
  return {
    svg: text(0, 12, title, { 'font-weight': 600 }) + at(0, 22, svg),
    width: Math.max(width, widthOfWords(title)),
    height: height + 22,
  };
}

function column(
  { low, high, least, greatest }: Extract<Key, { low: number }>,
  colours: string[],
  room: number,
): Legend {
  const height = Math.max(60, Math.min(room - 14, 19 * BANDS));
  // Each is drawn from the top down to its own foot, so that no seam shows between them.
  const steps = colours.map((fill, step) =>
    element('rect', { y: 6, width: 16, height: height * (1 - step / colours.length), fill }),
  );
  const marks = range(0, BANDS + 1, height < 13 * BANDS ? 2 : 1).map((band) => {
    const value = low + ((high - low) * band) / BANDS;
    const beyond = band === 0 && least < low ? '≤ ' : band === BANDS && greatest > high ? '≥ ' : '';
    const isZero = band % BANDS > 0 && Math.abs(value) < 1e-9 * (high - low);
    return { y: 6 + height * (1 - band / BANDS), label: beyond + formatValue(isZero ? 0 : value) };
  });
  const ticks = marks.map(
    ({ y, label }) =>
      element('path', { d: `M16 ${y}h4`, stroke: 'currentColor' }) + text(24, y + 4, label),
  );
  return {
    svg: [...steps, ...ticks].join(''),
    width: 24 + widthOfWords(...marks.map(({ label }) => label)),
    height: height + 14,
  };
}

/** Names that do not fit are only counted. */
export function swatches(names: string[], colours: string[], room: number): Legend {
  const rows = Math.max(2, Math.floor(room / ROW));
  const shown = names
    .slice(0, names.length > rows ? rows - 1 : undefined)
    .map((name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name));
  const more = names.length - shown.length;
  const lines = [...shown, ...(more > 0 ? [`and ${counted(more, 'other')}`] : [])];
  const swatch = (row: number) =>
    element('rect', { y: ROW * row + 2, width: 16, height: 12, rx: 2, fill: colours[row] });
  return {
    svg: lines
      .map((line, row) => (row < shown.length ? swatch(row) : '') + text(24, ROW * row + 12, line))
      .join(''),
    width: 24 + widthOfWords(...lines),
    height: ROW * lines.length,
  };
}
