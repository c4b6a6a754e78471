import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { answerFor } from '#main/api/answer.ts';
import { openProject } from '#main/store/project.ts';
import { launchBrowser } from '../support/browser.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { writeRidges } from '../support/dem-files.ts';
import {
  azimuthOf,
  coloursAcross,
  drop,
  expectAzimuthAt,
  exported,
  openWorkbench,
  pixelsOf,
  press,
  run,
  spot,
} from '../support/workbench.ts';

const folder = temporaryFolder();
const at = (...names) => join(folder, ...names);
const browser = await launchBrowser();
afterAll(() => browser.close());

const open = (name, on = browser) => openWorkbench(on, at(`${name}.fieldbench`));

const twoFabrics = (columns) => (column) => (column < columns / 2 ? 30 : 120);

test('a GeoTIFF is dropped, analysed, explored, found again next day, and matched by one command', async () => {
  const dem = writeRidges(folder, 'two <b>fabrics.tif', {
    columns: 240,
    rows: 160,
    strikeAt: twoFabrics(240),
  });
  const today = await open('journey');
  let { page } = today;
  await page.getByText('Drop a landscape, points, a mesh, a matrix or weather here').waitFor();
  await drop(page, dem);
  await page.getByRole('treeitem', { name: 'two <b>fabrics' }).waitFor();
  await expect.poll(() => coloursAcross(page)).toBeGreaterThan(40);
  expect(await today.textOf('overlay')).toMatch(/Height \(m\)/);

  await page.getByLabel('Device').selectOption('gpu');
  await expect.poll(() => today.textOf('device')).not.toMatch(/CPU|looking/);
  await run(page, '4, 12', 1);
  await expect
    .poll(() => today.textOf('overlay'))
    .toMatch(/Anisotropy ratio[^]*Radius 12 cells \(120 m\)/);

  await press(page, 'Map');
  await press(page, 'Azimuth');
  await expect
    .poll(
      async () =>
        (await page.locator('[data-testid=overlay] > svg > path').first().getAttribute('d')).split(
          'M',
        ).length,
    )
    .toBeGreaterThan(100);
  await page.getByLabel('Ticks').uncheck();
  await expectAzimuthAt(page, 0.35, 0.4, 30);
  await expectAzimuthAt(page, 0.65, 0.4, 120);
  const picture = pixelsOf((await exported(page, 'PNG of the view')).bytes);
  expect(picture.width).toBe(2200);
  expect(azimuthOf(picture.at(1430, Math.round(0.4 * picture.height)))).toBeCloseTo(120, -1);

  await page.mouse.click(...(await spot(page, 0.65, 0.4)));
  await page
    .getByRole('img', { name: 'Variogram by direction and lag' })
    .locator('canvas')
    .first()
    .waitFor();
  await page.getByRole('img', { name: 'Ratio against radius' }).locator('canvas').first().waitFor();
  // East and north of the grid's centre.
  const [east, north] = (await today.textOf('cell')).match(/[\d.]+/g).map(Number);
  expect([east > 501_400, north > 3_999_300]).toEqual([true, true]);
  expect(await today.textOf('readout')).toMatch(/azimuth 120°/);

  await page.getByRole('slider').fill('0');
  await expect.poll(() => today.textOf('overlay')).toMatch(/Radius 4 cells/);
  expect(today.faults).toEqual([]);
  await today.close();

  const tomorrow = await open('journey');
  ({ page } = tomorrow);
  await page.getByRole('heading', { name: 'Run 1: done' }).waitFor();
  await page.getByLabel('Device').selectOption('cpu');
  await run(page, '7', 2);
  const row = page.getByRole('row', { name: /^1 .*Radii 4, 12.* (ms|s) / });
  await row.click();
  await expect.poll(() => page.getByLabel('Radii').inputValue()).toBe('4, 12');
  await expect.poll(() => tomorrow.textOf('overlay')).toMatch(/Radius 12 cells/);

  const studyFile = await exported(page, 'Study file');
  writeFileSync(at('saved.study.json'), studyFile.bytes);
  await fieldbench(['export', at('journey.fieldbench'), '1', '--out', at('kept')]);
  await fieldbench(['run', at('saved.study.json'), '--device', 'gpu', '--out', at('rerun')]);
  for (const name of ['ratio', 'azimuth']) {
    const file = await exported(page, `GeoTIFF of the ${name}`);
    expect(file.name).toBe(`run-1-${name}.tif`);
    expect(file.bytes.equals(readFileSync(at('kept', `${name}.tif`)))).toBe(true);
  }
  expect(
    readFileSync(at('rerun', 'azimuth.tif')).equals(readFileSync(at('kept', 'azimuth.tif'))),
  ).toBe(true);
  expect(tomorrow.faults).toEqual([]);
});

