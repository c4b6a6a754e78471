import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#engine/errors.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { nodesOfElement } from '#engine/mesh/mesh.ts';
import { Elimination } from '#engine/studies/fem/elimination.ts';
import { faultOf } from '#engine/studies/fem/faults.ts';
import { serial } from '../../../support/analysis.ts';
import {
  allElements,
  analysed,
  atNodes,
  box,
  cantilever,
  distorted,
  facesWhere,
  onFaces,
  material,
  modelOf,
  nodesWhere,
} from '../../../support/fem-models.ts';

/** It must be shown, and give no numbers. */
async function expectFault(model, message, elements) {
  expect(faultOf(model).message).toMatch(message);
  if (elements) expect([...faultOf(model).elements]).toEqual(elements);
  await expect(analysed(model, serial)).rejects.toThrow(InputError);
}

const heldAt = (mesh, test, values = [0, 0, 0]) => ({
  fixed: atNodes(mesh, nodesWhere(mesh, test), () => values),
});

function swap(mesh, element, a, b) {
  const nodes = nodesOfElement(mesh, element);
  [nodes[a], nodes[b]] = [nodes[b], nodes[a]];
  return mesh;
}

test('a part that can move is told how', async () => {
  const mesh = box('hex8', [3, 2, 2]);
  await expectFault(modelOf(mesh, {}), /slide along x, y and z, and turn about x, y and z/);
  await expectFault(
    modelOf(
      mesh,
      heldAt(mesh, (x) => x === 0, [0, 0, null]),
    ),
    /free to move: it can slide along z\. /,
  );
  await expectFault(
    modelOf(
      mesh,
      heldAt(mesh, (x, y) => x + y === 0),
    ),
    /it can turn about z\. /,
  );
  const steps = [heldAt(mesh, (x) => x === 0), heldAt(mesh, (x) => x === 0, [0])];
  await expectFault(
    modelOf(mesh, steps),
    /in Step 2: it can slide along y and z, and turn about x/,
  );
  await expectFault(modelOf(mesh, { physics: 'heat' }), /any temperature/);
  const ring = box('quad4', [2, 2]);
  await expectFault(
    modelOf(
      ring,
      heldAt(ring, (x) => x === 0, [0]),
      { idealisation: 'axisymmetric' },
    ),
    /slide along y\. /,
  );
});

test('a loose piece and a hinged one are named, and a piece that two hinges hold is solved', async () => {
  const pieces = (cells) =>
    blockMesh(
      [3, 3, 1],
      (i, j) => (cells.includes(`${i}${j}`) ? 'hex8' : undefined),
      (u, v, w) => [3 * u, 3 * v, w],
    );
  const [loose, hinged, braced] = ['00 20 21', '00 11', '00 11 20'].map(pieces);
  await expectFault(
    modelOf(
      loose,
      heldAt(loose, (x) => x === 0),
    ),
    /elements 2 and 3 is free to move/,
    [1, 2],
  );
  await expectFault(
    modelOf(
      hinged,
      heldAt(hinged, (x) => x === 0),
    ),
    /element 2 is free to move.*turn about z/,
    [1],
  );
  const step = {
    ...heldAt(braced, (_, y) => y === 0),
    nodalLoads: atNodes(
      braced,
      nodesWhere(braced, (_, y) => y === 2),
      () => [1],
    ),
  };
  expect((await analysed(modelOf(braced, step), serial)).found('Reaction along x')).toBeCloseTo(-4);
});

