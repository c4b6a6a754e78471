import type { Physics } from '../../../mesh/analysis.ts';
import { sizesOf, type Solution } from '../solution.ts';

// What can be drawn of a solution.

export interface Quantity {
  title: string;
  physics: Physics;
  /** Fluxes jump where materials meet. */
  source: 'unknowns' | 'fluxes';
  from: (components: Float64Array[]) => Float64Array;
  /** It is 0 all over a plane mesh. */
  solidOnly?: boolean;
}

function family(physics: Physics, source: Quantity['source']) {
  return (title: string, from: Quantity['from'] | number, solidOnly = false): Quantity => ({
    title,
    physics,
    source,
    from: typeof from === 'number' ? (components) => components[from] : from,
    solidOnly,
  });
}
const [displacement, stress] = [family('elasticity', 'unknowns'), family('elasticity', 'fluxes')];
const [temperature, flux] = [family('heat', 'unknowns'), family('heat', 'fluxes')];

/** The first of each physics is the one shown at first. */
export const QUANTITIES = {
  mises: stress('Von Mises stress', sizesOf),
  s1: stress('Greatest principal stress', (stresses) => principalStress(stresses, 0)),
  s2: stress('Middle principal stress', (stresses) => principalStress(stresses, 1)),
  s3: stress('Least principal stress', (stresses) => principalStress(stresses, 2)),
  sxx: stress('Stress xx', 0),
  syy: stress('Stress yy', 1),
  szz: stress('Stress zz', 2),
  sxy: stress('Stress xy', 3),
  syz: stress('Stress yz', 4, true),
  szx: stress('Stress zx', 5, true),
  u: displacement('Displacement', sizesOf),
  ux: displacement('Displacement x', 0),
  uy: displacement('Displacement y', 1),
  uz: displacement('Displacement z', 2, true),
  T: temperature('Temperature', 0),
  q: flux('Heat flux', sizesOf),
  qx: flux('Heat flux x', 0),
  qy: flux('Heat flux y', 1),
  qz: flux('Heat flux z', 2, true),
};
export type QuantityName = keyof typeof QUANTITIES;

export function quantitiesOf(physics: Physics, dimension: number): QuantityName[] {
  return (Object.keys(QUANTITIES) as QuantityName[]).filter(
    (name) =>
      QUANTITIES[name].physics === physics && (dimension === 3 || !QUANTITIES[name].solidOnly),
  );
}

/** By falling size from `rank` 0: σ = mean + 2 √(J₂ / 3) cos(θ − 2π rank / 3), with Lode's angle θ. */
export function principalStress(
  [xx, yy, zz, xy, yz, zx]: Float64Array[],
  rank: number,
): Float64Array {
  return xx.map((_, i) => {
    const mean = (xx[i] + yy[i] + zz[i]) / 3;
    const [a, b, c] = [xx[i] - mean, yy[i] - mean, zz[i] - mean];
    const j2 = (a * a + b * b + c * c) / 2 + xy[i] ** 2 + yz[i] ** 2 + zx[i] ** 2;
    const j3 =
      a * b * c + 2 * xy[i] * yz[i] * zx[i] - a * yz[i] ** 2 - b * zx[i] ** 2 - c * xy[i] ** 2;
    const radius = Math.sqrt(j2 / 3);
    const angle = Math.acos(Math.max(-1, Math.min(1, j3 / (2 * radius ** 3) || 0))) / 3;
    const stress = mean + 2 * radius * Math.cos(angle - (2 * Math.PI * rank) / 3);
    // Where two are equal, the angle has only half its digits.
    return Math.abs(stress) < 1e-7 * radius ? 0 : stress;
  });
}

export interface Extreme {
  node: number;
  value: number;
}

export interface Field {
  quantity: QuantityName;
  valueAt: (node: number, material: number) => number;
  least: Extreme;
  greatest: Extreme;
}

/** A quantity at every node, with each material's own where several meet. */
export function fieldOf(solution: Solution, quantity: QuantityName): Field {
  const { source, from } = QUANTITIES[quantity];
  const values = from(solution[source]);
  const { nodes, materials, fluxes } = solution.interfaces;
  const own = source === 'fluxes' && nodes.length > 0 ? from(fluxes) : new Float64Array();
  // The rows of one node are linked, from the last.
  const lastRows = new Int32Array(values.length).fill(-1);
  const earlier = new Int32Array(own.length).map((_, row) => {
    const before = lastRows[nodes[row]];
    lastRows[nodes[row]] = row;
    return before;
  });
  const least = { node: 0, value: Infinity };
  const greatest = { node: 0, value: -Infinity };
  const consider = (node: number, value: number) => {
    if (value < least.value) Object.assign(least, { node, value });
    if (value > greatest.value) Object.assign(greatest, { node, value });
  };
  for (let node = 0; node < values.length; node++) consider(node, values[node]);
  own.forEach((value, row) => consider(nodes[row], value));
  return {
    quantity,
    least,
    greatest,
    valueAt(node, material) {
      let row = lastRows[node];
      while (row >= 0 && materials[row] !== material) row = earlier[row];
      return row < 0 ? values[node] : own[row];
    },
  };
}
