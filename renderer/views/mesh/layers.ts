import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { rgb } from 'd3-color';
import { LIGHT } from '#engine/figures/rasteriser.ts';

// What a part is drawn in. The materials are Babylon's own, which serve on both WebGPU and WebGL.

/** Lights a mesh as the previews are lit. With no normals, each triangle is shaded flat. */
export function lit(mesh: Mesh, parent: TransformNode, colour = '#ffffff'): StandardMaterial {
  const material = new StandardMaterial(mesh.name, parent.getScene());
  material.diffuseColor = Color3.FromHexString(colour).scale(LIGHT.direct);
  material.emissiveColor = Color3.FromHexString(colour).scale(LIGHT.ambient);
  material.specularColor = Color3.Black();
  material.backFaceCulling = false;
  // Lines on a surface then show whole.
  material.zOffset = 1;
  material.zOffsetUnits = 4;
  Object.assign(mesh, { material, parent, alwaysSelectAsActiveMesh: true });
  return material;
}

export function surfaceUnder(parent: TransformNode, colour?: string) {
  const mesh = new Mesh('surface', parent.getScene());
  mesh.setEnabled(false);
  return { mesh, material: lit(mesh, parent, colour) };
}

export function linesUnder(parent: TransformNode, colour: string, alpha: number): LinesMesh {
  const lines = new LinesMesh('lines', parent.getScene(), parent, null, false, false, true);
  lines.setEnabled(false);
  const color = Color3.FromHexString(colour);
  return Object.assign(lines, { color, alpha, alwaysSelectAsActiveMesh: true });
}

/** A mesh with nothing in it is hidden. */
export function reshape(mesh: Mesh, positions?: Float32Array, indices?: Uint32Array): void {
  mesh.setEnabled(Boolean(indices?.length));
  if (!positions || !indices?.length) return;
  mesh.setVerticesData(VertexBuffer.PositionKind, positions);
  mesh.setIndices(indices, positions.length / 3);
}

/** The shades are looked up for each pixel, so a band's border is sharp within a triangle. */
export function tint(material: StandardMaterial, colours: string[]): void {
  const bytes = colours.map((colour) => rgb(colour)).flatMap(({ r, g, b }) => [r, g, b, 255]);
  drape(material, Uint8Array.from(bytes), colours.length, 1);
}

/** Gives a material a picture of RGBA bytes, with no smoothing, in place of any that it had. */
export function drape(
  material: StandardMaterial,
  bytes: Uint8Array,
  columns: number,
  rows: number,
): RawTexture {
  const old = material.diffuseTexture;
  const texture = RawTexture.CreateRGBATexture(
    bytes,
    columns,
    rows,
    material.getScene(),
    false,
    false,
    Texture.NEAREST_SAMPLINGMODE,
  );
  texture.wrapU = texture.wrapV = Texture.CLAMP_ADDRESSMODE;
  material.diffuseTexture = texture;
  old?.dispose();
  return texture;
}