test('a part is free just where its supports leave a rigid motion, by the rank of those', () => {
  const mesh = distorted('hex8', [2, 2, 2]);
  const support = fc.tuple(fc.nat(26), fc.nat(2));
  fc.assert(
    fc.property(fc.array(support, { minLength: 5, maxLength: 9 }), (supports) => {
      const rows = supports.map(([node, axis]) => {
        const r = mesh.coordinates.subarray(3 * node);
        return [0, 0, 0, 0, 0, 0]
          .with(axis, 1)
          .with(3 + ((axis + 1) % 3), r[(axis + 2) % 3])
          .with(3 + ((axis + 2) % 3), -r[(axis + 1) % 3]);
      });
      const basis = [];
      for (let row of rows) {
        for (const unit of basis) {
          const along = row.reduce((sum, value, i) => sum + value * unit[i], 0);
          row = row.map((value, i) => value - along * unit[i]);
        }
        if (Math.hypot(...row) > 1e-9) basis.push(row.map((value) => value / Math.hypot(...row)));
      }
      const [nodes, axes] = [0, 1].map((i) => Uint32Array.from(supports, (each) => each[i]));
      const fixed = { nodes, axes, values: new Float64Array(nodes.length) };
      expect(faultOf(modelOf(mesh, { fixed })) === undefined).toBe(basis.length === 6);
    }),
    { numRuns: 300 },
  );
});

test('inverted, twisted and overlapping elements are named', async () => {
  await expectFault(
    cantilever(swap(box('tet4', [2, 2, 2]), 7, 0, 1)),
    /Inverted or flat: element 8\./,
    [7],
  );
  await expectFault(cantilever(swap(box('tet10', [2, 2, 2]), 7, 1, 2)), /element 8\./, [7]);
  await expectFault(cantilever(swap(box('quad4', [3, 3]), 4, 1, 2)), /element 5\./, [4]);
  const folded = box('tri3', [2, 2]);
  folded.coordinates.set([1.5, 0.2], 3 * 4);
  await expectFault(cantilever(folded), /Inverted/, [3]);
  const across = distorted('quad4', [2, 2], undefined, [-0.5, 0]);
  await expectFault(
    cantilever(across, { idealisation: 'axisymmetric' }),
    /negative radius/,
    [0, 2],
  );
});

test('plane elements may run different ways round, side by side', () => {
  expect(faultOf(cantilever(swap(box('tri3', [3, 3]), 8, 0, 1)))).toBeUndefined();
});

test('a missing or impossible material is named', async () => {
  const mesh = box('hex8', [3, 1, 1]);
  const sections = [{ elements: Uint32Array.of(0, 2), material: 0, thickness: 1 }];
  await expectFault(cantilever(mesh, { sections }), /No material: element 2\./, [1]);
  await expectFault(
    cantilever(mesh, { materials: [material({ ratio: 0.5 })] }),
    /Poisson's ratio of 0.5/,
  );
  await expectFault(
    cantilever(mesh, { materials: [{ name: 'Air' }] }),
    /Air has no Young's modulus/,
  );
  const bodyLoads = [{ kind: 'gravity', elements: allElements(mesh), acceleration: [0, 0, 1] }];
  const materials = [{ ...material(), density: undefined }];
  await expectFault(
    modelOf(mesh, { ...heldAt(mesh, (x) => x === 0), bodyLoads }, { materials }),
    /no density/,
  );
});

test('equations that contradict the supports are refused', async () => {
  const mesh = box('quad4', [1, 1]);
  const equations = [
    {
      physics: 'elasticity',
      starts: Uint32Array.of(0, 2),
      ...atNodes(mesh, [0, 1], (x) => [1 - 2 * x]),
    },
  ];
  await expectFault(
    modelOf(mesh, { fixed: atNodes(mesh, [0, 1], (x) => [x, 0]) }, { equations }),
    /contradict each other at node 1/,
  );
});

test('whatever the free unknowns are, the dependent ones satisfy every equation', () => {
  const term = fc.tuple(fc.nat(7), fc.constantFrom(-3, -1, 0.5, 1, 2));
  fc.assert(
    fc.property(
      fc.array(fc.array(term, { minLength: 1, maxLength: 4 }), { maxLength: 9 }),
      (lists) => {
        const elimination = new Elimination(1e-10);
        const equations = lists.map((terms) => new Map(terms));
        for (const sum of equations) expect(elimination.require(sum)).toBe(true);
        const free = (unknown) => Math.sin(unknown + 1);
        const total = (terms, valueOf) =>
          [...terms].reduce((sum, [unknown, share]) => sum + share * valueOf(unknown), 0);
        const dependents = new Map(elimination.dependents());
        const valueOf = (unknown) =>
          dependents.has(unknown) ? total(dependents.get(unknown), free) : free(unknown);
        for (const sum of equations) expect(total(sum, valueOf)).toBeCloseTo(0, 8);
      },
    ),
  );
});

