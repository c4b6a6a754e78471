import { RADIAN } from '#engine/geography/sphere.ts';
import type { Lattice } from './lattice.ts';
import type { Pixel } from './lens.ts';
import type { Moment } from './moment.ts';
import type { Pen } from './pen.ts';

/** The wind at the points of a lattice, in m/s. */
export interface Breeze {
  lattice: Lattice;
  u: Float32Array;
  v: Float32Array;
}

export function breezeOf(lattice: Lattice, moment: Moment): Breeze | undefined {
  const [u, v] = [lattice.sample(moment, 'u'), lattice.sample(moment, 'v')];
  return u && v && { lattice, u, v };
}

/** A streak's length, and its way in a second, for each m/s. Neither changes with the zoom. */
export const STREAK_PIXELS = 2.4;
const PIXELS_A_SECOND = 3.2;
const AREA_EACH = 300;
const MOST = 3000;
const LIFE_SECONDS = 3;
const JOINTS = 4;
const SHADES = 3;

/** Specks that drift with the wind, each with a tail along its streamline. */
export class Streaks {
  /** Places are shares of the width and height, so they outlast a change of size. */
  readonly #specks = Array.from({ length: MOST }, () => ({
    x: Math.random(),
    y: Math.random(),
    age: Math.random(),
  }));

  drift(breeze: Breeze, seconds: number): void {
    const { width, height } = breeze.lattice.lens;
    for (const speck of this.#inUse(breeze)) {
      const [right, down] = flowAt(breeze, speck.x * width, speck.y * height);
      speck.x += (right * PIXELS_A_SECOND * seconds) / width;
      speck.y += (down * PIXELS_A_SECOND * seconds) / height;
      speck.age += seconds / LIFE_SECONDS;
      if (speck.age >= 1)
        Object.assign(speck, { x: Math.random(), y: Math.random(), age: speck.age % 1 });
    }
  }

  paint(pen: Pen, breeze: Breeze, colour: string): void {
    const { width, height } = breeze.lattice.lens;
    const paths = Array.from({ length: SHADES }, () => new Path2D());
    for (const { x, y, age } of this.#inUse(breeze)) {
      const shade = Math.min(SHADES - 1, Math.floor(2.5 * SHADES * Math.min(age, 1 - age) * 2));
      addComet(paths[shade], tailOf(breeze, [x * width, y * height]));
    }
    pen.fillStyle = colour;
    for (const [shade, path] of paths.entries()) {
      pen.globalAlpha = (0.5 * (shade + 1)) / SHADES;
      pen.fill(path);
    }
    pen.globalAlpha = 1;
  }

  #inUse({ lattice: { lens } }: Breeze) {
    return this.#specks.slice(0, Math.round((lens.width * lens.height) / AREA_EACH));
  }
}

/** The wind's direction on the screen, at its true speed. It is NaN where there is no data. */
export function flowAt({ lattice, u, v }: Breeze, x: number, y: number): Pixel {
  const { step, columns, latitudes, lens } = lattice;
  const [column, row] = [Math.floor(x / step), Math.floor(y / step)];
  const index = column >= 0 && column < columns ? row * columns + column : -1;
  // Away from its middle parallel, the map stretches or narrows a step to the east.
  const right = (u[index] * lens.across) / (lens.scale * Math.cos(latitudes[row] * RADIAN));
  const [east, north] = [u[index], v[index]];
  const factor = Math.sqrt((east * east + north * north) / (right * right + north * north || 1));
  return [right * factor, -north * factor];
}

/** Upwind from the head, as far as the data goes. */
export function tailOf(breeze: Breeze, head: Pixel): Pixel[] {
  const tail = [head];
  for (let [x, y] = head; tail.length <= JOINTS; tail.push([x, y])) {
    const [right, down] = flowAt(breeze, x, y);
    if (!(Math.abs(right) + Math.abs(down) > 0.2)) break;
    x -= (right * STREAK_PIXELS) / JOINTS;
    y -= (down * STREAK_PIXELS) / JOINTS;
  }
  return tail;
}

/** It is widest at the head, so that a still picture shows the direction too. */
function addComet(path: Path2D, tail: Pixel[]): void {
  const last = tail.length - 1;
  if (last === 0) return;
  const [dx, dy] = [tail[0][0] - tail[last][0], tail[0][1] - tail[last][1]];
  const half = 0.9 / Math.hypot(dx, dy);
  path.moveTo(tail[0][0] + dx * half, tail[0][1] + dy * half);
  for (let joint = 0; joint <= 2 * last; joint++) {
    const [x, y] = tail[last - Math.abs(last - joint)];
    const side = half * (1 - joint / last);
    path.lineTo(x - dy * side, y + dx * side);
  }
}
