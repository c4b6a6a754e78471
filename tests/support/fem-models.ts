import { blockMesh } from '#engine/mesh/block.ts';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { dimensionOf, FACES, nodesOfFace } from '#engine/mesh/mesh.ts';
import { neighboursOf, outsideFaces } from '#engine/mesh/neighbours.ts';
import { loadedMesh } from '#engine/models/mesh-model.ts';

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
