import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { describeAdapter } from '#engine/gpu/adapter.ts';
import { Gpu } from '#engine/gpu/gpu.ts';

// All that we use of Babylon's internals.

/** Runs kernels on the device that Babylon draws with, and that Babylon closes. WebGL has none. */
export function gpuOf(engine: AbstractEngine): Gpu | undefined {
  if (!engine.isWebGPU) return undefined;
  const { _device, _adapter } = engine as unknown as { _device: GPUDevice; _adapter: GPUAdapter };
  return new Gpu(_device, describeAdapter(_adapter));
}

export function bufferUnder(vertices: VertexBuffer): GPUBuffer {
  return vertices.getBuffer()?.underlyingResource as GPUBuffer;
}
