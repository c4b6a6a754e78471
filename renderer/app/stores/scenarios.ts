import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { subjectIn } from '#engine/project/models.ts';
import type { Run } from '#engine/project/store.ts';
import {
  controlOf,
  parametersSchema,
  type Parameters,
} from '#engine/studies/migration/parameters.ts';
import { parametersOf } from '../run-words.ts';
import { useProject } from './project.ts';
import { useSetup } from './setup.ts';
import { useStudy } from './study.ts';

/** What one map shows. */
export interface Scenario {
  title: string;
  /** The models' ids, and the parameters. There is none while the form cannot be run. */
  flight?: Flight;
  /** The run whose figures go with it, and which of them. */
  run?: Run;
  isControl?: boolean;
}
export interface Flight {
  inputs: Record<string, number>;
  parameters: Parameters;
}

export const CONTROLS = { 'still-air': 'Still air', unedited: 'Unedited' };
type Control = keyof typeof CONTROLS;

/** Equal for two flights whose birds are the same. */
export function identityOf(flight?: Flight): string {
  const unfelt = { control: undefined, tracks: undefined, densityCell: undefined };
  const edits = flight?.parameters.edits?.length ? flight.parameters.edits : undefined;
  const entries = Object.entries({ ...flight?.inputs, ...flight?.parameters, ...unfelt, edits });
  return JSON.stringify(entries.filter(([, value]) => value !== undefined).sort());
}

function flightOf(inputs: Flight['inputs'], values: unknown): Flight | undefined {
  const { data: parameters } = parametersSchema.safeParse(values);
  return parameters && { inputs, parameters };
}

/** The form's scenario, and the one that is shown beside it. */
export const useScenarios = defineStore('scenarios', () => {
  const [project, setup, study] = [useProject(), useSetup(), useStudy()];
  /** A run's id, or a control. */
  const against = ref<number | Control | ''>('');

  const runs = computed(() =>
    project.contents.runs.filter(
      (run) => project.weather && run.status === 'done' && subjectIn(run) === project.weather.id,
    ),
  );

  const main = computed((): Scenario => {
    const run = runs.value.find(({ id }) => id === project.run?.id);
    const flight = project.weather && flightOf(setup.inputs, study.verdict.parameters);
    if (!run) return { title: flight ? 'Preview' : (project.weather?.name ?? ''), flight };
    const isAsRun = identityOf(flight) === identityOf(flightOf(run.inputs, run.parameters));
    return { title: `${isAsRun ? 'Run' : 'Preview, changed since run'} ${run.id}`, flight, run };
  });

  const choices = computed(() => [
    { value: 'still-air' as const, label: CONTROLS['still-air'] },
    ...(main.value.flight?.parameters.edits?.length || against.value === 'unedited'
      ? [{ value: 'unedited' as const, label: CONTROLS.unedited }]
      : []),
    ...runs.value.map((run) => ({ value: run.id, label: `Run ${run.id}: ${parametersOf(run)}` })),
  ]);

  const other = computed((): Scenario | undefined => {
    const choice = against.value;
    if (choice === '') return undefined;
    if (typeof choice === 'number') {
      const run = runs.value.find(({ id }) => id === choice);
      return run && { title: `Run ${run.id}`, flight: flightOf(run.inputs, run.parameters), run };
    }
    const { flight, run } = main.value;
    const parameters = flight && controlOf({ ...flight.parameters, control: choice });
    return {
      title: CONTROLS[choice],
      flight: parameters ? { inputs: flight.inputs, parameters } : undefined,
      run: run?.parameters.control === choice ? run : undefined,
      isControl: true,
    };
  });

  const seedWarning = computed(() => {
    const [left, right] = [main.value, other.value].map((each) => each?.flight?.parameters.seed);
    return left === undefined || right === undefined || left === right
      ? undefined
      : `The seeds differ (${left} and ${right}), so these are not the same birds.`;
  });

  watch(
    () => project.weather?.id,
    () => (against.value = ''),
    { flush: 'sync' },
  );

  return { against, choices, main, other, seedWarning };
});
