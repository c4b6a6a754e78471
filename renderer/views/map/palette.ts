import { range } from 'd3-array';
import { rgb } from 'd3-color';
import { interpolateLab, piecewise } from 'd3-interpolate';
import { linearScale, type ColourScale } from '#engine/figures/colour-scales.ts';

// The ground and the weather are quiet and cool, so that the warm and bright colours are the birds'.

const LIGHT = {
  sea: '#d7e4ec',
  land: '#f6f4ec',
  coast: '#8496a3',
  graticule: '#2a3f501a',
  beyond: '#e7ebefa8',
  edge: '#5b6672',
  streak: '#3d5a73',
  isobar: '#55496b',
  night: '#27409e',
  nightOpacity: 0.13,
  rain: ['#9ccbee', '#4b97dc', '#2f55c4', '#4a1d94'],
  speed: ['#f4faf3', '#b5e0cd', '#5fb8b0', '#23808f'],
  density: ['#fde9a9', '#f7a95c', '#dd5260', '#8f2580', '#2f1160'],
  birds: {
    flying: '#f07800',
    seeking: '#cc1fa6',
    grounded: '#6e4f24',
    arrived: '#00956a',
    dead: '#c4161c',
    left: '#8a949e',
  },
  outcomes: ['#12716e', '#b0641a', '#6a4fc4'],
  observed: ['#7b2fbe', '#00727d', '#a3195b', '#4d6b00', '#1f4fbf'],
  ink: '#1c2128',
  muted: '#5b6672',
  panel: '#ffffff',
};
export type Palette = typeof LIGHT;

const DARK: Palette = {
  sea: '#16222f',
  land: '#38424b',
  coast: '#8c9caa',
  graticule: '#c8dcf014',
  beyond: '#11141899',
  edge: '#98a3af',
  streak: '#bcd6e8',
  isobar: '#c3b7dd',
  night: '#02040f',
  nightOpacity: 0.36,
  rain: ['#1f4f86', '#2f7fdc', '#7fb2ff', '#e2dcff'],
  speed: ['#18262c', '#1a4d52', '#25837d', '#6cc7a9'],
  density: ['#3b1a6e', '#8f2580', '#dd5260', '#f7a95c', '#fdf3c0'],
  birds: {
    flying: '#ffa826',
    seeking: '#ff6ad5',
    grounded: '#efe2c0',
    arrived: '#3ddc97',
    dead: '#ff5a52',
    left: '#7d8894',
  },
  outcomes: ['#52c2bc', '#e8a35c', '#b39dff'],
  observed: ['#c89bff', '#5fe0ea', '#ff9cc2', '#c3e05f', '#8fb4ff'],
  ink: '#e3e7ec',
  muted: '#98a3af',
  panel: '#1e2329',
};

export const paletteFor = (dark: boolean): Palette => (dark ? DARK : LIGHT);

const ramp = (colours: string[]) => piecewise(interpolateLab, colours) as ColourScale['colour'];

/** In mm/h. Less than the first is not drawn. */
const RAIN_MARKS = [0.1, 0.5, 2, 10, 30];

export function rainScale({ rain }: Palette): ColourScale {
  const [least, most] = [RAIN_MARKS[0], RAIN_MARKS[RAIN_MARKS.length - 1]];
  const position = (rate: number) => Math.log(rate / least) / Math.log(most / least);
  const ticks = RAIN_MARKS.map((rate) => ({ position: position(rate), label: String(rate) }));
  return { title: 'Rain (mm/h)', colour: ramp(rain), position, ticks, cyclic: false };
}

export function speedScale({ speed }: Palette): ColourScale {
  return linearScale('Wind speed (m/s)', ramp(speed), 0, 30);
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

/** From one bird-hour in a cell up to the power of ten that holds `most`. */
export function densityScale({ density }: Palette, name: string, most: number): ColourScale {
  const decades = Math.max(1, Math.ceil(Math.log10(most)));
  const ticks = range(0, decades + 1, Math.ceil(decades / 5)).map((power) => ({
    position: power / decades,
    label: compact.format(10 ** power),
  }));
  const position = (hours: number) => (hours > 0 ? Math.max(0, Math.log10(hours)) / decades : NaN);
  const title = `${name} (bird-hours a cell)`;
  return { title, colour: ramp(density), position, ticks, cyclic: false };
}

export function bytesOfColour(colour: string): number[] {
  const { r, g, b } = rgb(colour);
  return [r, g, b];
}
