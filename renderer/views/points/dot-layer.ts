import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Marks } from '#engine/studies/mls/view/marks.ts';
import fragmentGlsl from './dots.fragment.glsl?raw';
import fragmentWgsl from './dots.fragment.wgsl?raw';
import vertexGlsl from './dots.vertex.glsl?raw';
import vertexWgsl from './dots.vertex.wgsl?raw';

/** Alone, on a surface, beside marks of the other shape, or as a cloud that is to be seen into. */
export type Manner = keyof typeof MANNERS;

/** How much of their area marks cover, and the least strength of their rims. */
const MANNERS = {
  alone: { share: 0.9, rim: 0 },
  draped: { share: 0.12, rim: 0.4 },
  mixed: { share: 0.25, rim: 0 },
  cloud: { share: 0.15, rim: 0.2 },
};
/** In pixels. */
const RADIUS = { least: 1.1, most: 5 };

/** Marks that face the eye, and have a size in pixels. */
export class DotLayer {
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  #marks?: Marks;

  constructor(parent: TransformNode, shape: 'disc' | 'square') {
    const { isWebGPU } = parent.getEngine();
    const [vertexSource, fragmentSource] = isWebGPU
      ? [vertexWgsl, fragmentWgsl]
      : [vertexGlsl, fragmentGlsl];
    const material = new ShaderMaterial(
      shape,
      parent.getScene(),
      { vertexSource, fragmentSource },
      {
        attributes: [VertexBuffer.PositionKind, 'tint'],
        uniforms: [
          'worldView',
          'projection',
          'pixel',
          'radius',
          'lift',
          'squareness',
          'opacity',
          'rim',
        ],
        needAlphaBlending: true,
        shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      },
    ).setFloat('squareness', Number(shape === 'square'));
    this.#material = Object.assign(material, { backFaceCulling: false, forceDepthWrite: true });
    this.#mesh = new Mesh(shape, parent.getScene());
    Object.assign(this.#mesh, {
      material,
      parent,
      alwaysSelectAsActiveMesh: true,
      isUnIndexed: true,
    });
    this.#mesh.setEnabled(false);
  }

  get count(): number {
    return this.#marks?.sites.length ?? 0;
  }

  show(marks?: Marks): void {
    if (marks === this.#marks) return;
    this.#marks = marks;
    this.#mesh.setEnabled(this.count > 0);
    if (!marks || this.count === 0) return;
    this.#mesh.setVerticesData(VertexBuffer.PositionKind, tripled(marks.positions));
    this.#mesh.setVerticesData('tint', tripled(marks.colours), false, 3);
  }

  /** The marks are spread over an `area` of the scene. On a surface they fade where they would hide it. */
  size(pixel: number, area: number, manner: Manner, isOnTop: boolean): void {
    const { share, rim } = MANNERS[manner];
    const wanted = Math.sqrt((share * area) / (Math.PI * (this.count || 1))) / pixel;
    const radius = Math.max(RADIUS.least, Math.min(wanted, RADIUS.most));
    // In a cloud, a faint edge would blank out the dots behind it.
    const opacities = {
      alone: 1,
      mixed: 1,
      cloud: 4,
      draped: Math.min(1, ((2 * wanted) / radius) ** 3),
    };
    this.#material
      .setFloat('pixel', pixel)
      .setFloat('radius', radius)
      .setFloat('lift', 2 * (isOnTop ? RADIUS.most + 1 : radius))
      .setFloat('opacity', opacities[manner])
      .setFloat('rim', Math.max(rim, Math.min(0.2 * radius - 0.2, 0.75)));
  }
}

/** Each vector three times. Instances would spare that, but a software GPU draws them one by one. */
function tripled(vectors: Float32Array): Float32Array {
  const all = new Float32Array(3 * vectors.length);
  for (let i = 0; i < all.length; i++) all[i] = vectors[3 * Math.floor(i / 9) + (i % 3)];
  return all;
}
