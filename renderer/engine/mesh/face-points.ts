import type { MeshModel } from '../models/mesh-model.ts';
import { sectionsOf } from './analysis.ts';
import { elementOf, sampled, type Sampled } from './elements.ts';
import { FACES, nodesOfFace, SHAPES } from './mesh.ts';
import { orientationOf } from './orientation.ts';
import { faceShape } from './shapes.ts';

export interface FacePoint {
  /** The face's place in the list that was given. */
  index: number;
  nodes: number[];
  /** Each node's shape function. */
  shares: number[];
  /** The area that the point stands for: through the thickness of a plane mesh, or around the axis. */
  area: number;
  /** Outward, of length 1. */
  normal: number[];
}

const tables: (Sampled & { shares: number[][] })[] = [];

/** How many Gauss points a face of a type of element has each way. */
export type FaceOrder = (type: number, face: number) => number;

function tableOf(type: number, face: number, order: number) {
  const table = sampled(faceShape(SHAPES[type], face), order);
  const shares = Array.from(table.weights, (_, point) =>
    Array.from(
      { length: table.nodes },
      (_, node) => table.functions[4 * (point * table.nodes + node)],
    ),
  );
  return { ...table, shares };
}

/** Visits the integration points of some faces. */
export function eachFacePoint(
  { mesh, analysis }: MeshModel,
  faces: Uint32Array,
  visit: (point: FacePoint) => void,
  orderOf?: FaceOrder,
): void {
  const { coordinates, elementTypes } = mesh;
  const isPlane = analysis.idealisation?.startsWith('plane');
  const isRound = analysis.idealisation === 'axisymmetric';
  const sections = isPlane ? sectionsOf(analysis, elementTypes.length) : undefined;
  for (let index = 0; index < faces.length; index++) {
    const element = Math.floor(faces[index] / FACES);
    const type = elementTypes[element];
    const place = faces[index] % FACES;
    // Around an axis the area grows along an edge, which one point would miss.
    const order = orderOf?.(type, place) ?? Math.max(elementOf(type).order, isRound ? 2 : 1);
    const { functions, weights, shares } = (tables[4 * (FACES * type + place) + order] ??= tableOf(
      type,
      place,
      order,
    ));
    const nodes = nodesOfFace(mesh, faces[index]);
    const turn = elementOf(type).shape.dimension === 2 ? orientationOf(mesh, element) : 0;
    const thickness = (sections && analysis.sections.at(sections[element])?.thickness) ?? 1;
    for (let point = 0; point < weights.length; point++) {
      // The tangents a and b. An edge's second one is out of the plane.
      let radius = 0,
        ax = 0,
        ay = 0,
        az = 0,
        bx = 0,
        by = 0,
        bz = -turn;
      for (let node = 0, at = 4 * point * nodes.length; node < nodes.length; node++, at += 4) {
        const x = coordinates[3 * nodes[node]] - coordinates[3 * nodes[0]];
        const y = coordinates[3 * nodes[node] + 1] - coordinates[3 * nodes[0] + 1];
        const z = turn === 0 ? coordinates[3 * nodes[node] + 2] - coordinates[3 * nodes[0] + 2] : 0;
        radius += functions[at] * coordinates[3 * nodes[node]];
        ax += functions[at + 1] * x;
        ay += functions[at + 1] * y;
        az += functions[at + 1] * z;
        bx += functions[at + 2] * x;
        by += functions[at + 2] * y;
        bz += functions[at + 2] * z;
      }
      const normal = [by * az - bz * ay, bz * ax - bx * az, bx * ay - by * ax];
      const size = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
      for (let axis = 0; axis < 3; axis++) normal[axis] /= size || 1;
      const depth = isRound ? 2 * Math.PI * radius : thickness;
      visit({ index, nodes, shares: shares[point], area: weights[point] * size * depth, normal });
    }
  }
}
