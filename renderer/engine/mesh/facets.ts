import { range } from 'd3-array';
import { shapeFunctions } from './interpolation.ts';
import { shapes, type Point, type Shape } from './shapes.ts';

/** A solid's face, or a plane element, cut into triangles. Nodes are by their places in the element. */
export interface Facet {
  points: Point[];
  /** The nodes that have a share in each point. */
  blends: { nodes: number[]; shares: number[] }[];
  /** Three points each, anticlockwise from outside. */
  triangles: number[];
  corners: number[];
  /** The points from each corner to the next. */
  sides: number[][];
}

const known = new Map<Shape, (Facet[] | undefined)[]>();

/** A facet for each face. An edge is cut into `divisions`, which is 1 or even, or at its mid-node. */
export function facetsOf(shape: Shape, divisions: number): Facet[] {
  const byDivisions = known.get(shape) ?? [];
  known.set(shape, byDivisions);
  const outlines =
    shape.dimension === 2
      ? [range(shape.corners)]
      : shape.faces.map((face) => face.filter((node) => node < shape.corners).reverse());
  const isLinear = shape.nodes.length === shape.corners;
  return (byDivisions[divisions] ??= outlines.map((corners) =>
    facetOf(
      shape,
      corners,
      isLinear ? (corners.length === 3 ? 1 : divisions) : Math.max(2, divisions),
    ),
  ));
}

function facetOf(shape: Shape, corners: number[], n: number): Facet {
  const isTriangle = corners.length === 3;
  const lattice = range(n + 1).flatMap((j) =>
    range(n + 1 - (isTriangle ? j : 0)).map((i) => [i, j]),
  );
  const at = (i: number, j: number) => lattice.findIndex(([u, v]) => u === i && v === j);
  const points = lattice.map(([i, j]): Point => {
    const shares = isTriangle
      ? shapeFunctions(shapes.tri3, [i / n, j / n, 0])
      : shapeFunctions(shapes.quad4, [(2 * i) / n - 1, (2 * j) / n - 1, 0]);
    const along = (axis: number) =>
      corners.reduce((sum, corner, k) => sum + shares[k] * shape.nodes[corner][axis], 0);
    return [along(0), along(1), along(2)];
  });
  const triangles = lattice.flatMap(([i, j]) => {
    const [a, b, c, d] = [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)];
    // A square's diagonals alternate, so that both elements at a face cut it alike.
    const halves =
      isTriangle || (i + j) % 2 === 1
        ? [
            [a, b, d],
            [b, c, d],
          ]
        : [
            [a, b, c],
            [a, c, d],
          ];
    return halves.filter((half) => !half.includes(-1)).flat();
  });
  const ends = [[0, 0], [1, 0], ...(isTriangle ? [] : [[1, 1]]), [0, 1]];
  const sides = ends.map(([i, j], side) => {
    const [toI, toJ] = ends[(side + 1) % ends.length];
    return range(n + 1).map((k) => at(i * (n - k) + toI * k, j * (n - k) + toJ * k));
  });
  const blends = points.map((point) => {
    const all = shapeFunctions(shape, point);
    const nodes = range(all.length).filter((node) => Math.abs(all[node]) > 1e-9);
    return { nodes, shares: nodes.map((node) => all[node]) };
  });
  return { points, blends, triangles, corners, sides };
}
