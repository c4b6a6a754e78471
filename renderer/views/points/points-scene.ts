import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { orbited, type Viewpoint } from '#engine/figures/viewpoint.ts';
import { minus, vectorAt } from '#engine/mesh/vectors.ts';
import type { Scenery } from '#engine/studies/mls/view/exhibit.ts';
import type { Sheet } from '#engine/studies/mls/view/sheet.ts';
import { createEngine } from '../babylon.ts';
import { drape, linesUnder, reshape, surfaceUnder } from '../mesh/layers.ts';
import { ParallelScene, type Listeners } from '../parallel-scene.ts';
import { DotLayer } from './dot-layer.ts';

/** Of a box whose corners are numbered by their bits. */
const EDGES = Uint32Array.from(
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [corner, corner | bit])),
  ),
);
const SLICE_EDGES = Uint32Array.of(0, 1, 1, 3, 3, 2, 2, 0);

export class PointsScene extends ParallelScene {
  readonly #sheet = surfaceUnder(this.part);
  readonly #box = linesUnder(this.part, '#808890', 0.45);
  readonly #border = linesUnder(this.part, '#808890', 0.95);
  readonly #points = new DotLayer(this.part, 'disc');
  readonly #listed = new DotLayer(this.part, 'square');
  #scenery?: Scenery;

  static async create(canvas: HTMLCanvasElement, listeners: Listeners): Promise<PointsScene> {
    return new PointsScene(canvas, await createEngine(canvas), listeners);
  }

  private constructor(canvas: HTMLCanvasElement, engine: AbstractEngine, listeners: Listeners) {
    super(canvas, engine, listeners, { legendRoom: 200, turn: orbited });
    // A sheet's light is painted into its picture.
    Object.assign(this.#sheet.material, { disableLighting: true, emissiveColor: Color3.White() });
  }

  show(scenery: Scenery): void {
    const { sheet, hull, isFlat, bearing, exhibit } = scenery;
    if (sheet !== this.#scenery?.sheet) this.#lay(sheet);
    this.#scenery = scenery;
    this.#points.show(scenery.points);
    this.#listed.show(scenery.listed);
    reshape(this.#box, hull, exhibit.isSolid && !isFlat ? EDGES : undefined);
    reshape(this.#border, sheet?.positions, exhibit.isSolid && sheet ? SLICE_EDGES : undefined);
    this.enclose(hull, isFlat, bearing);
  }

  protected placed({ pixel, bearing: [, , out] }: Viewpoint): void {
    if (!this.#scenery) return;
    const { hull, sheet, points, listed, exhibit, isFlat } = this.#scenery;
    const [x, y, z] = minus(vectorAt(hull, 7), vectorAt(hull, 0));
    const shadow = [y * z, x * z, x * y].reduce(
      (sum, face, axis) => sum + face * Math.abs(out[axis]),
      0,
    );
    // Points along one line have no area.
    const area = Math.max(shadow, 0.02);
    const company = sheet ? 'draped' : points && listed ? 'mixed' : 'alone';
    const manner = exhibit.isSolid && !isFlat ? 'cloud' : company;
    const layers = [this.#points, this.#listed];
    // The fewer marks lie over the more.
    for (const layer of layers)
      layer.size(
        pixel,
        area,
        manner,
        layers.some(({ count }) => count > layer.count),
      );
  }

  #lay(sheet?: Sheet): void {
    const { mesh, material } = this.#sheet;
    reshape(mesh, sheet?.positions, sheet?.triangles);
    if (!sheet) return;
    mesh.setVerticesData(VertexBuffer.UVKind, sheet.uvs);
    drape(material, new Uint8Array(sheet.pixels.buffer), sheet.columns, sheet.rows).hasAlpha = true;
  }
}