test('bad input is explained, and changes nothing', async () => {
  const dem = writeRidges(folder, 'good.tif');
  writeFileSync(at('cut.tif'), readFileSync(dem).subarray(0, 9000));
  writeFileSync(at('void.txt'), 'nan nan\nnan nan\n');
  const { page, faults } = await open('careful');
  await drop(page, dem);
  await page.getByLabel('Radii').waitFor();
  const before = readFileSync(at('careful.fieldbench'));

  await drop(page, at('cut.tif'), at('void.txt'));
  await page
    .getByRole('alert')
    .getByText(/cut.tif: the file is cut short/)
    .waitFor();
  await page
    .getByRole('alert')
    .getByText(/void.txt: every cell is nodata/)
    .waitFor();
  await page.getByLabel('Radii').fill('500');
  await page.getByLabel('Radii').blur();
  await page.getByText(/The largest that fits is 59 cells/).waitFor();
  expect(await page.getByRole('button', { name: 'Run', exact: true }).isDisabled()).toBe(true);
  expect(readFileSync(at('careful.fieldbench')).equals(before)).toBe(true);
  expect(faults).toEqual([]);
});

test('an ambiguous file is asked about, and a landscape can be corrected and removed', async () => {
  writeFileSync(at('commas.txt'), '1,521 1,498 1,530 1,502 1,499\n'.repeat(5));
  const { page, faults } = await open('asked');
  await page.locator('header input[type=file]').setInputFiles(at('commas.txt'));
  await press(page, 'Reading options…');
  await page.getByLabel('Decimal mark').selectOption('point');
  await press(page, 'Apply');
  await page.getByText('1,498 to 1,530 m').waitFor();

  await press(page, 'Cell size, units…');
  await page.getByLabel('Cell size').fill('2,5');
  await press(page, 'Apply');
  await page.getByText('2.5 × 2.5 m').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await page.getByRole('treeitem').allInnerTexts()).toEqual([
    'commas',
    'Terrain anisotropy',
    'commas, revised',
    'Terrain anisotropy',
  ]);
  await press(page, 'Remove…');
  await press(page, 'Remove');
  await page.getByText('size not given').waitFor();
  await press(page, 'Remove…');
  await press(page, 'Remove');
  await page.getByText('Drop a landscape, points, a mesh, a matrix or weather here').waitFor();
  expect(faults).toEqual([]);
});

test('a large south-up grid: a long run shows its time left and cancels, and the rose follows the view', async () => {
  const dem = writeRidges(folder, 'large.tif', {
    columns: 2400,
    rows: 1000,
    step: [10, 10],
    strikeAt: twoFabrics(2400),
  });
  const { page, faults, textOf } = await open('large');
  await page.locator('header input[type=file]').setInputFiles(dem);
  await page.getByLabel('Device').selectOption('cpu');
  await page.getByLabel('Radii').fill('450');
  await page.getByLabel('Minimum valid share').fill('0');
  await press(page, 'Run');
  await expect.poll(() => textOf('progress')).toMatch(/%, about .* left/);
  await press(page, 'Cancel');
  await page.getByRole('row', { name: /^1 .*cancelled/ }).waitFor();

  await run(page, '10', 2);
  await press(page, 'Map');
  // The two fabrics are at right angles, so together they have no direction.
  await expect.poll(() => textOf('rose')).toMatch(/alignment 0.0/);
  await page.mouse.move(...(await spot(page, 0.8, 0.5)));
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(...(await spot(page, 0.55, 0.5)), { steps: 3 });
  await page.mouse.up({ button: 'right' });
  await expect
    .poll(async () => (await page.mouse.wheel(0, -300), textOf('rose')))
    .toMatch(/mean 120°, alignment (1.00|0.99)/);
  await press(page, 'Azimuth');
  await page.getByLabel('Ticks').uncheck();
  await expectAzimuthAt(page, 0.5, 0.5, 120);
  expect(faults).toEqual([]);
});

test('without WebGPU, the study runs on the CPU and shows through WebGL', async () => {
  const plain = await launchBrowser({ webgpu: false });
  onTestFinished(() => plain.close());
  const { page, faults, textOf } = await open('plain', plain);
  expect(await page.evaluate(async () => Boolean(await navigator.gpu?.requestAdapter()))).toBe(
    false,
  );
  await drop(page, writeRidges(folder, 'plain.tif'));
  await run(page, '12', 1);
  expect(await textOf('device')).toMatch(/CPU/);
  await press(page, 'Azimuth');
  await page.getByLabel('Ticks').uncheck();
  await expectAzimuthAt(page, 0.5, 0.5, 30);
  expect(faults).toEqual([]);
});

test("through the desktop's bridge, menu commands import and run", async () => {
  const { page, faults } = await open('bridged');
  const answer = answerFor(openProject(at('behind the bridge.fieldbench'), { create: true }), {
    example: false,
  });
  await page.exposeFunction('ipc', (method, request) => answer(method, request));
  await page.addInitScript(() => {
    globalThis.desktop = {
      call: (...message) => globalThis.ipc(...message),
      onCommand: (listener) => (globalThis.command = listener),
    };
  });
  await page.reload();
  await page.getByText('behind the bridge').waitFor();
  const files = [
    {
      name: 'bridged.tif',
      bytes: new Uint8Array(readFileSync(writeRidges(folder, 'bridged.tif'))),
    },
  ];
  await page.evaluate((files) => globalThis.command({ type: 'import', files }), files);
  await page.getByLabel('Radii').waitFor();
  await page.evaluate(() => globalThis.command({ type: 'run' }));
  await expect.poll(() => page.getByTestId('rose').innerText()).toMatch(/mean 30°/);
  expect(faults).toEqual([]);
});
