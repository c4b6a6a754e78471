import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { LIGHT } from '#engine/figures/rasteriser.ts';
import { firstBearing, turned, type Viewpoint } from '#engine/figures/viewpoint.ts';
import { LEGEND_ROOM } from '#engine/studies/fem/view/annotations.ts';
import { edgeOpacity } from '#engine/studies/fem/view/drawing.ts';
import type { Highlight, Scenery } from '#engine/studies/fem/view/exhibit.ts';
import { coloursOfKey } from '#engine/studies/fem/view/key.ts';
import { createEngine } from '../babylon.ts';
import { ParallelScene, type Listeners } from '../parallel-scene.ts';
import { Glyphs } from './glyphs.ts';
import { linesUnder, reshape, surfaceUnder, tint } from './layers.ts';

export class MeshScene extends ParallelScene {
  readonly #surface = surfaceUnder(this.part);
  readonly #edges = linesUnder(this.part, '#000000', 0);
  readonly #features = linesUnder(this.part, '#000000', 0.8);
  readonly #outline = linesUnder(this.part, '#808890', 0.7);
  readonly #fault = surfaceUnder(this.part, '#ff2d20');
  readonly #faultEdges = linesUnder(this.part, '#ff2d20', 0.99);
  readonly #glyphs = new Map<string, Glyphs>();
  #scenery?: Scenery;
  #hasEdges = true;

  static async create(canvas: HTMLCanvasElement, listeners: Listeners): Promise<MeshScene> {
    return new MeshScene(canvas, await createEngine(canvas), listeners);
  }

  private constructor(canvas: HTMLCanvasElement, engine: AbstractEngine, listeners: Listeners) {
    super(canvas, engine, listeners, { legendRoom: LEGEND_ROOM, turn: turned });
    new DirectionalLight('light', Vector3.FromArray(LIGHT.direction).negate(), this.scene);
    // A later group starts with no depths, so a fault shows through the part.
    this.#fault.mesh.renderingGroupId = this.#faultEdges.renderingGroupId = 1;
    this.#fault.material.alpha = 0.5;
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
        this.#glyphs.set(symbols.name, new Glyphs(this.part, symbols));
    }
    this.enclose(scenery.hull, scenery.isPlane, firstBearing(scenery.isPlane));
  }

  dress({ key }: Scenery, { banded, edges }: { banded: boolean; edges: boolean }): void {
    tint(this.#surface.material, coloursOfKey(key, banded));
    this.#hasEdges = edges;
    this.moved = true;
  }

  highlight(highlight?: Highlight): void {
    reshape(this.#fault.mesh, highlight?.positions, highlight?.triangles);
    reshape(this.#faultEdges, highlight?.positions, highlight?.features);
    this.stale = true;
  }

  protected placed({ pixel }: Viewpoint): void {
    if (!this.#scenery) return;
    this.#edges.alpha = this.#hasEdges ? edgeOpacity(this.#scenery, pixel) : 0;
    this.#edges.isVisible = this.#edges.alpha > 0;
    for (const [name, glyphs] of this.#glyphs)
      glyphs.show(this.#scenery.symbols.find((each) => each.name === name)?.marks ?? [], pixel);
  }
}
