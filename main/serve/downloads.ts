import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { Delivery } from '../api/api.ts';

/** Exported files, each waiting in a private folder until the browser has fetched it. */
export class Downloads {
  readonly #waiting = new Map<string, { folder: string; name: string }>();

  async offer(name: string, write: (path: string) => Promise<void>): Promise<Delivery> {
    const id = randomUUID();
    const folder = await mkdtemp(join(tmpdir(), 'fieldbench-'));
    this.#waiting.set(id, { folder, name });
    await write(join(folder, name));
    return { download: `downloads/${id}` };
  }

  async take(id: string): Promise<Response> {
    const waiting = this.#waiting.get(id);
    if (!waiting) return new Response('Not found', { status: 404 });
    const path = join(waiting.folder, waiting.name);
    const { size } = await stat(path);
    const stream = createReadStream(path).on('close', () => void this.#remove(id));
    return new Response(Readable.toWeb(stream) as ReadableStream, {
      headers: {
        'Content-Type': 'application/octet-stream',
        'Content-Length': String(size),
        'Content-Disposition': `attachment; filename="${waiting.name}"`,
      },
    });
  }

  async clear(): Promise<void> {
    await Promise.all([...this.#waiting.keys()].map((id) => this.#remove(id)));
  }

  async #remove(id: string): Promise<void> {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (waiting) await rm(waiting.folder, { recursive: true, force: true });
  }
}
