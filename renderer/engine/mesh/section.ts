import { facetsOf } from './facets.ts';
import { shapeFunctions } from './interpolation.ts';
import { FACES, nodesOfElement, SHAPES, type Mesh } from './mesh.ts';
import type { Skin } from './skin.ts';
import { blended, CUT, SurfaceDraft, type Surface } from './surface.ts';

/** What lies where normal · position < offset is kept. */
export interface Plane {
  normal: number[];
  offset: number;
}

/** What is left of a solid's skin behind a plane, with a cap through the elements that it cuts. */
export function sectionOf(mesh: Mesh, skin: Skin, { normal: [x, y, z], offset }: Plane): Surface {
  const { coordinates, nodeIds, elementStarts, elementNodes } = mesh;
  const heights = new Float64Array(nodeIds.length).map(
    (_, node) =>
      x * coordinates[3 * node] +
      y * coordinates[3 * node + 1] +
      z * coordinates[3 * node + 2] -
      offset,
  );
  // A plane along elements' faces moves just inside those that are kept, whatever the rounding.
  const nudge = 1e-9 * heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
  for (let node = 0; node < heights.length; node++) heights[node] += nudge;

  const draft = clipped(skin, heights);
  for (let element = 0; element < elementStarts.length - 1; element++) {
    let [low, high] = [Infinity, -Infinity];
    for (let k = elementStarts[element]; k < elementStarts[element + 1]; k++) {
      low = Math.min(low, heights[elementNodes[k]]);
      high = Math.max(high, heights[elementNodes[k]]);
    }
    const shape = SHAPES[mesh.elementTypes[element]];
    // A curved element may bulge beyond its nodes.
    const bulge = shape.nodes.length > shape.corners ? (high - low) / 8 : 0;
    if (low < bulge && high >= -bulge) addCap(draft, mesh, element, heights, skin.divisions);
  }
  return draft.done();
}

/** Where a triangle's outline leaves the kept side, and where it comes back, as the corners before. */
function crossings(heights: number[]): [leaves: number, returns: number] {
  const turn = (isKept: boolean) =>
    heights.findIndex((height, k) => height < 0 === isKept && heights[(k + 1) % 3] < 0 !== isKept);
  return [turn(true), turn(false)];
}

function clipped(skin: Surface, nodeHeights: Float64Array): SurfaceDraft {
  const { starts, nodes, shares, elements, triangles, faces } = skin;
  const draft = new SurfaceDraft(skin);
  const heights = blended(skin, (node) => nodeHeights[node]);
  const between = (a: number, b: number) => {
    for (const [own, other] of [
      [a, b],
      [b, a],
    ]) {
      const weight = heights[other] / (heights[other] - heights[own]);
      for (let k = starts[own]; k < starts[own + 1]; k++) draft.term(nodes[k], weight * shares[k]);
    }
    return draft.vertex(elements[a]);
  };
  faces.forEach((face, index) => {
    const corners = [triangles[3 * index], triangles[3 * index + 1], triangles[3 * index + 2]];
    const [leaves, returns] = crossings(corners.map((vertex) => heights[vertex]));
    if (leaves < 0) {
      if (heights[corners[0]] < 0) draft.triangle(corners[0], corners[1], corners[2], face);
      return;
    }
    const [out, back] = [leaves, returns].map((k) => between(corners[k], corners[(k + 1) % 3]));
    const [first, last] = [corners[(returns + 1) % 3], corners[leaves]];
    draft.triangle(out, back, first, face);
    if (first !== last) draft.triangle(out, first, last, face);
    draft.line('features', out, back);
  });
  for (const kind of ['edges', 'features'] as const) {
    const lines = skin[kind];
    for (let k = 0; k < lines.length; k += 2) {
      const [a, b] = [lines[k], lines[k + 1]];
      if (heights[a] < 0) draft.line(kind, a, heights[b] < 0 ? b : between(a, b));
      else if (heights[b] < 0) draft.line(kind, between(a, b), b);
    }
  }
  return draft;
}

/** A fan, from a point inside the element to where the plane crosses its facets. */
function addCap(
  draft: SurfaceDraft,
  mesh: Mesh,
  element: number,
  nodeHeights: Float64Array,
  divisions: number,
): void {
  const shape = SHAPES[mesh.elementTypes[element]];
  const own = nodesOfElement(mesh, element);
  const rim: number[] = [];
  const middle = [0, 0, 0];
  for (const facet of facetsOf(shape, Math.max(2, divisions))) {
    const { points, blends, triangles } = facet;
    const first = rim.length;
    const heights = blends.map(({ nodes, shares }) =>
      nodes.reduce((sum, node, k) => sum + shares[k] * nodeHeights[own[node]], 0),
    );
    const between = (a: number, b: number) => {
      const along = heights[a] / (heights[a] - heights[b]);
      for (const point of [a, b]) {
        const weight = point === a ? 1 - along : along;
        const { nodes, shares } = blends[point];
        nodes.forEach((node, k) => draft.term(own[node], weight * shares[k]));
        points[point].forEach((natural, axis) => (middle[axis] += weight * natural));
      }
      return draft.vertex(element);
    };
    for (let k = 0; k < triangles.length; k += 3) {
      const isKept = heights[triangles[k]] < 0;
      if (heights[triangles[k + 1]] < 0 === isKept && heights[triangles[k + 2]] < 0 === isKept)
        continue;
      const corners = triangles.slice(k, k + 3);
      for (const corner of crossings(corners.map((point) => heights[point])))
        rim.push(between(corners[corner], corners[(corner + 1) % 3]));
    }
    if (rim.length > first && leads(facet.corners.map((corner) => own[corner])))
      for (let k = first; k < rim.length; k += 2) draft.line('edges', rim[k], rim[k + 1]);
  }
  if (rim.length === 0) return;

  // In a distorted element that point is off the plane, and is drawn back towards a node beyond it.
  const [r, s, t] = middle.map((sum) => sum / rim.length);
  const shares = shapeFunctions(shape, [r, s, t]);
  const height = shares.reduce((sum, share, k) => sum + share * nodeHeights[own[k]], 0);
  const beyond = own.reduce((a, b) => (height * nodeHeights[b] < height * nodeHeights[a] ? b : a));
  const pull = height * nodeHeights[beyond] < 0 ? height / (height - nodeHeights[beyond]) : 0;
  shares.forEach((share, k) => draft.term(own[k], (1 - pull) * share));
  draft.term(beyond, pull);
  const hub = draft.vertex(element);
  for (let k = 0; k < rim.length; k += 2)
    draft.triangle(hub, rim[k + 1], rim[k], FACES * element + CUT);
}

/** True for just one of the two elements at a face, since they go round its corners in opposite ways. */
function leads(corners: number[]): boolean {
  const least = corners.indexOf(Math.min(...corners));
  return (
    corners[(least + 1) % corners.length] < corners[(least + corners.length - 1) % corners.length]
  );
}
