import { shareOf, type Part, type Plain } from '../workspace.ts';
import { findPrincipal } from './axes.twin.ts';
import { LIMITS, termsOf } from './fit.ts';
import { SURVEY, type Shaping } from './shapes.ts';
import { bellOf } from './weights.twin.ts';

const { LEAST_VARIANCE, LEAST_PIVOT, CURVED_GAIN, THIN, THIN_GAIN, TIE } = LIMITS;

export function shape(args: Plain<Shaping>, part: Part): void {
  const fitting = new Fitting(args);
  const [first, end] = shareOf(part, args.batch.count);
  for (let query = first; query < end; query++) fitting.at(query);
}

/** Its tables have a row for each axis or term, with an entry for each neighbour and then the query. */
class Fitting {
  readonly #args: Plain<Shaping>;
  readonly #bell: ReturnType<typeof bellOf>;
  readonly #k: number;
  readonly #terms: number;
  readonly #places: Float64Array[];
  readonly #basis: Float64Array[];
  /** What Gram and Schmidt leave of the basis. */
  readonly #rests: Float64Array[];
  readonly #radii: Float64Array;
  readonly #weights: Float64Array;
  /** pⱼ · γ */
  readonly #shares: Float64Array;
  readonly #work: Float64Array;
  readonly #weighted: Float64Array;
  readonly #covariance = new Float64Array(9);
  /** A principal axis in each row, over its spread. */
  readonly #whitening = new Float64Array(9);
  /** L of the moments L Lᵀ, with 1 over its diagonal. A term that is dropped has a column of zeros. */
  readonly #factor: Float64Array;
  readonly #solution: Float64Array;
  /** The share that is kept of each orthonormal polynomial. */
  readonly #kept: Float64Array;
  #query = 0;
  #perLength = 0;
  /** What scales the bell to weights that sum to 1, or 0 where they are tied. */
  #perBell = 0;

