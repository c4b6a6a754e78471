import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { fitted, type Bearing, type Viewpoint } from '#engine/figures/viewpoint.ts';
import { dot } from '#engine/mesh/vectors.ts';
import { navigate, type Navigable } from './navigation.ts';
import { ViewScene } from './view-scene.ts';

export interface Listeners {
  /** After each frame. */
  drawn(viewpoint: Viewpoint): void;
  /** The point of the part that is under the pointer. */
  pivot(): number[] | undefined;
}

/** A part about 1 across turns in front of a fixed camera with a parallel projection. */
export abstract class ParallelScene extends ViewScene {
  protected readonly part = new TransformNode('part', this.scene);
  protected moved = false;
  readonly #listeners: Listeners;
  readonly #camera: TargetCamera;
  readonly #legendRoom: number;
  #hull?: Float32Array;
  #isPlane = false;
  #viewpoint?: Viewpoint;
  /** Until the user moves it, the part is framed again whenever the view changes its size. */
  #isFramed = true;

  protected constructor(
    canvas: HTMLCanvasElement,
    engine: AbstractEngine,
    listeners: Listeners,
    { legendRoom, turn }: { legendRoom: number; turn: Navigable['turn'] },
  ) {
    super(canvas, engine);
    this.#listeners = listeners;
    this.#legendRoom = legendRoom;
    this.scene.useRightHandedSystem = true;
    this.#camera = new TargetCamera('camera', Vector3.Zero(), this.scene);
    this.#camera.setTarget(new Vector3(0, 0, -1));
    this.#camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
    navigate(canvas, {
      move: (change) => {
        this.#isFramed = false;
        if (this.#viewpoint) this.#setViewpoint(change(this.#viewpoint));
      },
      pivot: () => (this.#isPlane ? undefined : (listeners.pivot() ?? [0, 0, 0])),
      turn,
    });
  }

  /** Before a frame in which the part has moved. */
  protected abstract placed(viewpoint: Viewpoint): void;

  /** Shows the whole part. */
  frame(bearing = this.#viewpoint?.bearing): void {
    if (!this.#hull || !bearing) return;
    this.#isFramed = true;
    this.#setViewpoint(fitted(this.#hull, bearing, this.#size(), this.#legendRoom));
  }

  /** The same, unless the user has chosen another view. */
  keepFramed(): void {
    if (this.#isFramed) this.frame();
  }

  /** `hull` has points that surround the part. A plane part only pans. */
  protected enclose(hull: Float32Array, isPlane: boolean, first: Bearing): void {
    this.#hull = hull;
    this.#isPlane = isPlane;
    if (!this.#viewpoint) this.frame(first);
    this.moved = true;
  }

  protected resized(): void {
    if (this.#viewpoint) this.#setViewpoint({ ...this.#viewpoint, ...this.#size() });
    this.keepFramed();
  }

  protected update(): void {
    if (!this.moved || !this.#viewpoint || !this.#hull) return;
    this.moved = false;
    this.stale = true;
    const { bearing, centre, pixel, width, height } = this.#viewpoint;
    const turn = Matrix.FromArray([...bearing.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1]);
    this.part.rotationQuaternion = Quaternion.FromRotationMatrix(turn.transpose());
    // The part's middle stays at one depth, with room in front for its symbols.
    const reach =
      2 * this.#hull.reduce((most, value) => Math.max(most, Math.abs(value)), 0.5) + 50 * pixel;
    this.part.position.set(-dot(bearing[0], centre), -dot(bearing[1], centre), -2 * reach);
    const [halfWidth, halfHeight] = [(pixel * width) / 2, (pixel * height) / 2];
    Object.assign(this.#camera, {
      orthoLeft: -halfWidth,
      orthoRight: halfWidth,
      orthoBottom: -halfHeight,
      orthoTop: halfHeight,
      minZ: reach,
      maxZ: 3 * reach,
    });
    this.placed(this.#viewpoint);
  }

  protected drawn(): void {
    if (this.#viewpoint) this.#listeners.drawn(this.#viewpoint);
  }

  #size() {
    return { width: this.canvas.clientWidth || 1, height: this.canvas.clientHeight || 1 };
  }

  #setViewpoint(viewpoint: Viewpoint): void {
    this.#viewpoint = viewpoint;
    this.moved = true;
  }
}
