import { computed, shallowRef } from 'vue';

const MAX_STEPS = 200;

interface Step<State> {
  label: string;
  before: State;
  after: State;
}

/** What an editor works on. A state is never changed once it has been read. */
export interface Document<State> {
  read(): State;
  /** `from` is the state at the step's other end, so that what the step left alone can stay. */
  restore(state: State, from: State): void;
  same(a: State, b: State): boolean;
  /** Called when a change, an undo or a redo is complete. */
  settled(): void;
}

/** Undo and redo for any editor. All that changes between `begin` and `end` is one step. */
export function historyOf<State>(document: Document<State>) {
  const done = shallowRef<Step<State>[]>([]);
  const undone = shallowRef<Step<State>[]>([]);
  const open = shallowRef<Omit<Step<State>, 'after'>>();
  let lastSeries: string | undefined;

  function begin(label: string): void {
    open.value ??= { label, before: document.read() };
  }

  /** Steps in a row that name the same `series`, such as the keystrokes in a field, become one. */
  function end(series?: string): void {
    const step = open.value && { ...open.value, after: document.read() };
    open.value = undefined;
    if (!step || document.same(step.before, step.after)) return;
    const joined = series !== undefined && series === lastSeries ? done.value.at(-1) : undefined;
    if (joined) done.value = done.value.slice(0, -1);
    record({ ...step, before: joined?.before ?? step.before });
    lastSeries = series;
    document.settled();
  }

  /** Takes in a step that has already happened. */
  function record(step: Step<State>): void {
    done.value = [...done.value, step].slice(-MAX_STEPS);
    undone.value = [];
    lastSeries = undefined;
  }

  function cancel(): void {
    if (open.value) document.restore(open.value.before, document.read());
    open.value = undefined;
  }

  function travel(from: typeof done, to: typeof done, isBack: boolean): void {
    const step = from.value.at(-1);
    if (!step || open.value) return;
    [from.value, to.value, lastSeries] = [from.value.slice(0, -1), [...to.value, step], undefined];
    if (isBack) document.restore(step.before, step.after);
    else document.restore(step.after, step.before);
    document.settled();
  }

  return {
    begin,
    end,
    cancel,
    record,
    undo: () => travel(done, undone, true),
    redo: () => travel(undone, done, false),
    clear: () => void ([done.value, undone.value, open.value] = [[], [], undefined]),
    isOpen: computed(() => open.value !== undefined),
    undoLabel: computed(() => done.value.at(-1)?.label),
    redoLabel: computed(() => undone.value.at(-1)?.label),
  };
}
