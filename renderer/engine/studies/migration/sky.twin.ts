import { nearMeridian } from '../../geography/sphere.ts';
import { onCone } from '../../weather/grid.ts';
import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Packing, World } from './kernels.ts';

// A record holds two fields at one node, at one time and at the next. A plane has a record for each
// node, and a ring has the planes of some times in turn.

const MISSING = 1e30;

/** Any value that a missing one enters is far out of range. */
export const isMissing = (value: number) => Math.abs(value) > 1e6;

export function pack(args: Plain<Packing>, part: Part): void {
  const { incoming, ring, columns, ringColumns, rows, planes, mask, gain } = args;
  const [cells, records] = [columns * rows, planes * ringColumns * rows];
  const [first, end] = shareOf(part, args.frames * planes * rows);
  for (let line = first; line < end; line++) {
    const frame = args.firstFrame + Math.floor(line / (planes * rows));
    const within = (line % (planes * rows)) * ringColumns;
    const [own, before] = [frame, frame - 1].map((each) => 4 * ((each & mask) * records + within));
    for (let field = 0; field < 2; field++) {
      const from = (2 * Math.floor(line / rows) + field) * cells + (line % rows) * columns;
      for (let column = 0; column < ringColumns; column++) {
        const given = incoming[from + (column < columns ? column : 0)];
        const value = Number.isFinite(given) ? gain * given : MISSING;
        ring[own + 4 * column + field] = value;
        if (frame > 0) ring[before + 4 * column + 2 + field] = value;
      }
    }
  }
}

/** A place on the weather's grid. Each sample of two fields there goes to `x` and `y`. */
export class Spot {
  inside = false;
  x = 0;
  y = 0;
  readonly #world: Plain<World>;
  readonly #columns: number;
  readonly #nodes: number;
  #node = 0;
  #east = 0;
  #north = 0;

  constructor(world: Plain<World>) {
    this.#world = world;
    this.#columns = world.area.lastColumn + 1;
    this.#nodes = this.#columns * (world.area.lastRow + 1);
  }

  get isMissing(): boolean {
    return isMissing(this.x) || isMissing(this.y);
  }

  onGlobe(longitude: number): number {
    const { wraps, meridian } = this.#world.area;
    return wraps ? nearMeridian(longitude, meridian) : longitude;
  }

  locate(longitude: number, latitude: number): void {
    const { area } = this.#world;
    const projected = area.n === 0 ? undefined : onCone(area, longitude, latitude);
    const across = ((projected?.[0] ?? longitude) - area.firstX) * area.perX;
    const up = ((projected?.[1] ?? latitude) - area.firstY) * area.perY;
    const column = Math.max(0, Math.min(Math.floor(across), area.lastColumn - 1));
    const row = Math.max(0, Math.min(Math.floor(up), area.lastRow - 1));
    this.#node = (row * this.#columns + column) | 0;
    this.#east = across - column;
    this.#north = up - row;
    const outermost = Math.max(Math.abs(this.#east - 0.5), Math.abs(this.#north - 0.5));
    // Longitudes crowd at a pole, and the steps there mean nothing.
    this.inside = outermost <= 0.5001 && Math.abs(latitude) <= 89;
  }

  /** `hour` may end in a half. */
  sampleWind(plane: number, hour: number): void {
    const { winds, area, sky } = this.#world;
    this.#sample(winds, area.windMask, sky.windPlanes, plane, hour);
  }

  /** The rain and the pressure. */
  sampleAir(hour: number): void {
    this.#sample(this.#world.air, this.#world.area.airMask, 1, 0, hour);
  }

  #sample(ring: Float64Array, mask: number, planes: number, plane: number, hour: number): void {
    const { tables, almanac } = this.#world;
    const moment = (4 * (almanac.lead + hour)) | 0;
    const later = tables[moment + 1];
    const at = 4 * (((tables[moment] & mask) * planes + plane) * this.#nodes + this.#node);
    this.x = this.#blend(ring, at, later);
    this.y = this.#blend(ring, at + 1, later);
  }

  #blend(ring: Float64Array, south: number, later: number): number {
    const north = south + 4 * this.#columns;
    const [sooner, west] = [1 - later, 1 - this.#east];
    const below =
      west * (sooner * ring[south] + later * ring[south + 2]) +
      this.#east * (sooner * ring[south + 4] + later * ring[south + 6]);
    const above =
      west * (sooner * ring[north] + later * ring[north + 2]) +
      this.#east * (sooner * ring[north + 4] + later * ring[north + 6]);
    return (1 - this.#north) * below + this.#north * above;
  }
}
