/** Σ coefficient × unknown, by unknown. */
export type Linear = Map<number, number>;

/** Takes linear equations one by one. Each makes one unknown depend on the others. */
export class Elimination {
  readonly #dependents = new Map<number, Linear>();
  readonly #negligible: number;
  readonly #given: ReadonlyMap<number, number>;

  /** A coefficient that cancels to the `negligible` share of an equation's largest is 0. No `given` unknown becomes dependent. */
  constructor(negligible: number, given: ReadonlyMap<number, number> = new Map()) {
    this.#negligible = negligible;
    this.#given = given;
  }

  /** Requires that the sum is 0. It gives false where that contradicts what is given. */
  require(sum: Linear): boolean {
    let largest = 0;
    for (const [unknown, coefficient] of sum) {
      largest = Math.max(largest, Math.abs(coefficient));
      this.valueOf(unknown);
    }
    const terms = this.#expanded(sum);
    let [pivot, size, known, knownSize] = [-1, 0, 0, 0];
    for (const [unknown, coefficient] of terms) {
      const value = this.#given.get(unknown);
      if (Math.abs(coefficient) <= this.#negligible * largest) terms.delete(unknown);
      else if (value !== undefined)
        [known, knownSize] = [
          known + coefficient * value,
          knownSize + Math.abs(coefficient * value),
        ];
      // The first term is the one that a deck means to be dependent, unless it is much the smaller.
      else if (Math.abs(coefficient) > 2 * Math.abs(size)) [pivot, size] = [unknown, coefficient];
    }
    if (pivot < 0) return Math.abs(known) <= 1e-6 * knownSize;
    terms.delete(pivot);
    for (const [unknown, coefficient] of terms) terms.set(unknown, -coefficient / size);
    this.#dependents.set(pivot, terms);
    return true;
  }

  /** A dependent unknown, in terms of those that are free or given. */
  valueOf(unknown: number): Linear | undefined {
    const stored = this.#dependents.get(unknown);
    const value = stored && this.#expanded(stored);
    if (value) this.#dependents.set(unknown, value);
    return value;
  }

  /** The later ones come first, so that a long chain is followed only once. */
  dependents(): [number, Linear][] {
    return [...this.#dependents]
      .reverse()
      .map(([unknown, stored]) => [unknown, this.valueOf(unknown) ?? stored]);
  }

  #expanded(sum: Linear): Linear {
    const terms = new Map(sum);
    // A map's iterator also visits what is added meanwhile.
    for (const [unknown, coefficient] of terms) {
      const value = this.#dependents.get(unknown);
      if (!value) continue;
      terms.delete(unknown);
      for (const [other, share] of value) addTerm(terms, other, coefficient * share);
    }
    return terms;
  }
}

export function addTerm(sum: Linear, unknown: number, coefficient: number): void {
  if (coefficient !== 0) sum.set(unknown, (sum.get(unknown) ?? 0) + coefficient);
}
