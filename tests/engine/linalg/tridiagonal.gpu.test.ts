import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { test } from 'vitest';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { openCrampedGpu, openGpu, openPlainGpu, serial } from '../../support/analysis.ts';
import {
  dominantBatch,
  largestGap,
  noise,
  ones,
  solveBatch,
  solved,
  trueResidual,
} from '../../support/systems.ts';

const gpu = await openGpu();
const BOUND = { narrow: 2e-6, wide: 1e-12 };

async function agrees(device, precision, systems, length, strided = false) {
  const layout = { systems, length, strided };
  const values = dominantBatch(systems * length, length % 7);
  const [ours, twin] = [
    await solveBatch(device, precision, layout, values),
    await solveBatch(serial, precision, layout, values),
  ];
  const gap = largestGap(ours, twin);
  assert.ok(gap < BOUND[precision], `${precision} ${JSON.stringify(layout)}: ${gap}`);
}

test('the twin satisfies every equation of every system', async () => {
  const sizes = [fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 40 }), fc.boolean()];
  await fc.assert(
    fc.asyncProperty(...sizes, async (systems, length, strided) => {
      const values = dominantBatch(systems * length);
      const { lower, diagonal, upper, unknowns: b } = values;
      const x = await solveBatch(serial, 'wide', { systems, length, strided }, values);
      const down = strided ? systems : 1;
      x.forEach((own, i) => {
        const row = strided ? Math.floor(i / systems) : i % length;
        const before = row > 0 ? lower[i] * x[i - down] : 0;
        const after = row < length - 1 ? upper[i] * x[i + down] : 0;
        assert.ok(Math.abs(before + diagonal[i] * own + after - b[i]) < 1e-14);
      });
    }),
  );
});

test('one system of any length, on each side of a chunk and through three levels', async () => {
  for (const length of [1, 2, 3, 5, 1023, 1024, 1025, 2048, 2049, 30_011]) {
    await agrees(gpu, 'narrow', 1, length);
    await agrees(gpu, 'wide', 1, length);
  }
  await agrees(gpu, 'narrow', 1, 2 ** 20 + 1025);
});

test('batches, contiguous and strided', async () => {
  for (const [systems, length] of [
    [300, 1],
    [37, 100],
    [41, 512],
    [3, 2500],
  ]) {
    await agrees(gpu, 'narrow', systems, length);
    await agrees(gpu, 'narrow', systems, length, true);
  }
  await agrees(gpu, 'wide', 37, 100, true);
});

test('arrays that are larger than a binding go in pages', async () => {
  const cramped = await openCrampedGpu(2 ** 15);
  await agrees(cramped, 'narrow', 1, 30_011);
  await agrees(cramped, 'narrow', 2, 9001);
  await agrees(cramped, 'narrow', 301, 100);
  await agrees(cramped, 'narrow', 150, 131, true);
});

test('the badly conditioned Poisson matrix gives its parabola', async () => {
  const order = 20_000;
  const { matrix } = testSystems['poisson-1d'].make(order);
  const { x, stop } = await solved(matrix, ones(order), 'tridiagonal', gpu, { tolerance: 1e-7 });
  assert.equal(stop, 'converged');
  const parabola = x.map((_, i) => ((i + 1) * (order - i)) / 2);
  assert.ok(largestGap(x, parabola) < 1e-7 * parabola[order / 2]);
});

test('a loose tolerance is met in narrow precision, and the default one in wide', async () => {
  const { matrix } = testSystems.tridiagonal.make(3001);
  const b = noise(3001);
  for (const [tolerance, least, most] of [
    [1e-5, 1e-9, 1e-6],
    [1e-8, 0, 1e-13],
  ]) {
    const { x, iterations } = await solved(matrix, b, 'tridiagonal', gpu, { tolerance });
    const residual = trueResidual(matrix, b, x);
    assert.ok(iterations === 1 && residual > least && residual < most, String(residual));
  }
});

// A software adapter would take minutes.
if (gpu.description.kind === 'gpu') {
  test("2²⁶ unknowns and more, also within WebGPU's default limits", async () => {
    await agrees(gpu, 'narrow', 1, 2 ** 26 + 3);
    await agrees((await openPlainGpu()).gpu, 'wide', 1, 2 ** 26 + 3);
    await agrees(gpu, 'narrow', 40_000, 1025);
  });
}
