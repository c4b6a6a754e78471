import { existsSync } from 'node:fs';
import type { DeviceChoice } from '#engine/device.ts';
import { InputError } from '#engine/errors.ts';
import { openDevice } from '#engine/open-device.ts';
import { addModel, studyFor } from '#engine/project/models.ts';
import { recordRun, type RunRequest } from '#engine/project/runs.ts';
import { mapValuesInTurn } from '#engine/records.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import type { Study } from '#engine/studies/study.ts';
import { formatSeconds } from '#engine/wording.ts';
import { StagedFiles } from '../store/staged-files.ts';
import { version } from '../version.ts';
import {
  openStore,
  orderInFlags,
  orderInProject,
  orderInStudyFile,
  type Home,
  type Order,
} from './orders.ts';
import { nodePlatform } from './platform.ts';
import { startPreview } from './preview.ts';
import { printFindings, printNotes, withProgress } from './printing.ts';
import { outputsIn, refuseOverwriting, summaryJson } from './results.ts';

export interface RunFlags {
  out?: string;
  device: DeviceChoice;
  project?: string;
}

export function runStudy(
  study: Study,
  paths: string[],
  flags: RunFlags & Record<string, string>,
  signal: AbortSignal,
): Promise<void> {
  return carryOut(orderInFlags(study, paths, flags), flags, signal);
}

export async function runFile(
  path: string,
  wanted: string | undefined,
  flags: RunFlags,
  signal: AbortSignal,
): Promise<void> {
  if (/\.json$/i.test(path)) return carryOut(await orderInStudyFile(path), flags, signal);
  if (flags.project)
    throw new InputError("A project's study runs in that project: leave out --project.");
  return carryOut(await orderInProject(path, wanted), flags, signal);
}

async function carryOut(order: Order, flags: RunFlags, signal: AbortSignal): Promise<void> {
  const { study, parameters } = order;
  const { project } = flags;
  const stopwatch = new Stopwatch();
  const pngOf = flags.out === undefined && (order.home || project) ? undefined : startPreview();
  const inputs = await stopwatch.time('read', () => order.read());
  study.check(inputs, parameters);
  const request = { study, inputs, parameters };
  const out = pngOf && (flags.out ?? newFolderFor(request));
  if (out !== undefined) refuseOverwriting(order.paths, out, study);
  const device = await stopwatch.time('setup', () => openDevice(flags.device, nodePlatform));

  const perform = async (files?: StagedFiles) => {
    signal.throwIfAborted();
    const home = project
      ? await stopwatch.time('store', () => addToProject(project, request, signal))
      : order.home;
    printNotes(Object.values(inputs).flatMap(({ notes }) => notes));
    console.error(`Device: ${device.description.name}`);
    const { id, preview, ...findings } = await withProgress(async (progress) => {
      const context = {
        device,
        cpu: () => nodePlatform.cpu(),
        signal,
        stopwatch,
        progress,
        outputs: outputsIn(files, stopwatch),
      };
      return home
        ? recordRun(home.store, home.study, request, context)
        : { id: null, ...(await study.run(inputs, parameters, context)) };
    });
    if (!home) signal.throwIfAborted();
    if (files && pngOf)
      await stopwatch.time('write', async () => files.file('preview.png', await pngOf(preview)));
    const run = { id, kind: study.id, version, parameters, device: device.description, findings };
    await files?.file(
      'summary.json',
      summaryJson({ ...run, timings: stopwatch.timings() }, inputs),
    );
    return run;
  };

  try {
    const { id, findings } = await (out === undefined
      ? perform()
      : StagedFiles.write(out, perform));
    printFindings(study, findings);
    const kept = [id !== null && `recorded as run ${id}`, out !== undefined && `written to ${out}`];
    console.error(
      `Done in ${formatSeconds(stopwatch.timings().total)}: ${kept.filter(Boolean).join(', ')}.`,
    );
  } finally {
    device.close();
  }
}

async function addToProject(
  path: string,
  { study, inputs, parameters }: RunRequest,
  signal: AbortSignal,
): Promise<Home> {
  const store = await openStore(path, true);
  const models = await mapValuesInTurn(inputs, (model) => {
    if (model.kind !== 'weather') return addModel(store, model);
    console.error(`Copying the weather into ${path}`);
    return withProgress((progress) =>
      addModel(store, model, (fraction) => {
        signal.throwIfAborted();
        progress(fraction);
      }),
    );
  });
  const id = await studyFor(store, { kind: study.id, inputs: models, parameters });
  await store.updateStudy({ id, inputs: models, parameters });
  return { store, study: { id, inputs: models } };
}

function newFolderFor({ study, inputs }: RunRequest): string {
  const name = `${Object.values(inputs)[0].name}-${study.id}`;
  let folder = name;
  for (let copy = 2; existsSync(folder); copy++) folder = `${name}-${copy}`;
  return folder;
}
