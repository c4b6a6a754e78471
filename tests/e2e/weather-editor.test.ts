import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { openProject } from '#main/store/project.ts';
import { launchBrowser } from '../support/browser.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { finished, openWorkbench, press, STILL_MAP } from '../support/workbench.ts';

const folder = temporaryFolder();
const browser = await launchBrowser({ webgpu: false });
afterAll(() => browser.close());

/** On four days of calm air over the plains. Places on the map are fractions of its width and height. */
async function openEditor(name) {
  const path = join(folder, name);
  const { page, faults } = await openWorkbench(browser, path, STILL_MAP);
  await press(page, 'Draw weather on calm air');
  const dialog = page.getByRole('dialog');
  const calm = { 'South-west': '-125, 25', 'North-east': '-75, 60', Duration: '4', Cell: '1' };
  for (const [label, text] of Object.entries(calm)) await dialog.getByLabel(label).fill(text);
  await press(page, 'Create');
  // The map shows first, and has no keys until the dialog has gone.
  await dialog.waitFor({ state: 'detached' });
  await page.getByTestId('drawing').waitFor();

  const project = openProject(path, { create: false });
  onTestFinished(() => project.close());
  const contents = () => project.store.contents({});
  const saved = async () => (await contents()).studies[0].parameters;
  const pixelOf = async (place) => {
    const isMark = !Array.isArray(place);
    const box = await (isMark ? place : page.getByTestId('drawing')).boundingBox();
    const [across, down] = isMark ? [0.5, 0.5] : place;
    return [box.x + across * box.width, box.y + down * box.height];
  };
  async function drag(...places) {
    const [first, ...others] = await Promise.all(places.map(pixelOf));
    await page.mouse.move(...first);
    await page.mouse.down();
    for (const pixel of others) await page.mouse.move(...pixel, { steps: 2 });
    await page.mouse.up();
  }
  return {
    page,
    faults,
    path,
    contents,
    saved,
    drag,
    draw: (key, ...places) => page.keyboard.press(key).then(() => drag(...places)),
    mark: (figure, role) => page.locator(`[data-figure="${figure}"] .${role}`).last(),
    names: async () => (await saved()).edits?.map(({ name }) => name).join(', '),
  };
}

test('a storm is added, dragged, undone and reloaded, and the command line flies through it', async () => {
  const { page, faults, path, contents, saved, drag, draw, mark, names } =
    await openEditor('storm.fieldbench');
  const storm = async () => (await saved()).edits?.[0];

  // It is saved though the form is not valid.
  await page.getByLabel('Birds', { exact: true }).fill('many');
  await press(page, 'Low');
  await drag([0.5, 0.5]);
  const track = [{ time: '2025-09-01 00:00', at: [-100, 42.5].map((x) => expect.closeTo(x, 0)) }];
  await expect.poll(storm).toMatchObject({ kind: 'low', name: 'Low 1', track });
  await page.getByLabel('Birds', { exact: true }).fill('50');

  await page.getByRole('button', { name: 'An hour on' }).click({ modifiers: ['Shift'] });
  await drag(mark('Low 1', 'letter'), [0.6, 0.4], [0.7, 0.5]);
  await expect.poll(async () => (await storm()).track.length).toBe(2);
  const moved = await storm();
  expect(moved.track[1].time).toBe('2025-09-02 00:00');
  expect(moved.track[1].at[0]).toBeGreaterThan(-92);
  await page.keyboard.press('Control+z');
  await expect.poll(storm).toMatchObject({ track });
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(storm).toEqual(moved);

  await drag(mark('Low 1', 'corner'), [0.95, 0.5]);
  await expect.poll(async () => (await storm()).radius).toBeGreaterThan(moved.radius);
  await page.getByLabel('Depth').fill('990');
  await page.getByText('Depth: it must be from 0 to 150.').waitFor();
  await page.getByLabel('Depth').fill('30');
  await page.getByLabel('Name').fill('<b>Ida</b>');
  await expect.poll(storm).toMatchObject({ depth: 30, name: '<b>Ida</b>' });
  await page.getByLabel('Control').selectOption('unedited');
  await press(page, 'Run');
  await finished(page, 1);
  const [run] = (await contents()).runs;
  expect(run.parameters.edits).toEqual([await storm()]);

  const out = join(folder, 'storm');
  expect(await fieldbench(['run', path, '--device', 'cpu', '--out', out])).toMatchObject({
    status: 0,
  });
  const summary = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8'));
  expect(summary.parameters.edits).toEqual(run.parameters.edits);
  expect(summary.results).toEqual(run.findings.results);
  const [stormy, calm] = summary.results;
  expect(Math.abs(stormy.distance - calm.distance)).toBeGreaterThan(10);

  // Drawing on a run leaves the run alone, and is what a reload shows.
  await draw('h', [0.3, 0.7]);
  await expect.poll(names).toBe('<b>Ida</b>, High 1');
  expect((await contents()).runs.at(-1)).toEqual(run);
  await page.reload();
  await mark('High 1', 'letter').waitFor();
  expect(await mark('<b>Ida</b>', 'label').locator('text').textContent()).toBe('<b>Ida</b>');

  await page.getByRole('treeitem', { name: /^Run 1/ }).click();
  await mark('High 1', 'letter').waitFor({ state: 'detached' });
  await press(page, 'Front');
  await drag([0.3, 0.3], [0.2, 0.6]);
  await expect.poll(names).toBe('<b>Ida</b>, Front 1');
  await press(page, 'Undo');
  await press(page, 'Undo');
  await expect.poll(names).toBe('<b>Ida</b>, High 1');
  expect(faults).toEqual([]);
});

