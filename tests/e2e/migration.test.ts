import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'd3-array';
import { rgb } from 'd3-color';
import { decode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { Lens } from '../../renderer/views/map/lens.ts';
import { paletteFor } from '../../renderer/views/map/palette.ts';
import { launchBrowser } from '../support/browser.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { drop, exported, openWorkbench, press, STILL_MAP } from '../support/workbench.ts';

const browser = await launchBrowser();
afterAll(() => browser.close());

const AREA = { west: -106, south: 38, east: -92, north: 48 };
const { birds, observed } = paletteFor(false);
// A night is 6 hours, at 10.5 m/s southward through air that moves east at 10 m/s.
const SOUTH = (6 * 3.6 * 10.5) / 111.2;
const EAST = (6 * 3.6 * 10) / (111.2 * Math.cos((44 * Math.PI) / 180));
const near = (longitude, latitude) => [longitude, latitude].map((x) => expect.closeTo(x, 0.5));

/** The pixels of a PNG that have this colour. */
function pixelsIn(png, colour) {
  const [{ data, channels, width }, { r, g, b }] = [decode(png), rgb(colour)];
  const found = [];
  for (let at = 0, pixel = 0; at < data.length; at += channels, pixel++)
    if (Math.abs(data[at] - r) + Math.abs(data[at + 1] - g) + Math.abs(data[at + 2] - b) < 12)
      found.push([pixel % width, Math.floor(pixel / width)]);
  return found;
}

test('birds move and change colour with the time, beside a control and an observed track', async () => {
  const folder = temporaryFolder();
  const at = (name) => join(folder, name);
  const flown = await fieldbench([
    ...'migrate generated:calm:-106,38:-92,48:2025-09-01:2:1 --start=-100,45 --birds 20'.split(' '),
    ...'--heading 180 --heading-sd 0 --goal-latitude 41.5 --control unedited'.split(' '),
    ...['--edits', '[{"kind": "flow", "speed": 10, "towards": 90}]', '--device', 'cpu'],
    ...['--project', at('a.fieldbench'), '--out', at('out')],
  ]);
  expect(flown).toMatchObject({ status: 0 });
  const { page, faults, textOf } = await openWorkbench(browser, at('a.fieldbench'), STILL_MAP);

  const maps = page.getByRole('application', { name: 'Map' });
  const goTo = (time) =>
    page.getByRole('slider', { name: 'Time' }).fill(String(Date.parse(`${time}Z`) / 1000));
  async function lensOf(side) {
    const clip = await maps.nth(side).boundingBox();
    return { clip, lens: Lens.fitting(clip.width, clip.height, AREA) };
  }
  async function placeOf(colour, side = 0) {
    const { clip, lens } = await lensOf(side);
    const pixels = pixelsIn(await page.screenshot({ clip }), colour);
    return lens.toPlace(...[0, 1].map((axis) => mean(pixels, (pixel) => pixel[axis])));
  }

  await page.getByRole('treeitem', { name: /^Run 1/ }).click();
  // The sun sets at the start soon after 01:00 UTC, so they leave at 02:00.
  await goTo('2025-09-01T05:00');
  await expect.poll(() => placeOf(birds.flying)).toEqual(near(-100 + EAST / 2, 45 - SOUTH / 2));
  await goTo('2025-09-01T18:00');
  await expect.poll(() => placeOf(birds.grounded)).toEqual(near(-100 + EAST, 45 - SOUTH));

  const { clip, lens } = await lensOf(0);
  const [x, y] = lens.toScreen([-100 + EAST, 45 - SOUTH]);
  await page.mouse.click(clip.x + x, clip.y + y);
  const nights = page.getByRole('table', { name: 'Diary' }).getByRole('row');
  expect(await nights.first().innerText()).toMatch(/^2025-09-01 02:00 UTC\s+Flew\s.*flew 6 hours/s);
  expect(await textOf('fate')).toMatch(/^It arrived at .*, 40\.9\d°N/);
  await nights.nth(1).click();
  await expect.poll(() => textOf('time')).toMatch(/^2025-09-02 0[12]:00/);
  await press(page, 'Let the bird go');

  await goTo('2025-09-02T18:00');
  await page.getByLabel('Compare with').selectOption('unedited');
  await expect.poll(() => placeOf(birds.arrived, 1)).toEqual(near(-100, 45 - 2 * SOUTH));
  expect((await placeOf(birds.arrived))[0]).toBeCloseTo(-100 + 2 * EAST, 0);
  expect(await maps.nth(1).locator('[data-figure]').allTextContents()).toEqual([
    'Goal 41.5°N',
    'Start',
  ]);

  const fixes = ['2025-09-02 12:00,-105,46,a', '2025-09-03 00:00,-101,44,a'];
  const headings = 'timestamp,location-long,location-lat,individual-local-identifier';
  writeFileSync(at('thrush.csv'), [headings, ...fixes].join('\n'));
  await drop(page, at('thrush.csv'));
  await expect.poll(() => placeOf(observed[0], 1)).toEqual(near(-103, 45));

  const picture = (await exported(page, 'PNG of the view')).bytes;
  const START = '#2a7a2e';
  for (const colour of [birds.arrived, observed[0], START])
    expect(pixelsIn(picture, colour).filter(([x, y]) => x > 1100 && y < 1000)).not.toEqual([]);
  const { name, bytes } = await exported(page, 'GeoJSON');
  expect([name, JSON.parse(bytes).features.length]).toEqual(['run-1-tracks.geojson', 20]);

  await press(page, 'Show');
  await page.getByRole('dialog').press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press(page, 'New calm air');
  await press(page, 'Create');
  await page.getByText('Edits lie in layers').waitFor();
  expect(faults).toEqual([]);
});
