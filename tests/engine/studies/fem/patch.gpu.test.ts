import assert from 'node:assert/strict';
import { test } from 'vitest';
import { ELEMENT_TYPES, nodesOfElement, SHAPES, startsOf } from '#engine/mesh/mesh.ts';
import { openGpu, serial } from '../../../support/analysis.ts';
import {
  analysed,
  distorted,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  outsideNodes,
} from '../../../support/fem-models.ts';
import { gapIn, pressedPatch, strainedPatch } from '../../../support/patches.ts';

const devices = [serial, await openGpu()];

async function assertExact(patch) {
  for (const device of devices) {
    const gap = gapIn(patch, await analysed(patch.model, device, { tolerance: 1e-10 }));
    assert.ok(gap < 1e-8, `${device.description.name}: ${gap}`);
  }
}
const assertPatch = (mesh, idealisation) => assertExact(strainedPatch(mesh, idealisation));
const assertPressed = (mesh, idealisation) => assertExact(pressedPatch(mesh, idealisation));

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
  const model = modelOf(mesh, step, { idealisation, materials, thickness: 0.2 });
  return assertExact({ model, field: (_, y) => [35 + 2 * y], flux: [0, -60, 0] });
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
