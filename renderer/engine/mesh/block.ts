import { ELEMENT_TYPES, SHAPES, startsOf, type ElementType, type Mesh } from './mesh.ts';
import { shapeFunctions } from './interpolation.ts';
import { shapes, type Cell } from './shapes.ts';

/** How a brick, or its bottom face, is cut into each kind of cell so that neighbours match. */
const CUTS: Partial<Record<Cell, string[]>> = {
  triangle: ['012', '023'],
  quadrilateral: ['0123'],
  tetrahedron: ['0126', '0236', '0376', '0746', '0456', '0516'],
  wedge: ['012456', '023467'],
  brick: ['01234567'],
};

/**
 * A mapped mesh. `place` takes a point of the unit square or cube to its position. `typeAt` gives the
 * elements of each cell, or nothing to leave it out.
 */
export function blockMesh(
  [nx, ny, nz = 0]: number[],
  typeAt: (i: number, j: number, k: number) => ElementType | undefined,
  place: (u: number, v: number, w: number) => number[],
): Mesh {
  // Nodes lie on a lattice of half cells.
  const [rowStride, layerStride] = [2 * nx + 1, (2 * nx + 1) * (2 * ny + 1)];
  const offsets = SHAPES.map((shape) => {
    const linear = Object.values(shapes).find(({ cell }) => cell === shape.cell) ?? shape;
    const corners = shapes.hex8.nodes.map(
      ([x, y, z]) => x + 1 + (y + 1) * rowStride + (z + 1) * layerStride,
    );
    return (CUTS[shape.cell] ?? []).map((cut) =>
      shape.nodes.map((node) =>
        Math.round(
          shapeFunctions(linear, node).reduce(
            (sum, share, k) => sum + share * corners[Number(cut[k])],
            0,
          ),
        ),
      ),
    );
  });
  const [types, lattice]: number[][] = [[], []];
  for (let k = 0; k < Math.max(1, nz); k++) {
    for (let j = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++) {
        const name = typeAt(i, j, k);
        if (!name) continue;
        const type = ELEMENT_TYPES.indexOf(name);
        for (const element of offsets[type]) {
          types.push(type);
          for (const offset of element)
            lattice.push(2 * (i + j * rowStride + k * layerStride) + offset);
        }
      }
    }
  }

  const numbers = new Uint32Array(layerStride * (2 * nz + 1));
  for (const point of lattice) numbers[point] = 1;
  const coordinates: number[] = [];
  numbers.forEach((used, point) => {
    if (!used) return;
    numbers[point] = coordinates.length / 3;
    const [x, y, z = 0] = place(
      (point % rowStride) / (2 * nx),
      Math.floor((point % layerStride) / rowStride) / (2 * ny),
      nz && Math.floor(point / layerStride) / (2 * nz),
    );
    coordinates.push(x, y, z);
  });
  const elementTypes = Uint32Array.from(types);
  const fromOne = (length: number) => new Uint32Array(length).map((_, index) => index + 1);
  return {
    nodeIds: fromOne(coordinates.length / 3),
    coordinates: Float64Array.from(coordinates),
    elementIds: fromOne(types.length),
    elementTypes,
    elementStarts: startsOf(elementTypes),
    elementNodes: Uint32Array.from(lattice).map((point) => numbers[point]),
    sets: [],
    instances: [],
  };
}
