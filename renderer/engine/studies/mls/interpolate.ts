import { pause } from '../../pool.ts';
import { cloudShaders, mostPlaces, queriesOf, releaseQueries } from '../../scatter/cloud.ts';
import { combineShaders } from '../../scatter/combine.ts';
import { offsetsShader, searchShader } from '../../scatter/neighbours.ts';
import { shapesShader } from '../../scatter/shapes.ts';
import type { Workspace } from '../../workspace.ts';
import type { Findings, RunContext } from '../study.ts';
import { coverageOf } from './coverage.ts';
import { Estimator, type Estimate, type Field, type Wishes } from './estimator.ts';
import { interpolationFigure } from './figure.ts';
import { resultOf, writeChecks } from './findings.ts';
import { notesOf } from './notes.ts';
import type { Parameters } from './parameters.ts';
import { planOf, type Plan } from './plan.ts';
import { ShapeMatrix } from './shape-matrix.ts';
import type { Inputs } from './study.ts';
import { Tally } from './tally.ts';
import { validate, type Verdict } from './validation.ts';

/** The estimates of all the fields at a block's places are in memory together. */
const BLOCK_ESTIMATES = 2 ** 20;
/** The share of the progress bar that goes by before the first estimate. */
const PREPARING = 0.1;

export async function interpolate(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { device, stopwatch, outputs } = context;
  const plan = await stopwatch.time('setup', () => planOf(inputs, parameters, outputs));
  const tallies = await device.work(
    (space) => fill(space, inputs, plan, parameters, context),
    context,
  );
  const picture = await plan.target.finish();
  const verdicts = tallies.map(({ verdict }) => verdict);
  await writeChecks(outputs, plan, verdicts);
  return stopwatch.time('summarise', () => ({
    results: tallies.map(resultOf),
    notes: notesOf(inputs.points, plan, tallies, parameters),
    preview: interpolationFigure(inputs.points.name, plan, verdicts[0], picture),
  }));
}

async function fill(
  space: Workspace,
  { points, at }: Inputs,
  plan: Plan,
  parameters: Parameters,
  context: RunContext,
): Promise<Tally[]> {
  const {
    frame,
    fields,
    target,
    listed,
    lattice,
    naming: { gradients },
  } = plan;
  await foresee(space, plan, parameters);
  const groups: { estimator: Estimator; verdicts: Verdict[] }[] = [];
  for (const { rows, fields } of plan.groups) {
    const estimator = await Estimator.of(space, frame, rows, fields);
    groups.push({ estimator, verdicts: await validate(space, frame, estimator, parameters) });
    context.progress((PREPARING * groups.length) / plan.groups.length);
  }
  const { maxDistance } = parameters;
  const all = new Map(
    groups.flatMap(({ estimator, verdicts }) => {
      const coverage =
        maxDistance === undefined && lattice && coverageOf(estimator.rows, frame, lattice);
      return verdicts.map((own) => [
        own.field,
        new Tally(own, coverage ? coverage(own) : { maxDistance }),
      ]);
    }),
  );
  const tallies = fields.map((field) => all.get(field) as Tally);
  const { neighbours } = tallies[0].verdict.fit;
  const matrix =
    parameters.shapes === 'yes'
      ? new ShapeMatrix(target.count, neighbours, gradients ? frame.axes : 0)
      : undefined;

  const most = Math.min(Math.ceil(BLOCK_ESTIMATES / fields.length), mostPlaces(space, 3));
  let done = 0;
  for (const block of target.blocks(most)) {
    const queries = await queriesOf(space, frame.placesOf(block));
    const take = await matrix?.taker(space, queries, done);
    const estimates = new Map<Field, Estimate>();
    for (const [place, { estimator, verdicts }] of groups.entries()) {
      const onBatch: Wishes['onBatch'] = (batch, lists, shapes) => {
        const own = (place * block.count + batch.first + batch.count) / groups.length;
        context.progress(PREPARING + ((1 - PREPARING) * (done + own)) / target.count);
        return take?.(batch, lists, shapes);
      };
      const found = await estimator.estimate(queries, verdicts, { gradients, onBatch });
      verdicts.forEach(({ field }, own) => estimates.set(field, found[own]));
    }
    releaseQueries(space, queries);
    const ordered = fields.map((field) => estimates.get(field) as Estimate);
    await context.stopwatch.time('summarise', () =>
      ordered.forEach((own, place) => tallies[place].add(own)),
    );
    await block.take(ordered);
    done += block.count;
    await pause(context.signal);
  }
  if (listed)
    await matrix?.write(
      context.outputs,
      frame,
      [at?.points ?? listed.count, points.points],
      listed,
      plan.groups[0].rows,
    );
  return tallies;
}

function foresee(space: Workspace, { frame, naming }: Plan, parameters: Parameters): Promise<void> {
  const { dimension, axes, globe } = frame;
  const fit = { ...parameters, gain: 1 };
  const searches = [true, false].map((leavesOut) =>
    searchShader(dimension, fit.neighbours + 1, leavesOut),
  );
  return space.foresee([
    ...cloudShaders(dimension),
    ...(parameters.choose === 'nothing' ? searches : []),
    offsetsShader(dimension, globe),
    ...[false, naming.gradients].flatMap((hasSlopes) => [
      shapesShader(axes, fit, hasSlopes),
      ...combineShaders(hasSlopes ? axes : 0),
    ]),
  ]);
}
