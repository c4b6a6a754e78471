import { InputError } from '../../errors.ts';
import { isSolved, LinearSystem, type Solved } from '../../linalg/linear-system.ts';
import { columnOf, largestOf, multiply } from '../../linalg/matrix.ts';
import {
  adviceAfter,
  METHOD_NAMES,
  methodFor,
  methods,
  objectionTo,
  type Method,
} from '../../linalg/methods.ts';
import type { Curve, Findings, RunContext } from '../study.ts';
import { curvesAsTable } from './curves.ts';
import { explain, HOPELESS, notesOn, SINGULAR } from './explanations.ts';
import { solveFigure } from './figure.ts';
import type { Parameters } from './parameters.ts';
import type { Inputs } from './study.ts';
import { Trace } from './trace.ts';

interface Attempt extends Solved {
  method: Method;
  seconds: number;
  curve: Curve;
}

/** Elimination tells a singular matrix, which an iteration may well not. This much is over in a moment. */
const QUICK = { nonzeros: 1e6, work: 1e8 };
/** And this much in a few seconds, which is worth it for a comparison or to settle a doubt. */
const COMPARABLE_WORK = 3e9;
/** Where rounding alone leaves more than this, x means nothing. With no elimination to ask, the bar is lower. */
const HIGHEST_FLOOR = { told: 0.1, untold: 1e-3 };

export async function solve(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { outputs, stopwatch } = context;
  const { matrix, structure, source, name } = inputs.matrix;
  const system = new LinearSystem(matrix, structure);
  const singular = (more = '') => new InputError(`${source.file}: ${SINGULAR}.${more}`);
  const given = rightSidesOf(inputs);
  const rightSides = given ?? [multiply(matrix, new Float64Array(matrix.rows).fill(1))];
  if (!given && largestOf(rightSides[0]) === 0) throw singular(' Every row adds up to zero.');

  const chooses = parameters.method === 'auto' || parameters.method === 'compare';
  const mayBeSingular = structure.dominantRows < matrix.rows;
  const isQuick = () =>
    structure.nonzeros <= QUICK.nonzeros && system.eliminationWork <= QUICK.work;
  if (chooses && mayBeSingular && isQuick() && (await system.isSingular(context))) {
    const cg = given && !objectionTo('cg', structure);
    throw singular(cg ? ' If b allows any, the method cg finds one of them.' : '');
  }

  const attempts: Attempt[] = [];
  for (const method of planOf(parameters.method, system)) {
    const latest = await attempt(method, system, rightSides, parameters, context);
    attempts.push(latest);
    if (latest.stop === 'singular') throw singular();
    if (isSolved(latest) && parameters.method !== 'compare') break;
  }
  const why = (failed: Attempt) => explain(failed.method, failed, structure, parameters);
  const best = attempts
    .filter(isSolved)
    .sort((a, b) => a.residual - b.residual)
    .at(0);
  // A singular matrix can look like a floor, since a huge x brings huge rounding with it.
  if (best?.stop !== 'converged' && mayBeSingular) {
    const canTell = best || chooses ? system.eliminationWork <= COMPARABLE_WORK : isQuick();
    if ((best?.residual ?? 0) > HIGHEST_FLOOR[canTell ? 'told' : 'untold']) throw singular();
    if (canTell && (await system.isSingular(context))) throw singular();
  }
  if (!best) {
    const advice =
      chooses || attempts.length > 1 ? HOPELESS : adviceAfter(attempts[0].method, structure);
    throw new Error([...attempts.map(why), advice].join(' '));
  }

  const results = attempts.map((each) => rowOf(each, !given));
  const curves = attempts.map(({ curve }) => curve);
  const columns = best.solutions.map((_, index) => ({ heading: `x${index + 1}` }));
  await outputs.table({ name: 'x', format: 'mtx', rows: matrix.rows, columns }, best.solutions);
  await outputs.table(...curvesAsTable(curves));
  return stopwatch.time('summarise', () => ({
    results,
    notes: [
      ...attempts.filter(({ stop }) => stop !== 'converged').map(why),
      ...notesOn(best.method, best, attempts.length, results[attempts.indexOf(best)].error),
    ],
    preview: solveFigure(
      `${name}: ${parameters.method === 'compare' ? 'methods compared' : METHOD_NAMES[best.method]}`,
      matrix,
      curves,
      parameters.tolerance,
    ),
  }));
}

function rightSidesOf({ matrix, rhs }: Inputs): Float64Array[] | undefined {
  if (!rhs) return matrix.rightSide && [matrix.rightSide];
  const { rows, columns, columnIndices, values } = rhs.matrix;
  if (rows === matrix.matrix.rows)
    return Array.from({ length: columns }, (_, column) => columnOf(rhs.matrix, column));
  const row = new Float64Array(columns);
  columnIndices.forEach((column, k) => (row[column] = values[k]));
  return [row];
}

/** The methods to try, in order. What comes later is worked out only if it is needed. */
function* planOf(choice: Parameters['method'], system: LinearSystem): Generator<Method> {
  const { structure } = system;
  if (choice === 'compare') {
    yield* methods.filter((method) => method !== 'direct' && !objectionTo(method, structure));
    if (system.eliminationWork <= COMPARABLE_WORK || methodFor(structure) === 'direct')
      yield 'direct';
    return;
  }
  const first = choice === 'auto' ? methodFor(structure) : choice;
  yield first;
  if (choice !== 'auto' && first !== 'tridiagonal') return;
  if (first !== 'direct' && system.eliminationWork < Infinity) yield 'direct';
  else if (first !== 'bicgstab') yield 'bicgstab';
}

async function attempt(
  method: Method,
  system: LinearSystem,
  rightSides: Float64Array[],
  parameters: Parameters,
  context: RunContext,
): Promise<Attempt> {
  const trace = new Trace(method);
  let done = 0;
  const report = (readings: [number, number][]) => {
    trace.add(readings);
    context.trace?.(trace.curve);
    const digits = Math.log(readings.at(-1)?.[1] ?? 1) / Math.log(parameters.tolerance);
    if (digits > done) context.progress((done = Math.min(digits, 0.99)));
  };
  const solved = await system.solve(method, rightSides, parameters, { ...context, report });
  return { ...solved, method, seconds: trace.seconds, curve: trace.curve };
}

function rowOf(each: Attempt, ofOnes: boolean) {
  const { method, stop, iterations, residual, solutions, seconds } = each;
  let error = 0;
  for (const x of solutions)
    for (let i = 0; i < x.length; i++) error = Math.max(error, Math.abs(x[i] - 1));
  return {
    method,
    outcome: stop === 'floor' ? 'at the limit of rounding' : stop,
    iterations,
    residual: residual < 1 && stop !== 'diverged' ? residual : null,
    error: ofOnes && isSolved(each) ? error : null,
    seconds: Number(seconds.toPrecision(3)),
  };
}
