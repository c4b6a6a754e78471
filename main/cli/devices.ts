import { describeAdapter } from '#engine/gpu/adapter.ts';
import { formatNumber } from '#engine/wording.ts';
import { nodePlatform } from './platform.ts';
import { printJson, printTable } from './printing.ts';

export async function devices({ json }: { json?: true }): Promise<void> {
  const adapter = await nodePlatform.adapter(true);
  const gpu = adapter && describeAdapter(adapter);
  const auto = gpu?.kind === 'gpu' ? 'gpu' : 'cpu';
  const found = [
    ...(gpu
      ? [{ device: 'gpu', ...gpu, maxBindingBytes: adapter.limits.maxStorageBufferBindingSize }]
      : []),
    { device: 'cpu', ...nodePlatform.cpu().description, maxBindingBytes: null },
  ].map((entry) => ({ ...entry, auto: entry.device === auto }));
  if (json) return printJson(found);
  printTable([
    ['--device', 'Name', 'Kind', 'Largest array'],
    ...found.map(({ device, name, kind, maxBindingBytes, auto }) => [
      auto ? `${device}, auto` : device,
      name,
      { gpu: 'hardware GPU', software: 'software adapter', cpu: 'f64 on threads' }[kind],
      maxBindingBytes === null ? '-' : `${formatNumber(maxBindingBytes / 2 ** 20)} MiB`,
    ]),
  ]);
  if (!gpu) console.error(`No WebGPU adapter was found. ${nodePlatform.adapterAdvice}`);
}
