import { mean, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { slopeOf } from '#engine/studies/meshfree/example.ts';
import { serial } from '../../../support/analysis.ts';
import {
  analysed,
  atNodes,
  box,
  cantilever,
  distorted,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  positionOf,
  relativeGap,
} from '../../../support/fem-models.ts';
import { errorOf, slit, solved, STRESS, timoshenko } from '../../../support/meshfree-models.ts';

test.each([
  ['quad4', 2],
  ['tri3', 2],
  ['quad4', 1],
])(
  "Timoshenko's cantilever in %s cells converges at the rates of degree %i",
  async (type, degree) => {
    const [sizes, errors] = [[4, 8, 12, 16], []];
    for (const rows of sizes) {
      const { model, displacement, stress } = timoshenko(type, rows);
      const outcome = await solved(model, serial, { degree });
      errors.push([
        errorOf(model, outcome, 'ux uy', displacement),
        errorOf(model, outcome, STRESS, stress),
      ]);
      const [tip] = nodesWhere(model.mesh, (x, y) => x === 48 && y === 6);
      if (degree === 2 || rows >= 12)
        expect(Math.abs(outcome.at(tip, 'uy')[0] / displacement(48, 6)[1] - 1)).toBeLessThan(0.01);
      expect(outcome.found('Reaction along y')).toBeCloseTo(1000, 4);
      expect(outcome.found('Points with no fit')).toBe(0);
    }
    // Each mesh is irregular in its own way, so a rate is the slope of a line through them all.
    const xs = sizes.map((rows) => Math.log(rows) - mean(sizes, Math.log));
    const rates = [0, 1].map(
      (kind) => -sum(xs, (x, i) => x * Math.log(errors[i][kind])) / sum(xs, (x) => x * x),
    );
    expect(rates[0]).toBeGreaterThan(degree + 1 - 0.25);
    expect(rates[1]).toBeGreaterThan(degree - 0.25);
  },
);

test('the soil slope settles as quadratic finite elements have it, and stands on its own weight', async () => {
  const [model, fine] = [slopeOf(10, 'quad4'), slopeOf(10, 'quad8')].map(({ mesh, analysis }) =>
    modelOf(mesh, [], analysis),
  );
  const [ours, theirs] = [await solved(model, serial), await analysed(fine, serial)];
  const places = new Map(
    Array.from(fine.mesh.nodeIds.keys(), (node) => [`${positionOf(fine.mesh, node)}`, node]),
  );
  const reference =
    (headings) =>
    (...position) =>
      theirs.at(places.get(`${position}`), headings);
  expect(errorOf(model, ours, 'ux uy', reference('ux uy'))).toBeLessThan(1e-3);
  expect(errorOf(model, ours, STRESS, reference(STRESS))).toBeLessThan(5e-3);
  expect(ours.found('Reaction along y')).toBeCloseTo(9.81 * (2 * 600 + 1.8 * 300), 3);
  expect(ours.found('Iterations')).toBeLessThan(25);
});

test('a solid cantilever two cells deep bends as a beam, though its cells are long', async () => {
  const model = cantilever(box('hex8', [12, 2, 2], [20, 1, 1]), {
    materials: [material({ ratio: 0 })],
  });
  const { found } = await solved(model, serial);
  expect(Math.abs(found('Largest displacement') / ((4 * 20 ** 3) / 210000) - 1)).toBeLessThan(0.01);
  expect(found('Points with no fit')).toBe(0);
});

test('a strip feels nothing of its neighbour across a narrow gap', async () => {
  const across = [0, 1, 2, 3, 3.1, 4.1, 5.1, 6.1];
  const mesh = blockMesh(
    [20, 7],
    (_, j) => (j === 3 ? undefined : 'quad4'),
    (u, v) => [20 * u, across[Math.round(7 * v)]],
  );
  const upper = facesWhere(mesh, (x, y) => x === 20 && y > 3);
  const [{ fixed }] = cantilever(mesh).analysis.steps;
  const { at, found } = await solved(
    modelOf(mesh, { fixed, faceLoads: [onFaces('traction', upper, 0, 1, 0)] }),
    serial,
  );
  const moved = nodesWhere(mesh, (_, y) => y <= 3).map((node) => Math.hypot(...at(node, 'ux uy')));
  expect(Math.max(...moved)).toBeLessThan(1e-8 * found('Largest displacement'));
});

test('the opening of a slit converges to that of finite elements', async () => {
  // The tip makes any method's error proportional to the spacing, so two spacings give the limit.
  const limitOf = async (solve, type, rows) => {
    const openings = [];
    for (const { model, mouth } of [slit(type, rows), slit(type, 2 * rows)]) {
      const { at } = await solve(model, serial);
      openings.push(at(mouth[0], 'uy')[0] - at(mouth[1], 'uy')[0]);
    }
    return 2 * openings[1] - openings[0];
  };
  const [ours, theirs] = [await limitOf(solved, 'quad4', 8), await limitOf(analysed, 'quad8', 6)];
  expect(Math.abs(ours / theirs - 1)).toBeLessThan(0.01);
});

test('nodes that all but coincide stay together', async () => {
  const across = (v) => (v === 0.5 ? 2.002 : v < 0.5 ? 6 * v : 6 * v - 1);
  const model = cantilever(
    blockMesh(
      [24, 6],
      () => 'tri3',
      (u, v) => [24 * u, u === 0.5 ? across(v) : 5 * v],
    ),
  );
  const { at, found } = await solved(model, serial);
  const [a, b] = nodesWhere(model.mesh, (x, y) => x === 12 && Math.abs(y - 2) < 0.01);
  expect(relativeGap([[at(a, 'ux uy'), at(b, 'ux uy')]])).toBeLessThan(1e-3);
  expect(found('Points with no fit')).toBe(6);
});

test('it says where the answer may be too stiff, and otherwise nothing', async () => {
  const notesOn = async (rows, more) =>
    (await solved(cantilever(box('quad4', [12, rows]), more), serial)).notes.join();
  expect(await notesOn(1)).toMatch(/far too stiff.* 48 integration points of 48/);
  const materials = [material({ ratio: 0.4999 })];
  expect(await notesOn(3, { materials, idealisation: 'plane-strain' })).toMatch(
    /M210000 is nearly incompressible/,
  );
  expect(await notesOn(3, { materials })).toBe('');
});

test('point loads and point supports act on true displacements, which are reciprocal', async () => {
  const mesh = distorted('tri3', [12, 4]);
  const [[left], [right], [a], [b]] = [
    [0, 0],
    [12, 0],
    [3, 4],
    [8, 4],
  ].map(([u, v]) => nodesWhere(mesh, (x, y) => Math.hypot(x - u, y - v) < 0.2));
  const fixed = atNodes(mesh, [left, right], (x) => (x ? [null, 0] : [0, 0]));
  const [first, second] = await Promise.all(
    [a, b].map((node) =>
      solved(modelOf(mesh, { fixed, nodalLoads: atNodes(mesh, [node], () => [0, -1]) }), serial),
    ),
  );
  expect(first.at(b, 'uy')[0] / second.at(a, 'uy')[0]).toBeCloseTo(1, 7);
  expect(first.at(left, 'ux uy')).toEqual([0, 0]);
  const share = positionOf(mesh, a)[0] / 12;
  expect(relativeGap([[first.columnOf('fy', 'reactions'), [1 - share, share]]])).toBeLessThan(1e-7);
});

test('the matrices that it writes reproduce a quadratic and its gradient', async () => {
  const model = cantilever(
    distorted('quad4', [7, 5], (i) => (i % 3 ? 'quad4' : 'tri3')),
    { thickness: 0.3 },
  );
  const outcome = await solved(model, serial, { shapeFunctions: 'write' });
  const [xs, ys, weights] = ['x', 'y', 'weight'].map((heading) =>
    outcome.columnOf(heading, 'points'),
  );
  expect(sum(weights)).toBeCloseTo(35 * 0.3, 10);
  const field = (x, y) => 1 + 2 * x - y + x * x - 3 * x * y;
  for (const [name, exact] of Object.entries({
    'shape-functions': field,
    'derivatives-x': (x, y) => 2 + 2 * x - 3 * y,
    'derivatives-y': (x) => -1 - 3 * x,
  })) {
    expect(outcome.described[name].shape).toEqual([xs.length, 48]);
    const [rows, columns, values] = outcome[name];
    const product = new Float64Array(xs.length);
    values.forEach(
      (value, i) =>
        (product[rows[i] - 1] += value * field(...positionOf(model.mesh, columns[i] - 1))),
    );
    expect(relativeGap([[product, xs.map((x, i) => exact(x, ys[i]))]])).toBeLessThan(1e-9);
  }
  expect(outcome['derivatives-z']).toBeUndefined();
});

test('what it cannot solve is refused by name, as is a part that is free', async () => {
  const mesh = box('quad4', [4, 4]);
  const refusal = (model, given) => solved(model, serial, given).catch(({ message }) => message);
  expect(await refusal(cantilever(mesh, { idealisation: 'axisymmetric' }))).toMatch(
    /cannot solve an axisymmetric model/,
  );
  expect(await refusal(modelOf(mesh, { physics: 'heat' }))).toMatch(
    /heat conduction, which Step 1 asks for/,
  );
  expect(await refusal(cantilever(mesh), { supports: [{ on: { x: 0 }, temperature: 1 }] })).toMatch(
    /heat conduction, which the supports/,
  );
  expect(await refusal(cantilever(mesh), { neighbours: 11 })).toBe(
    'Neighbours: degree 2 in 2D needs at least 12.',
  );
  expect(await refusal(cantilever(box('quad4', [3, 4])))).toMatch(/20 nodes, since a fit needs 21/);
  expect(await refusal({ ...cantilever(mesh), nodes: 150_001 }, { neighbours: 40 })).toMatch(
    /150,001 nodes: the limit with 40 neighbours in 2D is 150,000/,
  );
  expect(await refusal({ ...cantilever(mesh), nodes: 2e5 }, { shapeFunctions: 'write' })).toMatch(
    /cannot write the shape functions of 200,000 nodes/,
  );
  expect(await refusal(modelOf(mesh, {}))).toMatch(/free to move/);
});
