import { facetsOf, type Facet } from './facets.ts';
import { dimensionOf, FACES, SHAPES, type Mesh } from './mesh.ts';
import { neighboursOf, NO_FACE, outsideFaces } from './neighbours.ts';
import { SurfaceDraft, type Surface } from './surface.ts';

export interface Skin extends Surface {
  /** As for `facetsOf`. */
  divisions: number;
}

/** Faces that meet at more than 35° have a crease between them. */
const CREASE_COSINE = Math.cos((35 * Math.PI) / 180);
/** Faces are cut finer while that leaves no more triangles than about this. */
const FINE_TRIANGLES = 50_000;

/**
 * The faces that bound the mesh, or some of its `elements`. A plane mesh's elements are its own skin.
 * `across` is what `neighboursOf` gives, where that is known.
 */
export function boundingFaces(
  mesh: Mesh,
  { elements, across }: { elements?: Uint32Array; across?: Uint32Array } = {},
): Uint32Array {
  if (dimensionOf(mesh) === 2)
    return elements?.map((e) => FACES * e) ?? mesh.elementIds.map((_, e) => FACES * e);
  across ??= neighboursOf(mesh);
  if (!elements) return outsideFaces(across);
  const chosen = new Uint8Array(mesh.elementIds.length);
  for (const element of elements) chosen[element] = 1;
  const faces: number[] = [];
  for (const element of elements) {
    for (let face = FACES * element; face < FACES * (element + 1); face++)
      if (across[face] !== NO_FACE && !chosen[Math.floor(across[face] / FACES)]) faces.push(face);
  }
  return Uint32Array.from(faces);
}

/**
 * Some faces as a surface. Elements share a vertex only within one of the `groups`, so that values
 * can jump between them. `materials` says where a feature edge runs on a smooth surface.
 */
export function skinOf(
  mesh: Mesh,
  faces: Uint32Array,
  materials: Uint32Array,
  groups = materials,
): Skin {
  const { elementTypes, elementStarts, elementNodes, nodeIds } = mesh;
  const divisions = [8, 4, 2].find((n) => 2 * n * n * faces.length <= FINE_TRIANGLES) ?? 1;
  const facets: Facet[][] = [];
  for (const face of faces) {
    const type = elementTypes[Math.floor(face / FACES)];
    facets[type] ??= facetsOf(SHAPES[type], divisions);
  }
  const draft = new SurfaceDraft();
  const shared = new Int32Array(nodeIds.length).fill(-1);
  const sharedBy = new Uint32Array(nodeIds.length);
  const vertices = new Uint32Array((Math.max(2, divisions) + 1) ** 2);
  const { seen, creased } = sidesOf(mesh, faces, facets, materials);

  for (let index = 0; index < faces.length; index++) {
    const face = faces[index];
    const element = Math.floor(face / FACES);
    const start = elementStarts[element];
    const { blends, triangles, sides } = facets[elementTypes[element]][face % FACES];
    for (let point = 0; point < blends.length; point++) {
      const { nodes, shares } = blends[point];
      const node = nodes.length === 1 ? elementNodes[start + nodes[0]] : -1;
      if (node >= 0 && shared[node] >= 0 && sharedBy[node] === groups[element]) {
        vertices[point] = shared[node];
        continue;
      }
      for (let k = 0; k < nodes.length; k++) draft.term(elementNodes[start + nodes[k]], shares[k]);
      vertices[point] = draft.vertex(element);
      if (node < 0) continue;
      shared[node] = vertices[point];
      sharedBy[node] = groups[element];
    }
    for (let k = 0; k < triangles.length; k += 3) {
      const a = vertices[triangles[k]];
      draft.triangle(a, vertices[triangles[k + 1]], vertices[triangles[k + 2]], face);
    }
    for (let side = 0; side < sides.length; side++) {
      if (seen[4 * index + side]) continue;
      const points = sides[side];
      const kind = creased[4 * index + side] ? 'features' : 'edges';
      for (let k = 1; k < points.length; k++)
        draft.line(kind, vertices[points[k - 1]], vertices[points[k]]);
    }
  }
  return { ...draft.done(), divisions };
}

/** For each of up to 4 sides of each face: whether an earlier face has it, and if not, whether it is a feature. */
function sidesOf(mesh: Mesh, faces: Uint32Array, facets: Facet[][], materials: Uint32Array) {
  const { elementTypes, elementStarts, elementNodes, nodeIds, coordinates } = mesh;
  const isSolid = dimensionOf(mesh) === 3;
  const [seen, creased] = [0, 1].map((flag) => new Uint8Array(4 * faces.length).fill(flag));
  const normals = new Float64Array(isSolid ? 3 * faces.length : 0);
  // Sides wait in a list at their lesser corner, as [link, the greater corner].
  const heads = new Int32Array(nodeIds.length).fill(-1);
  const waiting = new Int32Array(2 * seen.length);
  const isSmooth = (a: number, b: number) => {
    if (materials[Math.floor(faces[a] / FACES)] !== materials[Math.floor(faces[b] / FACES)])
      return false;
    const dot = (p: number, q: number) =>
      normals[p] * normals[q] + normals[p + 1] * normals[q + 1] + normals[p + 2] * normals[q + 2];
    return (
      !isSolid ||
      dot(3 * a, 3 * b) > CREASE_COSINE * Math.sqrt(dot(3 * a, 3 * a) * dot(3 * b, 3 * b))
    );
  };
  for (let index = 0; index < faces.length; index++) {
    const element = Math.floor(faces[index] / FACES);
    const start = elementStarts[element];
    const { corners } = facets[elementTypes[element]][faces[index] % FACES];
    const last = corners.length - 1;
    // The normal is the cross product of the diagonals, or of a triangle's two sides.
    const span = (from: number, to: number, axis: number) =>
      coordinates[3 * elementNodes[start + corners[to]] + (axis % 3)] -
      coordinates[3 * elementNodes[start + corners[from]] + (axis % 3)];
    for (let axis = 0; isSolid && axis < 3; axis++)
      normals[3 * index + axis] =
        span(0, 2, axis + 1) * span(1, last, axis + 2) -
        span(0, 2, axis + 2) * span(1, last, axis + 1);
    for (let side = 0; side <= last; side++) {
      const from = elementNodes[start + corners[side]];
      const to = elementNodes[start + corners[side < last ? side + 1 : 0]];
      const lesser = Math.min(from, to);
      const greater = Math.max(from, to);
      const own = 4 * index + side;
      let other = heads[lesser];
      while (other >= 0 && waiting[2 * other + 1] !== greater) other = waiting[2 * other];
      if (other >= 0) {
        seen[own] = 1;
        creased[other] = Number(!isSmooth(other >> 2, index));
        continue;
      }
      waiting[2 * own] = heads[lesser];
      waiting[2 * own + 1] = greater;
      heads[lesser] = own;
    }
  }
  return { seen, creased };
}
