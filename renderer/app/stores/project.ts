import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { Pool } from '#engine/pool.ts';
import { subjectIn } from '#engine/project/models.ts';
import type { Contents } from '#engine/project/store.ts';
import type { Session } from '#main/api/api.ts';
import { areDrawnAlike } from '../../editors/weather/drawing.ts';
import { api } from '../api.ts';

export interface Selection {
  kind: 'model' | 'study' | 'run';
  id: number;
}

/** What the project holds, and what of it is open. */
export const useProject = defineStore('project', () => {
  const session = shallowRef<Session>();
  const contents = shallowRef<Contents>({ models: [], studies: [], runs: [] });
  const selection = shallowRef<Selection>();

  // Replies could otherwise overtake each other, and an old one undo a new one.
  const turns = new Pool([contents]);

  const chosen = <Item extends { id: number }>(kind: Selection['kind'], items: Item[]) =>
    selection.value?.kind === kind ? items.find(({ id }) => id === selection.value?.id) : undefined;

  const run = computed(() => chosen('run', contents.value.runs));
  const study = computed(() => {
    const { models, studies } = contents.value;
    const model = chosen('model', models);
    return model
      ? studies.find((candidate) => subjectIn(candidate) === model.id)
      : (chosen('study', studies) ?? studies.find(({ id }) => id === run.value?.study));
  });
  const model = computed(() => {
    const { models } = contents.value;
    return chosen('model', models) ?? models.find(({ id }) => id === subjectIn(study.value));
  });
  const landscape = computed(() => (model.value?.kind === 'landscape' ? model.value : undefined));
  const matrix = computed(() => (model.value?.kind === 'matrix' ? model.value : undefined));
  const mesh = computed(() => (model.value?.kind === 'mesh' ? model.value : undefined));
  const weather = computed(() => (model.value?.kind === 'weather' ? model.value : undefined));
  const points = computed(() => (model.value?.kind === 'points' ? model.value : undefined));

  /** Reads the project again: the command line may be changing it too. */
  async function refresh(): Promise<void> {
    const fresh = await turns.lend(() => api.contents({}));
    const { models, studies, runs } = contents.value;
    contents.value = {
      models: keepingUnchanged(models, fresh.models),
      studies: keepingUnchanged(studies, fresh.studies),
      runs: keepingUnchanged(runs, fresh.runs),
    };
    if (!model.value) selectLatest();
  }

  function selectLatest(): void {
    const run = contents.value.runs.find(({ status }) => status === 'done');
    const model = contents.value.models.findLast(({ kind }) => kind !== 'tracks');
    const study = contents.value.studies.find(({ id }) => id === run?.study);
    // What has been drawn since the run would otherwise seem lost.
    if (run && study && !areDrawnAlike(run.parameters, study.parameters))
      selection.value = { kind: 'study', id: study.id };
    else
      selection.value = run
        ? { kind: 'run', id: run.id }
        : model && { kind: 'model', id: model.id };
  }

  async function open(): Promise<void> {
    const opened = await api.session({});
    await refresh();
    session.value = opened;
    document.title = `${opened.name} – Fieldbench`;
  }

  function runsOn(model: number | undefined): Contents['runs'] {
    return contents.value.runs.filter(({ inputs }) =>
      Object.values(inputs).some((id) => id === model),
    );
  }

  async function removeModel(id: number): Promise<void> {
    await api.removeModel({ id });
    await refresh();
  }

  return {
    session,
    contents,
    selection,
    run,
    study,
    model,
    landscape,
    matrix,
    mesh,
    weather,
    points,
    open,
    refresh,
    runsOn,
    removeModel,
  };
});

/** Items that are the same stay the same objects, so that nothing that shows them is redrawn. */
function keepingUnchanged<Item>(old: Item[], fresh: Item[]): Item[] {
  const known = new Map(old.map((item) => [JSON.stringify(item), item]));
  return fresh.map((item) => known.get(JSON.stringify(item)) ?? item);
}
