const TARGET_SECONDS = 0.1;

/**
 * Sizes submissions, because desktop systems reset a GPU that stays busy for about 2 s, and a cancel
 * is only heard between them. Work is counted in reads of memory, at worst: a stretch that ends
 * early looks fast, so the budget grows by steps and has a ceiling.
 */
export class Pace {
  #budget: number;
  #ceiling: number;

  constructor(software: boolean) {
    this.#budget = software ? 2 ** 24 : 2 ** 28;
    this.#ceiling = software ? 2 ** 27 : 2 ** 33;
  }

  /** How many workgroups, or rounds of a routine, the next submission may hold. */
  groups(readsPerGroup: number): number {
    return Math.max(1, Math.floor(this.#budget / readsPerGroup));
  }

  /** For other work on the same device, which starts from what this has learnt. */
  copy(): Pace {
    const copy = new Pace(false);
    [copy.#budget, copy.#ceiling] = [this.#budget, this.#ceiling];
    return copy;
  }

  record(reads: number, seconds: number): void {
    const affordable = (reads * TARGET_SECONDS) / seconds;
    const grown = Math.max(this.#budget, 8 * reads);
    this.#budget = Math.min(affordable, grown, this.#ceiling);
  }
}
