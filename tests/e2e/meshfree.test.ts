import { join } from 'node:path';
import { hcl } from 'd3-color';
import { expect, onTestFinished, test } from 'vitest';
import { coloursOfKey } from '#engine/studies/fem/view/key.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';
import { countHue, finished, openWorkbench, press } from '../support/workbench.ts';

test('the slope example is solved, and shown as finite elements are', async () => {
  const browser = await launchBrowser({ webgpu: false });
  onTestFinished(() => browser.close());
  const project = join(temporaryFolder(), 'slope.fieldbench');
  const { page, faults, textOf } = await openWorkbench(browser, project);
  await press(page, 'Examples');
  await page.getByRole('menuitem', { name: 'Soil slope' }).click();
  await finished(page, 1);
  await page.getByText('Points with no fit').waitFor({ state: 'attached' });
  await expect.poll(() => textOf('overlay')).toMatch(/von Mises/i);
  const middle = coloursOfKey({ quantity: 'mises', low: 0, high: 1 }, true)[5];
  const part = page.getByLabel('Part', { exact: true });
  await expect
    .poll(async () => countHue(await part.screenshot(), hcl(middle).h))
    .toBeGreaterThan(5000);
  expect(faults).toEqual([]);
});
