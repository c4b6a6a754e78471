import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { hcl } from 'd3-color';
import { expect, onTestFinished, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { nodesOfElement } from '#engine/mesh/mesh.ts';
import { vectorAt } from '#engine/mesh/vectors.ts';
import { coloursOfKey } from '#engine/studies/fem/view/key.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';
import {
  countHue,
  drop,
  exported,
  finished,
  openWorkbench,
  pixelsOf,
  press,
} from '../support/workbench.ts';

const folder = temporaryFolder();
const huesOf = (key) => coloursOfKey(key, true).map((colour) => hcl(colour).h);
const STRESS = huesOf({ quantity: 'mises', low: 0, high: 1 });
const HEAT = huesOf({ quantity: 'T', low: 0, high: 1 });

function written(name, ...lines) {
  writeFileSync(join(folder, name), `${lines.flat().join('\n')}\n`);
  return join(folder, name);
}

/** With the node sets LEFT and RIGHT, at x = 0 and 4. */
function meshLines(mesh, type) {
  const nodes = [...mesh.nodeIds.keys()];
  const at = (x) =>
    nodes.filter((node) => mesh.coordinates[3 * node] === x).map((node) => node + 1);
  return [
    '*NODE',
    nodes.map((node) => [node + 1, ...vectorAt(mesh.coordinates, node)].join()),
    `*ELEMENT, TYPE=${type}, ELSET=ALL`,
    Array.from(mesh.elementIds, (id) =>
      [id, ...nodesOfElement(mesh, id - 1).map((node) => node + 1)].join(),
    ),
    ['*NSET, NSET=LEFT', ...at(0), '*NSET, NSET=RIGHT', ...at(4)],
  ].flat();
}

async function openPart(name, options) {
  const browser = await launchBrowser(options);
  onTestFinished(() => browser.close());
  const workbench = await openWorkbench(browser, join(folder, name));
  const { page, textOf } = workbench;
  await page.setViewportSize({ width: 1280, height: 800 });
  const part = page.getByLabel('Part', { exact: true });
  /** From the middle of the room that the legend leaves. */
  const spot = async (right, down) => {
    const { x, y, width, height } = await part.boundingBox();
    return [Math.round(x + width / 2 + 80 + right), Math.round(y + height / 2 + down)];
  };
  const hueAt = async (right, down) => {
    const [x, y] = await spot(right, down);
    return hcl(pixelsOf(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).at(0, 0)).h;
  };
  return {
    ...workbench,
    spot,
    reads: (id, pattern) => expect.poll(() => textOf(id)).toMatch(pattern),
    shows: (right, down, hue) =>
      expect.poll(async () => Math.abs((await hueAt(right, down)) - hue)).toBeLessThan(4),
    /** Clear of the legend and the axes. */
    async count(colour) {
      const [x, y] = await spot(-280, -130);
      return countHue(
        await page.screenshot({ clip: { x, y, width: 560, height: 280 } }),
        hcl(colour).h,
      );
    },
    async enter(label, text) {
      await page.getByLabel(label).fill(text);
      await page.keyboard.press('Enter');
    },
  };
}

test('a deck and its include are solved, and their results explored and exported', async () => {
  // A bar of two layers, each pulled in proportion to its stiffness, has stresses of 10 and 20.
  const mesh = blockMesh(
    [4, 1, 2],
    () => 'hex8',
    (u, v, w) => [4 * u, v, w],
  );
  const layer = (name, first, modulus) => [
    `*ELSET, ELSET=${name}, GENERATE\n${first}, ${first + 3}`,
    `*MATERIAL, NAME=<${name}>\n*ELASTIC\n${modulus}, 0`,
    `*SOLID SECTION, ELSET=${name}, MATERIAL=<${name}>`,
  ];
  const step = (pull) => `*STEP\n*STATIC\n*DLOAD\n4, P4, ${-pull}\n8, P4, ${-2 * pull}\n*END STEP`;
  const include = written('bar.msh', meshLines(mesh, 'C3D8'));
  const deck = written(
    'bar.inp',
    '*INCLUDE, INPUT=parts/bar.msh',
    layer('soft', 1, 1000),
    layer('stiff', 5, 2000),
    '*BOUNDARY\nLEFT, 1, 3',
    [5, 10].map(step),
  );
  const { page, faults, reads, shows, count, spot, enter } = await openPart('bar.fieldbench');
  await drop(page, deck);
  await page.getByText('drop or choose bar.msh together with the deck').waitFor();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await drop(page, include, deck);
  await reads('overlay', /<soft>[^]*<stiff>[^]*Support[^]*Pressure/);
  expect(await page.getByRole('treeitem').count()).toBe(2);
  for (const symbol of ['#14a05a', '#f08a12'])
    await expect.poll(() => count(symbol)).toBeGreaterThan(30);

  await press(page, 'Run');
  await finished(page, 1);
  await reads('overlay', /Von Mises stress[^]*Deformed × 10\b[^]*Min 10 at[^]*Max 20 at/);
  await press(page, 'Off');
  await expect.poll(() => page.getByLabel('Deform ×').inputValue()).toBe('0');
  await press(page, 'View');
  await page.getByRole('menuitem', { name: 'From −y' }).click();
  await shows(40, -5, STRESS[9]);
  await shows(40, 5, STRESS[0]);
  await enter('Highest contour', '30');
  await enter('Lowest contour', '-3');
  await shows(40, -5, STRESS[6]);

  await page.mouse.click(...(await spot(20, 8)));
  await reads('readout', /^Von Mises stress 10 .* at \(2, 0, 0.5\) .*<soft>$/);
  await reads(
    'node',
    /Displacement x\s+0.02\s[^]*in <soft>\s+Von Mises stress\s+10\s[^]*in <stiff>\s+Von Mises stress\s+20\s/,
  );
  await page.getByLabel('Step').selectOption({ index: 0 });
  await reads('node', /Displacement x\s+0.01\s/);
  await page.getByRole('tab', { name: 'Reactions' }).click();
  expect(await page.getByRole('table', { name: 'Reactions' }).innerText()).toMatch(
    /All loads\s+7.5\s+0\s+0\s+All reactions\s+6\s+-7.5\s[^]*in LEFT\s+6\s+-7.5\s/,
  );
  await page.getByRole('tab', { name: 'Convergence' }).click();
  await reads('curves', /step-1[^]*step-2/);

  await page.getByLabel('Colour by').selectOption('ux');
  await press(page, 'x');
  await enter('Position of the section', '2,5');
  await press(page, 'View');
  await page.getByRole('menuitem', { name: 'From +x' }).click();
  await shows(40, 40, STRESS[6]);
  await page.mouse.move(...(await spot(40, 40)));
  await reads('readout', /^Displacement x 0.0125 /);
  await press(page, 'Flip');
  await page.mouse.move(...(await spot(40, 40)));
  await reads('readout', /^Displacement x 0.02 /);

  const picture = pixelsOf((await exported(page, 'PNG of the view')).bytes);
  const shown = picture.at(Math.round(0.65 * picture.width), Math.round(0.6 * picture.height));
  expect(Math.abs(hcl(shown).h - STRESS[9])).toBeLessThan(4);
  expect(String((await exported(page, 'CalculiX deck (.inp)')).bytes)).toMatch(
    /\*ELEMENT, ?TYPE=C3D8[^]*\*END STEP/,
  );
  await page.getByLabel('Colour by').selectOption('colours');
  await reads('overlay', /4 assembly colours\s+1: 2 elements/);
  expect(faults).toEqual([]);
});

test('without WebGPU, a fault shows through the part, and a plane mesh is seen flat', async () => {
  const { page, faults, reads, shows, count, spot } = await openPart('plain.fieldbench', {
    webgpu: false,
  });
  const heated = [
    '*MATERIAL, NAME=M\n*CONDUCTIVITY\n2\n*SOLID SECTION, ELSET=ALL, MATERIAL=M',
    '*STEP\n*HEAT TRANSFER, STEADY STATE\n*BOUNDARY\nLEFT, 11, 11, 0\nRIGHT, 11, 11, 100\n*END STEP',
  ];
  const block = blockMesh(
    [5, 5, 5],
    () => 'hex8',
    (...place) => place.map((u) => 4 * u),
  );
  const middle = nodesOfElement(block, 62);
  middle.set(range(8).map((k) => middle[(k + 4) % 8]));
  await drop(page, written('inverted.inp', meshLines(block, 'DC3D8'), heated));
  await reads('fault', /Inverted or flat: element 63\./);
  await expect.poll(() => count('#ff2d20')).toBeGreaterThan(500);

  const plate = blockMesh(
    [3, 2],
    () => 'tri6',
    (u, v) => [4 * u, 2 * v],
  );
  await drop(page, written('plate.inp', meshLines(plate, 'CPS6'), heated));
  await page.getByRole('heading', { name: 'plate' }).waitFor();
  await press(page, 'Run');
  await finished(page, 1);
  await reads('overlay', /Temperature[^]*Max 100 at/);
  expect(await page.getByTestId('fault').count()).toBe(0);
  await shows(-230, 20, HEAT[0]);
  await shows(25, 20, HEAT[5]);
  await shows(230, 20, HEAT[9]);

  // A drag pans it, and never turns it.
  await page.mouse.move(...(await spot(230, 20)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(25, 20)));
  await page.mouse.up();
  await shows(25, 20, HEAT[9]);
  await press(page, 'Fit');
  await shows(25, 20, HEAT[5]);
  await page.getByLabel('Colour by').selectOption('qx');
  await reads('overlay', /-50 all over/);
  expect(faults).toEqual([]);
});
