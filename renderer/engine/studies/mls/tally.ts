import type { Coverage } from './coverage.ts';
import type { Estimate } from './estimator.ts';
import type { Verdict } from './validation.ts';

/** Blanks a field's estimates that are not covered, and counts the rest. */
export class Tally {
  readonly verdict: Verdict;
  readonly coverage: Coverage;
  estimates = 0;
  nodata = 0;
  /** Of the places with no value, those that a trend took too far. */
  trimmed = 0;
  /** Of the estimates, those whose fits dropped a term. */
  reduced = 0;
  min = Infinity;
  max = -Infinity;

  constructor(verdict: Verdict, coverage: Coverage) {
    this.verdict = verdict;
    this.coverage = coverage;
  }

  add({ values, gradients, nearest, dropped }: Estimate): void {
    // On a lattice many places are at just that distance, and rounding must not decide for them.
    const limit = (1 + 1e-6) * (this.coverage.maxDistance ?? Infinity);
    const { near = Infinity, low = 0, high = 0 } = this.coverage.trend ?? {};
    const { wholeBeyond = Infinity } = this.coverage;
    let { min, max, reduced, trimmed } = this;
    let nodata = 0;
    for (let i = 0; i < values.length; i++) {
      const isWild = nearest[i] > near && (values[i] < low || values[i] > high);
      if (nearest[i] > limit || isWild || (nearest[i] > wholeBeyond && dropped[i] > 0)) {
        if (nearest[i] <= limit) trimmed++;
        values[i] = NaN;
        for (const list of gradients) list[i] = NaN;
        nodata++;
        continue;
      }
      if (dropped[i] > 0) reduced++;
      if (values[i] < min) min = values[i];
      if (values[i] > max) max = values[i];
    }
    Object.assign(this, { min, max, reduced, trimmed });
    this.nodata += nodata;
    this.estimates += values.length - nodata;
  }
}
