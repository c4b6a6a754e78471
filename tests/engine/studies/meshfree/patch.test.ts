import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { nodesOfElement } from '#engine/mesh/mesh.ts';
import { serial } from '../../../support/analysis.ts';
import {
  allElements,
  atNodes,
  box,
  distorted,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  outsideNodes,
  positionOf,
  twoMaterials,
} from '../../../support/fem-models.ts';
import { errorOf, solved, STRESS } from '../../../support/meshfree-models.ts';
import { gapIn, pressedPatch, strainedPatch } from '../../../support/patches.ts';

async function expectExact(patch, given = {}, bound = 1e-8) {
  const outcome = await solved(patch.model, serial, { tolerance: 1e-10, ...given });
  expect(gapIn(patch, outcome)).toBeLessThan(bound);
  return outcome.found('Points with no fit') / outcome.found('Integration points');
}

const irregular = (type, cells, typeAt) => distorted(type, cells, typeAt, [1, 0, 0]);

test.each([
  ['tri3', [6, 5]],
  ['quad4', [6, 5]],
  ['tri6', [4, 3]],
  ['quad8r', [4, 3]],
  ['tet4', [4, 3, 3]],
  ['wedge6', [4, 3, 3]],
  ['hex8r', [4, 3, 3]],
  ['tet10', [2, 2, 2]],
  ['wedge15', [2, 2, 2]],
  ['hex20', [2, 2, 2]],
])('irregular nodes in %s cells pass the patch tests', async (type, cells) => {
  const mesh = irregular(type, cells);
  const [first, second] =
    cells.length === 3 ? ['solid', 'solid'] : ['plane-stress', 'plane-strain'];
  expect(await expectExact(strainedPatch(mesh, second))).toBeLessThan(0.05);
  await expectExact(pressedPatch(mesh, first));
  await expectExact(pressedPatch(mesh, first), { degree: 1 });
});

test('so do mixed cells, clockwise ones, and those far from the origin', async () => {
  await expectExact(
    strainedPatch(
      irregular('hex8', [4, 3, 3], (i) => (i % 2 ? 'hex8' : 'wedge6')),
      'solid',
    ),
  );
  const clockwise = irregular('quad4', [6, 5], (i) => (i % 2 ? 'quad4' : 'tri3'));
  for (const element of allElements(clockwise)) nodesOfElement(clockwise, element).reverse();
  await expectExact(pressedPatch(clockwise, 'plane-stress'));
  const far = pressedPatch(irregular('tri3', [6, 5]), 'plane-stress');
  far.model.mesh.coordinates = far.model.mesh.coordinates.map(
    (value, i) => value + [5e5, 5e6, 0][i % 3],
  );
  await expectExact({ ...far, field: (x, y) => far.field(x - 5e5, y - 5e6, 0) });
});

test('so does any grading, with any neighbours', async () => {
  const power = fc.double({ min: 0.5, max: 3, noNaN: true });
  await fc.assert(
    fc.asyncProperty(
      power,
      power,
      fc.integer({ min: 12, max: 64 }),
      fc.constantFrom('tri3', 'quad4'),
      async (a, b, neighbours, type) => {
        const mesh = blockMesh(
          [8, 7],
          () => type,
          (u, v) => [1 + 3 * u ** a, v ** b],
        );
        // Few neighbours may lie almost on two lines, and rounding then shows in their fit.
        await expectExact(pressedPatch(mesh, 'plane-stress'), { neighbours }, 1e-6);
      },
    ),
    { numRuns: 10 },
  );
});

test('cells too uneven for a fit take their own shape functions, and are counted', async () => {
  const patch = pressedPatch(
    blockMesh(
      [6, 30],
      () => 'quad4',
      (u, v) => [1 + u ** 5, v],
    ),
    'plane-stress',
  );
  expect(await expectExact(patch)).toBeGreaterThan(0.05);
  const { notes } = await solved(patch.model, serial);
  expect(notes[0]).toMatch(
    /^Step 1: the nodes around \d+ integration points of 720 are too few or too uneven/,
  );
});

