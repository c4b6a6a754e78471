// Runs before anything is installed, on whatever Node the machine has.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

// npm writes this record last, whenever it installs.
const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });

if (!installed || installed.mtimeMs < statSync('package-lock.json').mtimeMs - 1000) {
  console.error('Installing the packages that Fieldbench needs…');
  // An npm before 11 would try to compile SQLite's add-on, which comes ready built.
  const command =
    'npm ci --include=dev --ignore-scripts --loglevel=error && npm rebuild node webgpu --loglevel=error';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
