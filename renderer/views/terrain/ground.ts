import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { cellSides, heightUnit, type Grid } from '#engine/raster/grid.ts';
import type { LandscapeInfo } from '#engine/raster/landscape.ts';
import { valueAt, type Patch } from '#engine/raster/patch.ts';
import type { Cell } from './viewport.ts';

/** A landscape in the scene's space: x east, y up, z north, centred, with a longer side of 1. */
export class Ground {
  readonly grid: Grid;
  readonly exaggeration: number;
  /** Metres in a unit of the scene. */
  readonly metres: number;
  /** The scene's length of a column eastward and of a row northward. Either may be negative. */
  readonly step: [number, number];
  /** The scene's height of the highest cell, and minus that of the lowest. */
  readonly halfHeight: number;
  readonly #middle: number;
  readonly #rise: number;
  readonly #sheets: Patch[];

  constructor({ grid, statistics }: LandscapeInfo, exaggeration: number, sheets: Patch[]) {
    const [dx, dy] = cellSides(grid);
    const [min, max] = [statistics.min ?? 0, statistics.max ?? 0];
    this.grid = grid;
    this.exaggeration = exaggeration;
    this.metres = Math.max(dx * grid.columns, dy * grid.rows);
    this.step = [
      (Math.sign(grid.step[0]) * dx) / this.metres,
      (Math.sign(grid.step[1]) * dy) / this.metres,
    ];
    this.#middle = (min + max) / 2;
    this.#rise = (exaggeration * heightUnit(grid).metres) / this.metres;
    this.#sheets = sheets;
    this.halfHeight = (max - this.#middle) * this.#rise;
  }

  /** From the finest sheet that has it, or NaN. */
  heightAt({ row, column }: Cell): number {
    for (let sheet = this.#sheets.length - 1; sheet >= 0; sheet--) {
      const height = valueAt(this.#sheets[sheet], row + 0.5, column + 0.5);
      if (!Number.isNaN(height)) return height;
    }
    return NaN;
  }

  pointAt(cell: Cell, height = this.heightAt(cell)): Vector3 {
    return new Vector3(
      (cell.column - (this.grid.columns - 1) / 2) * this.step[0],
      (height - this.#middle) * this.#rise,
      (cell.row - (this.grid.rows - 1) / 2) * this.step[1],
    );
  }

  /** In fractions of a cell, and possibly off the grid. */
  cellAt({ x, z }: Vector3): Cell {
    return {
      column: x / this.step[0] + (this.grid.columns - 1) / 2,
      row: z / this.step[1] + (this.grid.rows - 1) / 2,
    };
  }

  /** The first point at or below ground on the way from one point to another, in `steps` steps. */
  firstHit(from: Vector3, to: Vector3, steps: number): Vector3 | null {
    const point = new Vector3();
    for (let step = 0; step <= steps; step++) {
      Vector3.LerpToRef(from, to, step / steps, point);
      if (point.y <= (this.heightAt(this.cellAt(point)) - this.#middle) * this.#rise) return point;
    }
    return null;
  }

  /** Where a ray enters and leaves the range of heights, going no further than `reach`. */
  span(origin: Vector3, direction: Vector3, reach: number): [Vector3, Vector3] {
    const margin = this.halfHeight + 1e-6;
    const distances = [margin, -margin].map((level) =>
      Math.max(0, Math.min(reach, (level - origin.y) / direction.y)),
    );
    // A ray that rises from above the summits never comes down.
    if (direction.y >= 0 && origin.y > margin) distances.fill(reach);
    const [near, far] = distances
      .sort((a, b) => a - b)
      .map((distance) => origin.add(direction.scale(distance)));
    return [near, far];
  }
}
