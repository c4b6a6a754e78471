import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { ColourScale } from '#engine/figures/colour-scales.ts';
import type { LandscapeInfo } from '#engine/raster/landscape.ts';
import type { Patch, Values } from '#engine/raster/patch.ts';
import { createEngine } from '../babylon.ts';
import { ViewScene } from '../view-scene.ts';
import { Ground } from './ground.ts';
import { Lens } from './lens.ts';
import { Sheet } from './sheet.ts';
import type { Viewport } from './viewport.ts';

export interface Scenery {
  landscape: LandscapeInfo;
  exaggeration: number;
  scale: ColourScale;
  /** The whole grid, then perhaps a finer part of it. */
  sheets: { heights: Patch; values: Values }[];
}

interface Listeners {
  /** After each frame. */
  drawn(lens: Lens): void;
  /** Once the camera has come to rest. */
  settled(viewport: Viewport): void;
}

/** The camera's angle from straight down, in radians. */
export const TILT = { oblique: 0.85, map: 0.001 };
const FROM_THE_SOUTH = -Math.PI / 2;
const SETTLE_MS = 150;

export class TerrainScene extends ViewScene {
  readonly #camera: ArcRotateCamera;
  readonly #sheets: Sheet[];
  readonly #listeners: Listeners;
  #shown?: { landscape: LandscapeInfo; ground: Ground };
  #pose = '';
  #settling?: ReturnType<typeof setTimeout>;

  static async create(canvas: HTMLCanvasElement, listeners: Listeners): Promise<TerrainScene> {
    return new TerrainScene(canvas, await createEngine(canvas), listeners);
  }

  private constructor(canvas: HTMLCanvasElement, engine: AbstractEngine, listeners: Listeners) {
    super(canvas, engine);
    this.#listeners = listeners;
    this.#camera = Object.assign(
      new ArcRotateCamera('camera', FROM_THE_SOUTH, TILT.oblique, 1, Vector3.Zero(), this.scene),
      {
        fov: 0.6,
        inertia: 0.6,
        panningInertia: 0,
        angularSensibilityX: 500,
        angularSensibilityY: 500,
        wheelDeltaPercentage: 0.04,
        mapPanning: true,
        lowerBetaLimit: TILT.map,
        upperBetaLimit: 1.45,
        upperRadiusLimit: 8,
      },
    );
    this.#camera.attachControl();
    this.#sheets = [new Sheet(this.scene), new Sheet(this.scene)];
  }

  show({ landscape, exaggeration, scale, sheets }: Scenery): void {
    const ground = new Ground(
      landscape,
      exaggeration,
      sheets.map(({ heights }) => heights),
    );
    const isNew = landscape.grid !== this.#shown?.landscape.grid;
    this.#shown = { landscape, ground };
    this.#sheets.forEach((sheet, level) => {
      const shown = sheets.at(level);
      if (shown)
        sheet.show(
          ground,
          shown.heights,
          { values: shown.values, scale },
          sheets.at(level + 1)?.heights.window,
        );
      else sheet.hide();
    });
    if (isNew) this.lookAtAll(TILT.oblique);
    this.stale = true;
  }

  /** Frames the whole landscape, with north away from the viewer. */
  lookAtAll(tilt: number): void {
    if (!this.#shown) return;
    const { grid, step, halfHeight } = this.#shown.ground;
    const [east, north] = [Math.abs(step[0]) * grid.columns, Math.abs(step[1]) * grid.rows];
    const camera = this.#camera;
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    const tall = north * Math.cos(tilt) + halfHeight * Math.sin(tilt);
    const nearEdge = (north * Math.sin(tilt)) / 2;
    camera.target = new Vector3(0, -halfHeight / 3, -0.3 * nearEdge);
    camera.alpha = FROM_THE_SOUTH;
    camera.beta = tilt;
    camera.radius =
      (0.53 * Math.max(tall, east / aspect)) / Math.tan(camera.fov / 2) +
      0.8 * nearEdge +
      halfHeight;
    camera.lowerRadiusLimit = 20 * Math.abs(step[0]);
    this.#pose = '';
  }

  override dispose(): void {
    clearTimeout(this.#settling);
    super.dispose();
  }

  protected resized(): void {
    this.#pose = '';
  }

  protected update(): void {
    const camera = this.#camera;
    camera.update();
    const pose = [camera.alpha, camera.beta, camera.radius, ...camera.target.asArray()].join();
    if (pose !== this.#pose) {
      this.#pose = pose;
      this.stale = true;
      camera.minZ = camera.radius / 50;
      camera.maxZ = camera.radius + 3;
      // The ground follows the pointer.
      camera.panningSensibility =
        this.canvas.clientHeight / (2 * camera.radius * Math.tan(camera.fov / 2));
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
    }
  }

  protected drawn(): void {
    const lens = this.#lens();
    if (lens) this.#listeners.drawn(lens);
  }

  /** Slides the target along the line of sight to the ground, so that zooming never goes through it. */
  #settle(): void {
    const lens = this.#lens();
    if (!lens) return;
    const camera = this.#camera;
    const hit = lens.pick(lens.width / 2, lens.height / 2);
    const distance = hit ? Vector3.Distance(hit, camera.position) : 0;
    if (
      hit &&
      distance > (camera.lowerRadiusLimit ?? 0) &&
      Math.abs(distance / camera.radius - 1) > 0.03
    ) {
      camera.target.copyFrom(hit);
      camera.radius = distance;
    } else {
      this.#listeners.settled(lens.viewport());
    }
  }

  #lens(): Lens | undefined {
    const { clientWidth, clientHeight } = this.canvas;
    return this.#shown && clientHeight > 0
      ? new Lens(this.#shown.ground, this.#camera, clientWidth, clientHeight)
      : undefined;
  }
}