test('a single row of reduced quadratic bricks is refused, unless its supports stop it hourglassing', async () => {
  const mesh = box('hex20r', [3, 1, 1]);
  await expect(analysed(cantilever(mesh), serial)).rejects.toThrow(
    /hourglassing: elements 1, 2 and 3/,
  );
  const rollers = (x, y, z) => [
    x === 0 ? 0 : x === 3 ? 0.003 : null,
    y === 0 ? 0 : null,
    z === 0 ? 0 : null,
  ];
  const { found } = await analysed(
    modelOf(mesh, { fixed: atNodes(mesh, [...mesh.nodeIds.keys()], rollers) }),
    serial,
  );
  expect(found('Largest von Mises')).toBeCloseTo(210, 4);
});

test('a part that is held along one oblique edge is free, though its coordinates are rounded', async () => {
  const mesh = box('hex8', [4, 2, 2]);
  const step = heldAt(mesh, (_, y, z) => y + z === 0);
  const [p, q] = [
    [0.36, 0.48, -0.8],
    [-0.8, 0.6, 0],
  ];
  for (const node of mesh.nodeIds.keys()) {
    const [x, y, z] = mesh.coordinates.subarray(3 * node).map((value) => value / 7);
    mesh.coordinates.set(
      [0.48, 0.64, 0.6].map((r, i) => Number((x * p[i] + y * q[i] + z * r).toFixed(4))),
      3 * node,
    );
  }
  await expectFault(modelOf(mesh, step), /oblique axis/);
});

test('two nodes that only one equation holds are free', async () => {
  const bar = box('quad4', [1, 1]);
  const mesh = {
    ...bar,
    nodeIds: Uint32Array.of(...bar.nodeIds, 8, 9),
    coordinates: Float64Array.of(...bar.coordinates, 5, 5, 0, 6, 6, 0),
  };
  const equations = [
    { physics: 'elasticity', starts: Uint32Array.of(0, 3), ...atNodes(mesh, [1, 4, 5], () => [1]) },
  ];
  await expectFault(
    modelOf(
      mesh,
      heldAt(mesh, (x) => x === 0),
      { equations },
    ),
    /Node 8 has no element/,
  );
});

test('loads that a plane or axisymmetric model cannot carry are refused, and so is a negative film', async () => {
  const mesh = distorted('quad4', [2, 2], undefined, [1, 0]);
  const loaded = (idealisation, load) =>
    modelOf(
      mesh,
      { ...heldAt(mesh, (_, y) => y === 0), bodyLoads: [{ elements: allElements(mesh), ...load }] },
      { idealisation },
    );
  const spin = (axis, point = [0, 0, 0]) => ({ kind: 'spin', speedSquared: 1, axis, point });
  await expectFault(
    loaded('plane-strain', { kind: 'gravity', acceleration: [0, 0, -9] }),
    /gravity.*must act in x and y/,
  );
  await expectFault(loaded('plane-strain', spin([0.6, 0, 0.8])), /spin/);
  await expectFault(loaded('axisymmetric', spin([0, 0, 1])), /about that axis/);
  await expectFault(loaded('axisymmetric', spin([0, 1, 0], [1, 0, 0])), /about that axis/);
  expect(faultOf(loaded('plane-stress', spin([0.6, 0.8, 0], [1, 2, 0])))).toBeUndefined();
  await expectFault(
    modelOf(mesh, { physics: 'heat', faceLoads: [onFaces('film', facesWhere(mesh), 20, -1)] }),
    /film coefficient is below 0/,
  );
});
