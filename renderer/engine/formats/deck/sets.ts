import { integerList } from '../growing-list.ts';
import { required, valueOf, type Card } from './cards.ts';
import type { Block, Body } from './geometry.ts';
import { DeckError, keyOf, shown, where, type Place } from './place.ts';
import { Rows } from './rows.ts';
import { cardsNamed, notDefined } from './scopes.ts';

export interface DeckSet {
  /** With its instance: "BOLT-1.HEAD". */
  name: string;
  /** It may be added to, and take in other sets whole. */
  pieces: Set<Uint32Array>;
  merged?: Uint32Array;
  /** It names some member more than once. */
  repeats: boolean;
  /** Its order counts in an equation. */
  unsorted: boolean;
}

/** The named sets of one kind of thing, each name once in each body. */
export class Sets {
  readonly all = new Map<string, DeckSet>();
  readonly #noun: string;
  /** For each member, the last merge that met it. */
  readonly #met: Uint32Array;
  #merges = 0;

  constructor(noun: string, possible: number) {
    this.#noun = noun;
    this.#met = new Uint32Array(possible);
  }

  add(body: Body, name: string, pieces: Iterable<Uint32Array>): DeckSet {
    const whole = qualified(body, name);
    const set = this.all.get(keyOf(whole)) ?? {
      name: whole,
      pieces: new Set(),
      repeats: false,
      unsorted: false,
    };
    this.all.set(keyOf(whole), set);
    for (const piece of pieces) set.pieces.add(piece);
    set.merged = undefined;
    return set;
  }

  find(body: Body, name: string): DeckSet | undefined {
    return this.all.get(keyOf(qualified(body, name)));
  }

  named(body: Body, name: string, place: Place): DeckSet {
    const set = this.find(body, name);
    if (set) return set;
    throw new DeckError(place, notDefined(this.#noun, shown(place, name), this.all.values()));
  }

  /** Each once, in the order given. It is the same array until the set is added to. */
  membersOf(set: DeckSet): Uint32Array {
    if (set.merged) return set.merged;
    const [met, merge, members] = [this.#met, ++this.#merges, integerList()];
    for (const piece of set.pieces) {
      for (let i = 0; i < piece.length; i++) {
        if (met[piece[i]] === merge) set.repeats = true;
        else members.push(piece[i]);
        met[piece[i]] = merge;
      }
    }
    set.merged = members.copy();
    set.pieces = new Set([set.merged]);
    return set.merged;
  }
}

const KINDS = {
  nodes: { noun: 'node', keyword: 'NSET' },
  cells: { noun: 'element', keyword: 'ELSET' },
};
export type Kind = keyof typeof KINDS;

/** What a deck's ids and names stand for, as places in the draft. */
export class Names {
  readonly nodes: Sets;
  readonly cells: Sets;
  readonly bodies: Body[];
  readonly notes: string[] = [];
  readonly #instances: Map<string, Body>;

  constructor(bodies: Body[], nodes: number, cells: number) {
    this.bodies = bodies;
    this.nodes = new Sets('set', nodes);
    this.cells = new Sets('element set', cells);
    this.#instances = new Map(bodies.map((body) => [keyOf(body.name), body]));
  }

  /** `nodesOfCells` serves a node set that is made from an element set. */
  readSets(nodesOfCells: (cells: Uint32Array) => Uint32Array): void {
    for (const body of this.bodies) {
      this.#addBlocks(body, 'nodes', body.nodeBlocks);
      this.#addBlocks(body, 'cells', body.elementBlocks);
    }
    for (const body of this.bodies) {
      for (const card of cardsNamed(body, 'ELSET')) this.#readSet(body, 'cells', card, []);
      for (const card of cardsNamed(body, 'NSET')) {
        const from = valueOf(card, 'ELSET');
        const cells = from ? [this.cells.named(this.#ownerOf(body, card), from, card)] : [];
        const nodes = cells.map((set) => nodesOfCells(this.cells.membersOf(set)));
        this.#readSet(body, 'nodes', card, nodes);
      }
    }
  }

  /** A field is an id, "instance.id" or the name of a set. This gives a place or the set. */
  target(body: Body, kind: Kind, rows: Rows, field: number): number | DeckSet {
    const found = this.#lookUp(body, kind, rows, field);
    if (found === -1) throw rows.fault(`${KINDS[kind].noun} ${rows.shown(field)} is not defined`);
    return found;
  }

  #lookUp(body: Body, kind: Kind, rows: Rows, field: number): number | DeckSet {
    if (rows.isNumber(field)) {
      // With one instance, a bare id can mean only one thing.
      const place = body[kind].placeOf(rows.id(field));
      const isSole = place < 0 && this.bodies.length === 2;
      return isSole ? this.bodies[0][kind].placeOf(rows.id(field)) : place;
    }
    const name = rows.text(field);
    const [, instance, id] = /^(.+)\.(\d+)$/.exec(keyOf(name)) ?? [];
    const owner = this.#instances.get(instance);
    return owner ? owner[kind].placeOf(Number(id)) : this[kind].named(body, name, rows);
  }

  #addBlocks(body: Body, kind: Kind, blocks: Block[]): void {
    for (const { card, first, end } of blocks) {
      const name = valueOf(card, KINDS[kind].keyword);
      if (name) this[kind].add(body, name, [new Uint32Array(end - first).map((_, i) => first + i)]);
    }
  }

  #ownerOf(body: Body, card: Card): Body {
    const name = valueOf(card, 'INSTANCE');
    const owner = name ? this.#instances.get(keyOf(name)) : body;
    if (owner) return owner;
    throw new DeckError(card, notDefined('instance', name ?? '', this.bodies.slice(0, -1)));
  }

  #readSet(body: Body, kind: Kind, card: Card, pieces: Uint32Array[]): void {
    const { keyword, noun } = KINDS[kind];
    const [name, owner] = [required(card, keyword), this.#ownerOf(body, card)];
    const [rows, listed] = [new Rows(card), integerList()];
    while (rows.next()) {
      if (card.parameters.has('GENERATE')) {
        rows.atMost(3);
        const [first, last, step] = [rows.id(0), rows.id(1), rows.count > 2 ? rows.id(2) : 1];
        if (last < first || step === 0) throw rows.fault('GENERATE needs a rising range');
        owner[kind].placesIn(first, last, step, listed);
        continue;
      }
      for (let field = 0; field < rows.count; field++) {
        if (!rows.isNumber(field) && rows.text(field) === '') continue;
        const found = this.#lookUp(owner, kind, rows, field);
        if (typeof found !== 'number') pieces.push(this[kind].membersOf(found));
        else if (found >= 0) listed.push(found);
        else if (this.notes.length === 0) {
          this.notes.push(
            `${where(rows)}: set ${name} has ${noun} ${rows.shown(field)}, which is not defined. Such members are left out.`,
          );
        }
      }
    }
    const set = this[kind].add(body, name, [...pieces, listed.copy()]);
    set.unsorted ||= card.parameters.has('UNSORTED');
  }
}

function qualified(body: Body, name: string): string {
  return body.name ? `${body.name}.${name}` : name;
}
