import type { Findings, RunContext } from '../study.ts';
import { densityFigure } from './figure.ts';
import { resultOf } from './findings.ts';
import { notesOf } from './notes.ts';
import { flyOut } from './outcome.ts';
import { controlOf, scenarioOf, type Parameters } from './parameters.ts';
import { planFlight, type Inputs } from './plan.ts';
import { writeOutcome } from './writing.ts';

export async function migrate(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { device, stopwatch, outputs } = context;
  const scenarios = [parameters, controlOf(parameters)].filter((scenario) => scenario !== null);
  const outcomes = [];
  for (const [place, scenario] of scenarios.entries()) {
    const plan = await stopwatch.time('setup', () => planFlight(inputs, scenario));
    const members = { first: 0, count: scenario.birds, tracked: place === 0 ? scenario.tracks : 0 };
    const progress = (fraction: number) => context.progress((place + fraction) / scenarios.length);
    const own = { ...context, progress };
    outcomes.push(await device.work((space) => flyOut(space, plan, members, own), own));
  }
  const [outcome] = outcomes;
  await writeOutcome(outputs, outcome, outcomes.at(1));
  const results = outcomes.map((each) => resultOf(scenarioOf(each.plan.parameters), each));
  return stopwatch.time('summarise', () => ({
    results,
    notes: notesOf(inputs, outcome),
    preview: densityFigure(outcome),
  }));
}