test('regions and headings are drawn, and layers are kept in order', async () => {
  const { page, faults, saved, drag, draw, mark, names } = await openEditor('regions.fieldbench');
  await page.getByLabel('Birds', { exact: true }).fill('5');
  await page.getByLabel('Birds', { exact: true }).blur();
  await draw('s', [0.4, 0.1], [0.6, 0.2]);
  await draw('g', [0.5, 0.8]);
  await expect.poll(saved).toHaveProperty('goal');
  expect(await saved()).not.toHaveProperty('start');
  await drag(mark('Start', 'label'));
  await drag(mark('Start', 'between'), [0.5, 0.05]);
  await expect.poll(async () => (await saved()).startRegion.length).toBe(5);
  await mark('Start', 'corner').dblclick();
  await expect.poll(async () => (await saved()).startRegion.length).toBe(4);

  await draw('w', [0.3, 0.4], [0.5, 0.6]);
  await drag(mark('Flow 1', 'corner'), [0.4, 0.7]);
  await draw('r', [0.7, 0.7]);
  await draw('b', [0.7, 0.3], [0.7, 0.6]);
  const arrows = async () =>
    (await page.getByTestId('headings').locator('.arrows').getAttribute('d')).length;
  const painted = await arrows();
  await draw('e', [0.7, 0.3], [0.7, 0.4]);
  expect(await arrows()).toBeLessThan(painted);
  await expect.poll(async () => (await saved()).edits.at(-1).strokes?.length).toBe(2);
  const [flow, wind] = (await saved()).edits;
  expect(Math.abs(flow.towards - 180)).toBeLessThan(3);
  expect(wind).not.toHaveProperty('region');

  await press(page, 'Flow 1');
  await press(page, 'Raise');
  await press(page, 'Duplicate');
  await expect.poll(names).toBe('Wind change 1, Flow 1, Flow 2, Headings 1');
  await page.keyboard.press('Delete');
  await press(page, 'Hide Headings 1');
  await expect
    .poll(async () => (await saved()).edits.map(({ hidden }) => hidden))
    .toEqual([undefined, undefined, true]);
  expect(await page.getByTestId('headings').count()).toBe(0);
  expect(await page.getByLabel('Edits').count()).toBe(0);
  expect(faults).toEqual([]);
});
