import assert from 'node:assert/strict';
import { test } from 'vitest';
import { ELEMENT_TYPES, nodesOfElement, SHAPES, startsOf } from '#engine/mesh/mesh.ts';
import { openGpu, serial } from '../../../support/analysis.ts';
import {
  analysed,
  atNodes,
  distorted,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  outsideNodes,
  positionOf,
  relativeGap,
} from '../../../support/fem-models.ts';

const devices = [serial, await openGpu()];
const [E, NU, ALPHA] = [210000, 0.3, 1e-5];
const [LAMBDA, MU] = [(E * NU) / (1 + NU) / (1 - 2 * NU), E / 2 / (1 + NU)];
const STRESS = 'sxx syy szz sxy syz szx';

/** Every node must have the field's value, and the same flux. */
async function assertExact(model, field, flux) {
  const { mesh } = model;
  const [unknowns, fluxes, table] =
    flux.length === 3 ? ['T', 'qx qy qz', 'flux'] : ['ux uy uz', STRESS, 'nodes'];
  for (const device of devices) {
    const { at } = await analysed(model, device, { tolerance: 1e-10 });
    const nodes = [...mesh.nodeIds.keys()];
    const gaps = [
      relativeGap(nodes.map((node) => [at(node, unknowns), field(...positionOf(mesh, node))])),
      relativeGap(nodes.map((node) => [at(node, fluxes, table), flux])),
    ];
    assert.ok(Math.max(...gaps) < 1e-8, `${device.description.name}: ${gaps}`);
  }
}

/** The outside follows a linear field, with a rotation in it. The part is also warmed. */
function assertPatch(mesh, idealisation) {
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
  return assertExact(modelOf(mesh, step, { idealisation, thickness: 0.2 }), field, stress);
}

/** Pressure on one side alone, against rollers. */
function assertPressed(mesh, idealisation) {
  const rollers = (x, y, z) => [x === 1 ? 0 : null, y === 0 ? 0 : null, z === 0 ? 0 : null];
  const step = {
    fixed: atNodes(mesh, [...mesh.nodeIds.keys()], rollers),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (_, y) => y === 2),
        7,
      ),
    ],
  };
  const field = (x, y, z) => [NU * (x - 1), -y, NU * z].map((value) => (7 * value) / E);
  return assertExact(
    modelOf(mesh, step, { idealisation, thickness: 0.2 }),
    field,
    [0, -7, 0, 0, 0, 0],
  );
}

/** Heat enters at y = 2, and leaves through a film at y = 0. */
function assertConducts(mesh, idealisation) {
  const step = {
    physics: 'heat',
    faceLoads: [
      onFaces(
        'flux',
        facesWhere(mesh, (_, y) => y === 2),
        60,
      ),
      onFaces(
        'film',
        facesWhere(mesh, (_, y) => y === 0),
        20,
        4,
      ),
    ],
  };
  const materials = [material({ conductivity: [5, 30, 7] })];
  return assertExact(
    modelOf(mesh, step, { idealisation, materials, thickness: 0.2 }),
    (_, y) => [35 + 2 * y],
    [0, -60, 0],
  );
}

const patchOf = (type, dimension, typeAt) =>
  distorted(type, [3, 2, 2].slice(0, dimension), typeAt, [1, 0, 0]);

ELEMENT_TYPES.forEach((type, index) => {
  const { dimension } = SHAPES[index];
  test(`${type} passes the patch tests, on both devices`, async () => {
    const mesh = patchOf(type, dimension);
    const kinds = dimension === 3 ? ['solid'] : ['plane-stress', 'plane-strain', 'axisymmetric'];
    for (const idealisation of kinds) await assertPatch(mesh, idealisation);
    // One point cannot integrate a face that is no parallelogram, and CalculiX gives a wedge only one.
    if (type === 'wedge6') return;
    await assertPressed(mesh, kinds[0]);
    await assertConducts(mesh, kinds.at(-1));
  });
});

test('mixed meshes pass the patch test', async () => {
  for (const types of [
    ['quad4', 'tri3', 'quad4r'],
    ['quad8r', 'tri6', 'quad8'],
    ['hex8', 'wedge6', 'hex8r'],
    ['hex20', 'wedge15', 'hex20r'],
  ]) {
    const isSolid = types[0].startsWith('hex');
    await assertPatch(
      patchOf(types[0], isSolid ? 3 : 2, (i) => types[i]),
      isSolid ? 'solid' : 'plane-strain',
    );
  }
});

test('a clockwise plane mesh is pressed from the outside too', async () => {
  const mesh = patchOf('quad8', 2);
  mesh.elementIds.forEach((_, element) => {
    const nodes = nodesOfElement(mesh, element);
    nodes.set([0, 3, 2, 1, 7, 6, 5, 4].map((place) => nodes[place]));
  });
  await assertPressed(mesh, 'plane-stress');
});

test('bricks that are collapsed to wedges pass the patch test', async () => {
  const wedges = patchOf('wedge6', 3);
  const elementTypes = wedges.elementTypes.map(() => ELEMENT_TYPES.indexOf('hex8'));
  const elementNodes = Uint32Array.from(
    [...wedges.elementIds.keys()].flatMap((element) =>
      [0, 1, 2, 2, 3, 4, 5, 5].map((place) => nodesOfElement(wedges, element)[place]),
    ),
  );
  const mesh = { ...wedges, elementTypes, elementNodes, elementStarts: startsOf(elementTypes) };
  assert.equal(nodesWhere(mesh, () => true).length - outsideNodes(mesh).length, 2);
  await assertPatch(mesh, 'solid');
});
