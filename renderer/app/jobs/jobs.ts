import { proxy, wrap } from 'comlink';
import { call, desktop } from '../api.ts';
import type { Jobs } from './worker.ts';

export const jobs = wrap<Jobs>(
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

// A worker can reach the server by itself, but Electron's IPC only through the page.
void jobs.connect(desktop ? proxy(call) : location.href);
