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
  type Run,
  type Sampling,
  type Scattering,
  type Softening,
  type Stiffening,
  type Straining,
} from './kernels.ts';
import { CONSTANTS, KIND_SIZE, LOAD, THICKNESS } from './properties.ts';

// The equations are with the shaders of the same names, in studies/fem/solver.

const sizeOf = ({ nodes }: Plain<Run>) => FIRST_GRADIENT + 3 * nodes;
const pointOf = (run: Plain<Run>, element: number, point: number) =>
  (run.firstRecord + element) * run.points + point;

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
  const { nodes, points, records, connectivity, width, matrix } = run;
  const { indices, upper, rows } = matrix;
  const [first, end] = shareOf(part, run.count);
  const size = sizeOf(run);
  const block = new Float64Array(9);
  // The hoop strain joins the divergence, in place of the third derivative.
  const hoop = Number(width === 2);
  for (let element = first; element < end; element++) {
    const list = run.firstNode + element * nodes;
    const start = pointOf(run, element, 0) * size;
    for (let a = 0; a < nodes; a++) {
      for (let b = a; b < nodes; b++) {
        let xx = 0,
          xy = 0,
          xz = 0,
          yx = 0,
          yy = 0,
          yz = 0,
          zx = 0,
          zy = 0,
          zz = 0;
        for (let at = start; at < start + points * size; at += size) {
          const weight = records[at + WEIGHT];
          const lambda = weight * records[at + FIRST_CONSTANT];
          const mu = weight * records[at + FIRST_CONSTANT + 1];
          const i = at + FIRST_GRADIENT + 3 * a,
            j = at + FIRST_GRADIENT + 3 * b;
          const ax = records[i],
            ay = records[i + 1],
            az = records[i + 2];
          const bx = records[j],
            by = records[j + 1],
            bz = records[j + 2];
          if (width === 1) {
            xx +=
              lambda * ax * bx + mu * ay * by + weight * records[at + FIRST_CONSTANT + 2] * az * bz;
            continue;
          }
          const lx = lambda * (ax + hoop * az),
            ly = lambda * ay,
            lz = lambda * az;
          const mx = mu * ax,
            my = mu * ay,
            mz = mu * az;
          const dx = bx + hoop * bz;
          const trace = mx * bx + my * by + (1 - hoop) * mz * bz;
          xx += lx * dx + mx * bx + trace + 2 * hoop * mz * bz;
          xy += lx * by + my * bx;
          xz += lx * bz + mz * bx;
          yx += ly * dx + mx * by;
          yy += ly * by + my * by + trace;
          yz += ly * bz + mz * by;
          zx += lz * dx + mx * bz;
          zy += lz * by + my * bz;
          zz += lz * bz + mz * bz + trace;
        }
        block[0] = xx;
        block[1] = xy;
        block[2] = xz;
        block[3] = yx;
        block[4] = yy;
        block[5] = yz;
        block[6] = zx;
        block[7] = zy;
        block[8] = zz;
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
      const to = 6 * pointOf(run, element, point);
      const lambda = records[record + FIRST_CONSTANT];
      const mu = records[record + FIRST_CONSTANT + 1];
      const pressure =
        lambda * (slopes[0] + slopes[4] + slopes[8]) - records[record + FIRST_CONSTANT + 2];
      for (let i = 0; i < 3; i++) {
        const j = (i + 1) % 3;
        fluxes[to + i] =
          width === 1
            ? -records[record + FIRST_CONSTANT + i] * slopes[i]
            : pressure + 2 * mu * slopes[4 * i];
        fluxes[to + 3 + i] = width === 1 ? 0 : mu * (slopes[3 * i + j] + slopes[3 * j + i]);
      }
      if (run.idealisation === PLANE_STRESS) fluxes[to + 2] = 0;
    }
  }
}

export function balance(run: Plain<Scattering>, part: Part): void {
  const { nodes, points, records, connectivity, width, fluxes, shares, sums } = run;
  const [first, end] = shareOf(part, run.count);
  for (let element = first; element < end; element++) {
    for (let node = 0; node < nodes; node++) {
      let x = 0,
        y = 0,
        z = 0;
      for (let point = 0; point < points; point++) {
        const record = pointOf(run, element, point) * sizeOf(run);
        const at = 6 * pointOf(run, element, point);
        const weight = records[record + WEIGHT];
        const share = shares[node * points + point];
        const g = record + FIRST_GRADIENT + 3 * node;
        const gx = records[g],
          gy = records[g + 1],
          gz = records[g + 2];
        const along =
          width === 1
            ? -(fluxes[at] * gx + fluxes[at + 1] * gy + fluxes[at + 2] * gz)
            : fluxes[at] * gx + fluxes[at + 3] * gy + fluxes[at + (width === 2 ? 2 : 5)] * gz;
        x += weight * (share * records[record + FIRST_LOAD] - along);
        y +=
          weight *
          (share * records[record + FIRST_LOAD + 1] -
            (fluxes[at + 3] * gx + fluxes[at + 1] * gy + fluxes[at + 4] * gz));
        z +=
          weight *
          (share * records[record + FIRST_LOAD + 2] -
            (fluxes[at + 5] * gx + fluxes[at + 4] * gy + fluxes[at + 2] * gz));
      }
      const to = width * connectivity[run.firstNode + element * nodes + node];
      sums[to] += x;
      if (width > 1) sums[to + 1] += y;
      if (width > 2) sums[to + 2] += z;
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
