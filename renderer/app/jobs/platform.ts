import { Cpu, type StartThread } from '#engine/cpu/cpu.ts';
import type { Platform } from '#engine/device.ts';

const startThread: StartThread = (onFailure) => {
  const worker = new Worker(new URL('./cpu-thread.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', () =>
    onFailure(new Error('A thread of the CPU device failed.')),
  );
  return { endpoint: worker, stop: () => worker.terminate() };
};

export const browserPlatform: Platform = {
  adapter: async () =>
    'gpu' in navigator
      ? navigator.gpu.requestAdapter({ powerPreference: 'high-performance' })
      : null,
  cpu: () => new Cpu(navigator.hardwareConcurrency, startThread),
  adapterAdvice: 'Turn on WebGPU in this browser, or choose the CPU.',
};
