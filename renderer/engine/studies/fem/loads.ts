import { InputError } from '../../errors.ts';
import { FACE_VALUES, type LoadStep } from '../../mesh/analysis.ts';
import { eachFacePoint } from '../../mesh/face-points.ts';
import { nodeLabel } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { addTerm, type Linear } from './elimination.ts';
import { axesIn, widthOf } from './frames.ts';

/** What acts on nodes and faces, by the layout's places. A film takes `films` × T from `forces`. */
export interface Loads {
  forces: Float64Array;
  films: Map<number, Linear>;
}

export function loadsOf(
  model: MeshModel,
  { physics, nodalLoads, faceLoads }: LoadStep,
  places: Uint32Array,
): Loads {
  const width = widthOf(model, physics);
  const forces = new Float64Array(width * places.length);
  const films = new Map<number, Linear>();
  const axisOf = axesIn(model, physics);
  const push = (node: number, size: number, direction: ArrayLike<number>) => {
    if (width === 2 && size * direction[2] !== 0)
      throw new InputError(
        `Node ${nodeLabel(model.mesh, node)} is loaded out of the plane of a plane mesh.`,
      );
    for (let axis = 0; axis < width; axis++)
      forces[width * places[node] + axis] += size * direction[axis];
  };
  nodalLoads.nodes.forEach((node, i) =>
    push(node, nodalLoads.values[i], axisOf(node, nodalLoads.axes[i])),
  );

  for (const { kind, faces, values } of faceLoads) {
    eachFacePoint(model, faces, ({ index, nodes, shares, area, normal }) => {
      const at = index * FACE_VALUES[kind];
      const size = kind === 'pressure' ? -values[at] : kind === 'film' ? values[at + 1] : 1;
      const direction = kind === 'pressure' ? normal : values.subarray(at);
      nodes.forEach((node, a) => {
        push(node, size * area * shares[a], direction);
        if (kind !== 'film') return;
        const row = films.get(places[node]) ?? new Map<number, number>();
        films.set(places[node], row);
        nodes.forEach((other, b) =>
          addTerm(row, places[other], size * area * shares[a] * shares[b]),
        );
      });
    });
  }
  return { forces, films };
}
