import { placeOf } from '../../linalg/graph.ts';
import { invertFactor } from '../../linalg/multigrid/cholesky.ts';
import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { FIRST_GRADIENT, WEIGHT } from '../fem/solver/kernels.ts';
import { addForce, findBlock, findFlux, pointOf, sizeOf } from '../fem/solver/law.twin.ts';
import type { Balancing, Cells, Correcting, Repairing, Stiffening, Straining } from './kernels.ts';
import { PLAIN } from './sampling.ts';

/** Where the functions of the node at a place of the lists begin. */
const startOf = ({ lists, firstList, points }: Plain<Cells>, place: number) =>
  4 * points * (place - lists[firstList]);

export function correct(run: Plain<Correcting>, part: Part): void {
  const { points, lists, functions, records, terms, geometry } = run;
  const { count, neighbours, own, rows, values, rules } = run.sampled;
  const [first, end] = shareOf(part, run.count);
  const [p, root] = [new Float64Array(4), new Float64Array(16)];
  for (let cell = first; cell < end; cell++) {
    const list = run.firstList + cell;
    const recordOf = (point: number) => pointOf(run, cell, point) * sizeOf(run);
    // Its rows are orthonormal linear polynomials, in terms of 1, x, y and z.
    invertFactor(momentsOf(run, cell), root, 4, (_, pivot) => pivot);
    const findPolynomials = (term: number) => {
      for (let m = 0; m < 4; m++) {
        p[m] = root[4 * m];
        for (let i = 0; i < m; i++) p[m] += root[4 * m + 1 + i] * geometry[6 * term + i];
      }
    };
    const defects = new Float64Array(12 * (lists[list + 1] - lists[list]));
    for (let term = terms[cell], point = 0; term < terms[cell + 1]; term++, point++) {
      const sample = terms[term];
      const isPlain = rules[sample] === PLAIN;
      const weight = point < points ? records[recordOf(point) + WEIGHT] : 0;
      findPolynomials(term);
      for (let j = isPlain ? neighbours : 0; j < neighbours + (isPlain ? own : 0); j++) {
        const entry = rows[sample] + j;
        const from = 4 * (entry - count - 1);
        const value = values[from + 3];
        const place = placeOf(lists, list, rows[entry]);
        const to = startOf(run, place) + 4 * point;
        for (let i = 0, at = 12 * (place - lists[list]); i < 3; i++) {
          let flow = value * geometry[6 * term + 3 + i];
          if (point < points) {
            const slope = isPlain
              ? records[recordOf(point) + FIRST_GRADIENT + 3 * (j - neighbours) + i]
              : values[from + i];
            functions[to + i] += slope;
            flow = -weight * slope;
          }
          for (let m = 0; m < 4; m++)
            defects[at++] += p[m] * flow - weight * value * root[4 * m + 1 + i];
        }
        if (point < points) functions[to + 3] += value;
      }
    }
    for (let point = 0; point < points; point++) {
      findPolynomials(terms[cell] + point);
      for (let place = lists[list], at = 0; place < lists[list + 1]; place++)
        for (let i = 0, to = startOf(run, place) + 4 * point; i < 3; i++)
          for (let m = 0; m < 4; m++) functions[to + i] += p[m] * defects[at++];
    }
  }
}

/** Σ w p pᵀ, where p is 1, x, y and z. */
function momentsOf(run: Plain<Correcting>, cell: number): Float64Array {
  const moments = new Float64Array(16);
  for (let point = 0; point < run.points; point++) {
    const at = 6 * (run.terms[cell] + point);
    const p = [1, run.geometry[at], run.geometry[at + 1], run.geometry[at + 2]];
    const weight = run.records[pointOf(run, cell, point) * sizeOf(run) + WEIGHT];
    for (let i = 0; i < 16; i++) moments[i] += weight * p[i >> 2] * p[i & 3];
  }
  return moments;
}

