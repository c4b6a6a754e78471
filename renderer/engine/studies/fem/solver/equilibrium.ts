import { KRYLOV_REACH, KRYLOV_SIZE } from '../../../linalg/krylov.ts';
import { largestOf, normOf } from '../../../linalg/matrix.ts';
import { Selection } from '../../../linalg/pick.ts';
import {
  BALANCED_SLACK,
  refineBy,
  type Goal,
  type Refined,
  type Round,
} from '../../../linalg/refine.ts';
import { call, type DeviceArray, type Step, type Workspace } from '../../../workspace.ts';
import type { Boundary } from './boundary.ts';
import type { Domain } from './domain.ts';
import type { System } from './system.ts';
import { nearestPower } from './units.ts';

export interface Equilibrium extends Omit<Refined, 'x'> {
  /** What the domain's unknowns are in units of. */
  scale: number;
  /** By given slot. */
  reactions: Float64Array;
  /** The sum of all loads along each axis. For heat, it is what enters other than at fixed temperatures. */
  load: number[];
  /** The size of its forces: the norm of the loads on nodes and faces, or of the reactions. */
  force: number;
  /** A force that is less than this may be rounding alone. */
  rounding: number;
}

/** For the shaders measure and exchange, in studies/fem/solver. */
export interface Vectors {
  order: number;
  width: number;
  nodes: DeviceArray;
  traits: DeviceArray;
  forces: DeviceArray;
  unknowns: DeviceArray;
  correction: DeviceArray;
  residual: DeviceArray;
  weights: DeviceArray;
  measures: DeviceArray;
}
export interface Exchange extends Vectors {
  isSolved: boolean;
  gain: number;
  weight: number;
  emphasis: number;
}

/** Mirrors measure.wgsl. */
export const [SHARES, MEASURES] = [6144, 5];
const [MEASURE, EXCHANGE] = ['measure', 'exchange'].map((name) => ({
  file: `studies/fem/solver/${name}.wgsl`,
}));
export const EQUILIBRIUM_SHADERS = [MEASURE, EXCHANGE];
/** Forces below this share of ‖b‖ may be rounding alone. */
const ROUNDING = 1e-12;

const measure: Step<Vectors> = {
  twin: ['studies/fem/solver/equilibrium', 'measure'],
  reads: ({ order }) => 4 * order,
  dispatches: (bound) => [{ shader: MEASURE, groups: SHARES / 64, bound }],
};

const exchange: Step<Exchange> = {
  twin: ['studies/fem/solver/equilibrium', 'exchange'],
  reads: ({ order }) => 4 * order,
  dispatches: (bound) => [{ shader: EXCHANGE, groups: Math.ceil(bound.order / 128), bound }],
};

/** Leaves the domain's unknowns where a step's forces balance. */
export async function equilibriumOf(
  space: Workspace,
  domain: Domain,
  system: System,
  boundary: Boundary,
  goal: Goal,
): Promise<Equilibrium> {
  const { width, nodes, forces, unknowns, units } = domain;
  const { traits, residual, weights, solution: correction } = system;
  const measures = space.array('measures', 'narrow', SHARES * MEASURES);
  const vectors = {
    order: residual.length,
    width,
    nodes,
    traits,
    forces,
    unknowns,
    correction,
    residual,
    weights,
    measures,
  };
  const selection = await Selection.of(space, boundary.places);
  const applied = normOf(Float64Array.from(boundary.forces));
  const moved = Math.max(largestOf(Float64Array.from(boundary.given)), domain.loadSize);
  const scale = nearestPower(Math.max(moved, applied / units.stiffness)) || 1;
  const unit = scale * units.stiffness;
  const picked = async (vector: DeviceArray, factor: number) => {
    await space.run(selection.from(vector));
    return (await space.read(selection.list)).map((value) => factor * value);
  };

  /** Leaves the unbalanced forces on the device, and measures them. */
  const balance = async (isAtRest: boolean) => {
    let known: Float64Array = new Float64Array(boundary.places.length);
    if (isAtRest || boundary.dependents.length + boundary.films.size > 0) {
      known = boundary.impose(isAtRest ? known : await picked(unknowns, scale));
      await space.run(
        await selection.into(
          unknowns,
          known.map((value) => value / scale),
        ),
      );
    }
    const isStrained = !isAtRest || moved > 0;
    if (isStrained) await domain.findForces(scale);
    const own = isStrained ? await picked(forces, unit) : new Float64Array(known.length);
    const loads = boundary.loadsAt(known);
    for (let slot = 0; slot < own.length; slot++) own[slot] += loads[slot];
    const before = boundary.totalOf(own);
    const reactions = boundary.absorb(own);
    await space.run(
      await selection.into(
        forces,
        own.map((value) => value / unit),
      ),
      call(measure, vectors),
    );
    const measured = measuredIn(await space.read(measures), width);
    // The elements' own forces add up to nothing, so all that is left is load.
    const load = boundary
      .totalOf(own)
      .map((after, axis) => before[axis] - after + unit * measured.totals[axis]);
    return { ...measured, reactions, load, force: Math.max(normOf(loads), normOf(reactions)) };
  };

  space.clear(unknowns, forces);
  let latest = await balance(true);
  const size = latest.plain;
  // As in `emphasisFor`, the residual must also be small where the part is soft.
  const emphasis = size / latest.balanced / BALANCED_SLACK;
  const emphasised = ({ plain, balanced }: typeof latest) => Math.hypot(plain, emphasis * balanced);
  const round: Round = async (own) => {
    const gain = nearestPower(KRYLOV_SIZE / latest.plain);
    const factors = { ...vectors, emphasis, weight: 1 / (gain * emphasised(latest)) };
    await space.run(call(exchange, { ...factors, isSolved: false, gain }));
    const ending = await system.solve(own);
    await space.run(call(exchange, { ...factors, isSolved: true, gain: 1 / gain }));
    latest = await balance(false);
    // A moved support or a strong film makes b far larger than any real force or flow, which must balance too.
    const reference = Math.min(size, Math.max(latest.force / unit, ROUNDING * size));
    return {
      ...ending,
      norm: emphasised(latest) / reference,
      plain: latest.plain / size,
      noise: 0,
      change: latest.change / gain,
    };
  };
  const refined =
    size === 0
      ? { residual: 0, iterations: 0, stop: 'converged' as const }
      : await refineBy(round, emphasised(latest) / size, KRYLOV_REACH, goal);
  const { reactions, load, force } = latest;
  return { ...refined, scale, reactions, load, force, rounding: ROUNDING * size * unit };
}

function measuredIn(values: Float64Array, width: number) {
  let [squares, balanced, largest, correction] = [0, 0, 0, 0];
  const totals = [0, 0, 0];
  for (let share = 0, at = 0; share < SHARES; share++, at += MEASURES) {
    squares += values[at];
    balanced += values[at + 1];
    largest = Math.max(largest, values[at + 2]);
    correction = Math.max(correction, values[at + 3]);
    totals[share % width] += values[at + 4];
  }
  return {
    plain: Math.sqrt(squares),
    balanced: Math.sqrt(balanced),
    change: correction / largest,
    totals,
  };
}
