import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureBuilt } from './build.ts';
import { findChromium, installChromium } from './chromium.ts';

const byHand = findChromium() ? '' : installChromium();
const browser = findChromium();
if (!browser) {
  console.error(
    `The tests need Chromium, for its window and its software GPU. Install it with:\n  ${byHand}`,
  );
  process.exit(1);
}

await ensureBuilt();
const vitest = [join('node_modules', 'vitest', 'vitest.mjs'), 'run', ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, vitest, {
  stdio: 'inherit',
  env: { ...process.env, FIELDBENCH_CHROMIUM: browser },
});
process.exitCode = status ?? 1;
