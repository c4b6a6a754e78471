import type { Estimate } from './estimator.ts';
import type { Verdict } from './validation.ts';

/** Blanks a field's estimates that are too far from its points, and counts the rest. */
export class Tally {
  readonly verdict: Verdict;
  readonly maxDistance?: number;
  estimates = 0;
  nodata = 0;
  /** Of the estimates, those whose fits dropped a term. */
  reduced = 0;
  min = Infinity;
  max = -Infinity;

  constructor(verdict: Verdict, maxDistance?: number) {
    this.verdict = verdict;
    this.maxDistance = maxDistance;
  }

  add({ values, gradients, nearest, dropped }: Estimate): void {
    // On a lattice many places are at just that distance, and rounding must not decide for them.
    const limit = (1 + 1e-6) * (this.maxDistance ?? Infinity);
    let { min, max, reduced } = this;
    let nodata = 0;
    for (let i = 0; i < values.length; i++) {
      if (nearest[i] > limit) {
        values[i] = NaN;
        for (const list of gradients) list[i] = NaN;
        nodata++;
        continue;
      }
      if (dropped[i] > 0) reduced++;
      if (values[i] < min) min = values[i];
      if (values[i] > max) max = values[i];
    }
    Object.assign(this, { min, max, reduced });
    this.nodata += nodata;
    this.estimates += values.length - nodata;
  }
}
