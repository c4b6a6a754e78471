import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { checkFields, formatField, parseAlone } from '#engine/studies/fields.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import type { Edits, Layer } from '#engine/weather/edits/schema.ts';
import { historyOf } from '../../editors/history.ts';
import {
  DRAWN,
  nameOf,
  unusedName,
  without,
  type Change,
  type Drawing,
  type Drawn,
  type Selection,
} from '../../editors/weather/drawing.ts';
import type { ToolName } from '../../editors/weather/tools.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

interface State {
  texts: Record<Drawn, string>;
  selected?: Selection;
}

const NONE: Edits = [];

/** What is drawn on the weather's map. It lives in the study's form, and is saved as it changes. */
export const useWeatherEditor = defineStore('weather-editor', () => {
  const [project, study] = [useProject(), useStudy()];
  const tool = ref<ToolName>('select');
  const selected = shallowRef<Selection>();
  /** As they are typed. */
  const brush = ref<Record<string, string>>({});

  const textOf = (key: Drawn) => (project.weather && study.texts[key]) ?? '';
  const each = <Value>(valueOf: (key: Drawn) => Value) =>
    Object.fromEntries(DRAWN.map((key) => [key, valueOf(key)])) as Record<Drawn, Value>;

  // Each is read by itself, so that a slip in one field hides nothing else.
  const values = each((key) => {
    const text = computed(() => textOf(key));
    return computed(() => parseAlone(parametersSchema, key, text.value)?.value);
  });
  const edits = computed(() => (values.edits.value as Edits | undefined) ?? NONE);
  const drawing = computed(
    () => ({ ...each((key) => values[key].value), edits: edits.value }) as Drawing,
  );
  const layer = computed(() =>
    typeof selected.value === 'number' ? edits.value.at(selected.value) : undefined,
  );

  const read = (): State => ({ texts: each(textOf), selected: selected.value });
  const differing = (a: State, b: State) => DRAWN.filter((key) => a.texts[key] !== b.texts[key]);
  const steps = historyOf<State>({
    read,
    same: (a, b) => differing(a, b).length === 0,
    restore(state, from) {
      const texts = differing(state, from).map((key) => [key, state.texts[key]] as const);
      study.texts = { ...study.texts, ...Object.fromEntries(texts) };
      selected.value = state.selected;
    },
    settled: () => void save(),
  });

  /** What has been changed is no longer the run that was open, so the study opens in its place. */
  async function save(): Promise<void> {
    const [{ run }, { texts }] = [project, study];
    await study.saveValidFields();
    if (run && project.run?.id === run.id && study.texts === texts && !steps.isOpen.value)
      project.selection = { kind: 'study', id: run.study };
  }

  /** Going on from a past run replaces what was drawn in the study, so that is a step to undo too. */
  function noteTakeover(): void {
    const { run, study: own } = project;
    if (!run || !own || !project.weather || steps.isOpen.value) return;
    const after = read();
    const texts = each((key) => {
      const isFromRun = after.texts[key] === formatField(run.parameters[key]);
      return isFromRun ? formatField(own.parameters[key]) : after.texts[key];
    });
    if (differing({ texts }, after).length > 0)
      steps.record({ label: `go on from run ${run.id}`, before: { texts }, after });
  }
  study.$onAction(({ name }) => {
    if ((name === 'save' || name === 'run') && study.verdict.parameters) noteTakeover();
  });

  function begin(label: string): void {
    noteTakeover();
    steps.begin(label);
  }

  /** Within a step. A change that is not valid throws, and changes nothing. */
  function apply(change: Change, selection = selected.value): void {
    const checked = checkFields(parametersSchema, change);
    const texts = DRAWN.filter((key) => key in change).map(
      (key) => [key, formatField(checked[key])] as const,
    );
    study.texts = { ...study.texts, ...Object.fromEntries(texts) };
    selected.value = selection;
  }

  /** A whole step. */
  function commit(label: string, change: Change, selection?: Selection, series?: string): void {
    if (steps.isOpen.value) return;
    begin(label);
    try {
      apply(change, selection);
    } finally {
      steps.end(series);
    }
  }

  function replace(index: number, changed: Layer, verb = 'change', series?: string): void {
    const label = `${verb} ${nameOf(edits.value[index])}`;
    commit(label, { edits: edits.value.with(index, changed) }, undefined, series);
  }

  function toggleHidden(index: number): void {
    const own = edits.value[index];
    replace(index, { ...own, hidden: own.hidden ? undefined : true }, own.hidden ? 'show' : 'hide');
  }

  function withLayer(act: (own: Layer, index: number) => void): void {
    if (layer.value && typeof selected.value === 'number') act(layer.value, selected.value);
  }

  /** By places up the list of layers. */
  const raise = (places: number) =>
    withLayer((own, index) => {
      const to = index + places;
      if (to < 0 || to >= edits.value.length) return;
      const moved = edits.value.toSpliced(index, 1).toSpliced(to, 0, own);
      commit(`reorder ${nameOf(own)}`, { edits: moved }, to);
    });

  const duplicate = () =>
    withLayer((own, index) => {
      const copy = { ...own, name: unusedName(nameOf(own), edits.value) };
      const more = edits.value.toSpliced(index + 1, 0, copy);
      commit(`duplicate ${nameOf(own)}`, { edits: more }, index + 1);
    });

  function remove(): void {
    if (selected.value === undefined || steps.isOpen.value) return;
    const name = layer.value
      ? nameOf(layer.value)
      : `the ${selected.value === 'start' ? 'start' : 'goal'}`;
    begin(`delete ${name}`);
    apply(without(selected.value, drawing.value));
    selected.value = undefined;
    steps.end();
  }

  function escape(): void {
    if (tool.value === 'select') selected.value = undefined;
    tool.value = 'select';
  }

  watch(
    () => project.study?.id,
    () => {
      steps.clear();
      [tool.value, selected.value] = ['select', undefined];
    },
  );
  watch(
    () => project.run?.id,
    (run) => run !== undefined && (selected.value = undefined),
  );

  return {
    tool,
    selected,
    brush,
    edits,
    drawing,
    layer,
    history: reactive(steps),
    begin,
    apply,
    commit,
    replace,
    toggleHidden,
    raise,
    duplicate,
    remove,
    escape,
  };
});
