import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];

export function findChromium(): string | undefined {
  return [
    process.env.FIELDBENCH_CHROMIUM,
    ...COMMANDS.map((command) => which.sync(command, { nothrow: true })),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(process.env.PROGRAMFILES ?? '', 'Google', 'Chrome', 'Application', 'chrome.exe'),
    chromium.executablePath(),
  ].find((path): path is string => Boolean(path && existsSync(path)));
}

/** Installs Chromium where that takes no password. Gives the line to run by hand, should it fail. */
export function installChromium(): string {
  const run = (command: string, ...words: string[]) =>
    spawnSync(command, words, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  const hasApt = which.sync('apt-get', { nothrow: true }) !== null;
  if (hasApt && process.getuid?.() === 0) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', 'chromium');
  }
  if (!findChromium())
    run(
      process.execPath,
      join('node_modules', 'playwright-core', 'cli.js'),
      'install',
      '--no-shell',
      'chromium',
    );
  return hasApt ? 'sudo apt-get install chromium' : 'npx playwright-core install chromium';
}
