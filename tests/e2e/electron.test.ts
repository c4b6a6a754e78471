import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { electronBinary, hasDisplay } from '#main/checkout/electron.ts';
import { temporaryFolder } from '../support/command.ts';

test.skipIf(!electronBinary() || !hasDisplay())('the desktop app runs the example', async () => {
  const folder = temporaryFolder();
  const app = await _electron.launch({
    executablePath: electronBinary(),
    args: ['.', join(folder, 'smoke.fieldbench'), '--example', `--user-data-dir=${folder}`],
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  await page.getByTestId('rose').waitFor({ timeout: 120_000 });
  expect(await page.evaluate(() => [typeof globalThis.require, typeof globalThis.desktop])).toEqual(
    ['undefined', 'object'],
  );
});
