#!/usr/bin/env node
// The installed command. SQLite's add-on crashes on Node 20, so an older Node hands over to the one
// that is installed with the package.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const load = createRequire(import.meta.url);

if (Number.parseInt(process.versions.node) >= 24) {
  load('../../out/main/cli.cjs');
} else {
  const { spawn } = await import('node:child_process');
  const folder = dirname(load.resolve('node/package.json'));
  const node = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
  const child = spawn(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  child.on('exit', (status) => process.exit(status ?? 1));
}
