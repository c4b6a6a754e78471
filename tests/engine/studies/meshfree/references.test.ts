import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readModel } from '#main/store/input-files.ts';
import { serial } from '../../../support/analysis.ts';
import { nodesWhere } from '../../../support/fem-models.ts';
import { solved } from '../../../support/meshfree-models.ts';

const deck = join(process.env.FIELDBENCH_SAMPLES ?? '', 'meshes', 'nafems', 'le1.inp');

test.skipIf(!existsSync(deck))(
  'NAFEMS LE1 meets its target, with a fit at every point',
  async () => {
    const model = await readModel(deck, {});
    const { at, found } = await solved(model, serial);
    const [node] = nodesWhere(model.mesh, (x, y) => Math.hypot(x - 2000, y) < 1e-6);
    expect(at(node, 'syy')[0] / 92.7).toBeCloseTo(1, 2);
    expect(found('Points with no fit')).toBe(0);
  },
);
