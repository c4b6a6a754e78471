import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { hillshade, paint, type Layer } from '#engine/figures/relief.ts';
import { sampledSize, type Patch, type Window } from '#engine/raster/patch.ts';
import type { Ground } from './ground.ts';
import { sheetGeometry } from './sheet-mesh.ts';

/**
 * One mesh of the terrain, with its picture. The engine's painter makes the picture, as it does
 * for previews, so Babylon's own material serves on both WebGPU and WebGL.
 */
export class Sheet {
  readonly #mesh: Mesh;
  readonly #material: StandardMaterial;
  #shaped?: {
    heights: Patch;
    exaggeration: number;
    halfHeight: number;
    shade: Float32Array;
    hole?: Window;
  };
  #painted?: Layer & { shade: Float32Array };

  constructor(scene: Scene) {
    this.#material = new StandardMaterial('terrain', scene);
    this.#material.disableLighting = true;
    this.#material.emissiveColor = Color3.White();
    this.#material.backFaceCulling = false;
    this.#mesh = new Mesh('terrain', scene);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Its mixins hide that it is a Material.
    this.#mesh.material = this.#material;
    this.hide();
  }

  hide(): void {
    this.#mesh.setEnabled(false);
  }

  /** Redoes only what has changed. */
  show(ground: Ground, heights: Patch, layer: Layer, hole?: Window): void {
    const { exaggeration, halfHeight } = ground;
    const old = this.#shaped;
    const same = old?.heights === heights && old.exaggeration === exaggeration;
    const shade = same ? old.shade : hillshade(ground.grid, heights, exaggeration);
    if (!same || old.hole !== hole || old.halfHeight !== halfHeight)
      sheetGeometry(ground, heights, hole).applyToMesh(this.#mesh);
    this.#shaped = { heights, exaggeration, halfHeight, shade, hole };

    const painted = this.#painted;
    if (
      painted?.shade !== shade ||
      painted.values !== layer.values ||
      JSON.stringify(painted.scale) !== JSON.stringify(layer.scale)
    ) {
      this.#setPicture(new Uint8Array(paint(shade, layer).buffer), sampledSize(heights));
      this.#painted = { ...layer, shade };
    }
    this.#mesh.setEnabled(true);
  }

  #setPicture(pixels: Uint8Array, { rows, columns }: { rows: number; columns: number }): void {
    const old = this.#material.diffuseTexture;
    const texture = RawTexture.CreateRGBATexture(
      pixels,
      columns,
      rows,
      this.#mesh.getScene(),
      true,
      false,
    );
    texture.hasAlpha = true;
    texture.wrapU = texture.wrapV = Texture.CLAMP_ADDRESSMODE;
    this.#material.diffuseTexture = texture;
    old?.dispose();
  }
}
