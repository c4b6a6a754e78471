import { normOf } from '../../linalg/matrix.ts';
import { emphasisFor, refine, type Goal, type Refined } from '../../linalg/refine.ts';
import type { Domain } from './domain.ts';
import type { Loads } from './loads.ts';
import type { Supports } from './supports.ts';
import type { System } from './system.ts';

export interface Equilibrium extends Refined {
  /** By given unknown. */
  reactions: Map<number, number>;
  /** The sum of all loads along each axis. For heat, it is what enters other than at fixed temperatures. */
  load: number[];
  /** The size of its forces: the norm of the loads on nodes and faces, or of the reactions. */
  force: number;
}

/** Where rounding keeps the residual above the tolerance, the answer stands once a correction is this share of it. */
const SETTLED = 1e-7;
/** A part that expands freely has no forces at all to measure its residual by. */
const LEAST_FORCE = 1e-4;
/** Nodes that differ by less in stiffness are equally well solved by the plain norm. */
const CONTRAST = 100;

/** Finds the unknowns at which a step's forces balance. */
export async function equilibriumOf(
  domain: Domain,
  system: System,
  supports: Supports,
  { forces, films }: Loads,
  goal: Omit<Goal, 'emphasis'>,
): Promise<Equilibrium> {
  const { width } = domain;
  const applied = normOf(forces);
  const balanceAt = async (x: Float64Array) => {
    const residual = await domain.unbalanced(supports.impose(x));
    // The elements' own forces add up to nothing.
    const load = [0, 0, 0];
    for (const [row, terms] of films)
      for (const [column, value] of terms) residual[row] -= value * x[column];
    for (let axis = 0; axis < width; axis++) {
      let sum = 0;
      for (let i = axis; i < residual.length; i += width) sum += residual[i] += forces[i];
      load[axis] = sum;
    }
    const reactions = supports.absorb(residual);
    return {
      x,
      residual,
      reactions,
      load,
      force: Math.max(applied, normOf(Float64Array.from(reactions.values()))),
    };
  };

  let latest = await balanceAt(new Float64Array(forces.length));
  const b = latest.residual;
  const size = normOf(b);
  // A moved support makes b the force on its neighbours alone, which in a slender part is far above any real one.
  const residualOf = async (x: Float64Array) => {
    const { residual, force } = (latest = await balanceAt(x));
    return { residual, noise: 0, size: Math.max(LEAST_FORCE * size, Math.min(size, force)) };
  };
  const refined = await refine(
    b,
    residualOf,
    system,
    { ...goal, emphasis: emphasisOf(b, system.stiffness, width) },
    SETTLED,
  );
  const { x, reactions, load, force } =
    size === 0 || latest.x === refined.x ? latest : await balanceAt(refined.x);
  return { ...refined, x, reactions, load, force: Math.max(force, LEAST_FORCE * size) };
}

function emphasisOf(
  b: Float64Array,
  stiffness: Float64Array,
  width: number,
): Float64Array | undefined {
  let [least, most] = [Infinity, 0];
  for (let node = 0; node < stiffness.length; node++) {
    if (stiffness[node] > most) most = stiffness[node];
    if (stiffness[node] > 0 && stiffness[node] < least) least = stiffness[node];
  }
  if (most < CONTRAST * least) return undefined;
  return emphasisFor(
    b,
    b.map((_, i) => 1 / (stiffness[Math.floor(i / width)] || most)),
  );
}
