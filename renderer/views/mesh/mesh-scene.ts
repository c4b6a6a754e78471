import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { LIGHT } from '#engine/figures/rasteriser.ts';
import { firstBearing, fitted, type Bearing, type Viewpoint } from '#engine/figures/viewpoint.ts';
import { dot } from '#engine/mesh/vectors.ts';
import { LEGEND_ROOM } from '#engine/studies/fem/view/annotations.ts';
import { edgeOpacity } from '#engine/studies/fem/view/drawing.ts';
import type { Highlight, Scenery } from '#engine/studies/fem/view/exhibit.ts';
import { coloursOfKey } from '#engine/studies/fem/view/key.ts';
import { createEngine } from '../babylon.ts';
import { ViewScene } from '../view-scene.ts';
import { Glyphs } from './glyphs.ts';
import { linesUnder, reshape, surfaceUnder, tint } from './layers.ts';
import { navigate } from './navigation.ts';

interface Listeners {
  /** After each frame. */
  drawn(viewpoint: Viewpoint): void;
  /** The point of the part that is under the pointer. */
  pivot(): number[] | undefined;
}

/** The part turns in front of a fixed camera and light. */
export class MeshScene extends ViewScene {
  readonly #listeners: Listeners;
  readonly #camera: TargetCamera;
  readonly #part = new TransformNode('part', this.scene);
  readonly #surface = surfaceUnder(this.#part);
  readonly #edges = linesUnder(this.#part, '#000000', 0);
  readonly #features = linesUnder(this.#part, '#000000', 0.8);
  readonly #outline = linesUnder(this.#part, '#808890', 0.7);
  readonly #fault = surfaceUnder(this.#part, '#ff2d20');
  readonly #faultEdges = linesUnder(this.#part, '#ff2d20', 0.99);
  readonly #glyphs = new Map<string, Glyphs>();
  #scenery?: Scenery;
  #viewpoint?: Viewpoint;
  /** Until the user moves it, the part is framed again whenever the view changes its size. */
  #isFramed = true;
  #hasEdges = true;
  #moved = false;

  static async create(canvas: HTMLCanvasElement, listeners: Listeners): Promise<MeshScene> {
    return new MeshScene(canvas, await createEngine(canvas), listeners);
  }

  private constructor(canvas: HTMLCanvasElement, engine: AbstractEngine, listeners: Listeners) {
    super(canvas, engine);
    this.#listeners = listeners;
    this.scene.useRightHandedSystem = true;
    this.#camera = new TargetCamera('camera', Vector3.Zero(), this.scene);
    this.#camera.setTarget(new Vector3(0, 0, -1));
    this.#camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
    new DirectionalLight('light', Vector3.FromArray(LIGHT.direction).negate(), this.scene);
    // A later group starts with no depths, so a fault shows through the part.
    this.#fault.mesh.renderingGroupId = this.#faultEdges.renderingGroupId = 1;
    this.#fault.material.alpha = 0.5;
    navigate(canvas, {
      move: (change) => {
        this.#isFramed = false;
        if (this.#viewpoint) this.#setViewpoint(change(this.#viewpoint));
      },
      pivot: () => (this.#scenery?.isPlane ? undefined : (listeners.pivot() ?? [0, 0, 0])),
    });
  }

  show(scenery: Scenery): void {
    const { positions, outline, shades } = scenery;
    this.#scenery = scenery;
    reshape(this.#surface.mesh, positions, scenery.triangles);
    this.#surface.mesh.setVerticesData(VertexBuffer.UVKind, shades, false, 1);
    reshape(this.#edges, positions, scenery.edges);
    reshape(this.#features, positions, scenery.features);
    reshape(
      this.#outline,
      outline,
      new Uint32Array(outline.length / 3).map((_, i) => i),
    );
    for (const symbols of scenery.symbols) {
      if (!this.#glyphs.has(symbols.name))
        this.#glyphs.set(symbols.name, new Glyphs(this.#part, symbols));
    }
    if (!this.#viewpoint) this.frame(firstBearing(scenery.isPlane));
    this.#moved = true;
  }

  dress({ key }: Scenery, { banded, edges }: { banded: boolean; edges: boolean }): void {
    tint(this.#surface.material, coloursOfKey(key, banded));
    this.#hasEdges = edges;
    this.#moved = true;
  }

  highlight(highlight?: Highlight): void {
    reshape(this.#fault.mesh, highlight?.positions, highlight?.triangles);
    reshape(this.#faultEdges, highlight?.positions, highlight?.features);
    this.stale = true;
  }

  /** Shows the whole part. */
  frame(bearing: Bearing | undefined = this.#viewpoint?.bearing): void {
    if (!this.#scenery || !bearing) return;
    this.#isFramed = true;
    this.#setViewpoint(fitted(this.#scenery.hull, bearing, this.#size(), LEGEND_ROOM));
  }

  /** The same, unless the user has chosen another view. */
  keepFramed(): void {
    if (this.#isFramed) this.frame();
  }

  protected resized(): void {
    if (this.#viewpoint) this.#setViewpoint({ ...this.#viewpoint, ...this.#size() });
    this.keepFramed();
  }

  protected update(): void {
    if (!this.#moved || !this.#viewpoint || !this.#scenery) return;
    this.#moved = false;
    this.stale = true;
    const { bearing, centre, pixel, width, height } = this.#viewpoint;
    const turn = Matrix.FromArray([...bearing.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1]);
    this.#part.rotationQuaternion = Quaternion.FromRotationMatrix(turn.transpose());
    // The part's middle stays at one depth, with room in front for its symbols.
    const reach =
      2 * this.#scenery.hull.reduce((most, value) => Math.max(most, Math.abs(value)), 0.5) +
      50 * pixel;
    this.#part.position.set(-dot(bearing[0], centre), -dot(bearing[1], centre), -2 * reach);
    const [halfWidth, halfHeight] = [(pixel * width) / 2, (pixel * height) / 2];
    Object.assign(this.#camera, {
      orthoLeft: -halfWidth,
      orthoRight: halfWidth,
      orthoBottom: -halfHeight,
      orthoTop: halfHeight,
      minZ: reach,
      maxZ: 3 * reach,
    });
    this.#edges.alpha = this.#hasEdges ? edgeOpacity(this.#scenery, pixel) : 0;
    this.#edges.isVisible = this.#edges.alpha > 0;
    for (const [name, glyphs] of this.#glyphs)
      glyphs.show(this.#scenery.symbols.find((each) => each.name === name)?.marks ?? [], pixel);
  }

  protected drawn(): void {
    if (this.#viewpoint) this.#listeners.drawn(this.#viewpoint);
  }

  #size() {
    return { width: this.canvas.clientWidth || 1, height: this.canvas.clientHeight || 1 };
  }

  #setViewpoint(viewpoint: Viewpoint): void {
    this.#viewpoint = viewpoint;
    this.#moved = true;
  }
}
