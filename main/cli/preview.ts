import { readFile } from 'node:fs/promises';
import fontPath from '@fontsource/inter/files/inter-latin-400-normal.woff2?asset';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import wasmPath from '@resvg/resvg-wasm/index_bg.wasm?asset';

let ready: Promise<void> | undefined;

export async function previewPng(svg: string): Promise<Uint8Array> {
  await (ready ??= initWasm(readFile(wasmPath)));
  const font = { fontBuffers: [await readFile(fontPath)], defaultFontFamily: 'Inter' };
  return new Resvg(svg, { font }).render().asPng();
}
