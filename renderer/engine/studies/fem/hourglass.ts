import { range } from 'd3-array';
import type { LoadStep } from '../../mesh/analysis.ts';
import {
  dimensionOf,
  ELEMENT_TYPES,
  FACES,
  nodesOfElement,
  type ElementType,
  type Mesh,
} from '../../mesh/mesh.ts';
import { NO_FACE } from '../../mesh/neighbours.ts';

/** These have too few points to resist every deformation. Neighbours across the faces of one list do not stop them all. */
const ROWS: Partial<Record<ElementType, number[][]>> = {
  quad8r: [[]],
  wedge6: [[0, 1]],
  hex20r: [
    [0, 1],
    [2, 4],
    [3, 5],
  ],
};

/** The elements that may deform with no force, unless supports or equations happen to stop them. */
export function inSingleRows({ elementTypes }: Mesh, across: Uint32Array): number[] {
  const masks = ELEMENT_TYPES.map((type) =>
    (ROWS[type] ?? []).map((faces) => faces.reduce((mask, face) => mask | (1 << face), 0)),
  );
  const elements: number[] = [];
  for (let element = 0; element < elementTypes.length; element++) {
    const rows = masks[elementTypes[element]];
    let joined = 0;
    for (let face = 0; rows.length > 0 && face < FACES; face++)
      if (across[FACES * element + face] < NO_FACE) joined |= 1 << face;
    if (rows.some((row) => (joined & ~row) === 0)) elements.push(element);
  }
  return elements;
}

/** The step with uneven forces on these elements alone. It has a solution only if they resist every deformation. */
export function shaken(mesh: Mesh, step: LoadStep, elements: number[]): LoadStep {
  const width = dimensionOf(mesh);
  const nodes = [...new Set(elements.flatMap((element) => [...nodesOfElement(mesh, element)]))];
  const unknowns = range(width * nodes.length);
  const nodalLoads = {
    nodes: Uint32Array.from(unknowns, (i) => nodes[Math.floor(i / width)]),
    axes: Uint32Array.from(unknowns, (i) => i % width),
    values: Float64Array.from(unknowns, (i) => Math.sin(i * i + 1)),
  };
  return {
    ...step,
    fixed: { ...step.fixed, values: step.fixed.values.map(() => 0) },
    nodalLoads,
    faceLoads: [],
    bodyLoads: [],
  };
}
