import { CpuWorkspace } from '#engine/cpu/cpu-workspace.ts';
import { runTwin } from '#engine/cpu/twins.ts';
import { describeAdapter } from '#engine/gpu/adapter.ts';
import { Gpu } from '#engine/gpu/gpu.ts';
import { blankPatch, paste, wholeOf } from '#engine/raster/patch.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { anisotropy } from '#engine/studies/anisotropy/study.ts';
import { dawnAdapter } from '#main/cli/dawn.ts';

/** The twins, on the calling thread. */
export const serial = {
  description: { kind: 'cpu', name: 'serial twin' },
  lanes: 1,
  maxArrayBytes: 2 ** 29,
  run: (kernel, job, { stopwatch }) => stopwatch.time('compute', () => runTwin(kernel.twin, job)),
  work: (task, context) => task(new CpuWorkspace(context)),
  close() {},
};

export async function requireAdapter() {
  const adapter = await dawnAdapter(true);
  if (!adapter)
    throw new Error('These tests need a WebGPU adapter. `npm test` installs a software one.');
  return adapter;
}

/** Its arrays are so small that a test's are cut into pages. It gets the kernels of a real GPU, whatever it is. */
export async function openCrampedGpu(maxBindingBytes) {
  const adapter = await requireAdapter();
  return new Gpu(await adapter.requestDevice(), { kind: 'gpu', name: 'cramped' }, maxBindingBytes);
}

export async function openGpu() {
  return Gpu.open(await requireAdapter());
}

/** A GPU as a modest laptop offers it: WebGPU's default limits, and no timestamps. */
export async function openPlainGpu() {
  const adapter = await requireAdapter();
  const device = await adapter.requestDevice();
  return { gpu: new Gpu(device, describeAdapter(adapter)), device };
}

export function jobContext(more = {}) {
  return {
    signal: new AbortController().signal,
    stopwatch: new Stopwatch(),
    progress() {},
    ...more,
  };
}

/** Runs the study, and gathers `ratio` and `azimuth` as an array a band. */
export async function analysed(dem, given, device, more = {}) {
  const { described, ...outcome } = await outcomeOf(anisotropy, { dem }, given, device, more);
  return { ...outcome, pieces: described.ratio.windows };
}

/** Runs any study, and gathers each output as an array a band or a column. */
export async function outcomeOf(study, inputs, given, device, more = {}) {
  const parameters = study.parameters.parse(given);
  study.check(inputs, parameters);
  const [arrays, described] = [{}, {}];
  const outputs = {
    async raster(output) {
      const patches = output.bands.map(() => blankPatch('float32', wholeOf(output.grid)));
      // A cell that is never written must not pass for nodata.
      arrays[output.name] = patches.map(({ values }) => values.fill(-1));
      described[output.name] = { ...output, windows: 0 };
      return async (window, planes, firstBand = 0) => {
        described[output.name].windows++;
        planes.forEach((plane, band) => paste(patches[firstBand + band], window, plane));
      };
    },
    async table(output, columns) {
      [arrays[output.name], described[output.name]] = [columns, output];
    },
    async file(output, pieces) {
      [arrays[output.name], described[output.name]] = [Buffer.concat(pieces), output];
    },
  };
  const findings = await study.run(inputs, parameters, jobContext({ device, outputs, ...more }));
  return { ...arrays, ...findings, described };
}
