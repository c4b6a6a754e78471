import { proxy, wrap, type Remote } from 'comlink';
import { remembered } from '#engine/remembered.ts';
import { call, desktop, type Route } from '../api.ts';
import type { MeshJobs } from './mesh-worker.ts';
import type { Jobs } from './worker.ts';

function connected<Calls extends { connect(route: Route): void }>(worker: Worker): Remote<Calls> {
  const remote = wrap<{ connect(route: Route): void }>(worker);
  // A worker can reach the server by itself, but Electron's IPC only through the page.
  void remote.connect(desktop ? proxy(call) : location.href);
  return remote as Remote<Calls>;
}

export const jobs = connected<Jobs>(
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

/** It starts when it is first needed. */
export const meshJobs = remembered(() =>
  connected<MeshJobs>(new Worker(new URL('./mesh-worker.ts', import.meta.url), { type: 'module' })),
);
