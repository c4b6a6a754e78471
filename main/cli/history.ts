import { InputError } from '#engine/errors.ts';
import { inputsOf } from '#engine/project/models.ts';
import { finishedRun, replayOutput } from '#engine/project/runs.ts';
import { mapValues } from '#engine/records.ts';
import { describeParameters } from '#engine/studies/fields.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { formatSeconds } from '#engine/wording.ts';
import { openProject } from '../store/project.ts';
import { StagedFiles } from '../store/staged-files.ts';
import { startPreview } from './preview.ts';
import { printJson, printTable } from './printing.ts';
import { summaryJson } from './results.ts';

export async function history(path: string, { json }: { json?: true }): Promise<void> {
  const contents = await openProject(path).store.contents({});
  const runs = contents.runs.toReversed().map((run) => ({
    id: run.id,
    status: run.status,
    study: run.kind,
    name: contents.studies.find(({ id }) => id === run.study)?.name ?? '',
    started: run.started,
    version: run.version,
    parameters: run.parameters,
    inputs: mapValues(inputsOf(contents, run), ({ source }) => source),
    device: run.device,
    timings: run.timings,
    error: run.error,
  }));
  if (json) return printJson(runs);
  printTable([
    ['Run', 'Status', 'Study', 'Parameters', 'Device', 'Time', 'Started (UTC)'],
    ...runs.map((run) => [
      String(run.id),
      run.status,
      run.name,
      describeParameters(studyNamed(run.study).parameters, run.parameters),
      run.device.name,
      run.timings ? formatSeconds(run.timings.total) : '-',
      run.started.slice(0, 19).replace('T', ' '),
    ]),
  ]);
}

export async function exportRun(
  path: string,
  id: string,
  out: string,
  signal: AbortSignal,
): Promise<void> {
  if (!/^\d+$/.test(id))
    throw new InputError(`"${id}" is not the id of a run. The history command lists them.`);
  const { store } = openProject(path);
  const contents = await store.contents({});
  const run = finishedRun(contents, Number(id));
  const pngOf = startPreview();
  await StagedFiles.write(out, async (files) => {
    for (const output of run.outputs) await replayOutput(store, output, files.outputs(), signal);
    await files.file('preview.png', await pngOf(await store.readPreview({ id: run.id })));
    await files.file('summary.json', summaryJson(run, inputsOf(contents, run)));
  });
  console.error(`Run ${id} written to ${out}.`);
}
