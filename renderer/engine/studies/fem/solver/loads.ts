import { InputError } from '../../../errors.ts';
import { FACE_VALUES, type LoadStep } from '../../../mesh/analysis.ts';
import { eachFacePoint, type FacePoint } from '../../../mesh/face-points.ts';
import { nodeLabel } from '../../../mesh/mesh.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { axesIn, widthOf } from '../frames.ts';

/** Takes what acts on nodes and faces, piece by piece. */
export interface LoadSink {
  force(unknown: number, value: number): void;
  /** A film takes conductance × the other node's temperature from a node. */
  film(node: number, other: number, conductance: number): void;
}

/** Visits the points of some faces, with the functions that share out a load there. */
export type FacePoints = (faces: Uint32Array, visit: (point: FacePoint) => void) => void;

export function addLoads(
  model: MeshModel,
  { physics, nodalLoads, faceLoads }: LoadStep,
  sink: LoadSink,
  eachPoint: FacePoints = (faces, visit) => eachFacePoint(model, faces, visit),
): void {
  const width = widthOf(model, physics);
  const axisOf = axesIn(model, physics);
  const push = (node: number, size: number, direction: ArrayLike<number>, at: number) => {
    if (width === 2 && size * direction[at + 2] !== 0)
      throw new InputError(
        `Node ${nodeLabel(model.mesh, node)} is loaded out of the plane of a plane mesh.`,
      );
    for (let axis = 0; axis < width; axis++)
      if (direction[at + axis] !== 0) sink.force(width * node + axis, size * direction[at + axis]);
  };
  nodalLoads.nodes.forEach((node, i) =>
    push(node, nodalLoads.values[i], axisOf(node, nodalLoads.axes[i]), 0),
  );

  for (const { kind, faces, values } of faceLoads) {
    const stride = FACE_VALUES[kind];
    eachPoint(faces, ({ index, nodes, shares, area, normal }) => {
      const at = index * stride;
      for (let a = 0; a < nodes.length; a++) {
        const size = area * shares[a] * (kind === 'film' ? values[at + 1] : 1);
        if (kind === 'pressure') push(nodes[a], -size * values[at], normal, 0);
        else push(nodes[a], size, values, at);
        for (let b = 0; kind === 'film' && b < nodes.length; b++)
          sink.film(nodes[a], nodes[b], size * shares[b]);
      }
    });
  }
}
