import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { hcl, rgb } from 'd3-color';
import { decode } from 'fast-png';
import { expect, onTestFinished } from 'vitest';
import { openPage } from './browser.ts';
import { startServer } from './command.ts';

/** A small page whose streaks of wind stand still, which spares a software GPU. */
export const STILL_MAP = { viewport: { width: 1200, height: 800 }, reducedMotion: 'reduce' };

/** Serves a project and opens it, until the test ends. */
export async function openWorkbench(browser, project, options = {}) {
  const server = await startServer(project);
  const { page, faults } = await openPage(browser, server.url, options);
  const close = () => page.close().then(server.stop);
  onTestFinished(close);
  return { page, faults, close, textOf: (id) => page.getByTestId(id).innerText() };
}

/** Drops files on the window, as from a file manager. */
export async function drop(page, ...paths) {
  const files = paths.map((path) => [basename(path), readFileSync(path).toString('base64')]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of files)
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    return transfer;
  }, files);
  await page.locator('header').dispatchEvent('dragover', { dataTransfer });
  await page.getByText('Drop to add to the project').dispatchEvent('drop', { dataTransfer });
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function run(page, radii, id) {
  await page.getByLabel('Radii').fill(radii);
  await press(page, 'Run');
  await finished(page, id);
}

export const finished = (page, id) =>
  page.getByRole('heading', { name: `Run ${id}: done` }).waitFor({ timeout: 180_000 });

export async function exported(page, label) {
  await press(page, 'Export');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: label }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export const terrainOf = (page) => page.getByLabel('Terrain', { exact: true });

/** The place in the view at these fractions of its width and height. */
export async function spot(page, across, down) {
  const { x, y, width, height } = await terrainOf(page).boundingBox();
  return [Math.round(x + across * width), Math.round(y + down * height)];
}

export function pixelsOf(png) {
  const { data, channels, width, height } = decode(png);
  const at = (x, y) =>
    rgb(...data.subarray(channels * (y * width + x), channels * (y * width + x) + 3));
  return { width, height, at };
}

/** How many pixels of a PNG are strongly of about this hue. */
export function countHue(png, hue) {
  const { width, height, at } = pixelsOf(png);
  let count = 0;
  for (let i = 0; i < width * height; i++) {
    const { h, c } = hcl(at(i % width, Math.floor(i / width)));
    if (c > 25 && Math.abs(h - hue) < 18) count++;
  }
  return count;
}

/** How many colours are on the screen along a line through the middle of the view. */
export async function coloursAcross(page) {
  const [x, y] = await spot(page, 0.35, 0.5);
  const { at } = pixelsOf(await page.screenshot({ clip: { x, y, width: 200, height: 1 } }));
  return new Set(Array.from({ length: 200 }, (_, i) => at(i, 0).formatHex())).size;
}

/** The azimuth that a colour stands for. Shading changes its lightness, and hardly its hue. */
export function azimuthOf(colour) {
  return ((hcl(colour).h - 25 + 360) % 360) / 2;
}

export async function expectAzimuthAt(page, across, down, expected) {
  const [x, y] = await spot(page, across, down);
  const shown = async () =>
    azimuthOf(pixelsOf(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).at(0, 0));
  await expect.poll(async () => Math.abs((await shown()) - expected)).toBeLessThan(5);
}
