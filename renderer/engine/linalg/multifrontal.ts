import { pause } from '../pool.ts';
import type { Front } from './dissection.ts';
import type { Graph } from './graph.ts';

// Cholesky's factorisation of a sparse matrix of blocks, front by front, in f64 on the host.

/** A symmetric matrix. Held unknowns are left out. */
export interface Symmetric extends Graph {
  size: number;
  values: Float64Array;
  isHeld: (unknown: number) => boolean;
}

/** The rows of L for a front's unknowns, in its first `width` columns. −1 is an unknown that only pads. */
interface Panel {
  unknowns: Int32Array;
  width: number;
  values: Float64Array;
}

/** A smaller share of its diagonal than this is not a pivot, but what rounding has left of one. */
const NEGLIGIBLE = 1e-15;

/** The values that the factor takes, and about how many multiplications. */
export function costOf(fronts: Front[], size: number): { values: number; work: number } {
  let [values, work] = [0, 0];
  for (const { own, border } of fronts) {
    const [p, q] = [own.length * size, border.length * size];
    values += p * (p + q);
    work += p ** 3 / 6 + (p * q * (p + q)) / 2 + 2 * (p + q) ** 2;
  }
  return { values, work };
}

/** Gives what solves for a right-hand side in place, or nothing where the matrix is not positive definite. */
export async function factorFronts(
  matrix: Symmetric,
  fronts: Front[],
  signal: AbortSignal,
): Promise<((b: Float64Array) => void) | undefined> {
  const { rows, size, isHeld } = matrix;
  const places = new Int32Array(rows * size).fill(-1);
  const unknownsOf = (nodes: number[]) => {
    const list = nodes
      .flatMap((node) => Array.from({ length: size }, (_, i) => node * size + i))
      .filter((unknown) => !isHeld(unknown));
    return [...list, ...new Array<number>((3 - (list.length % 3)) % 3).fill(-1)];
  };
  const panels: Panel[] = [];
  const updates = new Map<Front, Omit<Panel, 'values'> & { dense: Float64Array }>();
  for (const front of fronts) {
    await pause(signal);
    const own = unknownsOf(front.own);
    const unknowns = Int32Array.from([...own, ...unknownsOf(front.border)]);
    const [width, order] = [own.length, unknowns.length];
    const dense = new Float64Array(order * order);
    unknowns.forEach((unknown, place) =>
      unknown < 0 ? (dense[place * order + place] = 1) : (places[unknown] = place),
    );
    const diagonal = own.map((unknown) =>
      unknown < 0 ? 1 : addColumn(matrix, unknown, places, dense, order),
    );
    for (const child of front.children) {
      const update = updates.get(child);
      if (update) addUpdate(update.dense, update.unknowns, update.width, places, dense, order);
      updates.delete(child);
    }
    for (const unknown of unknowns) if (unknown >= 0) places[unknown] = -1;

    for (let i = 0; i < order; i += 3) {
      for (let j = 0; j <= i; j += 3) {
        subtractTile(dense, i * order, j * order, j, Math.min(j, width), order);
        if (j < width && !divideTile(dense, i, j, order, diagonal)) return undefined;
      }
      if (i % 96 === 93) await pause(signal);
    }
    const values = new Float64Array(order * width);
    for (let i = 0; i < order; i++)
      values.set(dense.subarray(i * order, i * order + width), i * width);
    panels.push({ unknowns, width, values });
    updates.set(front, { unknowns, width, dense });
  }
  return (b) => {
    for (let unknown = 0; unknown < b.length; unknown++) if (isHeld(unknown)) b[unknown] = 0;
    for (const panel of panels) substitute(panel, b, forward);
    for (const panel of panels.toReversed()) substitute(panel, b, backward);
  };
}

