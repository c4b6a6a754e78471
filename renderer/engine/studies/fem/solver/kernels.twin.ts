import { placeOf } from '../../../linalg/graph.ts';
import { shareOf, type Part, type Plain } from '../../../workspace.ts';
import {
  AXISYMMETRIC,
  FIRST_CONSTANT,
  FIRST_GRADIENT,
  FIRST_LOAD,
  PLANE_STRESS,
  SOLID,
  WEIGHT,
  type Sampling,
  type Scattering,
  type Softening,
  type Stiffening,
  type Straining,
} from './kernels.ts';
import { addForce, findBlock, findFlux, pointOf, sizeOf } from './law.twin.ts';
import { CONSTANTS, KIND_SIZE, LOAD, THICKNESS } from './properties.ts';

// The equations are with the shaders of the same names, in studies/fem/solver.

export function sample(run: Plain<Sampling>, part: Part): void {
  const { nodes, points, connectivity, positions, functions, records, kinds, varying, loadFactor } =
    run;
  const [first, end] = shareOf(part, run.count);
  const offsets = new Float64Array(3 * nodes);
  for (let element = first; element < end; element++) {
    const list = run.firstNode + element * nodes;
    const origin = 4 * connectivity[list];
    for (let node = 0; node < nodes; node++)
      for (let i = 0; i < 3; i++)
        offsets[3 * node + i] =
          positions[4 * connectivity[list + node] + i] - positions[origin + i];
    const kind = KIND_SIZE * run.kindOf[run.firstElement + element];
    for (let point = 0; point < points; point++) {
      let x = positions[origin],
        y = positions[origin + 1],
        z = positions[origin + 2];
      let ax = 0,
        ay = 0,
        az = 0,
        bx = 0,
        by = 0,
        bz = 0,
        cx = 0,
        cy = 0;
      let cz = Number(run.idealisation !== SOLID);
      for (let node = 0, at = 4 * point * nodes; node < nodes; node++, at += 4) {
        const u = offsets[3 * node],
          v = offsets[3 * node + 1],
          w = offsets[3 * node + 2];
        const n = functions[at],
          a = functions[at + 1],
          b = functions[at + 2],
          c = functions[at + 3];
        x += n * u;
        y += n * v;
        z += n * w;
        ax += a * u;
        ay += a * v;
        az += a * w;
        bx += b * u;
        by += b * v;
        bz += b * w;
        cx += c * u;
        cy += c * v;
        cz += c * w;
      }
      // The reciprocal vectors, times the Jacobian.
      const px = by * cz - bz * cy,
        py = bz * cx - bx * cz,
        pz = bx * cy - by * cx;
      const qx = cy * az - cz * ay,
        qy = cz * ax - cx * az,
        qz = cx * ay - cy * ax;
      const rx = ay * bz - az * by,
        ry = az * bx - ax * bz,
        rz = ax * by - ay * bx;
      const jacobian = ax * px + ay * py + az * pz;
      const inverse = 1 / jacobian;
      const isRound = run.idealisation === AXISYMMETRIC;
      const record = pointOf(run, element, point) * sizeOf(run);
      for (let node = 0, at = 4 * point * nodes; node < nodes; node++, at += 4) {
        const a = functions[at + 1] * inverse,
          b = functions[at + 2] * inverse,
          c = functions[at + 3] * inverse;
        const to = record + FIRST_GRADIENT + 3 * node;
        records[to] = a * px + b * qx + c * rx;
        records[to + 1] = a * py + b * qy + c * ry;
        records[to + 2] = isRound && run.width > 1 ? functions[at] / x : a * pz + b * qz + c * rz;
      }
      records[record + WEIGHT] =
        run.weights[point] * Math.abs(jacobian) * kinds[kind + THICKNESS] * (isRound ? x : 1);
      const constants = varying ?? kinds;
      const from = varying ? CONSTANTS * pointOf(run, element, point) : kind;
      for (let i = 0; i < 3; i++) {
        const row = kind + LOAD + 4 * i;
        records[record + FIRST_CONSTANT + i] =
          constants[from + i] * (i === 2 && run.width > 1 ? loadFactor : 1);
        records[record + FIRST_LOAD + i] =
          loadFactor *
          constants[from + 3] *
          (kinds[row] + kinds[row + 1] * x + kinds[row + 2] * y + kinds[row + 3] * z);
      }
    }
  }
}

