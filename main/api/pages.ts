import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';

/** Where the build puts the window's files, beside the folder of the bundled Node side. */
export const builtPages = join(import.meta.dirname, '..', 'renderer');

const POLICY = [
  `default-src 'self'`,
  // WebAssembly decodes the rarer TIFF compressions.
  `script-src 'self' 'wasm-unsafe-eval'`,
  `connect-src 'self' data:`,
  // The docking layout and the charts set styles from script.
  `style-src 'self' 'unsafe-inline'`,
  `img-src 'self' data: blob:`,
  `object-src 'none'`,
  `base-uri 'none'`,
  `form-action 'none'`,
  `frame-ancestors 'none'`,
].join('; ');

/** One of the window's files. The pattern admits no path that leads out of the folder. */
export async function page(folder: string, path: string): Promise<Response> {
  const name = path === '' ? 'index.html' : /^assets\/\w[\w.-]*$/.exec(path)?.[0];
  const body = name && (await readFile(join(folder, name)).catch(() => null));
  if (!body) return new Response('Not found', { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      'Content-Security-Policy': POLICY,
      // Only an isolated page may share memory among the threads of the CPU device.
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'same-origin',
    },
  });
}
