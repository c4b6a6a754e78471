import { describeAdapter } from '#engine/gpu/adapter.ts';
import { Gpu } from '#engine/gpu/gpu.ts';
import { checkWide } from '#engine/linalg/wide.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { formatNumber } from '#engine/wording.ts';
import { nodePlatform } from './platform.ts';
import { printJson, printTable } from './printing.ts';

export async function devices({ json }: { json?: true }): Promise<void> {
  const adapter = await nodePlatform.adapter(true);
  const gpu = adapter && describeAdapter(adapter);
  const auto = gpu?.kind === 'gpu' ? 'gpu' : 'cpu';
  const found = [
    ...(gpu
      ? [
          {
            device: 'gpu',
            ...gpu,
            maxBindingBytes: adapter.limits.maxStorageBufferBindingSize,
            precision: await precisionOf(adapter),
          },
        ]
      : []),
    {
      device: 'cpu',
      ...nodePlatform.cpu().description,
      maxBindingBytes: null,
      precision: { exact: true, bits: 53 },
    },
  ].map((entry) => ({ ...entry, auto: entry.device === auto }));
  if (json) return printJson(found);
  printTable([
    ['--device', 'Name', 'Kind', 'Largest array', 'Solver precision'],
    ...found.map(({ device, name, kind, maxBindingBytes, precision, auto }) => [
      auto ? `${device}, auto` : device,
      name,
      { gpu: 'hardware GPU', software: 'software adapter', cpu: 'f64 on threads' }[kind],
      maxBindingBytes === null ? '-' : `${formatNumber(maxBindingBytes / 2 ** 20)} MiB`,
      `${precision.bits} bits${precision.exact ? '' : ', with inexact sums or products'}`,
    ]),
  ]);
  if (!gpu) console.error(`No WebGPU adapter was found. ${nodePlatform.adapterAdvice}`);
}

async function precisionOf(adapter: GPUAdapter): ReturnType<typeof checkWide> {
  const gpu = await Gpu.open(adapter);
  const context = {
    signal: new AbortController().signal,
    stopwatch: new Stopwatch(),
    progress() {},
  };
  return gpu.work(checkWide, context).finally(() => gpu.close());
}
