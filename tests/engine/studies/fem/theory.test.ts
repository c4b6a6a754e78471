import { expect, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { ELEMENT_TYPES, SHAPES } from '#engine/mesh/mesh.ts';
import { serial } from '../../../support/analysis.ts';
import {
  allElements,
  analysed,
  atNodes,
  box,
  cantilever,
  facesWhere,
  material,
  modelOf,
  nodesWhere,
  onFaces,
  outsideNodes,
  positionOf,
  relativeGap,
  twoMaterials,
} from '../../../support/fem-models.ts';

const E = 210000;
const { exp, cos, sin, SQRT2, PI } = Math;

/** A harmonic function solves the heat equation, and its gradient solves Navier's. */
const FIELDS = {
  2: {
    heat: (x, y) => [exp(x) * cos(y)],
    elasticity: (x, y) => [exp(x) * cos(y), -exp(x) * sin(y)],
  },
  3: {
    heat: (x, y, z) => [exp(SQRT2 * x) * cos(y) * cos(z)],
    elasticity: (x, y, z) =>
      [SQRT2 * cos(y) * cos(z), -sin(y) * cos(z), -cos(y) * sin(z)].map(
        (value) => exp(SQRT2 * x) * value,
      ),
  },
};

async function errorOf(type, dimension, side, physics) {
  const bent = (...shares) =>
    shares
      .slice(0, dimension)
      .map((own, axis) => own + 0.1 * sin(2 * shares[(axis + 1) % dimension] + own));
  const mesh = blockMesh(new Array(dimension).fill(side), () => type, bent);
  const field = FIELDS[dimension][physics];
  const model = modelOf(mesh, { physics, fixed: atNodes(mesh, outsideNodes(mesh), field) });
  const { at } = await analysed(model, serial, { tolerance: 1e-11 });
  const errors = [...mesh.nodeIds.keys()].flatMap((node) => {
    const found = at(node, physics === 'heat' ? 'T' : 'ux uy uz');
    return field(...positionOf(mesh, node)).map((value, axis) => found[axis] - value);
  });
  const inside = mesh.nodeIds.length - outsideNodes(mesh).length;
  return Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / inside);
}

test.for(ELEMENT_TYPES)('%s converges at the rate of its degree', async (type) => {
  const { dimension, nodes, corners } = SHAPES[ELEMENT_TYPES.indexOf(type)];
  const degree = nodes.length > corners ? 2 : 1;
  const side = (dimension === 2 ? 16 : 8) / degree;
  for (const physics of ['elasticity', 'heat']) {
    const [coarse, fine] = [
      await errorOf(type, dimension, side, physics),
      await errorOf(type, dimension, 2 * side, physics),
    ];
    expect(Math.log2(coarse / fine), physics).toBeGreaterThan(degree + 0.8);
  }
});

test("a thick tube under pressure has Lamé's stresses, held by axes of its own", async () => {
  const angle = 0.7;
  const place = (u, v) => [(1 + u) * cos(0.2 + angle * v), (1 + u) * sin(0.2 + angle * v)];
  const mesh = blockMesh([12, 6], () => 'quad8', place);
  const cut = nodesWhere(mesh, (x, y) => Math.abs(Math.abs(Math.atan2(y, x) - 0.55) - 0.35) < 1e-9);
  const step = {
    fixed: atNodes(mesh, cut, () => [null, 0]),
    faceLoads: [
      onFaces(
        'pressure',
        facesWhere(mesh, (x, y) => Math.hypot(x, y) < 1.001),
        30,
      ),
    ],
  };
  const frames = [
    { kind: 'cylindrical', a: [0, 0, 0], b: [0, 0, 1], nodes: Uint32Array.from(cut) },
  ];
  const { at, found } = await analysed(modelOf(mesh, step, { frames }), serial);
  const radial = (r) => (10 * (0.7 * r + (1.3 * 4) / r)) / E;
  const pairs = [...mesh.nodeIds.keys()].map((node) => {
    const [x, y] = positionOf(mesh, node);
    return [
      at(node, 'ux uy'),
      [x, y].map((own) => (own * radial(Math.hypot(x, y))) / Math.hypot(x, y)),
    ];
  });
  expect(relativeGap(pairs)).toBeLessThan(1e-5);
  expect(found('Reaction along x')).toBeCloseTo(-30 * (sin(0.9) - sin(0.2)), 5);
  expect(found('Imbalance')).toBeLessThan(1e-7);
});

test('a spinning disc has the stress of theory at its middle', async () => {
  const mesh = box('quad8', [20, 1], [1, 0.01]);
  const spin = {
    kind: 'spin',
    elements: allElements(mesh),
    speedSquared: 400,
    point: [0, 5, 0],
    axis: [0, 1, 0],
  };
  const step = { fixed: atNodes(mesh, [0], () => [0, 0]), bodyLoads: [spin] };
  const { at } = await analysed(modelOf(mesh, step, { idealisation: 'axisymmetric' }), serial);
  expect(relativeGap([[at(0, 'sxx szz'), [165, 165]]])).toBeLessThan(2e-3);
});

test('the weight of two materials rests on the supports, in the full circle', async () => {
  const mesh = box('tri6', [4, 4], [2, 4]);
  const step = {
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (_, y) => y === 0),
      () => [null, 0],
    ),
    bodyLoads: [{ kind: 'gravity', elements: allElements(mesh), acceleration: [0, -10, 0] }],
  };
  const more = twoMaterials(mesh, { density: 1 }, { density: 5 }, (_, y) => y >= 3);
  const { found } = await analysed(
    modelOf(mesh, step, { ...more, idealisation: 'axisymmetric' }),
    serial,
  );
  expect(found('Reaction along y')).toBeCloseTo(10 * 4 * PI * (3 + 5), 4);
  expect(found('Load along y')).toBeCloseTo(-10 * 4 * PI * (3 + 5), 4);
});

