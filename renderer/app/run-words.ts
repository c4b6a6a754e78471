import type { Run } from '#engine/project/store.ts';
import { stages } from '#engine/stopwatch.ts';
import { describeParameters } from '#engine/studies/fields.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { formatSeconds } from '#engine/wording.ts';

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function startOf(run: Run): string {
  return moments.format(new Date(run.started));
}

export function parametersOf(run: Run): string {
  return describeParameters(studyNamed(run.kind).parameters, run.parameters);
}

export function runFacts(run: Run): [string, string][] {
  return [
    ['Started', startOf(run)],
    ['Device', run.device.name],
    ['Settings', parametersOf(run)],
  ];
}

/** The stages that took any time, then the total. */
export function timingFacts({ timings }: Run): [string, string][] {
  if (!timings) return [];
  return [...stages, 'total' as const]
    .filter((stage) => timings[stage] > 0)
    .map((stage) => [stage[0].toUpperCase() + stage.slice(1), formatSeconds(timings[stage])]);
}