/** Adds an unknown's entries on and below the diagonal, and gives the one on it. */
function addColumn(
  { rows, size, indices, values }: Symmetric,
  unknown: number,
  places: Int32Array,
  dense: Float64Array,
  order: number,
): number {
  const row = Math.floor(unknown / size);
  const column = places[unknown];
  for (let k = indices[row]; k < indices[row + 1]; k++) {
    for (let j = 0; j < size; j++) {
      const place = places[indices[k] * size + j];
      if (place >= column)
        dense[place * order + column] =
          values[((k - rows - 1) * size + (unknown % size)) * size + j];
    }
  }
  return dense[column * order + column];
}

/** Adds what a child's elimination left on its border. */
function addUpdate(
  update: Float64Array,
  unknowns: Int32Array,
  width: number,
  places: Int32Array,
  dense: Float64Array,
  order: number,
): void {
  const own = unknowns.map((unknown) => (unknown < 0 ? -1 : places[unknown]));
  for (let i = width; i < own.length && own[i] >= 0; i++)
    for (let j = width; j <= i; j++)
      dense[Math.max(own[i], own[j]) * order + Math.min(own[i], own[j])] +=
        update[i * own.length + j];
}

/** From three rows at `top`, in three columns from `column`, takes their products with the three rows at `other`. */
function subtractTile(
  a: Float64Array,
  top: number,
  other: number,
  column: number,
  depth: number,
  order: number,
): void {
  let xx = 0,
    xy = 0,
    xz = 0,
    yx = 0,
    yy = 0,
    yz = 0,
    zx = 0,
    zy = 0,
    zz = 0;
  for (let i = top, j = other; i < top + depth; i++, j++) {
    const u = a[j],
      v = a[j + order],
      w = a[j + 2 * order];
    const x = a[i],
      y = a[i + order],
      z = a[i + 2 * order];
    xx += x * u;
    xy += x * v;
    xz += x * w;
    yx += y * u;
    yy += y * v;
    yz += y * w;
    zx += z * u;
    zy += z * v;
    zz += z * w;
  }
  const at = top + column;
  a[at] -= xx;
  a[at + 1] -= xy;
  a[at + 2] -= xz;
  a[at + order] -= yx;
  a[at + order + 1] -= yy;
  a[at + order + 2] -= yz;
  a[at + 2 * order] -= zx;
  a[at + 2 * order + 1] -= zy;
  a[at + 2 * order + 2] -= zz;
}

/** Finishes a tile of L. It gives false where a pivot fails. */
function divideTile(
  a: Float64Array,
  top: number,
  left: number,
  order: number,
  diagonal: number[],
): boolean {
  for (let i = top; i < top + 3; i++) {
    for (let j = left; j < left + 3 && j <= i; j++) {
      let sum = a[i * order + j];
      for (let k = left; k < j; k++) sum -= a[i * order + k] * a[j * order + k];
      if (i === j && !(sum > NEGLIGIBLE * diagonal[i])) return false;
      a[i * order + j] = i === j ? Math.sqrt(sum) : sum / a[j * order + j];
    }
  }
  return true;
}

function substitute(
  panel: Panel,
  b: Float64Array,
  sweep: (panel: Panel, x: Float64Array) => void,
): void {
  const x = Float64Array.from(panel.unknowns, (unknown) => (unknown < 0 ? 0 : b[unknown]));
  sweep(panel, x);
  panel.unknowns.forEach((unknown, place) => unknown >= 0 && (b[unknown] = x[place]));
}

function forward({ width, values }: Panel, x: Float64Array): void {
  for (let i = 0; i < x.length; i++) {
    let sum = x[i];
    for (let k = 0; k < i && k < width; k++) sum -= values[i * width + k] * x[k];
    x[i] = i < width ? sum / values[i * width + i] : sum;
  }
}

function backward({ width, values }: Panel, x: Float64Array): void {
  for (let i = x.length - 1; i >= 0; i--) {
    if (i < width) x[i] /= values[i * width + i];
    for (let k = 0; k < i && k < width; k++) x[k] -= values[i * width + k] * x[i];
  }
}