  constructor(args: Plain<Shaping>) {
    this.#args = args;
    this.#bell = bellOf(args.fit);
    this.#k = args.fit.neighbours;
    this.#terms = termsOf(args.axes, args.fit.degree);
    const row = () => new Float64Array(this.#k + 1);
    const table = (length: number) => Array.from({ length }, row);
    this.#places = table(args.axes);
    this.#basis = table(this.#terms);
    this.#rests = table(this.#terms);
    [this.#radii, this.#weights, this.#shares, this.#work, this.#weighted] = table(5);
    this.#basis[0].fill(1);
    this.#factor = new Float64Array(this.#terms ** 2);
    this.#solution = new Float64Array(this.#terms);
    this.#kept = new Float64Array(this.#terms);
  }

  at(query: number): void {
    const { batch, fit, survey, functions, slopes } = this.#args;
    const k = this.#k;
    this.#query = query;
    this.#weigh();
    const gain = this.#terms > 1 ? this.#whiten() : fit.gain;
    this.#factorise();
    // φⱼ = wⱼ pⱼ · γ, where A γ = p. The nearest takes what makes the sum 1.
    for (let i = 0; i < this.#terms; i++) this.#solution[i] = this.#basis[i][k];
    this.#solveForward();
    survey[SURVEY.dropped * batch.stride + query] = this.#fade(gain);
    this.#solveBack(this.#shares);
    let sum = 0;
    for (let j = 1; j < k; j++)
      sum += functions[j * batch.stride + query] = this.#weights[j] * this.#shares[j];
    functions[query] = 1 - sum;
    if (slopes)
      for (let axis = 0; axis < this.#args.axes; axis++) this.#differentiate(axis, slopes);
  }

  #offset(j: number, axis: number): number {
    const { offsets, axes, batch } = this.#args;
    return offsets[(j * axes + axis) * batch.stride + this.#query];
  }

  /** Finds the weights, and the places about their centroid. */
  #weigh(): void {
    const { axes, survey, batch } = this.#args;
    const k = this.#k;
    const radii = this.#radii;
    const weights = this.#weights;
    for (let j = 0; j <= k; j++) {
      let square = 0;
      for (let axis = 0; axis < axes; axis++) {
        const offset = (this.#places[axis][j] = this.#offset(j, axis));
        square += offset * offset;
      }
      radii[j] = Math.sqrt(square);
    }
    survey[SURVEY.nearest * batch.stride + this.#query] = radii[0];
    survey[SURVEY.reach * batch.stride + this.#query] = radii[k];
    const isTied = radii[0] >= (1 - TIE) * radii[k];
    const perLength = (this.#perLength = radii[k] > 0 ? 1 / radii[k] : 0);
    let total = 0;
    for (let j = 0; j < k; j++) {
      radii[j] = Math.min(1, radii[j] * perLength);
      total += weights[j] = isTied ? 1 : this.#bell.value(radii[j]);
    }
    for (let j = 0; j < k; j++) weights[j] *= 1 / total;
    this.#perBell = isTied ? 0 : 1 / total;
    for (const places of this.#places) {
      // By way of the nearest, which singular weights put the centroid on.
      const nearest = places[0];
      places[k] = 0;
      for (let j = 0; j <= k; j++) places[j] = (places[j] - nearest) * perLength;
      const centroid = inner(weights, places, k);
      for (let j = 0; j <= k; j++) places[j] -= centroid;
    }
  }

  /** Finds the basis: 1, t, and the products of two of t. It gives the gain that is then allowed. */
  #whiten(): number {
    const { axes, fit } = this.#args;
    const k = this.#k;
    const places = this.#places;
    const covariance = this.#covariance;
    const whitening = this.#whitening;
    for (let a = 0; a < axes; a++) {
      multiply(this.#weighted, this.#weights, places[a]);
      for (let b = 0; b <= a; b++)
        covariance[axes * a + b] = covariance[axes * b + a] = inner(this.#weighted, places[b], k);
    }
    findPrincipal(covariance, whitening, axes);
    let least = Infinity;
    let most = 1e-30;
    for (let a = 0; a < axes; a++) {
      least = Math.min(least, Math.max(0, covariance[(axes + 1) * a]));
      most = Math.max(most, covariance[(axes + 1) * a]);
    }
    for (let a = 0, term = 1 + axes; a < axes; a++) {
      const variance = covariance[(axes + 1) * a];
      const perSpread = variance > LEAST_VARIANCE * most ? 1 / Math.sqrt(variance) : 0;
      const t = this.#basis[1 + a];
      for (let b = 0; b < axes; b++)
        addTo(t, b > 0 ? 1 : 0, (whitening[axes * a + b] *= perSpread), places[b]);
      for (let b = 0; b <= a && term < this.#terms; b++)
        multiply(this.#basis[term++], t, this.#basis[1 + b]);
    }
    return fit.gain * Math.max(THIN_GAIN, Math.min(1, THIN * Math.sqrt(least / most)));
  }

  #factorise(): void {
    const { fit } = this.#args;
    const k = this.#k;
    const terms = this.#terms;
    const factor = this.#factor;
    const basis = this.#basis;
    const isOrthogonal = fit.method === 'orthogonal';
    const rests = isOrthogonal ? this.#rests : basis;
    if (isOrthogonal) for (let i = 0; i < terms; i++) rests[i].set(basis[i]);
    for (let i = 0; i < terms; i++) {
      multiply(this.#weighted, this.#weights, rests[i]);
      // The inner products of what is left of this term with what is left of each later one.
      for (let a = i; a < terms; a++) {
        let sum = inner(this.#weighted, rests[a], k);
        if (!isOrthogonal)
          for (let b = 0; b < i; b++) sum -= factor[terms * a + b] * factor[terms * i + b];
        factor[terms * a + i] = sum;
      }
      const pivot = factor[(terms + 1) * i];
      let size = pivot;
      for (let b = 0; b < i; b++) size += factor[terms * i + b] * factor[terms * i + b];
      const perSize = (factor[(terms + 1) * i] =
        pivot > LEAST_PIVOT * size ? 1 / Math.sqrt(pivot) : 0);
      for (let a = i + 1; a < terms; a++) {
        factor[terms * a + i] *= perSize;
        if (isOrthogonal) addTo(rests[a], 1, -factor[terms * a + i] * perSize, rests[i]);
      }
    }
  }

  /** It turns the terms at a place into the values of the orthonormal polynomials there. */
  #solveForward(): void {
    const terms = this.#terms;
    const factor = this.#factor;
    const x = this.#solution;
    for (let i = 0; i < terms; i++) {
      for (let j = 0; j < i; j++) x[i] -= factor[terms * i + j] * x[j];
      x[i] *= factor[(terms + 1) * i];
    }
  }

  /** It gives the number of terms that are not kept whole. */
  #fade(gain: number): number {
    let dropped = 0;
    for (let i = 0; i < this.#terms; i++) {
      const limit = i > this.#args.axes ? Math.min(gain, CURVED_GAIN) * gain : gain;
      const share = i > 0 ? Math.min(1, limit / Math.abs(this.#solution[i])) : 1;
      this.#kept[i] = share * share;
      if (share < 1 || this.#factor[(this.#terms + 1) * i] === 0) dropped++;
    }
    return dropped;
  }

  /** It ends the solve with the moments, and gives that polynomial's value at each neighbour. */
  #solveBack(values: Float64Array): void {
    const terms = this.#terms;
    const factor = this.#factor;
    const x = this.#solution;
    for (let i = terms - 1; i >= 0; i--) {
      x[i] *= this.#kept[i];
      for (let j = i + 1; j < terms; j++) x[i] -= factor[terms * j + i] * x[j];
      x[i] *= factor[(terms + 1) * i];
    }
    for (let i = 0; i < terms; i++) addTo(values, i > 0 ? 1 : 0, x[i], this.#basis[i]);
  }

  /** ∂φⱼ = wⱼ pⱼ · ∂γ + ∂wⱼ pⱼ · γ, where A ∂γ = ∂p − ∂A γ. The edge moves with the query. */
  #differentiate(axis: number, slopes: Float64Array): void {
    const { axes, batch } = this.#args;
    const k = this.#k;
    const basis = this.#basis;
    const change = this.#solution;
    const pulls = this.#weighted;
    const perLength = this.#perLength;
    for (let j = 0; j < k; j++) {
      const r = this.#radii[j];
      const moved = (r * r * this.#offset(k, axis) - this.#offset(j, axis)) * perLength;
      pulls[j] = this.#perBell * this.#bell.slope(r) * moved * this.#shares[j];
    }
    change[0] = 0;
    for (let a = 0, term = 1 + axes; a < axes && this.#terms > 1; a++) {
      change[1 + a] = this.#whitening[axes * a + axis];
      for (let b = 0; b <= a && term < this.#terms; b++)
        change[term++] = basis[1 + a][k] * change[1 + b] + basis[1 + b][k] * change[1 + a];
    }
    for (let i = 0; i < this.#terms; i++) change[i] -= inner(pulls, basis[i], k);
    this.#solveForward();
    this.#solveBack(this.#work);
    let sum = 0;
    for (let j = 1; j < k; j++) {
      const slope = perLength * (this.#weights[j] * this.#work[j] + pulls[j]);
      sum += slopes[(j * axes + axis) * batch.stride + this.#query] = slope;
    }
    slopes[axis * batch.stride + this.#query] = -sum;
  }
}

function inner(a: Float64Array, b: Float64Array, count: number): number {
  let sum = 0;
  for (let j = 0; j < count; j++) sum += a[j] * b[j];
  return sum;
}

function multiply(into: Float64Array, a: Float64Array, b: Float64Array): void {
  for (let j = 0; j < into.length; j++) into[j] = a[j] * b[j];
}

/** y = keep × y + scale × x */
function addTo(y: Float64Array, keep: number, scale: number, x: Float64Array): void {
  for (let j = 0; j < y.length; j++) y[j] = keep * y[j] + scale * x[j];
}
