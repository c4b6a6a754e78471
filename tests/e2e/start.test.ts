import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';

test.skipIf(process.platform !== 'linux')(
  'with no display, the start script says so and serves the example',
  async () => {
    const env = {
      ...process.env,
      DISPLAY: '',
      WAYLAND_DISPLAY: '',
      XDG_DATA_HOME: temporaryFolder(),
    };
    const child = spawn(process.execPath, ['main/checkout/start.ts'], { env });
    onTestFinished(() => child.kill());
    const [[said], [url]] = await Promise.all(
      [child.stderr, child.stdout].map((stream) => once(createInterface(stream), 'line')),
    );
    expect(said).toMatch(/no display.*served to a browser/);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const { page, faults } = await openPage(browser, url);
    await page.getByTestId('rose').waitFor({ timeout: 180_000 });
    expect(await page.getByRole('tree').innerText()).toMatch(/fold-belt[^]*Run 1/);
    expect(faults).toEqual([]);
  },
);
