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

interface Manner {
  /** How much of their area the marks cover. */
  share: number;
  /** The least opacity of their rims. */
  rim: number;
}

/** In pixels. */
const RADIUS = { least: 0.9, most: 5 };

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
        attributes: [VertexBuffer.PositionKind, 'place', 'tint'],
        uniforms: ['worldView', 'projection', 'pixel', 'radius', 'squareness', 'rim'],
        needAlphaBlending: true,
        shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      },
    ).setFloat('squareness', Number(shape === 'square'));
    this.#material = Object.assign(material, { backFaceCulling: false, forceDepthWrite: true });
    this.#mesh = new Mesh(shape, parent.getScene());
    this.#mesh.setVerticesData(VertexBuffer.PositionKind, [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    this.#mesh.setIndices([0, 1, 2, 0, 2, 3]);
    Object.assign(this.#mesh, { material, parent, alwaysSelectAsActiveMesh: true });
    this.#mesh.setEnabled(false);
  }

  show(marks?: Marks): void {
    if (marks === this.#marks) return;
    this.#marks = marks;
    this.#mesh.setEnabled(Boolean(marks?.sites.length));
    if (!marks?.sites.length) return;
    const [engine, layout] = [this.#mesh.getEngine(), { instanced: true, size: 3 }];
    this.#mesh.setVerticesBuffer(new VertexBuffer(engine, marks.positions, 'place', layout));
    this.#mesh.setVerticesBuffer(new VertexBuffer(engine, marks.colours, 'tint', layout));
    this.#mesh.forcedInstanceCount = marks.sites.length;
  }

  /** The marks are spread over an `area` of the scene. */
  size(pixel: number, area: number, { share, rim }: Manner): void {
    const wanted = Math.sqrt((share * area) / (Math.PI * (this.#marks?.sites.length || 1))) / pixel;
    const radius = Math.max(RADIUS.least, Math.min(wanted, RADIUS.most));
    const opacity = Math.max(rim, Math.min(0.2 * radius - 0.2, 0.75));
    this.#material.setFloat('pixel', pixel).setFloat('radius', radius).setFloat('rim', opacity);
  }
}
