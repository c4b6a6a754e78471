import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { readModel } from '#main/store/input-files.ts';
import { openGpu, serial } from '../../../support/analysis.ts';
import { analysed, gapFrom, nodesWhere } from '../../../support/fem-models.ts';

const folder = join(process.env.FIELDBENCH_SAMPLES ?? '', 'meshes');
const options = { skip: !existsSync(folder) };
const devices = [serial, await openGpu()];
const decks = options.skip
  ? []
  : globSync('**/*.inp', { cwd: folder }).filter((deck) =>
      existsSync(join(folder, deck.replace(/inp$/, 'ref.csv'))),
    );

/** The column, the place and the target of each NAFEMS benchmark. */
const TARGETS = {
  'le1.inp': ['syy', [2000, 0, 0], 92.7],
  'le10.inp': ['syy', [2000, 0, 300], -5.38],
  'le11.inp': ['syy', [1, 0, 0], -105],
  't4.inp': ['T', [0.6, 0.2, 0], 18.3],
};

test('there are 44 decks with a reference', options, () => assert.equal(decks.length, 44));

for (const deck of decks) {
  test(`${deck} agrees with its reference, on both devices`, async () => {
    const model = await readModel(join(folder, deck), {});
    const lines = readFileSync(join(folder, deck.replace(/inp$/, 'ref.csv')), 'utf8')
      .trim()
      .split('\n')
      .slice(1);
    const reference = new Map(
      lines.map((line) => line.split(',').map(Number)).map(([id, ...values]) => [id, values]),
    );
    // CalculiX solves a wedge of 2°, which differs by 1 − cos 1°.
    const bound = model.idealisation === 'axisymmetric' ? 1.6e-4 : 1e-6;
    for (const device of devices) {
      const outcome = await analysed(model, device);
      assert.equal(outcome.columnOf('node').length, reference.size);
      assert.ok(gapFrom(reference, outcome) < bound, `${gapFrom(reference, outcome)}`);
      assert.ok(outcome.found('Imbalance') < 1e-6);
      const [heading, place, target] = TARGETS[deck.replace(/^nafems./, '')] ?? [];
      if (!heading) continue;
      const [node] = nodesWhere(
        model.mesh,
        (...position) => Math.hypot(...position.map((own, axis) => own - place[axis])) < 1e-6,
      );
      assert.ok(Math.abs(outcome.at(node, heading)[0] / target - 1) < 0.02);
    }
  });
}
