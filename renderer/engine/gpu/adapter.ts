import type { DeviceDescription } from '../device.ts';

export function describeAdapter({ info }: GPUAdapter): DeviceDescription {
  // Dawn gives the card in `device` and the driver in `description`. Browsers may hide both.
  const words = /^0x|^$/.test(info.device)
    ? info.description || `${info.vendor} ${info.architecture}`
    : info.device.replaceAll('-', ' ');
  const software = info.isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(words);
  return { kind: software ? 'software' : 'gpu', name: words.trim() || 'WebGPU adapter' };
}

/** Limits above WebGPU's defaults, and optional features, have to be asked for. */
export function requestBestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({
    label: 'fieldbench',
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
}
