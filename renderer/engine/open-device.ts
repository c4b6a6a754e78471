import type { Device, DeviceChoice, Platform } from './device.ts';
import { describeAdapter } from './gpu/adapter.ts';

/** `auto` takes a hardware GPU, else the CPU. `gpu` takes any adapter, software ones included. */
export async function openDevice(choice: DeviceChoice, platform: Platform): Promise<Device> {
  const adapter = choice === 'cpu' ? null : await platform.adapter(choice === 'gpu');
  if (adapter && (choice === 'gpu' || describeAdapter(adapter).kind === 'gpu')) {
    const { Gpu } = await import('./gpu/gpu.ts');
    return Gpu.open(adapter);
  }
  if (choice === 'gpu') throw new Error(`No WebGPU adapter was found. ${platform.adapterAdvice}`);
  return platform.cpu();
}
