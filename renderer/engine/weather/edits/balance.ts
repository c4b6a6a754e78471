import { RADIAN } from '../../geography/sphere.ts';
import type { Effect } from './effect.ts';
import type { Tile } from './nodes.ts';

/** In kg/m³. */
export const AIR_DENSITY = 1.2;
/** The Coriolis parameter at the north pole, 2Ω, in 1/s. */
export const POLAR_CORIOLIS = 2 * 7.292115e-5;
export const PASCALS = 100;

const EQUATORIAL = Math.sin(5 * RADIAN);

/** 1 in the north and −1 in the south. Within 5° of the equator, where no balance holds, it passes through 0. */
export function hemisphere(sinLatitude: number): number {
  return Math.max(-1, Math.min(1, sinLatitude / EQUATORIAL));
}

/** Friction slows the wind at 10 m to 0.7 of that aloft, and turns it 20° towards low pressure. */
const ALONG = 0.7 * Math.cos(20 * RADIAN);
const ACROSS = 0.7 * Math.sin(20 * RADIAN);

/** Adds a wind aloft to nodes of some tiles, with its wind at 10 m. */
export class Blower {
  private u: Float32Array;
  private v: Float32Array;
  private u10: Float32Array;
  private v10: Float32Array;

  constructor(effect: Effect, tiles: Tile[]) {
    this.u = effect.open('u', tiles);
    this.v = effect.open('v', tiles);
    this.u10 = effect.open('u10', tiles);
    this.v10 = effect.open('v10', tiles);
  }

  add(node: number, east: number, north: number, side: number): void {
    this.u[node] += east;
    this.v[node] += north;
    this.u10[node] += ALONG * east - side * ACROSS * north;
    this.v10[node] += ALONG * north + side * ACROSS * east;
  }
}
