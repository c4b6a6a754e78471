import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Vector3, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { overlap, wholeOf, type Window } from '#engine/raster/patch.ts';
import type { Ground } from './ground.ts';
import type { Cell, Viewport } from './viewport.ts';

/** The camera at one moment: it maps between the ground and CSS pixels. */
export class Lens {
  readonly ground: Ground;
  readonly width: number;
  readonly height: number;
  /** At the camera's target. */
  readonly metresPerPixel: number;
  /** How far clockwise of straight up north points, in degrees. */
  readonly north: number;
  readonly #eye: Vector3;
  readonly #target: Vector3;
  readonly #distance: number;
  readonly #toScreen: Matrix;
  readonly #fromScreen: Matrix;

  constructor(ground: Ground, camera: ArcRotateCamera, width: number, height: number) {
    this.ground = ground;
    this.width = width;
    this.height = height;
    this.#toScreen = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
    this.#fromScreen = this.#toScreen.clone().invert();
    this.#eye = camera.position.clone();
    this.#target = camera.target.clone();
    this.#distance = camera.radius;
    this.metresPerPixel = (2 * camera.radius * Math.tan(camera.fov / 2) * ground.metres) / height;
    this.north = (camera.alpha * 180) / Math.PI + 90;
  }

  /** Null for a point off the screen. */
  project(point: Vector3): [number, number] | null {
    const { x, y, z } = Vector3.TransformCoordinates(point, this.#toScreen);
    const seen = Math.abs(x) <= 1 && Math.abs(y) <= 1 && Math.abs(z) <= 1;
    return seen ? [((1 + x) * this.width) / 2, ((1 - y) * this.height) / 2] : null;
  }

  /** Whether higher ground stands between a point and the eye. */
  isHidden(point: Vector3): boolean {
    const toEye = this.#eye.subtract(point).normalize();
    const clear = point.add(new Vector3(0, (4 * this.metresPerPixel) / this.ground.metres, 0));
    const [, top] = this.ground.span(clear, toEye, this.#distance);
    return clear.y < this.ground.halfHeight && this.ground.firstHit(clear, top, 12) !== null;
  }

  /** The ground under a pixel. */
  pick(x: number, y: number): Vector3 | null {
    return this.ground.firstHit(...this.#span(x, y), 3000);
  }

  pickCell(x: number, y: number): Cell | null {
    const point = this.pick(x, y);
    const cell = point && this.ground.cellAt(point);
    return cell && { row: Math.round(cell.row), column: Math.round(cell.column) };
  }

  viewport(): Viewport {
    const { ground, width, height } = this;
    const corners = [
      this.#span(0, 0),
      this.#span(width, 0),
      this.#span(0, height),
      this.#span(width, height),
    ];
    const window = this.#windowAround(corners.flat());
    const near = new Vector3(1, 0, 1).scale(0.6 * this.#distance * Math.max(1, width / height));
    return {
      window,
      focus: this.#windowAround([this.#target.subtract(near), this.#target.add(near)], window),
      contains: (row, column) => this.project(ground.pointAt({ row, column })) !== null,
      metresPerPixel: this.metresPerPixel,
    };
  }

  #span(x: number, y: number): [Vector3, Vector3] {
    const onScreen = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0.5);
    const direction = Vector3.TransformCoordinates(onScreen, this.#fromScreen)
      .subtract(this.#eye)
      .normalize();
    return this.ground.span(this.#eye, direction, this.#eye.length() + 1);
  }

  /** The cells of `bounds` around some points, or all of `bounds` where that leaves none. */
  #windowAround(points: Vector3[], bounds = wholeOf(this.ground.grid)): Window {
    const cells = points.map((point) => this.ground.cellAt(point));
    const [row, column] = (['row', 'column'] as const).map((axis) =>
      Math.floor(Math.min(...cells.map((cell) => cell[axis]))),
    );
    const rows = Math.ceil(Math.max(...cells.map((cell) => cell.row))) - row + 1;
    const columns = Math.ceil(Math.max(...cells.map((cell) => cell.column))) - column + 1;
    const window = overlap(bounds, { row, column, rows, columns });
    return window.rows > 1 && window.columns > 1 ? window : bounds;
  }
}
