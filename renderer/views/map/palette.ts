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
  night: '#1a2550',
  nightOpacity: 0.2,
  rain: ['#9ccbee', '#4b97dc', '#2f55c4', '#4a1d94'],
  speed: ['#f4faf3', '#b5e0cd', '#5fb8b0', '#23808f'],
  ink: '#1c2128',
  muted: '#5b6672',
  panel: '#ffffff',
};
export type Palette = typeof LIGHT;

const DARK: Palette = {
  sea: '#15202b',
  land: '#2d353c',
  coast: '#71818f',
  graticule: '#c8dcf014',
  beyond: '#11141899',
  edge: '#98a3af',
  streak: '#bcd6e8',
  isobar: '#c3b7dd',
  night: '#02040f',
  nightOpacity: 0.42,
  rain: ['#1f4f86', '#2f7fdc', '#7fb2ff', '#e2dcff'],
  speed: ['#18262c', '#1a4d52', '#25837d', '#6cc7a9'],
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

export function bytesOfColour(colour: string): number[] {
  const { r, g, b } = rgb(colour);
  return [r, g, b];
}
