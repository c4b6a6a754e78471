import { proxy } from 'comlink';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { DeviceChoice, DeviceDescription } from '#engine/device.ts';
import { messageOf } from '#engine/errors.ts';
import { inputsOf, studyFor, subjectIn } from '#engine/project/models.ts';
import type { Model } from '#engine/project/store.ts';
import { mapValues } from '#engine/records.ts';
import { formatField, parseFields } from '#engine/studies/fields.ts';
import { studies, studyNamed } from '#engine/studies/registry.ts';
import { subjectOf, type Curve } from '#engine/studies/study.ts';
import { formatProgress } from '#engine/wording.ts';
import { api } from '../api.ts';
import { jobs } from '../jobs/jobs.ts';
import { watchLatest } from '../latest.ts';
import { useNotices } from './notices.ts';
import { useProject } from './project.ts';

/** The form of the open study, and its run. */
export const useStudy = defineStore('study', () => {
  const project = useProject();
  const notices = useNotices();
  const definition = computed(() => project.study && studyNamed(project.study.kind));
  const texts = ref<Record<string, string>>({});
  const deviceChoice = ref<DeviceChoice>('auto');
  const device = shallowRef<DeviceDescription | { problem: string }>();
  const progress = shallowRef<{ fraction: number; words: string } | null>(null);

  /** The ids of the open study's models. */
  const inputs = shallowRef<Record<string, number>>({});
  /** The curves of the last run begun. Those of a failed one stay until something else is opened. */
  const latest = shallowRef<{ study: number; parameters: object; curves: Curve[] }>();
  const live = computed(() =>
    latest.value?.study === project.study?.id ? latest.value : undefined,
  );

  // Opening a run shows the parameters and inputs that made it.
  watch(
    [() => project.study?.id, () => project.run?.id, () => project.contents.models.length],
    ([study, run], [studyBefore, runBefore]) => {
      const setup = project.run ?? project.study;
      inputs.value = setup?.inputs ?? {};
      if (study === studyBefore && run === runBefore) return;
      texts.value = mapValues(setup?.parameters ?? {}, formatField);
      if (!progress.value) latest.value = undefined;
    },
    { immediate: true },
  );

  const kindsFor = (model?: Model) =>
    studies.filter((study) => subjectOf(study).kind === model?.kind);
  const kinds = computed(() => kindsFor(project.model));

  /** Opens a model's study of this kind, or of the first that takes it. It is added if need be. */
  async function setUp(model: Model, kind = kindsFor(model)[0].id): Promise<void> {
    const study = studyNamed(kind);
    const { name } = subjectOf(study);
    const parameters = study.parameters.parse(study.suggest?.({ [name]: model }) ?? {});
    const id =
      project.contents.studies.findLast(
        (saved) => saved.kind === kind && subjectIn(saved) === model.id,
      )?.id ?? (await studyFor(api, { kind, inputs: { [name]: model.id }, parameters }));
    await project.refresh();
    project.selection = { kind: 'study', id };
  }

  const furtherInputs = computed(() =>
    Object.entries(definition.value?.inputs ?? {})
      .slice(1)
      .map(([name, slot]) => ({
        ...slot,
        name,
        chosen: inputs.value[name] as number | undefined,
        candidates: project.contents.models.filter(
          ({ kind, id }) => kind === slot.kind && id !== project.model?.id,
        ),
      })),
  );

  /** An `id` of 0 leaves the input out. */
  async function setInput(name: string, id: number, target = project.study): Promise<void> {
    const saved = project.contents.studies.find((study) => study.id === target?.id);
    if (!saved) return;
    const isOpen = saved === project.study;
    const all = Object.entries({ ...(isOpen ? inputs.value : saved.inputs), [name]: id });
    const changed = Object.fromEntries(all.filter(([, model]) => model > 0));
    if (isOpen) inputs.value = changed;
    await api.updateStudy({ ...saved, inputs: changed });
    await project.refresh();
  }

  watchLatest(deviceChoice, async (choice) => {
    device.value = await jobs
      .describeDevice(choice)
      .catch((error: unknown) => ({ problem: messageOf(error) }));
  });

  const verdict = computed((): { parameters?: Record<string, unknown>; problem?: string } => {
    if (!definition.value || !project.study) return {};
    try {
      const parameters = parseFields(definition.value.parameters, texts.value);
      definition.value.check(inputsOf(project.contents, { inputs: inputs.value }), parameters);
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

  async function save(): Promise<void> {
    const { parameters } = verdict.value;
    if (!parameters || !project.study) return;
    await api.updateStudy({ id: project.study.id, inputs: inputs.value, parameters });
    await project.refresh();
  }

  async function run(): Promise<void> {
    const { parameters } = verdict.value;
    const { study, selection } = project;
    if (!parameters || !study || progress.value) return;
    const start = performance.now();
    const report = (fraction: number) => {
      // A last report may arrive after the run's result.
      if (progress.value)
        progress.value = {
          fraction,
          words: formatProgress(fraction, (performance.now() - start) / 1000),
        };
    };
    const curves = new Map<string, Curve>();
    const trace = (curve?: Curve) => {
      if (curve) curves.set(curve.name, curve);
      if (progress.value)
        latest.value = { study: study.id, parameters, curves: [...curves.values()] };
    };
    progress.value = { fraction: 0, words: 'Starting' };
    trace();
    try {
      const [id] = await Promise.all([
        jobs.run(
          { ...study, inputs: inputs.value, parameters },
          deviceChoice.value,
          proxy(report),
          proxy(trace),
        ),
        save(),
      ]);
      await project.refresh();
      if (id !== null) latest.value = undefined;
      if (id === null) notices.inform('The run was cancelled.');
      else if (project.selection === selection) project.selection = { kind: 'run', id };
      else notices.inform(`Run ${id} is done, and is in the history.`);
    } catch (error) {
      notices.fail(error);
      await project.refresh();
    } finally {
      progress.value = null;
    }
  }

  const cancel = () => jobs.cancel();

  return {
    definition,
    kinds,
    furtherInputs,
    live,
    setUp,
    setInput,
    texts,
    deviceChoice,
    device,
    progress,
    verdict,
    ready,
    save,
    run,
    cancel,
  };
});
