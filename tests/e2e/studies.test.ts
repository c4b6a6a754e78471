import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hcl } from 'd3-color';
import { afterAll, expect, test } from 'vitest';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';
import { writeRidges } from '../support/dem-files.ts';
import { marketText, noise, trueResidual } from '../support/systems.ts';
import {
  countHue,
  drop,
  exported,
  finished,
  openWorkbench,
  press,
  spot,
} from '../support/workbench.ts';

const folder = temporaryFolder();
const at = (name) => join(folder, name);
const browser = await launchBrowser();
afterAll(() => browser.close());

const HUES = {
  cg: hcl('#2b8fd0').h,
  jacobi: hcl('#009e73').h,
  fall: hcl('#d6604d').h,
  rise: hcl('#4393c3').h,
};

test('a system is dropped, solved on the GPU, compared, exported, and found again', async () => {
  const [{ matrix }, b] = [testSystems['poisson-2d'].make(400), noise(400)];
  writeFileSync(at('plate.mtx'), marketText(matrix));
  writeFileSync(
    at('load.mtx'),
    `%%MatrixMarket matrix array real general\n400 1\n${b.join('\n')}\n`,
  );
  const first = await openWorkbench(browser, at('systems.fieldbench'));
  const { page } = first;
  await drop(page, at('load.mtx'), at('plate.mtx'));
  await page.getByText('load is now the right-hand side').waitFor();
  expect(await page.getByLabel('Sparsity pattern').innerText()).toMatch(/400/);

  await page.getByLabel('Method').selectOption('tridiagonal');
  await page.getByText('The matrix is not tridiagonal').waitFor();
  await page.getByLabel('Method').selectOption('jacobi');
  await page.getByLabel('Jacobi weight').fill('1,5');
  await press(page, 'Run');
  await page.getByRole('alert').getByText('Jacobi diverges').waitFor();
  expect(await first.textOf('curves')).toMatch(/jacobi/);
  await page.getByLabel('Jacobi weight').fill('1');

  await page.getByLabel('Method').selectOption('auto');
  await page.getByLabel('Device').selectOption('gpu');
  await expect.poll(() => first.textOf('device')).not.toMatch(/CPU|looking/);
  await press(page, 'Run');
  await finished(page, 2);
  const { name, bytes } = await exported(page, 'Matrix Market file of x');
  expect(name).toBe('run-2-x.mtx');
  expect(
    trueResidual(matrix, b, Float64Array.from(String(bytes).trim().split('\n').slice(2))),
  ).toBeLessThan(1e-8);

  await page.getByLabel('Device').selectOption('cpu');
  await press(page, 'Compare methods');
  await finished(page, 3);
  expect(countHue((await exported(page, 'PNG of the view')).bytes, HUES.cg)).toBeGreaterThan(500);
  expect(first.faults).toEqual([]);
  await first.close();

  const again = await openWorkbench(browser, at('systems.fieldbench'));
  await expect.poll(() => again.textOf('curves')).toMatch(/cg[^]*bicgstab[^]*jacobi[^]*direct/);
  expect(await again.page.getByLabel('Results').getByText('converged').count()).toBe(4);
  const chart = again.page.getByLabel('Convergence chart');
  for (const axis of ['Iteration', 'Time']) {
    await press(again.page, axis);
    for (const hue of [HUES.cg, HUES.jacobi])
      await expect.poll(async () => countHue(await chart.screenshot(), hue)).toBeGreaterThan(100);
  }
  expect(again.faults).toEqual([]);
});

test("a generated system's curve grows while it runs on threads, and it can be cancelled", async () => {
  const { page, faults, textOf } = await openWorkbench(browser, at('live.fieldbench'));
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await press(page, 'Test system');
  await page.getByLabel('Unknowns').fill('250000');
  await press(page, 'Generate');
  await page.getByLabel('Method').selectOption('jacobi');
  await page.getByLabel('Most iterations').fill('1e7');
  await press(page, 'Run');
  const sweeps = async () =>
    Number(/at ([\d,]+)/.exec(await textOf('curves'))[1].replaceAll(',', ''));
  const early = await sweeps();
  await expect.poll(sweeps).toBeGreaterThan(early + 100);
  await press(page, 'Cancel');
  await page.getByText('The run was cancelled.').waitFor();
  expect(faults).toEqual([]);
});

test('diffusion is played back with its change, and kept as a landscape', async () => {
  const { page, faults, textOf } = await openWorkbench(browser, at('hills.fieldbench'));
  await drop(page, writeRidges(folder, 'ridges.tif'));
  await press(page, 'Hillslope diffusion');
  await page.getByLabel('Duration').fill('1e5');
  await page.getByLabel('Frames').fill('4');
  await press(page, 'Run');
  await finished(page, 1);
  await expect
    .poll(() => textOf('overlay'))
    .toMatch(/Change in height \(m\)[^]*After 100,000 years/);

  await press(page, 'Map');
  const [x, y] = await spot(page, 0.35, 0.3);
  const coloured = async (hue) =>
    countHue(await page.screenshot({ clip: { x, y, width: 200, height: 60 } }), hue);
  for (const hue of [HUES.fall, HUES.rise])
    await expect.poll(() => coloured(hue)).toBeGreaterThan(1000);
  await page.getByLabel('Time', { exact: true }).fill('0');
  await expect.poll(() => coloured(HUES.fall)).toBe(0);
  await page.getByLabel('Time', { exact: true }).fill('2');
  await expect.poll(() => textOf('overlay')).toMatch(/After 50,000 years/);
  await expect.poll(() => coloured(HUES.fall)).toBeGreaterThan(100);
  await press(page, 'Play');
  await expect.poll(() => textOf('overlay')).toMatch(/After 100,000 years/);

  await press(page, 'Keep as landscape');
  await page.getByRole('heading', { name: 'ridges after 100,000 years' }).waitFor();
  await page.getByLabel('Radii').fill('5');
  await press(page, 'Run');
  await finished(page, 2);
  await expect.poll(() => textOf('rose')).toMatch(/mean (29|30|31)°/);
  expect(faults).toEqual([]);
});
