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
import { explain, SINGULAR } from './explanations.ts';
import { solveFigure } from './figure.ts';
import type { Parameters } from './parameters.ts';
import type { Inputs } from './study.ts';
import { Trace } from './trace.ts';

interface Attempt extends Solved {
  method: Method;
  seconds: number;
  curve: Curve;
}

/** Elimination that is over in a moment tells a singular matrix, which an iteration may well not. */
const QUICK = { order: 2000, work: 3e7 };
/** Elimination joins a comparison only where it takes a few seconds at most. */
const COMPARABLE_WORK = 3e9;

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

  const isQuick = () => matrix.rows <= QUICK.order && system.eliminationWork <= QUICK.work;
  const chooses = parameters.method === 'auto' || parameters.method === 'compare';
  if (
    chooses &&
    structure.dominantRows < matrix.rows &&
    isQuick() &&
    (await system.isSingular(context))
  ) {
    const cg = given && !objectionTo('cg', structure);
    throw singular(cg ? ' If b allows any, the method cg finds one of them.' : '');
  }

  const attempts: Attempt[] = [];
  for (const method of planOf(parameters.method, system)) {
    attempts.push(await attempt(method, system, rightSides, parameters, context));
    const latest = attempts[attempts.length - 1];
    if (latest.stop === 'singular' && parameters.method !== 'compare') throw singular();
    if (isSolved(latest) && parameters.method !== 'compare') break;
  }
  const why = (failed: Attempt) => explain(failed.method, failed, structure, parameters.weight);
  const best = attempts
    .filter(isSolved)
    .sort((a, b) => a.residual - b.residual)
    .at(0);
  if (!best) {
    if (attempts.some(({ stop }) => stop === 'floor' || stop === 'singular')) throw singular();
    if (isQuick() && (await system.isSingular(context))) throw singular();
    const advice =
      attempts.length === 1 && !chooses ? [adviceAfter(attempts[0].method, structure)] : [];
    throw new Error([...attempts.map(why), ...advice].join(' '));
  }

  const curves = attempts.map(({ curve }) => curve);
  const columns = best.solutions.map((_, index) => ({ heading: `x${index + 1}` }));
  await outputs.table({ name: 'x', format: 'mtx', rows: matrix.rows, columns }, best.solutions);
  await outputs.table(...curvesAsTable(curves));
  return stopwatch.time('summarise', () => ({
    results: attempts.map((each) => rowOf(each, !given)),
    notes: [
      ...attempts.filter(({ stop }) => stop !== 'converged').map(why),
      ...notesOn(best, attempts.length, !given),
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

function rowOf(each: Attempt, ofOnes: boolean): Findings['results'][number] {
  const { method, stop, iterations, residual, solutions, seconds } = each;
  let error = 0;
  for (const x of solutions)
    for (let i = 0; i < x.length; i++) error = Math.max(error, Math.abs(x[i] - 1));
  return {
    method,
    outcome: stop === 'floor' ? 'at the limit of rounding' : stop,
    iterations,
    residual: stop === 'diverged' ? null : residual,
    error: ofOnes && isSolved(each) ? error : null,
    seconds: Number(seconds.toPrecision(3)),
  };
}

function notesOn(
  { method, folded, renumbered }: Attempt,
  attempts: number,
  ofOnes: boolean,
): string[] {
  return [
    method === 'direct' && 'x is from elimination with pivoting, on the host.',
    method !== 'direct' && attempts > 1 && `x is from ${method}, which left the least residual.`,
    method !== 'direct' &&
      renumbered &&
      'The unknowns were renumbered to narrow the band. x is in their own order.',
    folded && 'The sweeps were folded, so they are counted in powers of two.',
    ofOnes && 'No b was given, so it is A times ones, and x should be all ones.',
  ].filter((note) => note !== false);
}
