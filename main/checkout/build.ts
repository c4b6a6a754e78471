import { globSync, mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';

const SOURCES = ['{main,renderer,shaders,resources}/**', 'electron.config.ts', 'package*.json'];
const STAMP = 'out/built';

function isStale(): boolean {
  const built = statSync(STAMP, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return globSync(SOURCES).some((path) => statSync(path).mtimeMs > built);
}

/** Builds `out/` if any source is newer. Commands started together wait for one build. */
export async function ensureBuilt(): Promise<void> {
  if (!isStale()) return;
  mkdirSync('out', { recursive: true });
  const { lock } = await import('proper-lockfile');
  const release = await lock('out', {
    lockfilePath: 'out/building',
    stale: 60_000,
    retries: { retries: 400, factor: 1, minTimeout: 500 },
  });
  try {
    if (!isStale()) return;
    const started = new Date();
    const { build } = await import('electron-vite');
    await build({ configFile: 'electron.config.ts', logLevel: 'error' });
    writeFileSync(STAMP, '');
    utimesSync(STAMP, started, started);
  } finally {
    await release();
  }
}

if (import.meta.main) await ensureBuilt();
