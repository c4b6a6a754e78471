import { dimensionOf, FACES, nodesOfElement, SHAPES } from '../../mesh/mesh.ts';
import type { Mesh, MeshSet } from '../../mesh/mesh.ts';
import { orientationOf } from '../../mesh/orientation.ts';

/** CalculiX sets memory aside for every id up to the greatest. */
const MAX_KEPT_ID = 10_000_000;
const MAX_NAME = 70;

/** The ids and names by which a written deck knows a mesh. */
export class Numbering {
  readonly nodes: Uint32Array;
  readonly elements: Uint32Array;
  /** The mesh's sets under safe names, and then any that were asked for. */
  readonly sets: MeshSet[];
  readonly #mesh: Mesh;
  /** CalculiX takes only anticlockwise plane elements. */
  readonly #isClockwise: Uint8Array;
  readonly #taken = new Set<string>();
  readonly #suffixes = new Map<string, number>();

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    [this.nodes, this.elements] = [mesh.nodeIds, mesh.elementIds].map((ids) =>
      mesh.instances.length === 0 && ids.every((id) => id > 0 && id <= MAX_KEPT_ID)
        ? ids
        : ids.map((_, place) => place + 1),
    );
    this.sets = mesh.sets.map((set) => ({ ...set, name: this.safeName(set.of, set.name) }));
    const isPlane = dimensionOf(mesh) === 2;
    this.#isClockwise = new Uint8Array(mesh.elementIds.length).map((_, element) =>
      Number(isPlane && orientationOf(mesh, element) < 0),
    );
  }

  /** ASCII that starts with a letter, and differs from the others of its kind in more than case. */
  safeName(kind: string, wanted: string): string {
    const stem = wanted
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/[^\w-]+/g, '_')
      .replace(/^(?![a-z])/i, 'N')
      .slice(0, MAX_NAME);
    const key = (name: string) => `${kind} ${name.toUpperCase()}`;
    let [name, suffix] = [stem, this.#suffixes.get(key(stem)) ?? 1];
    while (this.#taken.has(key(name))) name = `${stem}_${++suffix}`;
    this.#suffixes.set(key(stem), suffix);
    this.#taken.add(key(name));
    return name;
  }

  /** The name of a set with just these members. It is added if need be. */
  setOf(of: MeshSet['of'], members: Uint32Array, wanted: string): string {
    const same = this.sets.find(
      (set) =>
        set.of === of &&
        set.members.length === members.length &&
        set.members.every((member, i) => member === members[i]),
    );
    if (same) return same.name;
    const name = this.safeName(of, wanted);
    this.sets.push({ name, of, members });
    return name;
  }

  nodesOf(element: number): number[] {
    const ids = Array.from(nodesOfElement(this.#mesh, element), (node) => this.nodes[node]);
    if (!this.#isClockwise[element]) return ids;
    const { corners } = SHAPES[this.#mesh.elementTypes[element]];
    return [ids[0], ...ids.slice(1, corners).reverse(), ...ids.slice(corners).reverse()];
  }

  /** "12, P3", for the letter P. */
  face(face: number, letter: string): string {
    const [element, place] = [Math.floor(face / FACES), face % FACES];
    const { corners } = SHAPES[this.#mesh.elementTypes[element]];
    return `${this.elements[element]}, ${letter}${this.#isClockwise[element] ? corners - place : place + 1}`;
  }
}

/** CalculiX reads only the first 20 characters of a number. */
export function numbers(...values: number[]): string {
  const texts = values.map((value) => {
    let text = String(value);
    for (let digits = 15; text.length > 20; digits--) text = value.toExponential(digits);
    return text;
  });
  return texts.join(', ');
}
