/** Σ coefficient × unknown + constant. */
export interface Linear {
  terms: Map<number, number>;
  constant: number;
}

/** Takes linear equations one by one. Each makes one unknown depend on the others. */
export class Elimination {
  readonly #dependents = new Map<number, Linear>();
  readonly #negligible: number;

  /** A coefficient that cancels to this share of an equation's largest is taken as 0. */
  constructor(negligible: number) {
    this.#negligible = negligible;
  }

  /** Requires that the sum is 0. It gives false where that contradicts the earlier equations. */
  require(sum: Linear): boolean {
    let [largest, constants] = [0, Math.abs(sum.constant)];
    for (const [unknown, coefficient] of sum.terms) {
      largest = Math.max(largest, Math.abs(coefficient));
      constants += Math.abs(coefficient * (this.valueOf(unknown)?.constant ?? 0));
    }
    const { terms, constant } = this.#expanded(sum);
    let [pivot, size] = [-1, 0];
    // The first term is the one that a deck means to be dependent, unless it is much the smaller.
    for (const [unknown, coefficient] of terms) {
      if (Math.abs(coefficient) <= this.#negligible * largest) terms.delete(unknown);
      else if (Math.abs(coefficient) > 2 * Math.abs(size)) [pivot, size] = [unknown, coefficient];
    }
    if (pivot < 0) return Math.abs(constant) <= 1e-6 * constants;
    terms.delete(pivot);
    for (const [unknown, coefficient] of terms) terms.set(unknown, -coefficient / size);
    this.#dependents.set(pivot, { terms, constant: -constant / size });
    return true;
  }

  /** A dependent unknown, in terms of those that are free. */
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
    const terms = new Map(sum.terms);
    let { constant } = sum;
    // A map's iterator also visits what is added meanwhile.
    for (const [unknown, coefficient] of terms) {
      const value = this.#dependents.get(unknown);
      if (!value) continue;
      terms.delete(unknown);
      constant += coefficient * value.constant;
      for (const [other, share] of value.terms) addTerm(terms, other, coefficient * share);
    }
    return { terms, constant };
  }
}

export function addTerm(terms: Linear['terms'], unknown: number, coefficient: number): void {
  if (coefficient !== 0) terms.set(unknown, (terms.get(unknown) ?? 0) + coefficient);
}
