// The shapes of elements, with nodes and faces in the order of Abaqus and CalculiX.

/** Natural coordinates. Those that a shape does not have are 0. */
export type Point = readonly [number, number, number];
export type Cell = 'line' | 'triangle' | 'quadrilateral' | 'tetrahedron' | 'wedge' | 'brick';

export interface Shape {
  cell: Cell;
  dimension: number;
  corners: number;
  /** The corners, and then the middle of each edge if it is quadratic. */
  nodes: Point[];
  /** The corners at the ends of each edge. */
  edges: number[][];
  /**
   * Each face's corners, and then the middles of its edges. A plane shape's faces are its edges, and
   * run anticlockwise. A solid's run anticlockwise as seen from inside.
   */
  faces: number[][];
  /** The powers of the monomials that its shape functions span. */
  basis: Point[];
}

const digits = (list: string) => list.split(' ').map((word) => Array.from(word, Number));
const powers = (list: string) => digits(list).map(([x, y = 0, z = 0]): Point => [x, y, z]);
const layer = (outline: Point[], z: number) => outline.map(([x, y]): Point => [x, y, z]);

const TRIANGLE = powers('00 10 01');
const SQUARE = powers('00 10 11 01').map(([x, y]): Point => [2 * x - 1, 2 * y - 1, 0]);

const cells = {
  line: {
    corners: powers('0 1').map(([x]): Point => [2 * x - 1, 0, 0]),
    edges: '01',
    faces: '0 1',
    linear: '0 1',
    quadratic: '2',
  },
  triangle: {
    corners: TRIANGLE,
    edges: '01 12 20',
    faces: '01 12 20',
    linear: '00 10 01',
    quadratic: '20 11 02',
  },
  quadrilateral: {
    corners: SQUARE,
    edges: '01 12 23 30',
    faces: '01 12 23 30',
    linear: '00 10 01 11',
    quadratic: '20 02 21 12',
  },
  tetrahedron: {
    corners: powers('000 100 010 001'),
    edges: '01 12 20 03 13 23',
    faces: '012 031 132 230',
    linear: '000 100 010 001',
    quadratic: '200 020 002 110 011 101',
  },
  wedge: {
    corners: [...layer(TRIANGLE, -1), ...layer(TRIANGLE, 1)],
    edges: '01 12 20 34 45 53 03 14 25',
    faces: '012 354 0341 1452 2530',
    linear: '000 100 010 001 101 011',
    quadratic: '200 110 020 201 111 021 002 102 012',
  },
  brick: {
    corners: [...layer(SQUARE, -1), ...layer(SQUARE, 1)],
    edges: '01 12 23 30 45 56 67 74 04 15 26 37',
    faces: '0123 4765 0451 1562 2673 3740',
    linear: '000 100 010 001 110 011 101 111',
    quadratic: '200 210 201 211 020 120 021 121 002 102 012 112',
  },
};

function linear(cell: Cell, dimension: number): Shape {
  const { corners, edges, faces, linear } = cells[cell];
  return {
    cell,
    dimension,
    corners: corners.length,
    nodes: corners,
    edges: digits(edges),
    faces: digits(faces),
    basis: powers(linear),
  };
}

function quadratic(cell: Cell, dimension: number): Shape {
  const shape = linear(cell, dimension);
  const { corners, nodes, edges } = shape;
  const middles = edges.map(([a, b]): Point => {
    const [x, y, z] = nodes[a].map((end, axis) => (end + nodes[b][axis]) / 2);
    return [x, y, z];
  });
  const middlesOf = (face: number[]) =>
    face
      .slice(0, face.length > 2 ? undefined : face.length - 1)
      .map((a, i) => [a, face[(i + 1) % face.length]])
      .map(([a, b]) => corners + edges.findIndex((edge) => edge.includes(a) && edge.includes(b)));
  return {
    ...shape,
    nodes: [...nodes, ...middles],
    faces: shape.faces.map((face) => [...face, ...middlesOf(face)]),
    basis: [...shape.basis, ...powers(cells[cell].quadratic)],
  };
}

export const shapes = {
  line2: linear('line', 1),
  line3: quadratic('line', 1),
  tri3: linear('triangle', 2),
  tri6: quadratic('triangle', 2),
  quad4: linear('quadrilateral', 2),
  quad8: quadratic('quadrilateral', 2),
  tet4: linear('tetrahedron', 3),
  tet10: quadratic('tetrahedron', 3),
  wedge6: linear('wedge', 3),
  wedge15: quadratic('wedge', 3),
  hex8: linear('brick', 3),
  hex20: quadratic('brick', 3),
};

/** The shape of one of a shape's faces. */
export function faceShape({ dimension, faces }: Shape, face: number): Shape {
  const { length } = faces[face];
  const { line2, line3, tri3, tri6, quad4, quad8 } = shapes;
  if (dimension === 2) return length === 2 ? line2 : line3;
  return length <= 4 ? (length === 3 ? tri3 : quad4) : length === 6 ? tri6 : quad8;
}
