import { ticks } from 'd3-array';
import { hcl, rgb } from 'd3-color';
import { interpolateLab, piecewise } from 'd3-interpolate';
import { formatNumber } from '../wording.ts';

export interface ColourScale {
  /** With its unit. */
  title: string;
  colour: (position: number) => string;
  /** Where a value lies on the scale, from 0 to 1. */
  position: (value: number) => number;
  ticks: { position: number; label: string }[];
  /** Its two ends are the same axis. */
  cyclic: boolean;
}

type Palette = ColourScale['colour'];

/** Lowland green to summit white, with lightness rising evenly. */
const relief: Palette = piecewise(interpolateLab, [
  '#3f6b52',
  '#748c5c',
  '#b2a571',
  '#dbc4a3',
  '#f4f0ea',
]);

export function linearScale(title: string, colour: Palette, min: number, max: number): ColourScale {
  const position = (value: number) => (value - min) / (max - min || 1);
  return { title, colour, position, ticks: labelled(ticks(min, max, 4), position), cyclic: false };
}

/** From 1 up to `max`. */
export function logScale(title: string, colour: Palette, max: number): ColourScale {
  const top = Math.log(max);
  const position = (value: number) => Math.log(value) / top;
  const mantissas = max > 200 ? [1] : max > 4 ? [1, 2, 5] : [1, 1.5, 2, 3];
  const marks = [0, 1, 2, 3, 4].flatMap((power) =>
    mantissas.map((mantissa) => mantissa * 10 ** power),
  );
  const ticks = labelled(
    marks.filter((mark) => position(mark) < 0.86),
    position,
  );
  const end = { position: 1, label: `${formatNumber(Number(max.toPrecision(2)))}+` };
  return { title, colour, position, ticks: [...ticks, end], cyclic: false };
}

/** For axes from 0° to 180°: a circle of hues of one lightness, which leaves the hillshade legible. */
export function axisScale(title: string): ColourScale {
  return {
    title,
    colour: (position) => hcl(25 + 360 * position, 48, 68).formatHex(),
    position: (degrees) => degrees / 180,
    ticks: [0, 45, 90, 135, 180].map((degrees) => ({
      position: degrees / 180,
      label: `${degrees}°`,
    })),
    cyclic: true,
  };
}

export function heightScale(min: number, max: number, unit: string): ColourScale {
  return linearScale(`Height (${unit})`, relief, min, max);
}

/** 256 colours, as red, green and blue bytes. */
export function colourTable({ colour }: ColourScale): Uint8ClampedArray {
  const colours = Array.from({ length: 256 }, (_, index) => rgb(colour(index / 255)));
  return Uint8ClampedArray.from(colours.flatMap(({ r, g, b }) => [r, g, b]));
}

function labelled(values: number[], position: ColourScale['position']): ColourScale['ticks'] {
  return values.map((value) => ({ position: position(value), label: formatNumber(value) }));
}
