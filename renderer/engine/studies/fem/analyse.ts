import { InputError } from '../../errors.ts';
import { vtuPieces } from '../../formats/vtu-writer.ts';
import { materialsOf } from '../../mesh/analysis.ts';
import { neighboursOf } from '../../mesh/neighbours.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { pause } from '../../pool.ts';
import type { Workspace } from '../../workspace.ts';
import { curvesAsTable } from '../linear-system/curves.ts';
import { Trace } from '../linear-system/trace.ts';
import type { Curve, Findings, RunContext } from '../study.ts';
import { analysisFor } from './definition.ts';
import { faultOf } from './faults.ts';
import { femFigure } from './figure.ts';
import { failureOf, findingsOf } from './findings.ts';
import { layoutOf, type Layout } from './layout.ts';
import type { Parameters } from './parameters.ts';
import { outputName, sizesOf, tablesOf, type Solution } from './solution.ts';
import { foreseeShaders, sharesMatrix, StepSolver } from './steps.ts';
import type { Inputs } from './study.ts';

export async function analyse(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { device, outputs, signal, stopwatch } = context;
  const model = { mesh: inputs.mesh.mesh, analysis: analysisFor(inputs.mesh, parameters) };
  const { steps } = model.analysis;
  const findings: Findings = { results: [], notes: [] };
  const curves: Curve[] = [];
  const temperatures = new Map<number, Float64Array>();
  let checked: { across: Uint32Array; layout: Layout } | undefined;
  let [preview, done] = ['', 0];

  const solveStep = async (solver: StepSolver, index: number) => {
    const step = steps[index];
    const trace = new Trace(`step-${index + 1}`);
    const report = (readings: [number, number][]) => {
      trace.add(readings);
      context.trace?.(trace.curve);
      const digits = Math.log(readings.at(-1)?.[1] ?? 1) / Math.log(parameters.tolerance);
      context.progress(
        (done = Math.max(done, (index + Math.min(digits || 0, 0.99)) / steps.length)),
      );
    };
    const solve = await solver.load(step, temperatures.get(step.heatStep ?? -1));
    const outcome = await solve(report);
    const failure = failureOf(model, step, outcome, parameters);
    if (failure) throw new Error(failure);
    curves.push(trace.curve);
    const solution = await outcome.solution();
    if (step.physics === 'heat') temperatures.set(index, solution.unknowns[0]);
    await stopwatch.time('summarise', () => {
      const { results, notes } = findingsOf(model, step, outcome, solution);
      findings.results.push(...results);
      findings.notes.push(...notes);
      if (index === steps.length - 1)
        preview = femFigure(`${inputs.mesh.name}: ${step.name}`, model, solution, checked?.across);
    });
    await write(model, solution, (name) => outputName(name, index, steps.length), context);
  };

  /** Takes the next step, and those after it that have the same matrix. */
  const solveSome = async (space: Workspace) => {
    // The checks run while the shaders compile.
    await foreseeShaders(space, model);
    checked ??= await stopwatch.time('setup', async () => {
      const across = neighboursOf(model.mesh);
      const fault = faultOf(model, across);
      if (fault) throw new InputError(`${inputs.mesh.source.file}: ${fault.message}`);
      await pause(signal);
      return { across, layout: layoutOf(model.mesh) };
    });
    const solver = new StepSolver(space, model, checked.layout, parameters);
    do await solveStep(solver, curves.length);
    while (
      curves.length < steps.length &&
      sharesMatrix(model, steps[curves.length - 1], steps[curves.length])
    );
  };

  while (curves.length < steps.length) await device.work(solveSome, context);
  await outputs.table(...curvesAsTable(curves));
  return { ...findings, preview };
}

async function write(
  { mesh, analysis }: MeshModel,
  solution: Solution,
  nameOf: (name: string) => string,
  { outputs, stopwatch }: RunContext,
): Promise<void> {
  const { physics, unknowns, fluxes, reactions } = solution;
  const [tables, pieces] = await stopwatch.time('write', () => {
    const everywhere = reactions.values.map((values) => {
      const spread = new Float64Array(mesh.nodeIds.length);
      reactions.nodes.forEach((node, row) => (spread[node] = values[row]));
      return spread;
    });
    const fields: Record<string, Float64Array[]> =
      physics === 'heat'
        ? { T: unknowns, HFL: fluxes, RFL: everywhere }
        : { U: unknowns, S: fluxes, mises: [sizesOf(fluxes)], RF: everywhere };
    const material = materialsOf(analysis, mesh.elementIds.length).map((place) => place + 1);
    return [tablesOf(mesh, solution), vtuPieces(mesh, fields, { material })] as const;
  });
  const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
  await outputs.file({ name: nameOf('result'), format: 'vtu', bytes }, pieces);
  for (const [table, columns] of tables)
    await outputs.table({ ...table, name: nameOf(table.name) }, columns);
}
