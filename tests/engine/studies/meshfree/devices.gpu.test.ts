import assert from 'node:assert/strict';
import { test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { openCrampedGpu, openGpu, serial } from '../../../support/analysis.ts';
import {
  box,
  cantilever,
  distorted,
  material,
  relativeGap,
  twoMaterials,
} from '../../../support/fem-models.ts';
import { slit, solved, STRESS } from '../../../support/meshfree-models.ts';
import { gapIn, pressedPatch, strainedPatch } from '../../../support/patches.ts';

const gpu = await openGpu();

/** Row, column and value, as a map from the first two. */
const entriesOf = ([rows, columns, values]) =>
  new Map(Array.from(values, (value, i) => [`${rows[i]} ${columns[i]}`, value]));

async function assertLikeTwin(model, device) {
  const given = { shapeFunctions: 'write' };
  const [twin, ours] = [await solved(model, serial, given), await solved(model, device, given)];
  for (const name of ['shape-functions', 'derivatives-x', 'derivatives-y']) {
    const [a, b] = [ours, twin].map((outcome) => entriesOf(outcome[name]));
    const gap = relativeGap(
      [...a.keys(), ...b.keys()].map((key) => [[a.get(key) ?? 0], [b.get(key) ?? 0]]),
    );
    assert.ok(gap < 1e-4, `${name}: ${gap}`);
  }
  for (const headings of ['ux uy uz', STRESS]) {
    const gap = relativeGap(
      Array.from(model.mesh.nodeIds.keys(), (node) => [
        ours.at(node, headings),
        twin.at(node, headings),
      ]),
    );
    assert.ok(gap < 1e-5, `${headings}: ${gap}`);
  }
  assert.ok(ours.found('Imbalance') < 1e-6);
  // A wrong matrix would show only here, since the residual does not use it.
  assert.ok(ours.found('Iterations') <= twin.found('Iterations') + 3);
}

test("a slit has the twin's functions and answer, in many batches and pages", async () => {
  await assertLikeTwin(slit('tri3', 4).model, await openCrampedGpu(2 ** 17));
});

test('so has a solid of two materials', async () => {
  const mesh = distorted('hex8', [6, 3, 2]);
  const materials = twoMaterials(mesh, {}, { modulus: 7000 }, (x) => x > 2.5);
  await assertLikeTwin(cantilever(mesh, materials), gpu);
});

test('the patch tests hold to the rounding of an f32, also where cells are too uneven for a fit', async () => {
  for (const patch of [
    strainedPatch(distorted('tri3', [7, 6]), 'plane-strain'),
    strainedPatch(distorted('tet4', [4, 3, 2]), 'solid'),
    pressedPatch(
      blockMesh(
        [6, 30],
        () => 'quad4',
        (u, v) => [1 + u ** 3, v],
      ),
      'plane-stress',
    ),
  ]) {
    const gap = gapIn(patch, await solved(patch.model, gpu));
    assert.ok(gap < 1e-4, `${gap}`);
  }
});

test('a 130:1 cantilever has the deflection of theory, though its fits are in f32', async () => {
  const model = cantilever(box('quad4', [65, 2], [130, 1]), {
    materials: [material({ ratio: 0 })],
  });
  const { found } = await solved(model, gpu);
  assert.ok(Math.abs(found('Largest displacement') / ((4 * 130 ** 3) / 210000) - 1) < 1e-3);
});
