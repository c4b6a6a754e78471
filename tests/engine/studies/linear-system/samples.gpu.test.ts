import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { linearSystem } from '#engine/studies/linear-system/study.ts';
import { readModel } from '#main/store/input-files.ts';
import { openGpu, outcomeOf, serial } from '../../../support/analysis.ts';
import { ones, times, trueResidual } from '../../../support/systems.ts';

const folder = join(process.env.FIELDBENCH_SAMPLES ?? '', 'matrices');
const options = { skip: !existsSync(folder) };
const gpu = await openGpu();
const read = (name) => readModel(join(folder, `${name}.mtx`), {});
const solve = async (name, parameters, device) =>
  outcomeOf(linearSystem, { matrix: await read(name) }, parameters, device);

// From SciPy: the order, non-zeros, Frobenius norm and sum, then the iterations of diagonally scaled CG.
const FACTS = {
  bcsstk01: [48, 400, 7.5218216e9, 4.6625043e10, 47],
  bcsstk02: [66, 4356, 52871.706, 16009.905, 40],
  bcsstk13: [2003, 83883, 7.5363905e12, 3.022074e13, 1359],
  '494_bus': [494, 1666, 57513.16, 2198.6557, 393],
  LFAT5: [14, 46, 25132818, 12581500, 7],
  pts5ldd03: [161, 745, 3597.6881, 3840, 36],
  nos4: [100, 594, 4.1866089, 1.3577709, 77],
  cage5: [37, 233, 3.8706847, 37],
  west0067: [67, 294, 13.121669, 34.308749],
  olm500: [500, 1996, 223716.25, -11591.672],
  can___24: [24, 160, 12.649111, 160],
  full: [3, 9, 1.6561784, 4.497],
  full_symmetric: [4, 16, 75.604813, 282.20434],
  skew_int32: [6, 18, 42426407, 0],
};
const REFUSED = { Ragusa16: /singular/, lp_afiro: /not square/, young1c: /complex/ };

test('every sample is either solved or refused', options, async () => {
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.mtx$/.exec(file)?.[1] ?? []);
  assert.deepEqual(names.sort(), Object.keys({ ...FACTS, ...REFUSED }).sort());
  for (const [name, reason] of Object.entries(REFUSED))
    await assert.rejects(solve(name, {}, serial), reason);
});

for (const [name, [rows, nonzeros, norm, sum, iterations]] of Object.entries(FACTS)) {
  test(`${name} is read as SciPy reads it, and solved on both devices`, options, async () => {
    const { structure, matrix } = await read(name);
    assert.deepEqual([structure.rows, structure.nonzeros], [rows, nonzeros]);
    assert.ok(Math.abs(structure.frobeniusNorm / norm - 1) < 1e-7);
    assert.ok(Math.abs(structure.sum - sum) <= 1e-7 * Math.abs(sum));
    for (const device of [serial, gpu]) {
      const { x, results } = await solve(name, {}, device);
      assert.ok(trueResidual(matrix, times(matrix, ones(rows)), x[0]) <= 1e-8);
      if (!iterations) continue;
      assert.equal(results[0].method, 'cg');
      assert.ok(
        Math.abs(results[0].iterations - iterations) <= 1 + 0.05 * iterations,
        String(results[0].iterations),
      );
    }
  });
}

test("Jacobi takes SciPy's sweeps, or diverges at its spectral radius", options, async () => {
  // LFAT5's rows differ so much in size that its small ones take longer than the plain residual does.
  for (const [name, sweeps, more] of [
    ['pts5ldd03', 435, 32],
    ['LFAT5', 856, 128],
  ]) {
    const [{ iterations }] = (await solve(name, { method: 'jacobi', sweeps: 'plain' }, gpu))
      .results;
    assert.ok(iterations >= sweeps && iterations <= sweeps + more, String(iterations));
  }
  for (const [name, radius] of Object.entries({
    bcsstk01: '1.10',
    nos4: '1.03',
    cage5: '1.05',
    bcsstk02: '1.48',
  }))
    await assert.rejects(
      solve(name, { method: 'jacobi', sweeps: 'plain' }, gpu),
      new RegExp(`diverges.*about ${radius}`),
    );
});