test.each([
  ['tri3', [6, 5]],
  ['quad4', [6, 5]],
  ['tet4', [4, 4, 4]],
])(
  'a column of %s cells under its own weight has the exact quadratic settlement',
  async (type, cells) => {
    const mesh = distorted(type, cells);
    const [width, height, depth] = cells;
    const rollers = (x, y, z) => [x % width ? null : 0, y ? null : 0, z % depth ? null : 0];
    const step = {
      fixed: atNodes(mesh, [...mesh.nodeIds.keys()], rollers),
      bodyLoads: [{ kind: 'gravity', elements: allElements(mesh), acceleration: [0, -10, 0] }],
    };
    const materials = [material({ modulus: 1000, ratio: 0.25, density: 2 })];
    const model = modelOf(mesh, step, {
      materials,
      idealisation: depth ? 'solid' : 'plane-strain',
    });
    const outcome = await solved(model, serial, { tolerance: 1e-10 });
    // The confined modulus is 1200, and the lateral stress a third of the vertical.
    expect(
      errorOf(model, outcome, 'ux uy', (_, y) => [0, (20 / 1200) * (y / 2 - height) * y]),
    ).toBeLessThan(1e-8);
    const stress = (_, y) => [1 / 3, 1, 1 / 3, 0].map((share) => 20 * share * (y - height));
    expect(errorOf(model, outcome, STRESS, stress)).toBeLessThan(1e-7);
    expect(outcome.found('Reaction along y')).toBeCloseTo(20 * width * height * (depth ?? 1), 6);
  },
);

test.each([
  ['a stiffer material', { modulus: 1000, ratio: 0 }, 1],
  ['a thinner sheet', { modulus: 1, ratio: 0 }, 0.25],
])('strain jumps cleanly into %s', async (_, second, thickness) => {
  const mesh = box('quad4', [8, 5]);
  const halves = twoMaterials(mesh, { modulus: 1, ratio: 0 }, second, (x) => x >= 4);
  halves.sections[1] = { ...halves.sections[1], thickness, material: thickness === 1 ? 1 : 0 };
  const step = {
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (x) => x === 0),
      () => [0, 0],
    ),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (x) => x === 8),
        -1 / thickness,
      ),
    ],
  };
  const model = modelOf(mesh, step, halves);
  const outcome = await solved(model, serial, { tolerance: 1e-11 });
  const stretch = (x) => [Math.min(x, 4) + Math.max(0, x - 4) / (second.modulus * thickness), 0];
  expect(errorOf(model, outcome, 'ux uy', stretch)).toBeLessThan(1e-8);
  expect(outcome.found('Points with no fit')).toBe(0);
});

test('nodal forces that stand for a traction, and an equation that keeps an edge straight, give even stress', async () => {
  const mesh = box('tri3', [6, 5]);
  const edge = nodesWhere(mesh, (x) => x === 6);
  const fixed = atNodes(mesh, outsideNodes(mesh), (x, y) => [x ? null : 0, y ? null : 0]);
  const shared = modelOf(mesh, {
    fixed,
    nodalLoads: atNodes(mesh, edge, (_, y) => [y % 5 ? 2 : 1]),
  });
  const others = edge.slice(1);
  const equation = {
    physics: 'elasticity',
    starts: Uint32Array.from(edge.keys(), (i) => 2 * i),
    nodes: Uint32Array.from(others.flatMap((node) => [node, edge[0]])),
    axes: new Uint32Array(2 * others.length),
    values: Float64Array.from(others.flatMap(() => [1, -1])),
  };
  const tied = modelOf(
    mesh,
    { fixed, nodalLoads: atNodes(mesh, [edge[0]], () => [10]) },
    { equations: [equation] },
  );
  const field = (x, y) => [x, -0.3 * y, 0].map((value) => (2 * value) / 210000);
  for (const model of [shared, tied]) await expectExact({ model, field, flux: [2, 0, 0, 0, 0, 0] });
});

test('rollers may be oblique, and change from step to step', async () => {
  const mesh = distorted('quad4', [6, 5]);
  const nodes = [...mesh.nodeIds.keys()];
  const steps = [0, 5].map((floor) => ({
    fixed: atNodes(mesh, nodes, (x, y) => [x ? null : 0, y === floor ? 0 : null]),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (_, y) => y === 5 - floor),
        7,
      ),
    ],
  }));
  const turned = (x, y) => [0.6 * x - 0.8 * y, 0.8 * x + 0.6 * y, 0];
  mesh.coordinates = Float64Array.from(nodes.flatMap((node) => turned(...positionOf(mesh, node))));
  const frames = [
    { kind: 'rectangular', a: turned(1, 0), b: turned(0, 1), nodes: Uint32Array.from(nodes) },
  ];
  await expectExact({
    model: modelOf(mesh, steps, { frames }),
    field: (x, y) =>
      turned(0.3 * (0.6 * x + 0.8 * y), 5 + 0.8 * x - 0.6 * y).map((u) => (7 * u) / 210000),
    flux: [-7 * 0.64, -7 * 0.36, 0, 7 * 0.48, 0, 0],
  });
});
