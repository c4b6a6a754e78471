import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { BOUNDS, FRONT, NEARER, PLAIN, type Screening, type Vetting } from './sampling.ts';

const { MOST_GAIN, MOST_ERROR, MOST_SLOPE_ERROR, NEGLIGIBLE } = BOUNDS;

export function screen(args: Plain<Screening>, part: Part): void {
  const { count, neighbours, own, nearest, axes, members, offsets, ownSites, links, traits, rows } =
    args;
  const { stride } = args.batch;
  const [first, end] = shareOf(part, args.batch.count);
  const seenBy = new Int32Array(traits.length / 2).fill(-1);
  const lookFrom = (site: number, q: number) => {
    seenBy[site] = q;
    if (traits[2 * site + 1] & FRONT) return;
    for (let k = links[site]; k < links[site + 1]; k++) seenBy[links[k]] = q;
  };
  const squareOf = (j: number, q: number) => {
    let sum = 0;
    for (let axis = 0; axis < axes; axis++) sum += offsets[(j * axes + axis) * stride + q] ** 2;
    return sum;
  };
  const kept = new Uint32Array(neighbours);
  const move = (from: number, to: number, q: number) => {
    for (let axis = 0; axis < axes; axis++)
      offsets[(to * axes + axis) * stride + q] = offsets[(from * axes + axis) * stride + q];
  };
  for (let q = first; q < end; q++) {
    const sample = args.order[args.batch.first + q];
    const rule = args.rules[sample];
    const row = count + 1 + sample * (neighbours + own);
    [rows[sample], rows[sample + 1]] = [row, row + neighbours + own];
    for (let a = 0; a < own; a++) {
      lookFrom(ownSites[sample * own + a], q);
      rows[row + neighbours + a] = traits[2 * ownSites[sample * own + a]];
    }
    let taken = 0;
    let edge = 0;
    for (let nearer = 0; edge < nearest - 1; edge++) {
      const bound = NEARER * squareOf(edge, q);
      while (nearer < taken && squareOf(nearer, q) < bound) lookFrom(kept[nearer++], q);
      const site = members[edge * stride + q];
      if (seenBy[site] !== q || (traits[2 * site + 1] & rule) !== rule) continue;
      if (taken === neighbours) break;
      kept[taken] = site;
      rows[row + taken] = traits[2 * site];
      move(edge, taken++, q);
    }
    rows.fill(rows[row + neighbours], row + taken, row + neighbours);
    for (; taken <= neighbours; taken++) move(edge, taken, q);
  }
}

export function vet(args: Plain<Vetting>, part: Part): void {
  const { count, neighbours, own, axes, offsets, functions, slopes, rows, values, rules, metric } =
    args;
  const { stride } = args.batch;
  const [first, end] = shareOf(part, args.batch.count);
  const vectorIn = (list: Float64Array, j: number, q: number, into: Float64Array) => {
    for (let axis = 0; axis < axes; axis++) into[axis] = list[(j * axes + axis) * stride + q];
    return into;
  };
  const [offset, slope, moment, moments] = [3, 3, 3, 9].map((length) => new Float64Array(length));
  for (let q = first; q < end; q++) {
    const sample = args.order[args.batch.first + q];
    const start = sample * (neighbours + own);
    const row = count + 1 + start;
    const reach = Math.hypot(...vectorIn(offsets, neighbours, q, offset));
    let gain = 0;
    moment.fill(0);
    moments.fill(0);
    for (let j = 0; j < neighbours; j++) {
      const value = functions[j * stride + q];
      vectorIn(offsets, j, q, offset);
      vectorIn(slopes, j, q, slope);
      gain += Math.abs(value);
      for (let a = 0; a < axes; a++) {
        moment[a] += value * offset[a];
        for (let b = 0; b < axes; b++) moments[3 * a + b] += slope[a] * offset[b];
      }
      const at = 4 * (start + j);
      const size = Math.abs(slope[0]) + Math.abs(slope[1]) + Math.abs(slope[2]);
      if (Math.abs(value) + reach * size < NEGLIGIBLE) {
        rows[row + j] = rows[row + neighbours];
        continue;
      }
      values[at] = metric.xx * slope[0] + metric.yx * slope[1] + metric.zx * slope[2];
      values[at + 1] = metric.yy * slope[1] + metric.zy * slope[2];
      values[at + 2] = metric.zz * slope[2];
      values[at + 3] = value;
    }
    for (let a = 0; a < axes; a++) moments[4 * a] -= 1;
    const isSound =
      rules[sample] !== PLAIN &&
      gain <= MOST_GAIN &&
      Math.hypot(moment[0], moment[1], moment[2]) <= MOST_ERROR * reach &&
      (sample >= args.inner || moments.every((error) => Math.abs(error) <= MOST_SLOPE_ERROR));
    if (isSound) continue;
    rules[sample] = PLAIN;
    rows.fill(rows[row + neighbours], row, row + neighbours);
    values.fill(0, 4 * start, 4 * (start + neighbours));
    for (let a = 0; a < own; a++)
      values[4 * (start + neighbours + a) + 3] = args.ownShares[sample * own + a];
  }
}
