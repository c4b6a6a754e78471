import { blockMesh } from '#engine/mesh/block.ts';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { dimensionOf, FACES, nodesOfElement, nodesOfFace, SHAPES } from '#engine/mesh/mesh.ts';
import { neighboursOf, outsideFaces } from '#engine/mesh/neighbours.ts';
import { loadedMesh } from '#engine/models/mesh-model.ts';
import { finiteElements } from '#engine/studies/fem/study.ts';
import { outcomeOf } from './analysis.ts';

export const positionOf = ({ coordinates }, node) => [
  ...coordinates.subarray(3 * node, 3 * node + 3),
];
export const allElements = (mesh) => mesh.elementIds.map((_, element) => element);

export function nodesWhere(mesh, test) {
  return [...mesh.nodeIds.keys()].filter((node) => test(...positionOf(mesh, node)));
}

export function facesWhere(mesh, test = () => true) {
  return outsideFaces(neighboursOf(mesh)).filter((face) =>
    nodesOfFace(mesh, face).every((node) => test(...positionOf(mesh, node))),
  );
}

/** `valuesAt` takes a position, and gives a value for each axis, or null for none. */
export function atNodes(mesh, nodes, valuesAt) {
  const rows = nodes.flatMap((node) =>
    valuesAt(...positionOf(mesh, node)).flatMap((value, axis) =>
      value === null ? [] : [[node, axis, value]],
    ),
  );
  const column = (Type, index) => Type.from(rows, (row) => row[index]);
  return {
    nodes: column(Uint32Array, 0),
    axes: column(Uint32Array, 1),
    values: column(Float64Array, 2),
  };
}

export function onFaces(kind, faces, ...values) {
  return {
    kind,
    faces,
    values: new Float64Array(faces.length * values.length).map((_, i) => values[i % values.length]),
  };
}

export function material({
  modulus = 210000,
  ratio = 0.3,
  density = 1,
  expansion = 1e-5,
  conductivity = [50, 50, 50],
} = {}) {
  const constant = (...values) => [{ temperature: 0, values }];
  return {
    name: `M${modulus}`,
    elastic: constant(modulus, ratio),
    density: constant(density),
    expansion: constant(expansion),
    conductivity: constant(...conductivity),
  };
}

/** A model of one material, unless `more` says otherwise. */
export function modelOf(mesh, steps, { thickness = 1, ...more } = {}) {
  const none = atNodes(mesh, [], () => []);
  const analysis = {
    ...blankAnalysis(dimensionOf(mesh) === 3 ? 'solid' : 'plane-stress'),
    materials: [material()],
    sections: [{ elements: allElements(mesh), material: 0, thickness }],
    steps: [steps].flat().map((step, index) => ({
      name: `Step ${index + 1}`,
      physics: 'elasticity',
      fixed: none,
      nodalLoads: none,
      faceLoads: [],
      bodyLoads: [],
      ...step,
    })),
    ...more,
  };
  const source = { file: 'part.inp', format: 'generated', sha256: '', options: {} };
  return loadedMesh({ name: 'part', source, notes: [] }, { mesh, analysis });
}

export function box(type, cells, sizes = cells) {
  return blockMesh(
    cells,
    () => type,
    (...shares) => sizes.map((size, axis) => size * shares[axis]),
  );
}

/** Held at its least x, and sheared along y at its greatest. */
export function cantilever(mesh, more = {}) {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < mesh.coordinates.length; i += 3)
    [low, high] = [Math.min(low, mesh.coordinates[i]), Math.max(high, mesh.coordinates[i])];
  const near = (x, end) => Math.abs(x - end) < 1e-7 * (high - low);
  const step = {
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (x) => near(x, low)),
      () => [0, 0, 0],
    ),
    faceLoads: [
      onFaces(
        'traction',
        facesWhere(mesh, (x) => near(x, high)),
        0,
        -1,
        0,
      ),
    ],
  };
  return modelOf(mesh, step, more);
}

