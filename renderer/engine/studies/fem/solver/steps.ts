import { PATTERN_SHADERS } from '../../../linalg/blocks/pattern.ts';
import { productShader } from '../../../linalg/blocks/vectors.ts';
import { FLEXIBLE_CG_SHADERS } from '../../../linalg/krylov.ts';
import { multigridShaders } from '../../../linalg/multigrid/multigrid.ts';
import { PICK_SHADER } from '../../../linalg/pick.ts';
import type { Goal } from '../../../linalg/refine.ts';
import type { LoadStep, Temperatures } from '../../../mesh/analysis.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import type { Workspace } from '../../../workspace.ts';
import { Boundary } from './boundary.ts';
import type { Domain } from './domain.ts';
import { EQUILIBRIUM_SHADERS, equilibriumOf, type Equilibrium } from './equilibrium.ts';
import { widthOf } from '../frames.ts';
import { POINT_SHADERS } from './kernels.ts';
import type { Layout } from './layout.ts';
import type { Method } from './method.ts';
import { propertiesOf } from './properties.ts';
import { recovered } from './recovery.ts';
import type { Solution } from '../solution.ts';
import { systemOf, type Approach, type System } from './system.ts';

export interface Outcome extends Equilibrium {
  /** The unknowns that no support or equation sets. */
  free: number;
  /** The unknowns on each level of the preconditioner. */
  orders: number[];
  /** Elimination on the host finished it. */
  isFactored: boolean;
  solution(): Promise<Solution>;
}

const MAX_ITERATIONS = { multigrid: 20_000, diagonal: 200_000 };

export function foreseeShaders(space: Workspace, model: MeshModel, method: Method): Promise<void> {
  const widths = new Set(model.analysis.steps.map(({ physics }) => widthOf(model, physics)));
  const sized = [...widths].flatMap((width) => [...multigridShaders(width), productShader(width)]);
  return space.foresee([
    ...PATTERN_SHADERS,
    ...POINT_SHADERS,
    ...method.shaders,
    PICK_SHADER,
    ...sized,
    ...FLEXIBLE_CG_SHADERS,
    ...EQUILIBRIUM_SHADERS,
  ]);
}

/** Whether a step has the matrix of the one before. */
export function sharesMatrix({ analysis }: MeshModel, before: LoadStep, step: LoadStep): boolean {
  const same = (a: Uint32Array, b: Uint32Array) =>
    a.length === b.length && a.every((value, i) => value === b[i]);
  return (
    before.physics === step.physics &&
    same(before.fixed.nodes, step.fixed.nodes) &&
    same(before.fixed.axes, step.fixed.axes) &&
    ![...before.faceLoads, ...step.faceLoads].some(({ kind }) => kind === 'film') &&
    analysis.materials.every(({ elastic = [] }) => elastic.length <= 1)
  );
}

/** Solves steps that share a matrix, which it forms for the first. */
export class StepSolver {
  readonly #space: Workspace;
  readonly #model: MeshModel;
  readonly #layout: Layout;
  readonly #approach: Approach;
  #domain?: Domain;
  #system?: System;

  constructor(space: Workspace, model: MeshModel, layout: Layout, approach: Approach) {
    [this.#space, this.#model, this.#layout, this.#approach] = [space, model, layout, approach];
  }

  /** Puts a step's materials and loads on the device, and gives what solves it. `carried` has the temperatures that its `heatStep` ended with. */
  async load(
    step: LoadStep,
    carried?: Float64Array,
  ): Promise<(report: Goal['report']) => Promise<Outcome>> {
    const [space, model, layout] = [this.#space, this.#model, this.#layout];
    const { method, preconditioner, tolerance } = this.#approach;
    const { elementOf } = method;
    const properties = propertiesOf(model, step, elementOf, temperaturesOf(model, step, carried));
    await this.#domain?.use(properties);
    const setting = { space, model, layout, physics: step.physics, elementOf };
    const domain = (this.#domain ??= await method.domainOf(setting, properties, step));
    const boundary = new Boundary(model, step, layout, await domain.facePoints?.(step));
    return async (report) => {
      const system = (this.#system ??= await systemOf(
        space,
        domain,
        layout,
        boundary,
        this.#approach,
      ));
      const goal = { reduction: tolerance, maxIterations: MAX_ITERATIONS[preconditioner], report };
      const equilibrium = await equilibriumOf(space, domain, system, boundary, goal);
      return {
        ...equilibrium,
        free: system.orders[0] - boundary.held.length,
        orders: system.orders,
        isFactored: system.hasFactored(),
        solution: async () => ({
          physics: step.physics,
          ...(await recovered(space, domain, model, layout, equilibrium.scale)),
          reactions: boundary.atNodes(equilibrium.reactions),
        }),
      };
    };
  }
}

function temperaturesOf({ mesh, analysis }: MeshModel, step: LoadStep, carried?: Float64Array) {
  const { initialTemperatures, materials } = analysis;
  const hasTables = materials.some(
    ({ elastic = [], density = [] }) => Math.max(elastic.length, density.length) > 1,
  );
  if (
    step.physics === 'heat' ||
    !(carried || step.temperatures || (initialTemperatures && hasTables))
  )
    return undefined;
  const over = (field: Float64Array, given?: Temperatures) => {
    given?.nodes.forEach((node, i) => (field[node] = given.values[i]));
    return field;
  };
  const initial = over(new Float64Array(mesh.nodeIds.length), initialTemperatures);
  return { initial, final: over((carried ?? initial).slice(), step.temperatures) };
}