export function soften(run: Plain<Softening>, part: Part): void {
  const { nodes, points, records, hourglass, positions, connectivity, width } = run;
  const [first, end] = shareOf(part, run.count);
  const size = sizeOf(run);
  for (let element = first; element < end; element++) {
    const mean = pointOf(run, element, 0) * size;
    let [volume, squares] = [0, 0];
    for (let point = 0; point < points; point++) volume += records[mean + point * size + WEIGHT];
    for (let i = size - 1; i > WEIGHT; i--) {
      let sum = 0;
      for (let at = mean; at < mean + points * size; at += size)
        sum += records[at + WEIGHT] * records[at + i];
      records[mean + i] = sum / volume;
      if (i >= FIRST_GRADIENT && (i - FIRST_GRADIENT) % 3 < width)
        squares += records[mean + i] ** 2;
    }
    records[mean + WEIGHT] = volume;
    records.fill(0, mean + size, mean + points * size);
    const lambda = records[mean + FIRST_CONSTANT];
    const mu = records[mean + FIRST_CONSTANT + 1];
    const stiffness =
      2 * mu * (1 + lambda / ((run.idealisation === PLANE_STRESS ? 1 : 2) * lambda + 2 * mu));
    for (let mode = 0; mode < run.modes; mode++) {
      const record = mean + (mode + 1) * size;
      records[record + WEIGHT] = (0.004 / nodes) * volume * squares;
      records[record + FIRST_CONSTANT] = -stiffness;
      records[record + FIRST_CONSTANT + 1] = stiffness;
      for (let i = 0; i < width; i++) {
        let moment = 0;
        for (let node = 0; node < nodes; node++)
          moment +=
            hourglass[mode * nodes + node] *
            positions[4 * connectivity[run.firstNode + element * nodes + node] + i];
        for (let node = 0, at = FIRST_GRADIENT; node < nodes; node++, at += 3)
          records[record + at] +=
            (i === 0 ? hourglass[mode * nodes + node] : 0) - moment * records[mean + at + i];
      }
    }
  }
}

export function stiffen(run: Plain<Stiffening>, part: Part): void {
  const { nodes, records, connectivity, width, matrix } = run;
  const { indices, upper, rows } = matrix;
  const [first, end] = shareOf(part, run.count);
  const size = sizeOf(run);
  const block = new Float64Array(9);
  for (let element = first; element < end; element++) {
    const list = run.firstNode + element * nodes;
    const gradient = pointOf(run, element, 0) * size + FIRST_GRADIENT;
    for (let a = 0; a < nodes; a++) {
      for (let b = a; b < nodes; b++) {
        findBlock(run, element, records, gradient + 3 * a, gradient + 3 * b, size, block);
        const row = connectivity[list + a];
        const column = connectivity[list + b];
        const own = (placeOf(indices, row, column) - rows - 1) * width * width;
        const mirrored = (placeOf(indices, column, row) - rows - 1) * width * width;
        for (let i = 0; i < width; i++) {
          for (let j = 0; j < width; j++) {
            upper[own + i * width + j] += block[3 * i + j];
            if (a !== b) upper[mirrored + j * width + i] += block[3 * i + j];
          }
        }
      }
    }
  }
}

export function strain(run: Plain<Straining>, part: Part): void {
  const { nodes, points, records, connectivity, width, unknowns, fluxes } = run;
  const [first, end] = shareOf(part, run.count);
  const slopes = new Float64Array(9);
  for (let element = first; element < end; element++) {
    const list = run.firstNode + element * nodes;
    for (let point = 0; point < points; point++) {
      const record = pointOf(run, element, point) * sizeOf(run);
      for (let i = 0; i < width; i++) {
        const origin = unknowns[width * connectivity[list] + i];
        let x = 0,
          y = 0,
          z = 0;
        for (let node = 0, at = record + FIRST_GRADIENT; node < nodes; node++, at += 3) {
          const value = unknowns[width * connectivity[list + node] + i];
          x += (value - origin) * records[at];
          y += (value - origin) * records[at + 1];
          z += (width === 2 ? value : value - origin) * records[at + 2];
        }
        slopes[3 * i] = x;
        slopes[3 * i + 1] = y;
        if (width !== 2) slopes[3 * i + 2] = z;
        else if (i === 0) slopes[8] = z;
      }
      findFlux(run, pointOf(run, element, point), slopes, fluxes);
    }
  }
}

export function balance(run: Plain<Scattering>, part: Part): void {
  const { nodes, points, records, connectivity, shares } = run;
  const [first, end] = shareOf(part, run.count);
  for (let element = first; element < end; element++) {
    for (let node = 0; node < nodes; node++) {
      const to = connectivity[run.firstNode + element * nodes + node];
      const gradient = pointOf(run, element, 0) * sizeOf(run) + FIRST_GRADIENT + 3 * node;
      addForce(run, element, to, records, gradient, sizeOf(run), shares, node * points, 1);
    }
  }
}

export function spread(run: Plain<Scattering>, part: Part): void {
  const { nodes, points, connectivity, fluxes, shares, sums } = run;
  const [first, end] = shareOf(part, run.count);
  for (let element = first; element < end; element++) {
    for (let node = 0; node < nodes; node++) {
      const to = 6 * connectivity[run.firstNode + element * nodes + node];
      for (let point = 0, at = 6 * pointOf(run, element, 0); point < points; point++, at += 6)
        for (let i = 0; i < 6; i++) sums[to + i] += shares[node * points + point] * fluxes[at + i];
    }
  }
}