test('stress is averaged within a material, and a shared node reports the greater', async () => {
  const mesh = box('hex8', [2, 2, 1]);
  const fixed = atNodes(mesh, [...mesh.nodeIds.keys()], (x) => [1e-3 * x, 0, 0]);
  const more = twoMaterials(
    mesh,
    { modulus: 1000, ratio: 0 },
    { modulus: 5000, ratio: 0 },
    (_, y) => y >= 1,
  );
  const { at, columnOf } = await analysed(modelOf(mesh, { fixed }, more), serial);
  for (const node of mesh.nodeIds.keys())
    expect(at(node, 'sxx')[0]).toBeCloseTo(positionOf(mesh, node)[1] < 1 ? 1 : 5, 9);
  const sides = [...columnOf('material', 'interfaces')];
  expect(sides).toEqual(new Array(6).fill([1, 2]).flat());
  sides.forEach((side, row) =>
    expect(at(row, 'sxx', 'interfaces')[0]).toBeCloseTo(side === 1 ? 1 : 5, 9),
  );
});

test('a face that equations tie to one moved node pushes back on that node', async () => {
  const bar = box('hex20', [4, 2, 2]);
  const pilot = bar.nodeIds.length;
  const mesh = {
    ...bar,
    nodeIds: Uint32Array.of(...bar.nodeIds, 9999),
    coordinates: Float64Array.of(...bar.coordinates, 9, 9, 9),
  };
  const end = nodesWhere(bar, (x) => x === 4);
  const equations = [
    {
      physics: 'elasticity',
      starts: Uint32Array.from({ length: end.length + 1 }, (_, i) => 2 * i),
      nodes: Uint32Array.from(end.flatMap((node) => [node, pilot])),
      axes: new Uint32Array(2 * end.length),
      values: Float64Array.from(end.flatMap(() => [1, -1])),
    },
  ];
  const rollers = (...position) => position.map((own) => (own === 0 ? 0 : null));
  const all = [...mesh.nodeIds.keys()];
  const moved = { fixed: atNodes(mesh, all, (x, y, z) => (x === 9 ? [0.002] : rollers(x, y, z))) };
  const pulled = {
    fixed: atNodes(mesh, all, rollers),
    nodalLoads: atNodes(mesh, [pilot], () => [840]),
  };
  const { at, columnOf } = await analysed(modelOf(mesh, [moved, pulled], { equations }), serial);
  expect(columnOf('fx', 'reactions-step-1').at(-1)).toBeCloseTo((E * 4 * 0.002) / 4, 4);
  for (const node of [pilot, ...end]) expect(at(node, 'ux')[0]).toBeCloseTo((840 * 4) / (E * 4), 9);
});

test('a slender beam whose tip is moved gives the small force of beam theory', async () => {
  const mesh = box('hex20', [100, 1, 1], [300, 1, 1]);
  const fixed = atNodes(
    mesh,
    nodesWhere(mesh, (x) => x % 300 === 0),
    (x) => (x === 0 ? [0, 0, 0] : [null, 1]),
  );
  const { columnOf, found } = await analysed(
    modelOf(mesh, { fixed }, { materials: [material({ ratio: 0 })] }),
    serial,
  );
  const tip = columnOf('fy', 'reactions').reduce(
    (sum, force, row) =>
      sum + (mesh.coordinates[3 * (columnOf('node', 'reactions')[row] - 1)] > 0 ? force : 0),
    0,
  );
  expect(tip / ((3 * E) / 12 / 300 ** 3)).toBeCloseTo(1, 3);
  expect(found('Imbalance')).toBeLessThan(1e-5);
});

test('iterations stay nearly flat as the mesh grows, unlike those of the diagonal', async () => {
  const iterations = async (type, side, given) =>
    (await analysed(cantilever(box(type, [side, side, side])), serial, given)).found('Iterations');
  for (const [type, small, large] of [
    ['hex8', 8, 24],
    ['tet10', 4, 12],
  ])
    expect(await iterations(type, large)).toBeLessThanOrEqual((await iterations(type, small)) + 5);
  expect(await iterations('hex8', 16, { preconditioner: 'diagonal' })).toBeGreaterThan(100);
});

test('a slab of insulation under a very strong film passes the flux of theory', async () => {
  const mesh = box('tet10', [6, 4, 4], [0.1, 0.1, 0.1]);
  const step = {
    physics: 'heat',
    fixed: atNodes(
      mesh,
      nodesWhere(mesh, (x) => x === 0),
      () => [293],
    ),
    faceLoads: [
      onFaces(
        'film',
        facesWhere(mesh, (x) => x === 0.1),
        298,
        1e6,
      ),
    ],
  };
  const { found } = await analysed(
    modelOf(mesh, step, { materials: [material({ conductivity: [0.03, 0.03, 0.03] })] }),
    serial,
  );
  expect(found('Largest heat flux')).toBeCloseTo(1.5, 5);
  expect(found('Net heat in, by')).toBeCloseTo(0.015, 6);
});

test('elimination finishes a thin plate, which bends as a wide beam', async () => {
  const mesh = box('hex20', [10, 1, 4], [300, 1, 120]);
  const { found, notes } = await analysed(
    cantilever(mesh, { materials: [material({ ratio: 0 })] }),
    serial,
  );
  expect(notes[0]).toMatch(/elimination/);
  expect(found('Iterations')).toBeLessThan(100);
  expect(found('Largest displacement') / ((4 * 300 ** 3) / E)).toBeCloseTo(1, 2);
});
