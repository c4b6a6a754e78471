import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { PngOf } from './preview-thread.ts';

/** Gives what turns an SVG figure into a PNG. Its thread gets ready meanwhile, and ends with the command. */
export function startPreview(): PngOf {
  // One figure ends before V8's optimiser could pay off, and the command would wait for it to finish.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  const worker = new Worker(join(import.meta.dirname, 'preview-thread.cjs'));
  const failed = new Promise<Error>((resolve) => worker.on('error', resolve));
  const pngOf = wrap<PngOf>(nodeEndpoint(worker));
  return (svg) => Promise.race([pngOf(svg), failed.then((error) => Promise.reject(error))]);
}
