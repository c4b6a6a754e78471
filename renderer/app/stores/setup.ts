import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { studyFor, subjectIn } from '#engine/project/models.ts';
import type { Model } from '#engine/project/store.ts';
import { studies, studyNamed } from '#engine/studies/registry.ts';
import { subjectOf } from '#engine/studies/study.ts';
import { api } from '../api.ts';
import { useProject } from './project.ts';

const kindsFor = (model?: Model) =>
  studies.filter((study) => subjectOf(study).kind === model?.kind);

/** Which study is open, and on which models. */
export const useSetup = defineStore('setup', () => {
  const project = useProject();
  const definition = computed(() => project.study && studyNamed(project.study.kind));
  const kinds = computed(() => kindsFor(project.model));
  /** The models' ids. Opening a run shows those that made it. */
  const inputs = shallowRef<Record<string, number>>({});

  watch(
    [() => project.study?.id, () => project.run?.id, () => project.contents.models.length],
    () => (inputs.value = (project.run ?? project.study)?.inputs ?? {}),
    { immediate: true },
  );

  /** Opens a model's study of this kind, or of the first that takes it. It is added if need be. */
  async function open(model: Model, kind = kindsFor(model)[0].id): Promise<void> {
    const study = studyNamed(kind);
    const { name } = subjectOf(study);
    const parameters = study.parameters.parse(study.suggest?.({ [name]: model }) ?? {});
    const existing = project.contents.studies.findLast(
      (saved) => saved.kind === kind && subjectIn(saved) === model.id,
    );
    const id =
      existing?.id ?? (await studyFor(api, { kind, inputs: { [name]: model.id }, parameters }));
    await project.refresh();
    project.selection = { kind: 'study', id };
  }

  const furtherInputs = computed(() =>
    Object.entries(definition.value?.inputs ?? {})
      .slice(1)
      .map(([name, slot]) => ({
        ...slot,
        name,
        chosen: inputs.value[name] || '',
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

  return { definition, kinds, inputs, furtherInputs, open, setInput };
});