/** The elements whose first node passes the test are of a second material. */
export function twoMaterials(mesh, first, second, test) {
  const others = allElements(mesh).filter((element) =>
    test(...positionOf(mesh, nodesOfFace(mesh, FACES * element)[0])),
  );
  return {
    materials: [material(first), material(second)],
    sections: [allElements(mesh), others].map((elements, index) => ({
      elements,
      material: index,
      thickness: 1,
    })),
  };
}

/** Each inner corner of the cells is moved at random, and the edges stay straight. */
export function distorted(type, cells, typeAt = () => type, offset = [0, 0, 0]) {
  const mesh = blockMesh(cells, typeAt, (...shares) =>
    cells.map((count, axis) => {
      const wobble =
        shares[axis] % 1 === 0
          ? 0
          : Math.sin(1000 * (shares[0] + 2 * shares[1] + 3 * shares[2]) + axis);
      return offset[axis] + count * shares[axis] + 0.15 * wobble;
    }),
  );
  const { coordinates } = mesh;
  mesh.elementTypes.forEach((own, element) => {
    const nodes = nodesOfElement(mesh, element);
    const { corners, edges } = SHAPES[own];
    nodes.subarray(corners).forEach((node, edge) => {
      const [a, b] = edges[edge].map((end) => positionOf(mesh, nodes[end]));
      coordinates.set(
        a.map((value, axis) => (value + b[axis]) / 2),
        3 * node,
      );
    });
  });
  return mesh;
}

export function outsideNodes(mesh) {
  return [...new Set([...facesWhere(mesh)].flatMap((face) => nodesOfFace(mesh, face)))];
}

/** Runs the study. `at` gives some columns of a node's row, and `found` a figure of the last step. */
export async function analysed(model, device, given = {}, more = {}, study = finiteElements) {
  const outcome = await outcomeOf(study, { mesh: model }, given, device, more);
  const columnOf = (heading, table = 'nodes') =>
    outcome[table][
      outcome.described[table].columns.findIndex((column) => column.heading === heading)
    ];
  return {
    ...outcome,
    columnOf,
    at: (node, headings, table) =>
      headings.split(' ').map((heading) => columnOf(heading, table)[node]),
    found: (quantity) => outcome.results.findLast((row) => row.quantity.startsWith(quantity)).value,
  };
}

/** The largest difference from the expected rows, as a share of their largest value. */
export function relativeGap(pairs) {
  let [gap, largest] = [0, 0];
  for (const [actual, expected] of pairs) {
    expected.forEach((value, i) => {
      gap = Math.max(gap, Math.abs(actual[i] - value));
      largest = Math.max(largest, Math.abs(value));
    });
  }
  return gap / largest;
}

/** Against a Map from each node's id to its displacement or temperature. */
export function gapFrom(reference, outcome) {
  const headings = outcome.columnOf('T') ? 'T' : 'ux uy uz';
  const rows = new Map([...outcome.columnOf('node')].map((id, row) => [id, row]));
  return relativeGap(
    [...reference].map(([id, values]) => [outcome.at(rows.get(id), headings), values]),
  );
}

const stiffTip = (mesh) =>
  cantilever(
    mesh,
    twoMaterials(mesh, { modulus: 1 }, { modulus: 1e6 }, (x) => x >= 5),
  );

/** Parts on which single precision gives a wrong answer. */
export const HARD_CASES = {
  'a 130:1 cantilever of linear bricks': () => cantilever(box('hex8', [130, 2, 2], [130, 1, 1])),
  'a 130:1 cantilever of quadratic bricks': () => cantilever(box('hex20', [52, 1, 1], [130, 1, 1])),
  'a tip a million times stiffer than its root': () =>
    stiffTip(box('hex8', [10, 4, 4], [10, 2, 2])),
  'elements that are thousands of times as wide as they are thick': () =>
    cantilever(
      blockMesh(
        [12, 6, 6],
        () => 'hex8',
        (u, v, w) => [4 * u ** 4.4, v ** 4.4, w ** 4.4],
      ),
    ),
  "a Poisson's ratio of 0.4999": () =>
    cantilever(box('hex20r', [4, 2, 2]), { materials: [material({ ratio: 0.4999 })] }),
  'a part far from the origin': () =>
    cantilever(distorted('tet10', [5, 2, 2], undefined, [5e5, 5e6, 1e3])),
};
