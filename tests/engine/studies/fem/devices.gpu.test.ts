import assert from 'node:assert/strict';
import { test } from 'vitest';
import { openCrampedGpu, openGpu, openPlainGpu, serial } from '../../../support/analysis.ts';
import {
  analysed,
  box,
  cantilever,
  distorted,
  HARD_CASES,
  material,
  relativeGap,
  twoMaterials,
} from '../../../support/fem-models.ts';

const gpu = await openGpu();
const isReal = gpu.description.kind === 'gpu';

async function assertLikeTwin(model, device, given, bound = 1e-7) {
  const [twin, ours] = [await analysed(model, serial), await analysed(model, device, given)];
  for (const headings of ['ux uy uz', 'sxx syy szz sxy syz szx']) {
    const gap = relativeGap(
      [...model.mesh.nodeIds.keys()].map((node) => [
        ours.at(node, headings),
        twin.at(node, headings),
      ]),
    );
    assert.ok(gap < (headings.startsWith('u') ? bound : 1e-5), `${headings}: ${gap}`);
  }
  assert.ok(ours.found('Imbalance') < 1e-5);
  return [ours, twin].map(({ found }) => found('Iterations'));
}

test("multigrid takes the twin's iterations, through several levels and both kinds of coarsening", async () => {
  const sides = isReal ? [24, 12, 12] : [8, 4, 4];
  for (const mesh of [
    distorted('tet10', sides),
    distorted('quad4', [4 * sides[0], 4 * sides[1]]),
  ]) {
    const [ours, twin] = await assertLikeTwin(cantilever(mesh), gpu);
    assert.ok(Math.abs(ours - twin) <= 3, `${ours} and ${twin}`);
  }
});

test('matrices in many pages give the same answer, with the kernels of a real GPU', async () => {
  const cramped = await openCrampedGpu(2 ** 17);
  const mesh = distorted('hex8', [11, 7, 7]);
  const [ours, twin] = await assertLikeTwin(
    cantilever(
      mesh,
      twoMaterials(mesh, {}, { modulus: 70000 }, (_, y) => y > 2.5),
    ),
    cramped,
  );
  assert.ok(Math.abs(ours - twin) <= 3, `${ours} and ${twin}`);
});

test("three million unknowns fit in WebGPU's default limits", { skip: !isReal }, async () => {
  const model = cantilever(box('hex8', [100, 100, 100]));
  const [plain, best] = [
    await analysed(model, (await openPlainGpu()).gpu),
    await analysed(model, gpu),
  ];
  assert.ok(relativeGap([[plain.columnOf('uy'), best.columnOf('uy')]]) < 1e-7);
  assert.ok(Math.abs(plain.found('Reaction along y') / 100 ** 2 - 1) < 1e-7);
});

test('the diagonal preconditioner gives the same answer', async () => {
  await assertLikeTwin(cantilever(distorted('wedge15', [3, 2, 2])), gpu, {
    preconditioner: 'diagonal',
  });
});

test('the units do not matter, even beyond the range of an f32', async () => {
  for (const [length, modulus] of [
    [1e-12, 1e45],
    [1e15, 1e-45],
  ])
    await assertLikeTwin(
      cantilever(
        box(
          'hex8',
          [6, 3, 3],
          [6, 3, 3].map((side) => side * length),
        ),
        { materials: [material({ modulus })] },
      ),
      gpu,
    );
});

test('the processor takes over a part that is beyond paired f32s, and gives the deflection of theory', async () => {
  const mesh = box('quad8', [40, 1], [160, 1]);
  const model = cantilever(
    mesh,
    twoMaterials(mesh, { modulus: 1, ratio: 0 }, { modulus: 1e6, ratio: 0 }, (x) => x >= 80),
  );
  const { notes, found } = await analysed(model, gpu, {}, { cpu: () => serial });
  // Just where that begins depends on an adapter's rounding.
  const [alone] = await Promise.allSettled([analysed(model, gpu)]);
  assert.equal(/the CPU took over/.test(notes[0]), alone.status === 'rejected');
  // The tip turns as a rigid lever: 7 P a³ / 3 E I.
  assert.ok(Math.abs(found('Largest displacement') / (28 * 80 ** 3) - 1) < 1e-3);
});

// Against CalculiX, these are in ccx.test.ts.
for (const [name, make] of Object.entries(HARD_CASES))
  test(`${name} has the twin's answer`, { skip: !isReal }, () =>
    assertLikeTwin(make(), gpu, {}, 1e-6),
  );
