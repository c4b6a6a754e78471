import { max, range, sum } from 'd3-array';
import { hcl } from 'd3-color';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { FACES } from '#engine/mesh/mesh.ts';
import { vectorAt } from '#engine/mesh/vectors.ts';
import { Exhibit } from '#engine/studies/fem/view/exhibit.ts';
import { femFigure } from '#engine/studies/fem/view/figure.ts';
import { coloursOfKey, legendOf } from '#engine/studies/fem/view/key.ts';
import { principalStress } from '#engine/studies/fem/view/quantities.ts';
import { formatValue } from '#engine/wording.ts';
import { pixelsOf } from '../../../support/workbench.ts';

test('principal stresses fall in order, and have the invariants of the tensor', async () => {
  const component = fc.oneof(fc.constant(0), fc.constant(5), fc.integer({ min: -99, max: 99 }));
  await fc.assert(
    fc.property(fc.array(component, { minLength: 6, maxLength: 6 }), (stress) => {
      const columns = stress.map((value) => Float64Array.of(value));
      const [a, b, c] = range(3).map((rank) => principalStress(columns, rank)[0]);
      const [xx, yy, zz, xy, yz, zx] = stress;
      expect(Math.min(a - b, b - c)).toBeGreaterThan(-1e-9);
      expect([a + b + c, a * b + b * c + c * a, a * b * c]).toEqual(
        [
          xx + yy + zz,
          xx * yy + yy * zz + zz * xx - xy ** 2 - yz ** 2 - zx ** 2,
          xx * yy * zz + 2 * xy * yz * zx - xx * yz ** 2 - yy * zx ** 2 - zz * xy ** 2,
        ].map((invariant) => expect.closeTo(invariant, 6)),
      );
    }),
    { numRuns: 500 },
  );
});

/** Two unit bricks along x, far from the origin, of two materials. They are held at one end, and pressed at the other. */
function twoBricks() {
  const FAR = 1e9;
  const mesh = blockMesh(
    [2, 1, 1],
    () => 'hex8',
    (u, v, w) => [FAR + 2 * u, v, w],
  );
  const x = (node) => mesh.coordinates[3 * node] - FAR;
  const nodesAt = (at) => Uint32Array.from(range(12).filter((node) => x(node) === at));
  const column = (valueAt) => Float64Array.from(range(12), (node) => valueAt(x(node)));
  const zeros = (count, length) => range(count).map(() => new Float64Array(length));
  const analysis = {
    ...blankAnalysis('solid'),
    materials: [{ name: 'soft' }, { name: '<stiff>' }],
    sections: [0, 1].map((i) => ({ elements: Uint32Array.of(i), material: i, thickness: 1 })),
    steps: [
      {
        name: 'press',
        physics: 'elasticity',
        fixed: { nodes: nodesAt(0), axes: new Uint32Array(4), values: new Float64Array(4) },
        nodalLoads: {
          nodes: new Uint32Array(),
          axes: new Uint32Array(),
          values: new Float64Array(),
        },
        faceLoads: [
          { kind: 'pressure', faces: Uint32Array.of(FACES + 3), values: Float64Array.of(7) },
        ],
        bodyLoads: [],
      },
    ],
  };
  const joint = Uint32Array.from([...nodesAt(1)].flatMap((node) => [node, node]));
  const solution = {
    physics: 'elasticity',
    unknowns: [column((x) => -1e-4 * x), ...zeros(2, 12)],
    fluxes: [column((x) => (x < 1 ? 10 : 30)), ...zeros(5, 12)],
    interfaces: {
      nodes: joint,
      materials: joint.map((_, row) => row % 2),
      fluxes: [Float64Array.from(joint, (_, row) => (row % 2 ? 30 : 10)), ...zeros(5, 8)],
    },
    reactions: { nodes: nodesAt(0), values: [new Float64Array(4).fill(1.75), ...zeros(2, 4)] },
  };
  return { model: { mesh, analysis }, solution };
}
const LOOK = { step: 0, colouring: 'mises', scale: 0, conditions: true, reactions: true };

