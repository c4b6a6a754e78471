import { InputError } from '../../errors.ts';
import { integerList } from '../growing-list.ts';
import { IdIndex, MAX_ID } from '../id-index.ts';
import { MeshDraft } from '../mesh-draft.ts';
import { gmshCell, type GmshCell } from './cells.ts';
import type { Values } from './values.ts';

type Cells = ReturnType<typeof integerList>;

/** The nodes, cells and physical groups of a file, as its sections are read. */
export class Contents {
  readonly draft = new MeshDraft();
  /** By dimension, and then by number. */
  readonly groups = [0, 1, 2, 3].map(() => new Map<number, Cells>());
  readonly #nodes = new IdIndex(this.draft.nodeIds);
  readonly #cells = new IdIndex(this.draft.cellIds);
  /** The groups of each entity, by "dimension tag". */
  readonly #entities = new Map<string, number[]>();
  readonly #listed: number[] = [];

  readNodes2(values: Values, count: number): void {
    for (let i = 0; i < count; i++) {
      this.#addNode(values.int());
      for (let axis = 0; axis < 3; axis++) this.draft.coordinates.push(values.real());
    }
  }

  readElements2(values: Values, count: number, isBinary: boolean): void {
    for (let done = 0; done < count;) {
      // Text has the type on each line, and binary before each run of elements.
      const first = isBinary ? 0 : values.int();
      const cell = gmshCell(values.int());
      const run = isBinary ? values.int() : 1;
      const tags = values.int();
      for (let i = 0; i < run; i++, done++) {
        const id = isBinary ? values.int() : first;
        const group = tags > 0 ? values.int() : 0;
        for (let tag = 1; tag < tags; tag++) values.int();
        for (let k = 0; k < cell.order.length; k++) this.#listed[k] = values.int();
        // An element of several groups is written once for each, in a row, under a new id.
        if (!this.#repeatsLast(cell)) this.#addCell(id, cell);
        if (group !== 0) this.#groupOf(cell, group).push(this.draft.cellIds.length - 1);
      }
    }
  }

  readEntities(values: Values): void {
    const counts = [0, 1, 2, 3].map(() => values.size());
    const list = () => {
      const tags: number[] = [];
      for (let left = values.size(); left > 0; left--) tags.push(values.int());
      return tags;
    };
    counts.forEach((count, dimension) => {
      for (let i = 0; i < count; i++) {
        const tag = values.int();
        for (let bound = 0; bound < (dimension === 0 ? 3 : 6); bound++) values.skipReal();
        this.#entities.set(`${dimension} ${tag}`, list());
        if (dimension > 0) list();
      }
    });
  }

  readNodes4(values: Values): void {
    const [blocks] = [0, 1, 2, 3].map(() => values.size());
    for (let block = 0; block < blocks; block++) {
      const [dimension, , isParametric] = [0, 1, 2].map(() => values.int());
      const count = values.size();
      for (let i = 0; i < count; i++) this.#addNode(values.size());
      for (let i = 0; i < count; i++) {
        for (let axis = 0; axis < 3; axis++) this.draft.coordinates.push(values.real());
        for (let axis = 0; isParametric && axis < dimension; axis++) values.skipReal();
      }
    }
  }

  readElements4(values: Values): void {
    const [blocks] = [0, 1, 2, 3].map(() => values.size());
    for (let block = 0; block < blocks; block++) {
      const [dimension, entity, type] = [0, 1, 2].map(() => values.int());
      const cell = gmshCell(type);
      const tags = this.#entities.get(`${dimension} ${entity}`) ?? [];
      const groups = tags.map((tag) => this.#groupOf(cell, tag));
      for (let left = values.size(); left > 0; left--) {
        const id = values.size();
        for (let k = 0; k < cell.order.length; k++) this.#listed[k] = values.size();
        this.#addCell(id, cell);
        for (const group of groups) group.push(this.draft.cellIds.length - 1);
      }
    }
  }

  /** A minus sign only turns an entity round. */
  #groupOf({ dimension }: GmshCell, number: number): Cells {
    const group = this.groups[dimension].get(Math.abs(number)) ?? integerList();
    this.groups[dimension].set(Math.abs(number), group);
    return group;
  }

  #addNode(id: number): void {
    addTo(this.#nodes, id, 'node');
  }

  #addCell(id: number, { type, order }: GmshCell): void {
    addTo(this.#cells, id, 'element');
    this.draft.cellTypes.push(type);
    for (const k of order) {
      const node = this.#nodes.placeOf(this.#listed[k]);
      if (node < 0) throw new InputError(`node ${this.#listed[k]} of element ${id} is not defined`);
      this.draft.cellNodes.push(node);
    }
  }

  /** It may be turned round, so the order of its nodes does not count. */
  #repeatsLast({ type, order }: GmshCell): boolean {
    const { cellTypes, cellNodes } = this.draft;
    if (cellTypes.length === 0 || cellTypes.values[cellTypes.length - 1] !== type) return false;
    const { values, length } = cellNodes;
    for (let k = 0; k < order.length; k++) {
      const node = this.#nodes.placeOf(this.#listed[k]);
      let at = length - order.length;
      while (at < length && values[at] !== node) at++;
      if (at === length) return false;
    }
    return true;
  }
}

function addTo(index: IdIndex, id: number, noun: string): void {
  if (id >>> 0 !== id) throw new InputError(`${noun} ${id} is not numbered from 0 to ${MAX_ID}`);
  if (index.placeOf(id) >= 0) throw new InputError(`${noun} ${id} is defined twice`);
  index.add(id);
}
