import '../without-eval.ts';
import { expose } from 'comlink';
import { InputError } from '#engine/errors.ts';
import { deckText } from '#engine/formats/deck-writer.ts';
import type { Analysis } from '#engine/mesh/analysis.ts';
import type { Mesh } from '#engine/mesh/mesh.ts';
import type { Ray } from '#engine/mesh/picking.ts';
import type { LoadedMesh } from '#engine/models/mesh-model.ts';
import { loadModel } from '#engine/project/models.ts';
import { readTable } from '#engine/project/runs.ts';
import type { Model, ProjectStore, Run } from '#engine/project/store.ts';
import { remembered } from '#engine/remembered.ts';
import { analysisFor } from '#engine/studies/fem/definition.ts';
import type { Tag } from '#engine/studies/fem/view/drawing.ts';
import { Exhibit, type Colouring, type Look } from '#engine/studies/fem/view/exhibit.ts';
import { faultOf } from '#engine/studies/fem/faults.ts';
import { definitionSchema } from '#engine/studies/fem/parameters.ts';
import { quantitiesOf } from '#engine/studies/fem/view/quantities.ts';
import { reactionTable } from '#engine/studies/fem/view/readings.ts';
import { outputName, solutionIn } from '#engine/studies/fem/solution.ts';
import { apiAt, type Route } from '../api.ts';

/** A mesh as a study's parameters set it up, and perhaps a finished run on it. */
export interface Subject {
  model: Model<'mesh'>;
  parameters?: Record<string, unknown>;
  run?: Run;
}

/** Left out or not on offer, the step is the last, and the colouring is the first. */
export type Wish = Omit<Look, 'step' | 'colouring'> & Partial<Pick<Look, 'step' | 'colouring'>>;

let store: ProjectStore;
let exhibit: Exhibit | undefined;

// Each message brings new objects, so these go by their JSON.
const meshOf = remembered((model: string) =>
  loadModel<'mesh'>(store, JSON.parse(model) as Model<'mesh'>),
);
/** Parameters that cannot be applied leave the file's own analysis on show. */
const analysisOf = remembered((loaded: LoadedMesh, parameters: string) => {
  try {
    return { analysis: analysisFor(loaded, definitionSchema.parse(JSON.parse(parameters))) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { analysis: loaded.analysis, objection: error.message };
  }
});
const exhibitOf = remembered((mesh: Mesh, analysis: Analysis) => new Exhibit({ mesh, analysis }));
const solutionOf = remembered((mesh: Mesh, run: string, step: number, steps: number) =>
  solutionIn(mesh, async (name) => {
    const { outputs } = JSON.parse(run) as Run;
    const table = outputs.find((output) => output.name === outputName(name, step, steps));
    if (table?.format !== 'csv') return {};
    const columns = await readTable(store, table.array, table);
    return Object.fromEntries(table.columns.map(({ heading }, i) => [heading, columns[i]]));
  }),
);
const faultIn = remembered((shown: Exhibit) => {
  const fault = faultOf(shown.model);
  // Marking the whole part would say nothing, and hide its supports.
  const isPartial = fault && fault.elements.length < shown.model.mesh.elementIds.length;
  return (
    fault && {
      message: fault.message,
      highlight: isPartial ? shown.highlight(fault.elements) : undefined,
    }
  );
});

async function exhibitFor({ model, parameters = {} }: Subject) {
  const loaded = await meshOf(JSON.stringify(model));
  const { analysis, objection } = analysisOf(loaded, JSON.stringify(parameters));
  return { shown: exhibitOf(loaded.mesh, analysis), objection };
}

/** The geometry behind the view of a mesh. It has a thread of its own, so it answers during a run too. */
const meshJobs = {
  connect(route: Route): void {
    store = apiAt(route);
  },

  async draw(subject: Subject, wish: Wish) {
    const { shown } = await exhibitFor(subject);
    const { mesh, analysis } = shown.model;
    const steps = analysis.steps.map(({ name }) => name);
    const step = Math.min(wish.step ?? Infinity, steps.length - 1);
    const solution =
      subject.run && (await solutionOf(mesh, JSON.stringify(subject.run), step, steps.length));
    const physics = solution?.physics;
    const colourings: Colouring[] = [
      ...(physics ? quantitiesOf(physics, subject.model.dimension) : []),
      'materials',
      'colours',
    ];
    const colouring = colourings.find((each) => each === wish.colouring) ?? colourings[0];
    const scenery = shown.draw({ ...wish, step, colouring }, solution);
    exhibit = shown;
    const reactions =
      solution && reactionTable(shown.model, solution, step, subject.run?.findings?.results ?? []);
    return { scenery, steps, step, physics, colourings, colouring, reactions };
  },

  async fault(subject: Subject): Promise<ReturnType<typeof faultIn>> {
    const { shown, objection } = await exhibitFor(subject);
    return objection ? { message: objection, highlight: undefined } : faultIn(shown);
  },

  async deck(subject: Subject): Promise<Blob> {
    const { shown, objection } = await exhibitFor(subject);
    // A mesh that has no analysis yet is written bare, but never one whose analysis would be lost.
    const { materials, supports, loads } = subject.parameters ?? {};
    if (objection && (subject.model.refusal ?? materials ?? supports ?? loads))
      throw new InputError(objection);
    return new Blob([...deckText(shown.model)]);
  },

  // These are about the last drawing.
  touch: (ray: Ray) => exhibit?.touch(ray),
  pin: (node: number) => exhibit?.pin(node),
  hidden: (tags: Tag[], direction: number[]) =>
    tags.map((tag) => exhibit?.hides(tag, direction) ?? false),
};

export type MeshJobs = typeof meshJobs;
expose(meshJobs);
