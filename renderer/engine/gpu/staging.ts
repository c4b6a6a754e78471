import { inLanes, Pool } from '../pool.ts';
import { spansOf, type Span } from '../spans.ts';

export const CHUNK_BYTES = 8 * 2 ** 20;
const CHUNKS_IN_FLIGHT = 2;
const DIRECT_WRITE_BYTES = 2 ** 20;

/** Fills or reads one chunk of a buffer, which starts at `offset`. It may not keep the bytes. */
type Move = (chunk: ArrayBuffer, offset: number) => void;

/** Moves arrays through small mappable buffers. Reused, they are 6 to 9 times faster than fresh. */
export class Staging {
  readonly #device: GPUDevice;
  readonly #outbound: Pool<GPUBuffer>;
  readonly #inbound: Pool<GPUBuffer>;

  constructor(device: GPUDevice) {
    const pool = (label: string, usage: number) =>
      new Pool(
        Array.from({ length: CHUNKS_IN_FLIGHT }, () =>
          device.createBuffer({ label, size: CHUNK_BYTES, usage }),
        ),
      );
    this.#device = device;
    this.#outbound = pool('upload staging', GPUBufferUsage.MAP_WRITE | GPUBufferUsage.COPY_SRC);
    this.#inbound = pool('download staging', GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
  }

  async upload(target: GPUBuffer, size: number, fill: Move): Promise<void> {
    if (size <= DIRECT_WRITE_BYTES) {
      const bytes = new ArrayBuffer(size);
      fill(bytes, 0);
      return this.#device.queue.writeBuffer(target, 0, bytes);
    }
    await eachChunk({ start: 0, length: size }, this.#outbound, async (staging, start, length) => {
      await staging.mapAsync(GPUMapMode.WRITE, 0, length);
      fill(staging.getMappedRange(0, length), start);
      staging.unmap();
      this.#copy(staging, 0, target, start, length);
    });
  }

  async download(source: GPUBuffer, bytes: Span, take: Move): Promise<void> {
    await eachChunk(bytes, this.#inbound, async (staging, start, length) => {
      this.#copy(source, start, staging, 0, length);
      await staging.mapAsync(GPUMapMode.READ, 0, length);
      take(staging.getMappedRange(0, length), start);
      staging.unmap();
    });
  }

  #copy(source: GPUBuffer, from: number, target: GPUBuffer, to: number, size: number): void {
    const encoder = this.#device.createCommandEncoder({ label: 'staging copy' });
    encoder.copyBufferToBuffer(source, from, target, to, size);
    this.#device.queue.submit([encoder.finish()]);
  }
}

function eachChunk(
  bytes: Span,
  pool: Pool<GPUBuffer>,
  move: (staging: GPUBuffer, start: number, length: number) => Promise<void>,
): Promise<void> {
  return inLanes(spansOf(bytes, CHUNK_BYTES), CHUNKS_IN_FLIGHT, ({ start, length }) =>
    pool.lend((staging) => move(staging, start, length)),
  );
}
