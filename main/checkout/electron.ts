import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = join('node_modules', 'electron');

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

/** Where Electron's binary is, if it has been downloaded. Importing the package would start that. */
export function electronBinary(): string | null {
  const pointer = join(PACKAGE, 'path.txt');
  const path = existsSync(pointer) && join(PACKAGE, 'dist', readFileSync(pointer, 'utf8'));
  return path && existsSync(path) ? path : null;
}

export function downloadElectron(): string | null {
  console.error('Downloading Electron…');
  spawnSync(process.execPath, [join(PACKAGE, 'install.js')], { stdio: 'ignore', timeout: 300_000 });
  return electronBinary();
}
