import { elementLabel, FACES, SHAPES, type MeshSet } from '../../mesh/mesh.ts';
import { neighboursOf, OUTSIDE } from '../../mesh/neighbours.ts';
import { integerList } from '../growing-list.ts';
import type { SettledMesh } from '../mesh-draft.ts';
import { required, valueOf } from './cards.ts';
import type { Body } from './geometry.ts';
import { keyOf, where } from './place.ts';
import { Rows } from './rows.ts';
import { cardsNamed } from './scopes.ts';
import { Sets, type DeckSet, type Kind, type Names } from './sets.ts';

/** The nodes, elements or faces of the mesh that the first field of a line stands for. A set always gives the same array. */
export class Targets {
  readonly notes: string[] = [];
  readonly #names: Names;
  readonly #settled: SettledMesh;
  readonly #surfaces: Sets;
  readonly #rest: Body;
  readonly #members = new Map<DeckSet, Uint32Array>();
  readonly #sides = new Map<Uint32Array, Uint32Array[]>();
  #neighbours?: Uint32Array;

  constructor(names: Names, settled: SettledMesh) {
    this.#names = names;
    this.#settled = settled;
    this.#surfaces = new Sets('surface', FACES * settled.mesh.elementIds.length);
    this.#rest = names.bodies[names.bodies.length - 1];
  }

  readSurfaces(): void {
    for (const body of this.#names.bodies) {
      for (const card of cardsNamed(body, 'SURFACE')) {
        // A surface of nodes serves only contact and couplings.
        if (keyOf(valueOf(card, 'TYPE') ?? '') === 'NODE') continue;
        const [rows, pieces] = [new Rows(card), [] as Uint32Array[]];
        while (rows.next()) {
          const side = /^(?:S(\d))?$/.exec(keyOf(rows.text(1)));
          if (!side) throw rows.fault(`face ${rows.shown(1)} is not one of S1 to S6`);
          pieces.push(side[1] ? this.#side(body, rows, Number(side[1])) : this.#skin(body, rows));
        }
        this.#surfaces.add(body, required(card, 'NAME'), pieces);
      }
    }
  }

  /** Less any that no element has. */
  nodes(rows: Rows): Uint32Array {
    return this.#inMesh('nodes', this.#names.target(this.#rest, 'nodes', rows, 0));
  }

  nodeSet(set: DeckSet): Uint32Array {
    return this.#inMesh('nodes', set);
  }

  elementSet(set: DeckSet): Uint32Array {
    return this.#inMesh('cells', set);
  }

  loadedNodes(rows: Rows): Uint32Array {
    const target = this.#names.target(this.#rest, 'nodes', rows, 0);
    const nodes = this.#inMesh('nodes', target);
    const isSet = typeof target !== 'number';
    if (isSet) this.#noteRepeats(target, rows);
    if (nodes.length < (isSet ? this.#names.nodes.membersOf(target).length : 1)) {
      const which = isSet ? `a node of set ${target.name}` : `node ${rows.shown(0)}`;
      throw rows.fault(`${which} has a load, and belongs to no element`);
    }
    if (nodes.length === 0) throw rows.fault(`set ${rows.shown(0)} has a load, and is empty`);
    return nodes;
  }

  elements(rows: Rows, body = this.#rest): Uint32Array {
    const elements = this.#inMesh('cells', this.#names.target(body, 'cells', rows, 0));
    if (elements.length > 0) return elements;
    throw rows.fault(`${rows.shown(0)} has none of the elements that are solved`);
  }

  /** One side of some elements, counted from 1, or else a surface. */
  faces(rows: Rows, side?: number): Uint32Array {
    const [name, sets] = [rows.text(0), this.#names.cells];
    const cells = sets.find(this.#rest, name);
    if (side !== undefined) {
      if (cells) this.#noteRepeats(cells, rows, sets);
      return this.#side(this.#rest, rows, side);
    }
    if (cells && !this.#surfaces.find(this.#rest, name)) {
      const marked = this.#settled.facesAt(sets.membersOf(cells));
      if (marked.length > 0) this.#surfaces.add(this.#rest, cells.name, [marked]);
    }
    const surface = this.#surfaces.named(this.#rest, name, rows);
    const faces = this.#surfaces.membersOf(surface);
    if (faces.length === 0) throw rows.fault(`surface ${surface.name} has a load, and is empty`);
    this.#noteRepeats(surface, rows, this.#surfaces);
    return faces;
  }

  /** All that has a name. Cells of fewer dimensions give faces and nodes. */
  meshSets(): MeshSet[] {
    const { nodes, cells } = this.#names;
    const sets: MeshSet[] = [];
    for (const set of nodes.all.values())
      sets.push({ name: set.name, of: 'nodes', members: this.nodeSet(set) });
    for (const [key, set] of cells.all) {
      const [{ name }, all, members] = [set, cells.membersOf(set), this.elementSet(set)];
      // Abaqus/CAE builds each surface from sets with such names.
      if (/(^|\.)_.*_S\d$/.test(key)) continue;
      sets.push({ name, of: 'elements', members });
      if (members.length === all.length) continue;
      if (!this.#surfaces.all.has(key))
        sets.push({ name, of: 'faces', members: this.#settled.facesAt(all) });
      if (!nodes.all.has(key))
        sets.push({ name, of: 'nodes', members: this.#settled.nodesOfCells(all) });
    }
    for (const set of this.#surfaces.all.values())
      sets.push({ name: set.name, of: 'faces', members: this.#surfaces.membersOf(set) });
    return sets.filter(({ members }) => members.length > 0);
  }

  #inMesh(kind: Kind, target: number | DeckSet): Uint32Array {
    const settle = (places: Uint32Array) =>
      kind === 'nodes' ? this.#settled.nodesAt(places) : this.#settled.elementsAt(places);
    if (typeof target === 'number') return settle(Uint32Array.of(target));
    const members = this.#members.get(target) ?? settle(this.#names[kind].membersOf(target));
    this.#members.set(target, members);
    return members;
  }

  #side(body: Body, rows: Rows, side: number): Uint32Array {
    const { mesh } = this.#settled;
    const elements = this.elements(rows, body);
    const sides = this.#sides.get(elements) ?? [];
    if (elements.length > 1) this.#sides.set(elements, sides);
    return (sides[side] ??= elements.map((element) => {
      if (side < 1 || side > SHAPES[mesh.elementTypes[element]].faces.length)
        throw rows.fault(`element ${elementLabel(mesh, element)} has no face ${side}`);
      return FACES * element + side - 1;
    }));
  }

  /** With no side named, it is the faces that the cells mark, or else those on the outside. */
  #skin(body: Body, rows: Rows): Uint32Array {
    const target = this.#names.target(body, 'cells', rows, 0);
    const marked = this.#settled.facesAt(
      typeof target === 'number' ? Uint32Array.of(target) : this.#names.cells.membersOf(target),
    );
    if (marked.length > 0) return marked;
    const [across, faces] = [
      (this.#neighbours ??= neighboursOf(this.#settled.mesh)),
      integerList(),
    ];
    for (const element of this.elements(rows, body))
      for (let face = FACES * element; face < FACES * (element + 1); face++)
        if (across[face] === OUTSIDE) faces.push(face);
    return faces.copy();
  }

  #noteRepeats(set: DeckSet, rows: Rows, sets = this.#names.nodes): void {
    sets.membersOf(set);
    if (!set.repeats || this.notes.length > 0) return;
    this.notes.push(
      `${where(rows)}: ${set.name} names some members twice. Each is loaded once, as in Abaqus. CalculiX 2.20 would load them twice.`,
    );
  }
}
