import type { MeshModel } from '../models/mesh-model.ts';
import { sectionsOf } from './analysis.ts';
import { elementOf, sampled, type Sampled } from './elements.ts';
import { FACES, nodesOfFace } from './mesh.ts';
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

const tables = new Map<number, Sampled>();

/** Visits the integration points of some faces. */
export function eachFacePoint(
  { mesh, analysis }: MeshModel,
  faces: Uint32Array,
  visit: (point: FacePoint) => void,
): void {
  const { coordinates, elementTypes } = mesh;
  const isPlane = analysis.idealisation?.startsWith('plane');
  const sections = isPlane ? sectionsOf(analysis, elementTypes.length) : undefined;
  faces.forEach((face, index) => {
    const element = Math.floor(face / FACES);
    const { shape, order } = elementOf(elementTypes[element]);
    const key = FACES * elementTypes[element] + (face % FACES);
    const table = tables.get(key) ?? sampled(faceShape(shape, face % FACES), order);
    tables.set(key, table);
    const nodes = nodesOfFace(mesh, face);
    const turn = shape.dimension === 2 ? orientationOf(mesh, element) : 0;
    const thickness = (sections && analysis.sections.at(sections[element])?.thickness) ?? 1;
    for (let point = 0; point < table.points; point++) {
      const shares = nodes.map((_, node) => table.functions[4 * (point * nodes.length + node)]);
      // The tangents. An edge's second one is out of the plane.
      const [a, b] = [
        [0, 0, 0],
        [0, 0, -turn],
      ];
      let radius = 0;
      for (let node = 0, at = 4 * point * nodes.length; node < nodes.length; node++, at += 4) {
        radius += shares[node] * coordinates[3 * nodes[node]];
        for (let axis = 0; axis < shape.dimension; axis++) {
          const offset = coordinates[3 * nodes[node] + axis] - coordinates[3 * nodes[0] + axis];
          a[axis] += table.functions[at + 1] * offset;
          b[axis] += table.functions[at + 2] * offset;
        }
      }
      const cross = [
        b[1] * a[2] - b[2] * a[1],
        b[2] * a[0] - b[0] * a[2],
        b[0] * a[1] - b[1] * a[0],
      ];
      const size = Math.sqrt(cross[0] ** 2 + cross[1] ** 2 + cross[2] ** 2);
      const depth = analysis.idealisation === 'axisymmetric' ? 2 * Math.PI * radius : thickness;
      const normal = cross.map((value) => value / (size || 1));
      visit({ index, nodes, shares, area: table.weights[point] * size * depth, normal });
    }
  });
}
