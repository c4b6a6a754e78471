import type { LoadStep } from '../../../mesh/analysis.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { constraintsOf, type Constraints } from '../constraints.ts';
import { addTerm, type Linear } from '../elimination.ts';
import type { Layout } from './layout.ts';
import { addLoads, type FacePoints, type LoadSink } from './loads.ts';
import type { Solution } from '../solution.ts';

/**
 * The few unknowns that a step's supports, equations and loads act on. The host works on these, each
 * in a slot of a short vector, and all the others stay on the device. The given ones come first, and
 * then the dependent ones.
 */
export class Boundary {
  readonly width: number;
  /** Each slot's unknown in the layout's order. That of a skewed support is the one after the last. */
  readonly places: number[] = [];
  /** The values of the given slots. */
  readonly given: number[];
  /** The terms of each dependent slot. */
  readonly dependents: [slot: number, share: number][][];
  readonly forces: number[] = [];
  readonly films = new Map<number, Linear>();
  readonly #constraints: Constraints;
  readonly #order: number;

  constructor(model: MeshModel, step: LoadStep, { places }: Layout, eachPoint?: FacePoints) {
    const { width, given, skewed, dependents } = (this.#constraints = constraintsOf(model, step));
    const order = (this.#order = width * places.length);
    const slots = new Int32Array(order + skewed.length);
    const slotOf = (unknown: number) => {
      if (slots[unknown] === 0) {
        this.places.push(
          unknown < order ? width * places[Math.floor(unknown / width)] + (unknown % width) : order,
        );
        slots[unknown] = this.forces.push(0);
      }
      return slots[unknown] - 1;
    };
    for (const unknown of given.keys()) slotOf(unknown);
    for (const [unknown] of dependents) slotOf(unknown);
    this.width = width;
    this.given = [...given.values()];
    this.dependents = dependents.map(([, terms]) =>
      Array.from(terms, ([other, share]) => [slotOf(other), share]),
    );
    const sink: LoadSink = {
      force: (unknown, value) => {
        const slot = slotOf(unknown);
        this.forces[slot] += value;
      },
      film: (node, other, conductance) => {
        const row = this.films.get(slotOf(node)) ?? new Map<number, number>();
        this.films.set(slotOf(node), row);
        addTerm(row, slotOf(other), conductance);
      },
    };
    addLoads(model, step, sink, eachPoint);
  }

  /** The places of the nodes' unknowns that are not free. */
  get held(): number[] {
    return this.places
      .slice(0, this.given.length + this.dependents.length)
      .filter((place) => place < this.#order);
  }

  /** Sets the held unknowns from the free ones. */
  impose(unknowns: Float64Array): Float64Array {
    unknowns.set(this.given);
    this.dependents.forEach((terms, i) => {
      unknowns[this.given.length + i] = terms.reduce(
        (sum, [slot, share]) => sum + share * unknowns[slot],
        0,
      );
    });
    return unknowns;
  }

  /** The loads at these unknowns. */
  loadsAt(unknowns: Float64Array): Float64Array {
    const loads = Float64Array.from(this.forces);
    for (const [slot, terms] of this.films)
      for (const [other, value] of terms) loads[slot] -= value * unknowns[other];
    return loads;
  }

  /** Leaves the unbalanced forces on the free unknowns alone, and gives what each given one takes from its support. */
  absorb(forces: Float64Array): Float64Array {
    const { length } = this.given;
    this.dependents.forEach((terms, i) => {
      for (const [slot, share] of terms) forces[slot] += share * forces[length + i];
    });
    const reactions = forces.slice(0, length).map((force) => -force);
    forces.fill(0, 0, length + this.dependents.length);
    return reactions;
  }

  /** The sums of some forces along each axis. */
  totalOf(forces: Float64Array): number[] {
    const total = [0, 0, 0];
    this.places.forEach(
      (place, slot) => (total[place % this.width] += place < this.#order ? forces[slot] : 0),
    );
    return total;
  }

  /** By the mesh's nodes, in global axes. */
  atNodes(reactions: Float64Array): Solution['reactions'] {
    const { width, given, skewed } = this.#constraints;
    const sums = new Map<number, number[]>();
    [...given.keys()].forEach((unknown, slot) => {
      const own = unknown < this.#order ? undefined : skewed[unknown - this.#order];
      const node = own?.node ?? Math.floor(unknown / width);
      const sum = sums.get(node) ?? [0, 0, 0];
      for (let axis = 0; axis < width; axis++)
        sum[axis] += reactions[slot] * (own?.direction[axis] ?? Number(axis === unknown % width));
      sums.set(node, sum);
    });
    const nodes = Uint32Array.from(sums.keys()).sort();
    const values = Array.from({ length: width === 1 ? 1 : 3 }, (_, axis) =>
      new Float64Array(nodes).map((node) => sums.get(node)?.[axis] ?? 0),
    );
    return { nodes, values };
  }
}
