import { colourTable, type ColourScale } from '#engine/figures/colour-scales.ts';
import { RADIAN, type Place } from '#engine/geography/sphere.ts';
import { sunAt } from '#engine/geography/sun.ts';
import { remembered } from '#engine/remembered.ts';
import { isobarsOf, labelsOf, type Isobar } from './isobars.ts';
import type { Lattice } from './lattice.ts';
import type { Layers } from './layers.ts';
import type { Lens } from './lens.ts';
import type { Moment } from './moment.ts';
import { bytesOfColour, rainScale, speedScale, type Palette } from './palette.ts';
import { FONT, imageOf, stroke, type Pen } from './pen.ts';
import { breezeOf } from './streaks.ts';

/** The sine of the sun's depression at the end of civil twilight, where the shadow is whole. */
const DUSK = Math.sin(6 * RADIAN);
/** The shadow starts with a step, so that the line of sunset shows. */
const AT_SUNSET = 0.3;

/** All that changes with the time, but for the streaks and the birds. */
export function paintSky(
  pen: Pen,
  lattice: Lattice,
  moment: Moment,
  layers: Layers,
  palette: Palette,
): void {
  const rain = layers.rain && lattice.sample(moment, 'rain');
  const wind = layers.speed && breezeOf(lattice, moment);
  const speeds = wind && wind.u.map((u, i) => Math.sqrt(u * u + wind.v[i] * wind.v[i]));
  const scales = scalesOf(palette);
  const washes = [
    speeds && tinted(speeds, scales.speed, () => 0.7),
    layers.night && nightOver(lattice, sunAt(moment.time), palette),
    rain && tinted(rain, scales.rain, (position) => Math.min(0.62, 2.5 * position)),
  ].filter((wash) => !!wash);
  paintWashes(pen, lattice, washes);
  const pressures = layers.isobars && lattice.sample(moment, 'pressure');
  if (pressures) paintIsobars(pen, lattice.lens, palette, isobarsOf(lattice, pressures));
}

const scalesOf = remembered((palette: Palette) => ({
  rain: rainScale(palette),
  speed: speedScale(palette),
}));
const tables = new WeakMap<ColourScale, Uint8ClampedArray>();

/** Colours values by a scale. `opacity` is given a value's position on it. */
export function tinted(
  values: ArrayLike<number>,
  scale: ColourScale,
  opacity: (position: number) => number,
): Uint8ClampedArray<ArrayBuffer> {
  const table = tables.get(scale) ?? colourTable(scale);
  tables.set(scale, table);
  const pixels = new Uint8ClampedArray(4 * values.length);
  for (let i = 0; i < values.length; i++) {
    const position = scale.position(values[i]);
    if (!(position >= 0)) continue;
    const entry = 3 * Math.round(255 * Math.min(position, 1));
    for (let channel = 0; channel < 3; channel++) pixels[4 * i + channel] = table[entry + channel];
    pixels[4 * i + 3] = 255 * opacity(position);
  }
  return pixels;
}

/** sin(elevation) = sin φ sin δ + cos φ cos δ cos(λ − λ₀), with the sun overhead at (λ₀, δ). */
export function nightOver(
  { longitudes, latitudes }: Pick<Lattice, 'longitudes' | 'latitudes'>,
  [noon, declination]: Place,
  { night, nightOpacity }: Palette,
): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(4 * longitudes.length * latitudes.length);
  const [red, green, blue] = bytesOfColour(night);
  const cosines = longitudes.map((longitude) => Math.cos((longitude - noon) * RADIAN));
  let at = 0;
  for (const latitude of latitudes) {
    const steady = Math.sin(latitude * RADIAN) * Math.sin(declination * RADIAN);
    const daily = Math.cos(latitude * RADIAN) * Math.cos(declination * RADIAN);
    const opacity = Math.abs(latitude) > 90 ? 0 : 255 * nightOpacity;
    for (const cosine of cosines) {
      const depth = Math.max(0, Math.min(-(steady + daily * cosine) / DUSK, 1));
      pixels[at++] = red;
      pixels[at++] = green;
      pixels[at++] = blue;
      pixels[at++] = opacity * Math.min(8 * depth, AT_SUNSET + (1 - AT_SUNSET) * depth);
    }
  }
  return pixels;
}

/** Lays pictures of a pixel for each point over each other, and only then enlarges them. */
function paintWashes(
  pen: Pen,
  { columns, rows, step }: Lattice,
  washes: Uint8ClampedArray<ArrayBuffer>[],
): void {
  if (washes.length === 0) return;
  const [first, ...rest] = washes.map((pixels) => imageOf(pixels, columns));
  for (const image of rest) first.getContext('2d')?.drawImage(image, 0, 0);
  pen.drawImage(first, 0, 0, columns * step, rows * step);
}

function paintIsobars(pen: Pen, lens: Lens, palette: Palette, isobars: Isobar[]): void {
  const path = new Path2D();
  for (const { line } of isobars) {
    path.moveTo(...line[0]);
    // Curves between the middles of the segments round off the lattice's corners.
    for (let i = 1; i + 1 < line.length; i++) {
      const [[x, y], [nextX, nextY]] = [line[i], line[i + 1]];
      path.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    }
    path.lineTo(...line[line.length - 1]);
  }
  pen.globalAlpha = 0.55;
  stroke(pen, path, palette.isobar, 1);
  pen.globalAlpha = 1;
  Object.assign(pen, { font: FONT, textAlign: 'center', textBaseline: 'middle', lineWidth: 3.5 });
  Object.assign(pen, { strokeStyle: palette.land, fillStyle: palette.isobar });
  for (const { pressure, at } of labelsOf(isobars, lens.width, lens.height)) {
    pen.strokeText(String(pressure), ...at);
    pen.fillText(String(pressure), ...at);
  }
}
