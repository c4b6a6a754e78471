// Runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

// npm writes this record last, whenever it installs.
const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });

if (!installed || installed.mtimeMs < statSync('package-lock.json').mtimeMs - 1000) {
  console.error('Installing the packages that Fieldbench needs…');
  const command = 'npm ci --include=dev --engine-strict --loglevel=error';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
