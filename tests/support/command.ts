import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const LAUNCHER = resolve('main/cli/fieldbench.js');

export function temporaryFolder() {
  return mkdtempSync(join(process.env.FIELDBENCH_SCRATCH ?? tmpdir(), 'fieldbench-'));
}

/** Runs the built command line to its end. */
export function fieldbench(words, options = {}) {
  return new Promise((done) =>
    execFile(
      process.execPath,
      [LAUNCHER, ...words],
      { maxBuffer: 2 ** 26, ...options },
      (error, stdout, stderr) => done({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

export function startFieldbench(words, options = {}) {
  return spawn(process.execPath, [LAUNCHER, ...words], options);
}

export async function startServer(project, ...flags) {
  const child = startFieldbench(['serve', project, ...flags]);
  const [url] = await once(createInterface(child.stdout), 'line');
  const stop = async () => {
    if (child.exitCode !== null) return;
    child.kill();
    await once(child, 'exit');
  };
  return { url, stop };
}
