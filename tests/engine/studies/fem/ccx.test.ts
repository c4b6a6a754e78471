import { describe, expect, test } from 'vitest';
import { deckText } from '#engine/formats/deck-writer.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { ELEMENT_TYPES, SHAPES } from '#engine/mesh/mesh.ts';
import { openGpu, serial } from '../../../support/analysis.ts';
import { hasCcx, solvedByCcx, stressesByCcx } from '../../../support/ccx.ts';
import {
  allElements,
  analysed,
  atNodes,
  box,
  cantilever,
  facesWhere,
  gapFrom,
  HARD_CASES,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  relativeGap,
} from '../../../support/fem-models.ts';

const gpu = await openGpu();

async function expectSame(model, devices = [serial], bound = 1e-5) {
  const reference = solvedByCcx([...deckText(model)].join(''));
  for (const device of devices)
    expect(gapFrom(reference, await analysed(model, device))).toBeLessThan(bound);
}

/** Curved, unless CalculiX's reduced linear elements are to agree. They do on rectangles. */
function partOf(type) {
  const { dimension } = SHAPES[ELEMENT_TYPES.indexOf(type)];
  const bend = /[48]r$/.test(type) && type !== 'quad8r' ? 0 : 0.3;
  return blockMesh(
    [4, 3, 2].slice(0, dimension),
    () => type,
    (u, v, w) => [
      1 + 4 * u,
      2 * v + bend * u * u * (1 + v),
      dimension === 3 ? w + bend * u * v * w : 0,
    ],
  );
}

describe.skipIf(!hasCcx)('as CalculiX has it', () => {
  test.for(Object.keys(HARD_CASES))('%s, on both devices', (name) =>
    expectSame(HARD_CASES[name](), [serial, gpu]),
  );

  test.for(ELEMENT_TYPES)('%s under every kind of load, with properties that vary', (type) => {
    const mesh = partOf(type);
    const elements = allElements(mesh);
    const every = [...mesh.nodeIds.keys()];
    const step = {
      fixed: atNodes(
        mesh,
        nodesWhere(mesh, (x) => x === 1),
        () => [0, 0, 0],
      ),
      faceLoads: [
        onFaces(
          'pressure',
          facesWhere(mesh, (x, y) => x + y > 4),
          30,
        ),
      ],
      bodyLoads: [
        { kind: 'gravity', elements, acceleration: [1, -9, 0] },
        { kind: 'spin', elements, speedSquared: 4, point: [0, 1, 0], axis: [0, 0, 1] },
      ],
      temperatures: atNodes(mesh, every, (x, y, z) => [20 + 10 * x * y + 40 * z * z]),
    };
    const table = (...rows) => rows.map(([temperature, ...values]) => ({ temperature, values }));
    const steel = {
      ...material(),
      elastic: table([0, 210000, 0.3], [90, 150000, 0.35]),
      expansion: table([10, 1e-5], [70, 2e-5]),
      expansionZero: 5,
    };
    const more = {
      materials: [steel],
      initialTemperatures: atNodes(mesh, every, () => [15]),
      thickness: 1000,
    };
    return expectSame(
      modelOf(
        mesh,
        step,
        SHAPES[mesh.elementTypes[0]].dimension === 2
          ? { ...more, idealisation: 'plane-strain' }
          : more,
      ),
    );
  });

  test.for(ELEMENT_TYPES.filter((type) => !['quad4r', 'hex8r'].includes(type)))(
    '%s conducts heat, and then expands',
    async (type) => {
      const mesh = partOf(type);
      const base = nodesWhere(mesh, (x) => x === 1);
      const heat = {
        physics: 'heat',
        fixed: atNodes(mesh, base, () => [100]),
        faceLoads: [
          onFaces(
            'film',
            facesWhere(mesh, (x) => x === 5),
            20,
            30,
          ),
          onFaces(
            'flux',
            facesWhere(mesh, (x, y) => x < 4 && x + y > 2.5),
            70,
          ),
        ],
        bodyLoads: [{ kind: 'source', elements: allElements(mesh), power: 50 }],
      };
      const more = {
        materials: [material({ conductivity: [50, 20, 35] })],
        initialTemperatures: atNodes(mesh, [...mesh.nodeIds.keys()], () => [20]),
        ...(SHAPES[mesh.elementTypes[0]].dimension === 2 && { idealisation: 'plane-strain' }),
      };
      await expectSame(modelOf(mesh, heat, more));
      await expectSame(
        modelOf(mesh, [heat, { heatStep: 0, fixed: atNodes(mesh, base, () => [0, 0, 0]) }], more),
      );
    },
  );

  // Along a six-node wedge, CalculiX extrapolates only part of the way.
  test.for(ELEMENT_TYPES.filter((type) => type !== 'wedge6'))(
    '%s has its stresses at the nodes',
    async (type) => {
      const mesh = partOf(type);
      const model = cantilever(
        mesh,
        SHAPES[mesh.elementTypes[0]].dimension === 2
          ? { idealisation: 'plane-strain', thickness: 1000 }
          : {},
      );
      const { at } = await analysed(model, serial);
      const pairs = [...stressesByCcx([...deckText(model)].join(''))].map(([id, values]) => [
        at(id - 1, 'sxx syy szz sxy syz szx'),
        values,
      ]);
      expect(pairs).toHaveLength(mesh.nodeIds.length);
      expect(relativeGap(pairs)).toBeLessThan(1e-4);
    },
  );

  test('supports and forces along axes of their own, over three steps', () => {
    const mesh = box('tet10', [4, 2, 2]);
    const [root, tip] = [0, 4].map((end) => nodesWhere(mesh, (x) => x === end));
    const frames = [
      { kind: 'rectangular', a: [1, 1, 0.5], b: [-1, 2, 0], nodes: Uint32Array.from(tip) },
      { kind: 'cylindrical', a: [0, -1, -1], b: [1, -1, -1], nodes: Uint32Array.from(root) },
    ];
    const held = (turn, slide) =>
      atNodes(mesh, [...root, ...tip], (x) => (x === 0 ? [0, turn, 0] : [null, slide]));
    const pushed = (force) => atNodes(mesh, tip, () => [force, null, -force]);
    const steps = [
      { fixed: held(0, null), nodalLoads: pushed(5) },
      { fixed: held(1e-3, 2e-3), nodalLoads: pushed(9) },
      { fixed: held(-1e-3, 1e-3), nodalLoads: pushed(-20) },
    ];
    return expectSame(modelOf(mesh, steps, { frames }), [serial, gpu]);
  });

  test('a cantilever of reduced bricks, which only hourglass control holds up', () =>
    expectSame(cantilever(box('hex8r', [8, 1, 1])), [serial, gpu]));
});
