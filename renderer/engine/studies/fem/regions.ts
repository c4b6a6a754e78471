import { InputError } from '../../errors.ts';
import { boxOf, nodesOfElement, nodesOfFace, type Mesh, type MeshSet } from '../../mesh/mesh.ts';
import { neighboursOf, outsideFaces } from '../../mesh/neighbours.ts';
import { formatNumber } from '../../wording.ts';
import type { Place, Region } from './entries.ts';

/** As a share of the mesh's size. Files often round their coordinates to seven digits. */
const NEAR = 1e-6;
const AXES = ['x', 'y', 'z'] as const;

/** Finds what an entry's `on` stands for. */
export class Regions {
  readonly #mesh: Mesh;
  readonly #box: [number, number][];
  #outside?: Uint32Array;

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#box = boxOf(mesh);
  }

  /** With no region it is all of them. `entry` is for messages. */
  find(of: MeshSet['of'], region: Region | undefined, entry: string): Uint32Array {
    if (region === undefined) return this.#all(of);
    const pieces = [region].flat().map((piece) => {
      const members = this.#membersOf(of, piece);
      if (members.length > 0) return members;
      const spans = this.#box.map((span, i) => `${AXES[i]} ${span.map(formatNumber).join(' to ')}`);
      const what = {
        nodes: 'nodes',
        faces: 'whole faces on the outside',
        elements: 'whole elements',
      };
      throw new InputError(
        typeof piece === 'string'
          ? `${entry}.on: set ${piece} has no ${what[of]}.`
          : `${entry}.on: there are no ${what[of]} at ${JSON.stringify(piece)}. The mesh spans ${spans.join(', ')}.`,
      );
    });
    return pieces.length === 1
      ? pieces[0]
      : Uint32Array.from(new Set(pieces.flatMap((members) => [...members])));
  }

  #all(of: MeshSet['of']): Uint32Array {
    if (of === 'faces') return (this.#outside ??= outsideFaces(neighboursOf(this.#mesh)));
    return this.#mesh[of === 'nodes' ? 'nodeIds' : 'elementIds'].map((_, place) => place);
  }

  /** Where no set of this kind has the name, it is those whose nodes are all in the region. */
  #membersOf(of: MeshSet['of'], region: string | Place): Uint32Array {
    let marked: Uint8Array;
    if (typeof region === 'string') {
      const alike = this.#mesh.sets.filter(
        ({ name }) => name.toUpperCase() === region.toUpperCase(),
      );
      const exact = alike.filter(({ name }) => name === region);
      const sets = exact.length > 0 ? exact : alike;
      const own = sets.find((set) => set.of === of);
      if (own) return own.members;
      // Abaqus/CAE gives a face's name to its nodes and to the elements behind it.
      const set = sets.find((each) => each.of !== 'elements') ?? sets[0];
      marked = new Uint8Array(this.#mesh.nodeIds.length);
      for (const member of set.members)
        for (const node of this.#nodesOf(set.of, member)) marked[node] = 1;
    } else marked = this.#nodesAt(region);
    return this.#all(of).filter((member) =>
      this.#nodesOf(of, member).every((node) => marked[node]),
    );
  }

  #nodesOf(of: MeshSet['of'], member: number): Uint32Array | number[] {
    if (of === 'nodes') return [member];
    return (of === 'faces' ? nodesOfFace : nodesOfElement)(this.#mesh, member);
  }

  #nodesAt(place: Place): Uint8Array {
    const { nodeIds, coordinates } = this.#mesh;
    const near = NEAR * Math.max(...this.#box.map(([low, high]) => high - low));
    const marked = new Uint8Array(nodeIds.length).fill(1);
    AXES.forEach((name, axis) => {
      const ends = [place[name] ?? [-Infinity, Infinity]].flat();
      const [low, high] = [Math.min(...ends) - near, Math.max(...ends) + near];
      for (let node = 0; node < marked.length; node++) {
        const value = coordinates[3 * node + axis];
        if (value < low || value > high) marked[node] = 0;
      }
    });
    return marked;
  }
}
