import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { ensureBuilt } from './build.ts';
import { downloadElectron, electronBinary, hasDisplay } from './electron.ts';

const project = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
const example = project.length === 0 ? ['--example'] : [];

/** Runs the desktop app until it closes. Gives the reason where it cannot. */
function runDesktop(): string | null {
  if (!hasDisplay()) return 'There is no display';
  const binary = electronBinary() ?? downloadElectron();
  if (!binary) return "Electron's binary is missing and could not be downloaded";
  // Electron chooses its display system before the app's own code runs, and WebGPU needs this one.
  const x11 = process.platform === 'linux' && process.env.DISPLAY ? ['--ozone-platform=x11'] : [];
  const { status, signal } = spawnSync(binary, ['.', ...x11, ...project, ...example], {
    stdio: 'inherit',
  });
  return status === 0 || signal === 'SIGINT' || signal === 'SIGTERM'
    ? null
    : 'Electron could not run';
}

await ensureBuilt();
const obstacle = runDesktop();
if (obstacle) {
  console.error(`${obstacle}, so the same workbench is served to a browser instead.`);
  process.argv.splice(
    2,
    Infinity,
    'serve',
    ...project,
    ...example,
    ...(hasDisplay() ? ['--open'] : []),
  );
  await import('../cli/fieldbench.js');
}
