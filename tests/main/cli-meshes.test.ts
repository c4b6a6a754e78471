import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readModel, readWithSidecars } from '#main/store/input-files.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { CUBE, lines, staticStep } from '../support/mesh-files.ts';

const folder = temporaryFolder();
const at = (...names) => join(folder, ...names);
const command = (...words) => fieldbench(words, { cwd: folder });

mkdirSync(at('parts'));
writeFileSync(at('parts', 'cube.inp'), lines(CUBE));
writeFileSync(
  at('main.inp'),
  lines('*INCLUDE,INPUT=parts/cube.inp', staticStep('*BOUNDARY;BASE,1,3')),
);
writeFileSync(at('plastic.inp'), lines(CUBE, '*PLASTIC;1,0'));

test('a deck comes with what it includes, which must be plain files', async () => {
  expect((await readWithSidecars(at('main.inp'))).map(({ name }) => name)).toEqual([
    'main.inp',
    'parts/cube.inp',
  ]);
  writeFileSync(at('folder.inp'), '*INCLUDE,INPUT=parts');
  await expect(readModel(at('folder.inp'), {})).rejects.toThrow(
    'line 1: *INCLUDE failed: parts: this is not a plain file.',
  );
});

test('a deck that cannot be solved can still be inspected', async () => {
  const { stdout } = await command('inspect', 'plastic.inp', '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    nodes: 8,
    elements: 1,
    refusal: expect.stringContaining('*PLASTIC'),
  });
  for (const words of [
    ['fem', 'plastic.inp'],
    ['convert', 'plastic.inp', 'flat.inp'],
  ])
    expect(await command(...words)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('plastic.inp, line 28'),
    });
  expect(existsSync(at('flat.inp'))).toBe(false);
});

test('convert goes from a deck to VTU, and from a study of that to a deck', async () => {
  expect((await command('convert', 'main.inp', 'out/cube.vtu')).status).toBe(0);
  const parameters = {
    materials: [{ on: 'material-1', conductivity: 3 }],
    supports: [{ on: { z: 0 }, temperature: 5 }],
  };
  const study = { study: 'fem', inputs: { mesh: { path: 'cube.vtu' } }, parameters };
  writeFileSync(at('out', 'cube.study.json'), JSON.stringify(study));
  expect((await command('convert', 'out/cube.study.json', 'heat.inp')).status).toBe(0);
  const [step] = (await readModel(at('heat.inp'), {})).analysis.steps;
  expect([step.physics, ...step.fixed.values]).toEqual(['heat', 5, 5, 5, 5]);
});

test('convert never replaces an input', async () => {
  for (const output of ['./main.inp', 'parts/cube.inp'])
    expect(await command('convert', 'main.inp', output)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('this is an input'),
    });
  expect(readFileSync(at('parts', 'cube.inp'), 'utf8')).toBe(lines(CUBE));
});
