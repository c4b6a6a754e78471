import type { Constraints } from './constraints.ts';
import type { Layout } from './layout.ts';
import type { Solution } from './solution.ts';

/** A step's constraints, acting on vectors in the layout's order. */
export class Supports {
  readonly given: Map<number, number>;
  readonly dependents: { unknown: number; terms: [unknown: number, share: number][] }[];
  /** The nodes' unknowns that are not free. */
  readonly held: number[];
  readonly #constraints: Constraints;
  readonly #placeOf: (unknown: number) => number;

  constructor(constraints: Constraints, { places }: Layout) {
    const { width, given, dependents } = constraints;
    const order = width * places.length;
    const placeOf = (unknown: number) =>
      unknown < order ? width * places[Math.floor(unknown / width)] + (unknown % width) : unknown;
    [this.#constraints, this.#placeOf] = [constraints, placeOf];
    this.given = new Map();
    for (const [unknown, value] of given) this.given.set(placeOf(unknown), value);
    this.dependents = dependents.map(([unknown, terms]) => ({
      unknown: placeOf(unknown),
      terms: Array.from(terms, ([other, share]) => [placeOf(other), share]),
    }));
    this.held = [...this.given.keys(), ...this.dependents.map(({ unknown }) => unknown)].filter(
      (unknown) => unknown < order,
    );
  }

  /** Sets the held unknowns from the free ones. */
  impose(unknowns: Float64Array): Float64Array {
    for (const [unknown, value] of this.given)
      if (unknown < unknowns.length) unknowns[unknown] = value;
    for (const { unknown, terms } of this.dependents)
      unknowns[unknown] = terms.reduce(
        (sum, [other, share]) => sum + share * (this.given.get(other) ?? unknowns[other]),
        0,
      );
    return unknowns;
  }

  /** Leaves the unbalanced forces on the free unknowns alone, and gives what each given one takes from its support. */
  absorb(forces: Float64Array): Map<number, number> {
    const reactions = new Map<number, number>();
    for (const unknown of this.given.keys())
      reactions.set(unknown, unknown < forces.length ? -forces[unknown] : 0);
    for (const { unknown, terms } of this.dependents) {
      for (const [other, share] of terms) {
        const reaction = reactions.get(other);
        if (reaction === undefined) forces[other] += share * forces[unknown];
        else reactions.set(other, reaction - share * forces[unknown]);
      }
    }
    for (const unknown of this.held) forces[unknown] = 0;
    return reactions;
  }

  /** By the mesh's nodes, in global axes. */
  atNodes(reactions: Map<number, number>, nodeCount: number): Solution['reactions'] {
    const { width, given, skewed } = this.#constraints;
    const components = width === 1 ? 1 : 3;
    const sums = new Map<number, number[]>();
    for (const unknown of given.keys()) {
      const { node, direction } = skewed[unknown - width * nodeCount] ?? {
        node: Math.floor(unknown / width),
        direction: [0, 0, 0].with(unknown % width, 1),
      };
      const sum = sums.get(node) ?? [0, 0, 0];
      for (let axis = 0; axis < width; axis++)
        sum[axis] += direction[axis] * (reactions.get(this.#placeOf(unknown)) ?? 0);
      sums.set(node, sum);
    }
    const nodes = Uint32Array.from(sums.keys()).sort();
    const values = Array.from({ length: components }, (_, axis) =>
      new Float64Array(nodes).map((node) => sums.get(node)?.[axis] ?? 0),
    );
    return { nodes, values };
  }
}
