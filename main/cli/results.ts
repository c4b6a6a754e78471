import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#engine/errors.ts';
import type { Run } from '#engine/project/store.ts';
import { cellSides } from '#engine/raster/grid.ts';
import type { LandscapeInfo } from '#engine/raster/landscape.ts';
import { mapValues } from '#engine/records.ts';
import type { Stopwatch } from '#engine/stopwatch.ts';
import type { Findings, Outputs, Study } from '#engine/studies/study.ts';
import type { StagedFiles } from '../store/staged-files.ts';

/** Writes each raster as `<name>.tif`. With no folder, it writes nothing. */
export function geoTiffsIn(files: StagedFiles | undefined, stopwatch: Stopwatch): Outputs {
  return {
    async raster(output) {
      const write = await files?.geoTiff(`${output.name}.tif`, output);
      return async (...tile) => stopwatch.time('write', () => write?.(...tile));
    },
  };
}

export function refuseOverwriting(inputs: string[], folder: string, study: Study): void {
  const results = Object.keys(study.outputs).map((name) => join(folder, `${name}.tif`));
  const real = results.filter((path) => existsSync(path)).map((path) => realpathSync.native(path));
  const clash = inputs.find((path) => real.includes(realpathSync.native(path)));
  if (clash)
    throw new InputError(`${clash}: a result would replace this input. Choose another --out.`);
}

type Summarised = Pick<Run, 'kind' | 'version' | 'parameters' | 'device' | 'timings'> & {
  id: number | null;
  findings: Findings;
};

export function summaryJson(run: Summarised, inputs: Record<string, LandscapeInfo>): string {
  const { kind, id, version, parameters, device, timings, findings } = run;
  const summary = {
    study: kind,
    run: id,
    version,
    parameters,
    inputs: mapValues(inputs, describeLandscape),
    device,
    timings: timings && mapValues(timings, (seconds) => Number(seconds.toFixed(6))),
    ...findings,
  };
  return `${JSON.stringify(summary, null, 2)}\n`;
}

export function describeLandscape({ source, grid, statistics, notes }: LandscapeInfo) {
  const { columns, rows, corner, step, unit, crs } = grid;
  const placed = unit !== 'cells';
  return {
    ...source,
    columns,
    rows,
    ...statistics,
    corner: placed ? corner : null,
    step: placed ? step : null,
    unit,
    cellMetres: placed ? cellSides(grid) : null,
    crs: crs?.name ?? null,
    notes,
  };
}
