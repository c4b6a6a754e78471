import { InputError } from '../../errors.ts';
import type { Search } from '../../linalg/multigrid/smoother.ts';
import { neighboursOf } from '../../mesh/neighbours.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { pause } from '../../pool.ts';
import type { Workspace } from '../../workspace.ts';
import { curvesAsTable } from '../linear-system/curves.ts';
import { Trace } from '../linear-system/trace.ts';
import type { Curve, Findings, RunContext } from '../study.ts';
import { analysisFor } from './definition.ts';
import { faultOf, namesOf } from './faults.ts';
import { femFigure } from './view/figure.ts';
import { failureOf, findingsOf } from './findings.ts';
import { shaken } from './hourglass.ts';
import type { Layout } from './solver/layout.ts';
import { FINITE_ELEMENTS, type Method } from './solver/method.ts';
import type { Parameters } from './parameters.ts';
import { outputName } from './solution.ts';
import { foreseeShaders, sharesMatrix, StepSolver } from './solver/steps.ts';
import type { Inputs } from './study.ts';
import { writeSolution } from './writing.ts';

/** Gives the method for a model. */
type Choice = (model: MeshModel) => Method;

interface Prepared {
  across: Uint32Array;
  layout: Layout;
  /** The elements that may be free to deform. */
  doubtful: number[];
}

export async function analyse(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
  choice: Choice = () => FINITE_ELEMENTS,
): Promise<Findings & { preview: string }> {
  const job = new Job(inputs, parameters, context, choice);
  const hasMultigrid = parameters.preconditioner === 'multigrid';
  let failure = await job.solveOn(context.device, 'quick');
  // The quick search for eigenvalues may have missed one.
  if (failure && hasMultigrid) failure = await job.solveOn(context.device, 'careful');
  // A GPU's paired f32s have 45 bits, and the very worst parts need the 53 of an f64.
  if (failure && hasMultigrid && context.cpu && context.device.description.kind !== 'cpu') {
    const cpu = context.cpu();
    job.findings.notes.push(
      `${job.next.name} is too ill-conditioned for the GPU's precision, so the CPU took over from there.`,
    );
    failure = await job.solveOn(cpu, 'careful').finally(() => cpu.close());
  }
  if (failure) throw failure;
  await context.outputs.table(...curvesAsTable(job.curves));
  return { ...job.findings, preview: job.preview };
}

/** A model's steps, solved and written one by one. */
class Job {
  readonly findings: Findings = { results: [], notes: [] };
  /** One for each step that is done. */
  readonly curves: Curve[] = [];
  preview = '';
  readonly #source: Inputs['mesh'];
  readonly #model: MeshModel;
  readonly #method: Method;
  readonly #parameters: Parameters;
  readonly #context: RunContext;
  readonly #temperatures = new Map<number, Float64Array>();
  #prepared?: Prepared;
  #progress = 0;

  constructor({ mesh }: Inputs, parameters: Parameters, context: RunContext, choice: Choice) {
    [this.#source, this.#parameters, this.#context] = [mesh, parameters, context];
    this.#model = { mesh: mesh.mesh, analysis: analysisFor(mesh, parameters) };
    this.#method = choice(this.#model);
  }

  get next() {
    return this.#model.analysis.steps[this.curves.length];
  }

  /** Takes the steps that are left. It gives the reason if one has no answer. */
  async solveOn(device: RunContext['device'], search: Search): Promise<Error | undefined> {
    let failure: Error | undefined;
    while (!failure && this.curves.length < this.#model.analysis.steps.length)
      failure = await device.work((space) => this.#solveSome(space, search), this.#context);
    return failure;
  }

  /** Takes the next step, and those after it that have the same matrix. */
  async #solveSome(space: Workspace, search: Search): Promise<Error | undefined> {
    const model = this.#model;
    // The checks run while the shaders compile.
    await foreseeShaders(space, model, this.#method);
    const { layout, doubtful } = (this.#prepared ??= await this.#context.stopwatch.time(
      'setup',
      () => this.#prepare(space),
    ));
    const solver = new StepSolver(space, model, layout, {
      ...this.#parameters,
      method: this.#method,
      search,
      context: this.#context,
    });
    const first = this.next;
    if (doubtful.length > 0 && first.physics === 'elasticity') {
      const solve = await solver.load(shaken(model.mesh, first, doubtful), this.#carried());
      if (failureOf(first, await solve(() => undefined), this.#parameters)) {
        return this.#refusal(
          `Free to deform by hourglassing: ${namesOf(model.mesh, doubtful)}. A single row of these elements has too few integration points. Use two rows, or a fully integrated type.`,
        );
      }
    }
    let failure: Error | undefined;
    do failure = await this.#solveNext(solver);
    while (
      !failure &&
      this.curves.length < model.analysis.steps.length &&
      sharesMatrix(model, first, this.next)
    );
    return failure;
  }

  async #prepare(space: Workspace): Promise<Prepared> {
    const { mesh } = this.#model;
    const across = neighboursOf(mesh);
    const fault = faultOf(this.#model, across);
    if (fault) throw this.#refusal(fault.message);
    await pause(this.#context.signal);
    return {
      across,
      layout: this.#method.layoutOf(mesh, space),
      doubtful: this.#method.doubtful(mesh, across),
    };
  }

  async #solveNext(solver: StepSolver): Promise<Error | undefined> {
    const [model, context, step, index] = [
      this.#model,
      this.#context,
      this.next,
      this.curves.length,
    ];
    const count = model.analysis.steps.length;
    const trace = new Trace(`step-${index + 1}`);
    const solve = await solver.load(step, this.#carried());
    const outcome = await solve((readings) => {
      trace.add(readings);
      context.trace?.(trace.curve);
      const digits = Math.log(readings.at(-1)?.[1] ?? 1) / Math.log(this.#parameters.tolerance);
      this.#progress = Math.max(this.#progress, (index + Math.min(digits || 0, 0.99)) / count);
      context.progress(this.#progress);
    });
    const failure = failureOf(step, outcome, this.#parameters);
    if (failure) return new Error(failure);

    this.curves.push(trace.curve);
    const solution = await outcome.solution();
    if (step.physics === 'heat') this.#temperatures.set(index, solution.unknowns[0]);
    const own = await this.#method.report?.(step);
    await context.stopwatch.time('summarise', () => {
      const { results, notes } = findingsOf(model, step, outcome, solution);
      this.findings.results.push(...results, ...(own?.results ?? []));
      this.findings.notes.push(...notes, ...(own?.notes ?? []));
      if (index === count - 1)
        this.preview = femFigure(
          `${this.#source.name}: ${step.name}`,
          model,
          solution,
          this.#prepared?.across,
        );
    });
    await writeSolution(model, solution, (name) => outputName(name, index, count), context);
    return undefined;
  }

  #carried(): Float64Array | undefined {
    return this.#temperatures.get(this.next.heatStep ?? -1);
  }

  #refusal(message: string): InputError {
    return new InputError(`${this.#source.source.file}: ${message}`);
  }
}