test('stress jumps where materials meet, in the contours and in the probe', () => {
  const { model, solution } = twoBricks();
  const exhibit = new Exhibit(model);
  const { shades, key } = exhibit.draw(LOOK, solution);
  expect(key).toMatchObject({ low: 10, high: 30 });
  expect(new Set(shades.map((shade) => Math.abs(Math.round(100 * shade))))).toEqual(
    new Set([0, 100]),
  );
  const above = (x) => exhibit.touch({ point: [x, 0.1, 0], direction: [0, 0, -1] });
  expect(above(-0.01).words).toMatch(/^Von Mises stress 10 .*element 1 .*soft$/);
  expect(above(0.01).words).toMatch(/^Von Mises stress 30 .*element 2 .*<stiff>$/);
  const { groups } = exhibit.pin(above(0.01).node).readings;
  expect(groups.slice(1).map(({ title, facts }) => [title, facts[0][1]])).toEqual([
    ['Stress in soft', '10'],
    ['Stress in <stiff>', '30'],
  ]);
});

test('the automatic scale is round and shows the movement, and a typed one is exact', () => {
  const { model, solution } = twoBricks();
  const lengthAt = (scale) => {
    const { positions, size, deformation } = new Exhibit(model).draw({ ...LOOK, scale }, solution);
    const xs = range(positions.length / 3).map((vertex) => vectorAt(positions, vertex)[0]);
    return [deformation, 1 + size * max(xs)];
  };
  expect(lengthAt('auto')).toEqual([1000, expect.closeTo(1.8, 5)]);
  expect(lengthAt(2500)).toEqual([2500, expect.closeTo(1.5, 5)]);
  solution.unknowns[0].fill(0);
  expect(lengthAt('auto')).toEqual([1, expect.closeTo(2, 5)]);
});

test('symbols stand outside the part and point the way that they act, and a cut takes them away', () => {
  const { model, solution } = twoBricks();
  const exhibit = new Exhibit(model);
  const along = ({ symbols }) =>
    symbols.map(({ name, marks }) => [
      name,
      sum(marks, ({ vector }) => vector[0]),
      marks.some(({ pulls }) => pulls),
    ]);
  expect(along(exhibit.draw(LOOK, solution))).toEqual([
    ['Support', 4, false],
    ['Pressure', -1, false],
    ['Reaction', 4, false],
  ]);
  const cut = { axis: 0, position: 1e9 + 0.5, flipped: true };
  expect(along(exhibit.draw({ ...LOOK, cut }, solution)).map(([, total]) => total)).toEqual([
    0, -1, 0,
  ]);
});

test('a tag is hidden behind the part, and not on its near side', () => {
  const exhibit = new Exhibit(twoBricks().model);
  exhibit.draw({ ...LOOK, colouring: 'materials' });
  const { tag } = exhibit.pin(1);
  expect([0.6, -0.6].map((y) => exhibit.hides(tag, [0, y, (4 * y) / 3]))).toEqual([false, true]);
});

test('a legend marks a range that leaves values out, and keeps names as text', () => {
  const key = { quantity: 'T', low: 0, high: 5e-7, least: 0, greatest: 1 };
  expect(legendOf(key, true, 400).svg).toMatch(/>0<.*>5e-8<.*>≥ 5e-7</);
  expect(legendOf({ title: 'Materials', names: ['<b>'] }, true, 400).svg).not.toContain('<b>');
  expect([1234567, -0.00012346, 12.3456, 1e7].map(formatValue)).toEqual([
    '1.235e6',
    '-1.235e-4',
    '12.35',
    '1e7',
  ]);
});

test("the figure has each material's stress in its colour, with the scale and the extremes", () => {
  const { model, solution } = twoBricks();
  const svg = femFigure('a <deck>', model, solution);
  for (const words of ['Von Mises stress', 'Deformed × 1,000', 'Max 30 at node', 'a &#60;deck'])
    expect(svg).toContain(words);
  const { at } = pixelsOf(Buffer.from(/base64,([^"]+)/.exec(svg)[1], 'base64'));
  const colours = coloursOfKey({ quantity: 'mises', low: 10, high: 30 }, true);
  expect(Math.abs(hcl(at(400, 280)).h - hcl(colours[0]).h)).toBeLessThan(5);
  expect(Math.abs(hcl(at(720, 360)).h - hcl(colours[9]).h)).toBeLessThan(5);
  expect(at(5, 5).formatHex()).toBe('#ffffff');
});