export function repair(run: Plain<Repairing>, part: Part): void {
  const { nodes, points, width, lists, functions, records, connectivity, positions } = run;
  const [first, end] = shareOf(part, run.count);
  const [sum, lack] = [new Float64Array(3), new Float64Array(9)];
  for (let cell = first; cell < end; cell++) {
    const [list, own] = [run.firstList + cell, run.firstNode + cell * nodes];
    const origin = connectivity[own];
    for (let point = 0; point < points; point++) {
      sum.fill(0);
      for (let i = 0; i < 9; i++) lack[i] = Number(i % 4 === 0);
      for (let place = lists[list]; place < lists[list + 1]; place++) {
        for (let i = 0, at = startOf(run, place) + 4 * point; i < width; i++) {
          sum[i] += functions[at + i];
          for (let j = 0; j < width; j++)
            lack[3 * i + j] -=
              functions[at + i] * (positions[4 * lists[place] + j] - positions[4 * origin + j]);
        }
      }
      for (let a = 0; a < nodes; a++) {
        const to = startOf(run, placeOf(lists, list, connectivity[own + a])) + 4 * point;
        const from = pointOf(run, cell, point) * sizeOf(run) + FIRST_GRADIENT + 3 * a;
        for (let i = 0; i < width; i++) {
          if (a === 0) functions[to + i] -= sum[i];
          for (let j = 0; j < width; j++) functions[to + i] += lack[3 * i + j] * records[from + j];
        }
      }
    }
  }
}

export function stiffen(run: Plain<Stiffening>, part: Part): void {
  const { width, lists, firstList, functions, incidence } = run;
  const { indices, upper, rows } = run.matrix;
  const [first, end] = shareOf(part, run.rowCount);
  const block = new Float64Array(9);
  const placeIn = new Uint32Array(rows);
  for (let row = run.firstRow + first; row < run.firstRow + end; row++) {
    let sums: Float64Array | undefined;
    for (let k = incidence[row]; k < incidence[row + 1]; k++) {
      const cell = incidence[k] - firstList;
      if (cell < 0 || cell >= run.count) continue;
      if (!sums)
        for (let m = indices[row]; m < indices[row + 1]; m++)
          placeIn[indices[m]] = m - indices[row];
      sums ??= new Float64Array(9 * (indices[row + 1] - indices[row]));
      const own = placeOf(lists, incidence[k], row);
      for (let place = own; place < lists[incidence[k] + 1]; place++) {
        findBlock(run, cell, functions, startOf(run, own), startOf(run, place), 4, block);
        for (let i = 0, at = 9 * placeIn[lists[place]]; i < 9; i++) sums[at + i] += block[i];
      }
    }
    for (let m = placeOf(indices, row, row); sums && m < indices[row + 1]; m++) {
      const [own, mirrored] = [m, placeOf(indices, indices[m], row)].map(
        (place) => (place - rows - 1) * width * width,
      );
      for (let i = 0, at = 9 * (m - indices[row]); i < width; i++) {
        for (let j = 0; j < width; j++) {
          upper[own + i * width + j] += sums[at + 3 * i + j];
          if (mirrored !== own) upper[mirrored + j * width + i] += sums[at + 3 * i + j];
        }
      }
    }
  }
}

export function strain(run: Plain<Straining>, part: Part): void {
  const { points, width, lists, functions, unknowns, fluxes } = run;
  const [first, end] = shareOf(part, run.count);
  const slopes = new Float64Array(9);
  for (let cell = first; cell < end; cell++) {
    const list = run.firstList + cell;
    const origin = width * lists[lists[list]];
    for (let point = 0; point < points; point++) {
      slopes.fill(0);
      for (let place = lists[list]; place < lists[list + 1]; place++) {
        for (let i = 0, at = startOf(run, place) + 4 * point; i < width; i++) {
          const value = unknowns[width * lists[place] + i] - unknowns[origin + i];
          for (let j = 0; j < width; j++) slopes[3 * i + j] += value * functions[at + j];
        }
      }
      findFlux(run, pointOf(run, cell, point), slopes, fluxes);
    }
  }
}

export function balance(run: Plain<Balancing>, part: Part): void {
  const { lists, functions, incidence } = run;
  const [first, end] = shareOf(part, run.rowCount);
  for (let row = run.firstRow + first; row < run.firstRow + end; row++) {
    for (let k = incidence[row]; k < incidence[row + 1]; k++) {
      const cell = incidence[k] - run.firstList;
      if (cell < 0 || cell >= run.count) continue;
      const start = startOf(run, placeOf(lists, incidence[k], row));
      addForce(run, cell, row, functions, start, 4, functions, start + 3, 4);
    }
  }
}
