import { blockMesh } from '#engine/mesh/block.ts';
import { nodesOfElement, nodesOfFace } from '#engine/mesh/mesh.ts';
import { meshfree } from '#engine/studies/meshfree/study.ts';
import {
  analysed,
  atNodes,
  distorted,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  positionOf,
} from './fem-models.ts';

export const solved = (model, device, given = {}) => analysed(model, device, given, {}, meshfree);

export const STRESS = 'sxx syy szz sxy syz szx';

/** The root mean square of the errors at the nodes, over that of the exact values. */
export function errorOf({ mesh }, { at }, headings, exact) {
  let [errors, sizes] = [0, 0];
  for (const node of mesh.nodeIds.keys()) {
    const found = at(node, headings);
    exact(...positionOf(mesh, node)).forEach((value, i) => {
      errors += (found[i] - value) ** 2;
      sizes += value ** 2;
    });
  }
  return Math.sqrt(errors / sizes);
}

/** Timoshenko and Goodier's cantilever in plane stress, 48 × 12, on irregular nodes. Its root is moved as theory has it. */
export function timoshenko(type, rows, columns = 4 * rows) {
  const [length, depth, E, nu, load] = [48, 12, 3e7, 0.3, 1000];
  const inertia = depth ** 3 / 12;
  const mesh = distorted(type, [columns, rows]);
  mesh.coordinates = mesh.coordinates.map(
    (value, i) => [(length * value) / columns, depth * (value / rows - 0.5), 0][i % 3],
  );
  const factor = load / (6 * E * inertia);
  const displacement = (x, y) => [
    factor * y * ((6 * length - 3 * x) * x + (2 + nu) * (y * y - depth ** 2 / 4)),
    -factor *
      (3 * nu * y * y * (length - x) +
        ((4 + 5 * nu) * depth ** 2 * x) / 4 +
        (3 * length - x) * x * x),
  ];
  const shear = (y) => (-load / (2 * inertia)) * (depth ** 2 / 4 - y * y);
  const stress = (x, y) => [(load * (length - x) * y) / inertia, 0, 0, shear(y)];
  const faces = facesWhere(mesh, (x) => x === length);
  // Each face takes its mean of the parabola, by Simpson's rule.
  const values = [...faces].flatMap((face) => {
    const [a, b] = nodesOfFace(mesh, face).map((node) => positionOf(mesh, node)[1]);
    return [0, (shear(a) + 4 * shear((a + b) / 2) + shear(b)) / 6, 0];
  });
  const step = {
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (x) => x === 0),
      displacement,
    ),
    faceLoads: [{ kind: 'traction', faces, values: Float64Array.from(values) }],
  };
  const model = modelOf(mesh, step, { materials: [material({ modulus: E, ratio: nu })] });
  return { model, displacement, stress };
}

/** A strip of 2 × 1 in square cells, slit from x = 0 to 1 along its middle. Its far end is held, and its lips are pressed apart. */
export function slit(type, rows) {
  const mesh = blockMesh(
    [2 * rows, rows],
    () => type,
    (u, v) => [2 * u, v - 0.5],
  );
  const lip = nodesWhere(mesh, (x, y) => x < 1 && y === 0);
  const count = mesh.nodeIds.length;
  for (const element of mesh.elementIds.keys()) {
    const nodes = nodesOfElement(mesh, element);
    if (nodes.some((node) => positionOf(mesh, node)[1] < 0))
      nodes.set(nodes.map((node) => (lip.includes(node) ? count + lip.indexOf(node) : node)));
  }
  mesh.coordinates = Float64Array.of(
    ...mesh.coordinates,
    ...lip.flatMap((node) => positionOf(mesh, node)),
  );
  mesh.nodeIds = new Uint32Array(count + lip.length).map((_, node) => node + 1);
  const step = {
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (x) => x === 2),
      () => [0, 0],
    ),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (x, y) => x <= 1 && y === 0),
        1,
      ),
    ],
  };
  return { model: modelOf(mesh, step), mouth: [lip[0], count] };
}
