import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLathe } from '@babylonjs/core/Meshes/Builders/latheBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { plus, unit } from '#engine/mesh/vectors.ts';
import type { PlacedSymbols } from '#engine/studies/fem/view/exhibit.ts';
import { lit } from './layers.ts';

/** A form is turned about y from these radii and heights, with its tip at the origin. */
const FORMS = {
  cone: { pixels: 12, radii: [0, 0.34, 0], heights: [-1, -1, 0] },
  arrow: { pixels: 38, radii: [0, 0.028, 0.028, 0.1, 0], heights: [-1, -1, -0.3, -0.3, 0] },
  ball: { pixels: 4.5, radii: [0, 0.7, 1, 0.7, 0], heights: [-1, -0.7, 0, 0.7, 1] },
};
/** So that the weakest arrow still shows its direction. */
const SHORTEST = 0.4;

/** Symbols of one kind. They keep their size on the screen. */
export class Glyphs {
  readonly #mesh: Mesh;
  readonly #form: (typeof FORMS)[keyof typeof FORMS];

  constructor(parent: TransformNode, { name, colour, form }: PlacedSymbols) {
    this.#form = FORMS[form];
    const { radii, heights } = this.#form;
    const shape = radii.map((radius, i) => new Vector3(radius, heights[i], 0));
    this.#mesh = CreateLathe(name, { shape, tessellation: 10 }, parent.getScene());
    this.#mesh.removeVerticesData('normal');
    lit(this.#mesh, parent, colour);
  }

  show(marks: PlacedSymbols['marks'], pixel: number): void {
    this.#mesh.setEnabled(marks.length > 0);
    if (marks.length === 0) return;
    const matrices = new Float32Array(16 * marks.length);
    marks.forEach(({ point, vector, pulls }, index) => {
      const length = pixel * this.#form.pixels * Math.max(SHORTEST, Math.hypot(...vector));
      const direction = unit(vector);
      Matrix.Compose(
        new Vector3(length, length, length),
        Quaternion.FromUnitVectorsToRef(
          Vector3.Up(),
          Vector3.FromArray(direction),
          new Quaternion(),
        ),
        Vector3.FromArray(plus(point, direction, pulls ? length : 0)),
      ).copyToArray(matrices, 16 * index);
    });
    this.#mesh.thinInstanceSetBuffer('matrix', matrices);
  }
}
