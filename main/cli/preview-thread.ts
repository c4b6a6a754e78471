import { readFile } from 'node:fs/promises';
import { parentPort } from 'node:worker_threads';
import fontPath from '@fontsource/inter/files/inter-latin-400-normal.woff2?asset';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import wasmPath from '@resvg/resvg-wasm/index_bg.wasm?asset';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { image } from '#engine/figures/image.ts';
import { page } from '#engine/figures/svg.ts';

const ready = Promise.all([readFile(fontPath), initWasm(readFile(wasmPath))]);

async function pngOf(svg: string): Promise<Uint8Array> {
  const font = { fontBuffers: [(await ready)[0]], defaultFontFamily: 'Inter' };
  return new Resvg(svg, { font }).render().asPng();
}
export type PngOf = typeof pngOf;

// WebAssembly is compiled as it is used, so a first figure makes the real one quicker.
const size = { rows: 256, columns: 256 };
void Promise.allSettled([
  pngOf(
    page(
      'Fieldbench',
      256,
      256,
      image(new Uint8ClampedArray(4 * 256 ** 2).fill(200), size, { width: 256, height: 256 }),
    ),
  ),
]);
if (parentPort) expose(pngOf, nodeEndpoint(parentPort));
