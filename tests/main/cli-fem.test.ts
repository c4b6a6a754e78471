import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { hasMeshio, readByMeshio } from '../support/meshio.ts';

/** A unit cube on rollers, with ids that are not in order. It is heated, and then pulled as well. */
const DECK = `*NODE, NSET=ALL
80, 0, 0, 0
7, 1, 0, 0
3, 1, 1, 0
4, 0, 1, 0
5, 0, 0, 1
6, 1, 0, 1
2, 1, 1, 1
1, 0, 1, 1
*ELEMENT, TYPE=C3D8, ELSET=CUBE
12, 80, 7, 3, 4, 5, 6, 2, 1
*NSET, NSET=LEFT
80, 4, 5, 1
*NSET, NSET=FRONT
80, 7, 5, 6
*NSET, NSET=BASE
80, 7, 3, 4
*MATERIAL, NAME=M
*ELASTIC
1000, 0.25
*EXPANSION
1e-4
*CONDUCTIVITY
3
*SOLID SECTION, ELSET=CUBE, MATERIAL=M
*INITIAL CONDITIONS, TYPE=TEMPERATURE
ALL, 20
*STEP
*HEAT TRANSFER, STEADY STATE
*BOUNDARY
LEFT, 11, 11, 70
*END STEP
*STEP
*STATIC
*BOUNDARY
LEFT, XSYMM
FRONT, YSYMM
BASE, ZSYMM
*DLOAD
12, P2, -8
*END STEP
`;

async function run(deck, ...flags) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'cube.inp'), deck);
  const result = await fieldbench(
    ['fem', 'cube.inp', '--out', 'out', '--device', 'cpu', ...flags],
    { cwd: folder },
  );
  return { ...result, folder, read: (file) => readFileSync(join(folder, file), 'utf8') };
}

test('fem writes each step, with the nodes as the deck numbers them, and a project gives the same files', async () => {
  const { status, stdout, folder, read } = await run(DECK, '--project', 'p.fieldbench');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Reaction along z +-8 /);
  expect(read('out/nodes-step-1.csv')).toMatch(/^node,x,y,z,T\n80,0,0,0,70\n7,1,0,0,70\n/);
  const [heading, ...rows] = read('out/nodes.csv').trim().split('\n');
  expect(heading).toBe('node,x,y,z,ux,uy,uz,sxx,syy,szz,sxy,syz,szx,mises');
  const corner = [2, 1, 1, 1, 0.003, 0.003, 0.013, 0, 0, 8, 0, 0, 0, 8];
  expect(rows[6].split(',').map(Number)).toEqual(corner.map((value) => expect.closeTo(value, 8)));

  expect(
    (await fieldbench(['export', 'p.fieldbench', '1', '--out', 'again'], { cwd: folder })).status,
  ).toBe(0);
  const files = readdirSync(join(folder, 'out'));
  expect(files).toEqual(
    expect.arrayContaining(['result.vtu', 'result-step-1.vtu', 'flux-step-1.csv', 'preview.png']),
  );
  expect(
    (
      await fieldbench(['run', 'p.fieldbench', '--out', 'rerun', '--device', 'cpu'], {
        cwd: folder,
      })
    ).status,
  ).toBe(0);
  for (const file of files.filter((name) => name !== 'summary.json'))
    expect(read(`again/${file}`)).toBe(read(`out/${file}`));
  expect(read('rerun/nodes.csv')).toBe(read('out/nodes.csv'));
});

test.skipIf(!hasMeshio)('meshio reads the result', async () => {
  const { pointData, cells } = readByMeshio(join((await run(DECK)).folder, 'out', 'result.vtu'));
  expect(cells).toEqual([['hexahedron', [0, 1, 2, 3, 4, 5, 6, 7]]]);
  expect(pointData.U[6]).toEqual([0.003, 0.003, 0.013].map((value) => expect.closeTo(value, 9)));
  expect(pointData.S[6][2]).toBeCloseTo(8, 7);
  expect(pointData.RF[0][2]).toBeCloseTo(-2, 7);
});

test.for([
  ['FRONT, YSYMM\n', '', /cube\.inp: The part is free to move in .*slide along y/],
  ['80, 7, 3, 4, 5, 6, 2, 1', '5, 6, 2, 1, 80, 7, 3, 4', /Inverted or flat: element 12/],
  ['*ELASTIC\n1000, 0.25\n', '', /Young's modulus/],
])('a fault is bad input, and leaves no files', async ([text, replacement, message]) => {
  const { status, stderr, folder } = await run(DECK.replace(text, replacement));
  expect([status, existsSync(join(folder, 'out'))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});

test("an earlier step's result is not replaced by a run that reads it", async () => {
  const { folder } = await run(DECK);
  const analysis = [
    '--materials',
    '[{"conductivity": 1}]',
    '--supports',
    '[{"on": {"x": 0}, "temperature": 1}]',
  ];
  const { status, stderr } = await fieldbench(
    ['fem', 'out/result-step-1.vtu', ...analysis, '--out', 'out'],
    { cwd: folder },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('would replace this input')]);
});
