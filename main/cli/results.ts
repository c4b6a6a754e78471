import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '#engine/errors.ts';
import { describeModel, type ModelInfo } from '#engine/models/kinds.ts';
import type { Run } from '#engine/project/store.ts';
import { mapValues } from '#engine/records.ts';
import type { Stopwatch } from '#engine/stopwatch.ts';
import type { Outputs } from '#engine/studies/outputs.ts';
import type { Findings, Study } from '#engine/studies/study.ts';
import type { StagedFiles } from '../store/staged-files.ts';

/** Times the writing of each output's file. With no folder, it writes nothing. */
export function outputsIn(files: StagedFiles | undefined, stopwatch: Stopwatch): Outputs {
  const outputs = files?.outputs();
  return {
    async raster(output) {
      const write = await outputs?.raster(output);
      return async (...tile) => stopwatch.time('write', () => write?.(...tile));
    },
    table: async (...table) => stopwatch.time('write', () => outputs?.table(...table)),
    file: async (...file) => stopwatch.time('write', () => outputs?.file(...file)),
  };
}

/** The first input that is the same file as an output, by whatever path. */
export function replacedInput(inputs: string[], outputs: string[]): string | undefined {
  const identity = (path: string) => {
    const stats = existsSync(path) && statSync(path, { bigint: true });
    return stats ? `${stats.dev} ${stats.ino}` : path;
  };
  const results = outputs.map(identity);
  return inputs.find((path) => results.includes(identity(path)));
}

export function refuseOverwriting(inputs: string[], folder: string, study: Study): void {
  // An earlier step's results have its number in their names.
  const ofSteps = inputs
    .map((path) => basename(path))
    .filter((name) => Object.hasOwn(study.outputs, name.replace(/-step-\d+\./, '.')));
  const clash = replacedInput(
    inputs,
    [...Object.keys(study.outputs), ...ofSteps].map((name) => join(folder, name)),
  );
  if (clash)
    throw new InputError(`${clash}: a result would replace this input. Choose another --out.`);
}

type Summarised = Pick<Run, 'kind' | 'version' | 'parameters' | 'device' | 'timings'> & {
  id: number | null;
  findings: Findings;
};

export function summaryJson(run: Summarised, inputs: Record<string, ModelInfo>): string {
  const { kind, id, version, parameters, device, timings, findings } = run;
  const summary = {
    study: kind,
    run: id,
    version,
    parameters,
    inputs: mapValues(inputs, describeModel),
    device,
    timings: timings && mapValues(timings, (seconds) => Number(seconds.toFixed(6))),
    ...findings,
  };
  return `${JSON.stringify(summary, null, 2)}\n`;
}
