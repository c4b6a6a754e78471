import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hcl } from 'd3-color';
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';
import { csvOf } from '../support/interpolation.ts';
import { drop, exported, finished, openWorkbench, pixelsOf, press } from '../support/workbench.ts';

const folder = temporaryFolder();
const [EAST, NORTH] = [500_000, 5_274_000];

/** A cube of points 0.1 m apart, which an f32 cannot tell apart, and one spike in the middle. */
function cube() {
  const rows = Array.from({ length: 7 ** 3 }, (_, i) => {
    const [a, b, c] = [i % 7, Math.floor(i / 7) % 7, Math.floor(i / 49)];
    return [`P${i}`, a === 3 && b === 3 ? 9 : 0, NORTH + b / 10, EAST + a / 10, c / 10, b, c];
  });
  writeFileSync(join(folder, 'cube.csv'), csvOf('name,spike,north,east,level,ramp,layer', rows));
  return join(folder, 'cube.csv');
}

async function openPoints(name, options) {
  const browser = await launchBrowser(options);
  onTestFinished(() => browser.close());
  const viewport = { width: 1280, height: 800 };
  const workbench = await openWorkbench(browser, join(folder, name), { viewport });
  const { page, textOf } = workbench;
  /** In steps of the cube, right and up from its middle. It fills 0.8 of the height, beside the legend. */
  const spot = async (right, up) => {
    const { x, y, width, height } = await page.getByLabel('Points', { exact: true }).boundingBox();
    const step = (0.8 * height) / 6;
    return [x + width / 2 + 100 + right * step, y + height / 2 - up * step].map(Math.round);
  };
  const shows = (right, up, colour) =>
    expect
      .poll(async () => {
        const [x, y] = await spot(right, up);
        const clip = { x, y, width: 1, height: 1 };
        const [seen, wanted] = [pixelsOf(await page.screenshot({ clip })).at(0, 0), colour].map(
          (each) => hcl(each),
        );
        return Math.abs(seen.h - wanted.h) + Math.abs(seen.l - wanted.l);
      })
      .toBeLessThan(6);
  const reads = async (right, up, pattern) => {
    await page.mouse.move(...(await spot(right, up)));
    await expect.poll(() => textOf('readout')).toMatch(pattern);
  };
  const colourBy = async (column) => {
    await page.getByLabel('Values').click();
    await press(page, `Only ${column}`);
    await page.keyboard.press('Escape');
  };
  return {
    ...workbench,
    shows,
    reads,
    colourBy,
    field: (name) => page.getByLabel(name, { exact: true }),
  };
}

test('points are mapped, gridded, checked, kept as a landscape and sliced', async () => {
  const { page, faults, textOf, shows, reads, colourBy, field } =
    await openPoints('cube.fieldbench');
  await drop(page, cube());
  await field('z').selectOption('none: 2D');
  await colourBy('ramp');
  const marked = () => page.locator('th:has(mark)').allInnerTexts();
  await expect.poll(marked).toEqual(['y north', 'x east', 'value ramp']);
  await shows(1, 2, interpolateViridis(5 / 6));
  await shows(1, -1, interpolateViridis(2 / 6));
  await reads(1, -1, /east 500,000\.4 .* north 5,274,000\.2 .* ramp 2$/);

  await field('Values').click();
  await page.getByRole('checkbox', { name: 'spike' }).check();
  await page.keyboard.press('Escape');
  await field('Neighbours').fill('64');
  await page.getByLabel('Cell size').fill('0.02');
  await press(page, 'Run');
  await finished(page, 1);
  await field('Colour by').selectOption('ramp');
  await shows(0.5, 1.5, interpolateViridis(4.5 / 6));
  await reads(0.5, -1.5, /surface 1\.5$/);

  await field('Colour by').selectOption('spike');
  await press(page, 'Residuals');
  await shows(0, 0, interpolateRdBu(0));
  await reads(0, 0, /observed 9, predicted [0-8]/);
  expect((await exported(page, 'PNG of the view')).name).toBe('cube-run-1.png');

  await field('Colour by').selectOption('ramp');
  await expect.poll(() => textOf('overlay')).toContain('ramp, with each point left out');
  await press(page, 'Keep as landscape');
  await page.getByRole('heading', { name: 'cube ramp, run 1' }).waitFor();
  // The centres of the outer cells are a tenth of a step inside the points.
  await page.getByText(/^0\.1 to 5\.9/).waitFor();
  await page.getByLabel('Radii').waitFor();

  await page.getByRole('treeitem', { name: 'Moving least squares' }).click();
  await field('z').selectOption('level');
  await colourBy('layer');
  await page.getByLabel('Cell size').fill('0.1');
  await field('Choose').selectOption('neighbours');
  await press(page, 'Run');
  await finished(page, 2);
  await press(page, 'Flat');
  await field('Move the slice').fill('1');
  await shows(0.5, 0.5, interpolateViridis(1.5 / 6));
  await field('Slice').selectOption('East–west');
  await shows(0.5, 1.5, interpolateViridis(4.5 / 6));
  await reads(0.5, -1.5, /grid 1\.5$/);

  await page.getByLabel('RMSE by neighbours and degree').waitFor();
  const [, neighbours] = /(\d+) neighbours/.exec(await textOf('fit'));
  await press(page, 'Use this fit');
  expect(await field('Neighbours').inputValue()).toBe(neighbours);
  expect(await field('Choose').inputValue()).toBe('nothing');
  expect(faults).toEqual([]);
});

test('without WebGPU points are drawn, and LAZ and LERC find their WebAssembly', async () => {
  const { page, faults, shows, colourBy, field } = await openPoints('packed.fieldbench', {
    webgpu: false,
  });
  await drop(page, cube());
  await field('z').selectOption('none: 2D');
  await colourBy('ramp');
  await shows(1, 2, interpolateViridis(5 / 6));

  await drop(page, 'tests/fixtures/points/1.2-format1.laz');
  // Of 40 points in five classes, 16 are noise and one is withheld.
  await page.getByText('of 23 rows').waitFor();
  await press(page, 'Lidar classes…');
  await page.getByRole('checkbox', { name: /unclassified/ }).uncheck();
  await page.getByRole('checkbox', { name: /water/ }).uncheck();
  await press(page, 'Apply');
  await page.getByText('of 8 rows').waitFor();

  await drop(page, 'tests/fixtures/tiff/nodata-lerc.tif');
  await page.getByRole('heading', { name: 'nodata-lerc' }).waitFor();
  // 3 row² − 11 column + 100.25, on 37 × 29 cells.
  expect(await page.locator('dl').innerText()).toMatch(/-295\.8 to 2,452 m.*Nodata\s1 cell/s);
  expect(faults).toEqual([]);
});
