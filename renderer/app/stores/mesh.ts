import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { InputError } from '#engine/errors.ts';
import type { Cut } from '#engine/studies/fem/view/exhibit.ts';
import { meshJobs } from '../jobs/jobs.ts';
import type { MeshJobs, Subject, Wish } from '../jobs/mesh-worker.ts';
import { watchLatest } from '../latest.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

type Reply<Name extends keyof MeshJobs> = Awaited<ReturnType<MeshJobs[Name]>>;

export const SHAPES: Record<string, string> = { auto: 'Auto', true: 'True', off: 'Off' };
const SCALES: Record<string, Wish['scale']> = { auto: 'auto', true: 1, off: 0 };
export const SECTIONS = { none: 'None', x: 'x', y: 'y', z: 'z' };

/** The open mesh and its results as the view needs them, and how the user wants them shown. */
export const useMesh = defineStore('mesh', () => {
  const [project, study] = [useProject(), useStudy()];
  const wish = reactive<Omit<Wish, 'cut'>>({ scale: 'auto', conditions: true, reactions: false });
  const cut = shallowRef<Cut>();
  const dress = reactive({ banded: true, edges: true, extremes: true });
  const drawn = shallowRef<Reply<'draw'> & { subject: Subject }>();
  const found = shallowRef<{ subject: Subject; fault: Reply<'fault'> }>();
  const isDrawing = ref(false);
  const takePicture = shallowRef<() => Promise<Blob>>();

  const subject = computed<Subject | undefined>((old) => {
    const run = project.run?.status === 'done' ? project.run : undefined;
    const fresh = project.mesh && {
      model: project.mesh,
      run,
      parameters: run?.parameters ?? study.verdict.parameters ?? project.study?.parameters,
    };
    return JSON.stringify(fresh) === JSON.stringify(old) ? old : fresh;
  });
  /** The last drawing stays until the next, unless it is of another mesh. */
  const shown = computed(() =>
    drawn.value?.subject.model.id === project.mesh?.id ? drawn.value : undefined,
  );
  const fault = computed(() =>
    found.value?.subject === subject.value ? found.value?.fault : undefined,
  );

  /** What the form still asks for is left to the form. */
  const problem = computed(() => {
    const message = fault.value?.message;
    return project.mesh?.refusal ?? (message === study.verdict.problem ? undefined : message);
  });

  function choose(change: Pick<Wish, 'step' | 'colouring'>): void {
    Object.assign(wish, change, { low: undefined, high: undefined });
  }

  watch(
    () => project.mesh?.id,
    () => {
      choose({ step: undefined, colouring: undefined });
      wish.scale = 'auto';
      cut.value = undefined;
    },
  );
  // A bare mesh is about its supports and loads, and a run about its results.
  watch(
    () => subject.value?.run === undefined,
    (isBare) => {
      choose({ colouring: undefined });
      wish.conditions = isBare;
    },
    { immediate: true },
  );

  watchLatest(
    () => ({ subject: subject.value, wish: { ...wish, cut: cut.value } }),
    async ({ subject, wish }) => {
      if (!subject) return void (drawn.value = undefined);
      isDrawing.value = true;
      try {
        drawn.value = { ...(await meshJobs().draw(subject, wish)), subject };
      } finally {
        isDrawing.value = false;
      }
    },
  );

  // The mesh is drawn first, since this takes longer.
  watchLatest(
    () => shown.value?.subject,
    async (subject) => {
      if (subject && !subject.run)
        found.value = { subject, fault: await meshJobs().fault(subject) };
    },
  );

  /** It is none of them where a scale has been typed. */
  const shape = computed({
    get: () => Object.keys(SCALES).find((name) => SCALES[name] === wish.scale) ?? '',
    set: (name) => (wish.scale = SCALES[name]),
  });

  function setScale(text: string): void {
    const scale = numberIn(text, 'The scale of the deformation');
    wish.scale = scale ?? 'auto';
  }

  function setEnd(end: 'low' | 'high', text: string): void {
    const ends = { low: wish.low, high: wish.high };
    ends[end] = numberIn(text, 'An end of the range');
    const { low, high } = ends;
    if (low !== undefined && high !== undefined && low >= high)
      throw new InputError('The range must run from a lesser value to a greater one.');
    Object.assign(wish, ends);
  }

  const section = computed({
    get: () => (cut.value ? (['x', 'y', 'z'] as const)[cut.value.axis] : 'none'),
    set(name: keyof typeof SECTIONS) {
      const axis = 'xyz'.indexOf(name);
      const [low, high] = project.mesh?.box[axis] ?? [];
      // At first the side that faces the oblique view is taken away.
      cut.value =
        axis < 0
          ? undefined
          : { axis, position: ((low ?? 0) + (high ?? 0)) / 2, flipped: name === 'y' };
    },
  });

  function moveCut(text: string): void {
    const position = numberIn(text, 'The position of the section');
    if (cut.value && position !== undefined) cut.value = { ...cut.value, position };
  }

  function flipCut(): void {
    cut.value &&= { ...cut.value, flipped: !cut.value.flipped };
  }

  return {
    wish,
    cut,
    dress,
    subject,
    shown,
    fault,
    problem,
    isDrawing,
    takePicture,
    shape,
    section,
    choose,
    setScale,
    setEnd,
    moveCut,
    flipCut,
  };
});

/** Nothing for a blank. */
function numberIn(text: string, what: string): number | undefined {
  if (text.trim() === '') return undefined;
  const value = Number(text.replace(',', '.').replace('−', '-'));
  if (!Number.isFinite(value)) throw new InputError(`${what} must be a number.`);
  return value;
}
