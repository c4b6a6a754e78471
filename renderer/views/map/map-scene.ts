import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Gpu } from '#engine/gpu/gpu.ts';
import { GpuWorkspace } from '#engine/gpu/gpu-workspace.ts';
import { PLACE } from '#engine/studies/migration/states.ts';
import type { DeviceArray, Workspace } from '#engine/workspace.ts';
import { createEngine } from '../babylon.ts';
import { ViewScene } from '../view-scene.ts';
import { LOOK_OF_STATE, SHAPES } from './bird-looks.ts';
import fragmentGlsl from './birds.fragment.glsl?raw';
import fragmentWgsl from './birds.fragment.wgsl?raw';
import vertexGlsl from './birds.vertex.glsl?raw';
import vertexWgsl from './birds.vertex.wgsl?raw';
import type { Lens } from './lens.ts';
import type { Palette } from './palette.ts';
import { bufferUnder, gpuOf } from './shared-device.ts';

const ENDS = ['before', 'after'];

/** The birds, on a clear canvas of their own, so that moving streaks do not draw them again. */
export class MapScene extends ViewScene {
  readonly gpu?: Gpu;
  readonly #mesh = new Mesh('birds', this.scene);
  readonly #material: ShaderMaterial;
  #ends: VertexBuffer[] = [];
  #look?: { lens: Lens; palette: Palette; isShown: boolean };
  #count = 0;

  static async create(canvas: HTMLCanvasElement): Promise<MapScene> {
    return new MapScene(canvas, await createEngine(canvas, { antialias: false }));
  }

  private constructor(canvas: HTMLCanvasElement, engine: AbstractEngine) {
    super(canvas, engine);
    this.gpu = gpuOf(engine);
    // The map's own box hears the pointer and the keys, and the shader places the birds.
    this.scene.detachControl();
    canvas.tabIndex = -1;
    new TargetCamera('camera', Vector3.Zero(), this.scene);
    const [vertexSource, fragmentSource] = engine.isWebGPU
      ? [vertexWgsl, fragmentWgsl]
      : [vertexGlsl, fragmentGlsl];
    this.#material = new ShaderMaterial(
      'birds',
      this.scene,
      { vertexSource, fragmentSource },
      {
        attributes: [VertexBuffer.PositionKind, ...ENDS],
        uniforms: ['centre', 'pixelsPerDegree', 'halfSize', 'share', 'radius', 'looks', 'rim'],
        needAlphaBlending: true,
        shaderLanguage: engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      },
    );
    this.#material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    this.#material.backFaceCulling = false;
    this.#mesh.setVerticesData(VertexBuffer.PositionKind, [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    this.#mesh.setIndices([0, 1, 2, 0, 2, 3]);
    Object.assign(this.#mesh, { material: this.#material, alwaysSelectAsActiveMesh: true });
    this.#mesh.setEnabled(false);
  }

  get isDisposed(): boolean {
    return this.scene.isDisposed;
  }

  look(lens: Lens, palette: Palette, isShown: boolean): void {
    this.#look = { lens, palette, isShown };
    this.#dress();
  }

  /** Takes the birds' places at two whole hours. On WebGPU they never leave the device. */
  async place(space: Workspace, ends: DeviceArray[]): Promise<void> {
    const count = ends[0].length / PLACE.length;
    const read =
      space instanceof GpuWorkspace ? [] : await Promise.all(ends.map((end) => space.read(end)));
    if (this.isDisposed) return;
    if (count !== this.#count) this.#makeRoom(count);
    for (const [index, vertices] of this.#ends.entries()) {
      if (space instanceof GpuWorkspace) space.copy(ends[index], bufferUnder(vertices));
      else vertices.update(Float32Array.from(read[index]));
    }
    this.#dress();
  }

  /** Sets how far the birds are on their way from the one hour to the other. */
  blend(share: number): void {
    this.#material.setFloat('share', share);
    this.redraw();
  }

  clear(): void {
    this.#count = 0;
    this.#dress();
  }

  protected update(): void {}

  protected resized(): void {
    this.redraw();
  }

  protected drawn(): void {
    this.rest();
  }

  #makeRoom(count: number): void {
    const layout = { updatable: true, instanced: true, size: PLACE.length };
    const zeros = new Float32Array(count * PLACE.length);
    this.#ends = ENDS.map((kind) => new VertexBuffer(this.scene.getEngine(), zeros, kind, layout));
    for (const vertices of this.#ends) this.#mesh.setVerticesBuffer(vertices);
    this.#mesh.forcedInstanceCount = this.#count = count;
  }

  #dress(): void {
    if (!this.#look || this.isDisposed) return;
    const { lens, palette, isShown } = this.#look;
    // In pixels: 2.9 for a thousand birds, and 1 for a million.
    const radius = 4.8 - 0.63 * Math.log10(Math.max(this.#count, 1));
    const rim = Color4.FromHexString(palette.land);
    rim.a = Math.max(0, Math.min((radius - 1.8) / 1.5, 0.7));
    const looks = LOOK_OF_STATE.flatMap(({ colour, shape }) =>
      Color4.FromHexString(palette.birds[colour]).asArray().with(3, SHAPES.indexOf(shape)),
    );
    this.#material
      .setVector2('centre', new Vector2(...lens.centre))
      .setVector2('pixelsPerDegree', new Vector2(lens.across, lens.scale))
      .setVector2('halfSize', new Vector2(lens.width / 2, lens.height / 2))
      .setFloat('radius', radius)
      .setColor4('rim', rim)
      .setArray4('looks', looks);
    this.#mesh.setEnabled(isShown && this.#count > 0);
    this.redraw();
  }
}
