import { proxy } from 'comlink';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { DeviceChoice, DeviceDescription } from '#engine/device.ts';
import { messageOf } from '#engine/errors.ts';
import { Pool } from '#engine/pool.ts';
import { inputsOf } from '#engine/project/models.ts';
import { mapValues } from '#engine/records.ts';
import { fieldsOf, formatField, parseAlone, parseFields } from '#engine/studies/fields.ts';
import type { Curve } from '#engine/studies/study.ts';
import { formatProgress } from '#engine/wording.ts';
import { api } from '../api.ts';
import { jobs } from '../jobs/jobs.ts';
import { watchLatest } from '../latest.ts';
import { useNotices } from './notices.ts';
import { useProject } from './project.ts';
import { useSetup } from './setup.ts';

const REDRAW_MS = 100;

/** The form of the open study, and its run. */
export const useStudy = defineStore('study', () => {
  const project = useProject();
  const notices = useNotices();
  const setup = useSetup();
  const texts = ref<Record<string, string>>({});
  const deviceChoice = ref<DeviceChoice>('auto');
  const device = shallowRef<DeviceDescription | { problem: string }>();
  const progress = shallowRef<{ fraction: number; words: string } | null>(null);

  /** The curves of the last run begun. Those of a failed one stay until something else is opened. */
  const latest = shallowRef<{
    study: number;
    parameters: Record<string, unknown>;
    curves: Curve[];
  }>();
  const live = computed(() =>
    latest.value?.study === project.study?.id ? latest.value : undefined,
  );

  // Opening a run shows the parameters that made it.
  watch(
    [() => project.study?.id, () => project.run?.id],
    () => {
      texts.value = mapValues((project.run ?? project.study)?.parameters ?? {}, formatField);
      if (!progress.value) latest.value = undefined;
    },
    { immediate: true },
  );

  watchLatest(deviceChoice, async (choice) => {
    device.value = await jobs
      .describeDevice(choice)
      .catch((error: unknown) => ({ problem: messageOf(error) }));
  });

  const verdict = computed((): { parameters?: Record<string, unknown>; problem?: string } => {
    if (!setup.definition || !project.study) return {};
    try {
      const parameters = parseFields(setup.definition.parameters, texts.value);
      setup.definition.check(inputsOf(project.contents, setup), parameters);
      return { parameters };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });

  const ready = computed(
    () =>
      verdict.value.parameters !== undefined &&
      !progress.value &&
      device.value !== undefined &&
      'name' in device.value,
  );

  // A later save must not overtake an earlier one.
  const turns = new Pool([texts]);

  async function store(parameters: Record<string, unknown> | undefined): Promise<void> {
    if (!parameters || !project.study) return;
    const saved = { id: project.study.id, inputs: setup.inputs, parameters };
    await turns.lend(() => api.updateStudy(saved));
    await project.refresh();
  }

  const save = () => store(verdict.value.parameters);

  /** Saves each field that is valid by itself, even where the study could not run as it stands. */
  function saveValidFields(): Promise<void> {
    const { definition } = setup;
    if (!definition) return Promise.resolve();
    const last = (project.run ?? project.study)?.parameters ?? {};
    const entries = fieldsOf(definition.parameters).map(({ key }) => {
      const read = parseAlone(definition.parameters, key, texts.value[key]);
      return [key, read ? read.value : last[key]] as const;
    });
    return store(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
  }

  async function run(): Promise<void> {
    const { parameters } = verdict.value;
    const { study, selection } = project;
    if (!parameters || !study || progress.value) return;
    const start = performance.now();
    const curves = new Map<string, Curve>();
    let [fraction, hasNews] = [0, false];
    const report = (done: number) => void ([fraction, hasNews] = [done, true]);
    const trace = (curve: Curve) => {
      curves.set(curve.name, curve);
      hasNews = true;
    };
    const showCurves = () =>
      (latest.value = { study: study.id, parameters, curves: [...curves.values()] });
    // Reports can come faster than a busy machine draws them, and would then shut out the Cancel button.
    const redrawing = setInterval(() => {
      if (!hasNews) return;
      hasNews = false;
      const words = formatProgress(fraction, (performance.now() - start) / 1000);
      progress.value = { fraction, words };
      showCurves();
    }, REDRAW_MS);
    progress.value = { fraction: 0, words: 'Starting' };
    showCurves();
    try {
      const [id] = await Promise.all([
        jobs.run(
          { ...study, inputs: setup.inputs, parameters },
          deviceChoice.value,
          proxy(report),
          proxy(trace),
        ),
        save(),
      ]);
      await project.refresh();
      if (id === null) notices.inform('The run was cancelled.');
      else if (project.selection === selection) project.selection = { kind: 'run', id };
      else notices.inform(`Run ${id} is done, and is in the history.`);
    } catch (error) {
      notices.fail(error);
      await project.refresh();
    } finally {
      clearInterval(redrawing);
      progress.value = null;
      if (project.selection === selection) showCurves();
      else latest.value = undefined;
    }
  }

  const cancel = () => jobs.cancel();

  return {
    live,
    texts,
    deviceChoice,
    device,
    progress,
    verdict,
    ready,
    save,
    saveValidFields,
    run,
    cancel,
  };
});
