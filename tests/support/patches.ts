import { boxOf } from '#engine/mesh/mesh.ts';
import {
  atNodes,
  facesWhere,
  modelOf,
  onFaces,
  outsideNodes,
  positionOf,
  relativeGap,
} from './fem-models.ts';

const [E, NU, ALPHA] = [210000, 0.3, 1e-5];
const [LAMBDA, MU] = [(E * NU) / (1 + NU) / (1 - 2 * NU), E / 2 / (1 + NU)];

/** Every node should have the field's value, and the same flux. */
export function gapIn({ model: { mesh }, field, flux }, { at }) {
  const [unknowns, fluxes, table] =
    flux.length === 3
      ? ['T', 'qx qy qz', 'flux']
      : ['ux uy uz', 'sxx syy szz sxy syz szx', 'nodes'];
  const nodes = [...mesh.nodeIds.keys()];
  return Math.max(
    relativeGap(nodes.map((node) => [at(node, unknowns), field(...positionOf(mesh, node))])),
    relativeGap(nodes.map((node) => [at(node, fluxes, table), flux])),
  );
}

/** The outside follows a linear field, with a rotation in it. The part is also warmed. */
export function strainedPatch(mesh, idealisation) {
  const slopes = {
    solid: [
      [1, 2, -3],
      [5, -1, 2],
      [1, 4, 3],
    ],
    axisymmetric: [
      [2, 0, 0],
      [0, -1, 0],
      [0, 0, 0],
    ],
  }[idealisation] ?? [
    [1, 2, 0],
    [5, -3, 0],
    [0, 0, 0],
  ];
  const field = (...x) =>
    slopes.map((row) => 1e-3 * row.reduce((sum, slope, j) => sum + slope * x[j], 0));
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = slopes.map((row) =>
    row.map((slope) => 1e-3 * slope),
  );
  const heated = 40 * ALPHA;
  const strains = [xx - heated, yy - heated, (idealisation === 'axisymmetric' ? xx : zz) - heated];
  if (idealisation === 'plane-stress') strains[2] = (-NU / (1 - NU)) * (strains[0] + strains[1]);
  const normal = strains.map(
    (own) => LAMBDA * (strains[0] + strains[1] + strains[2]) + 2 * MU * own,
  );
  const step = {
    fixed: atNodes(mesh, outsideNodes(mesh), field),
    temperatures: atNodes(mesh, [...mesh.nodeIds.keys()], () => [40]),
  };
  const stress = [...normal, MU * (xy + yx), MU * (yz + zy), MU * (zx + xz)];
  return { model: modelOf(mesh, step, { idealisation, thickness: 0.2 }), field, flux: stress };
}

/** Pressure on the top alone, against rollers at x = 1, y = 0 and z = 0. */
export function pressedPatch(mesh, idealisation) {
  const [, [, top]] = boxOf(mesh);
  const rollers = (x, y, z) => [x === 1 ? 0 : null, y === 0 ? 0 : null, z === 0 ? 0 : null];
  const step = {
    fixed: atNodes(mesh, [...mesh.nodeIds.keys()], rollers),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (_, y) => y === top),
        7,
      ),
    ],
  };
  const field = (x, y, z) => [NU * (x - 1), -y, NU * z].map((value) => (7 * value) / E);
  const model = modelOf(mesh, step, { idealisation, thickness: 0.2 });
  return { model, field, flux: [0, -7, 0, 0, 0, 0] };
}
