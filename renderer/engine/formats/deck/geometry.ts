import type { Vector } from '../../mesh/analysis.ts';
import { dot, minus } from '../../mesh/vectors.ts';
import { checkMeshSize } from '../../models/mesh-model.ts';
import { IdIndex } from '../id-index.ts';
import { CELL_SHAPES, CELL_TYPES, type MeshDraft } from '../mesh-draft.ts';
import { required, type Card } from './cards.ts';
import { elementNamed, type NamedElement } from './element-names.ts';
import { DeckError, keyOf } from './place.ts';
import { Rows } from './rows.ts';
import { cardsNamed, type Scope } from './scopes.ts';

/** The draft's places that one card filled. */
export interface Block {
  card: Card;
  first: number;
  end: number;
}

export interface ElementBlock extends Block {
  name: string;
  /** Where its shape is not known, its cells are left out. */
  element?: NamedElement;
}

/** A scope, once its nodes and elements are in the draft. */
export interface Body extends Scope {
  nodes: IdIndex;
  cells: IdIndex;
  nodeBlocks: Block[];
  elementBlocks: ElementBlock[];
}

export function readBody(scope: Scope, draft: MeshDraft): Body {
  const [nodes, cells] = [new IdIndex(draft.nodeIds), new IdIndex(draft.cellIds)];
  const nodeBlocks = cardsNamed(scope, 'NODE').map((card) => {
    const first = draft.nodeIds.length;
    readNodes(new Rows(card), nodes, draft);
    return { card, first, end: draft.nodeIds.length };
  });
  const elementBlocks = cardsNamed(scope, 'ELEMENT').map((card) => {
    const [first, name] = [draft.cellIds.length, keyOf(required(card, 'TYPE'))];
    const element = elementNamed(name);
    if (element) readCells(new Rows(card), name, element, { nodes, cells }, draft);
    return { card, first, end: draft.cellIds.length, name, element };
  });
  checkMeshSize(draft.nodeIds.length, draft.cellIds.length);
  const { values, length } = draft.coordinates;
  if (scope.placement) place(new Rows(scope.placement), values.subarray(3 * nodes.first, length));
  return { ...scope, nodes, cells, nodeBlocks, elementBlocks };
}

/** Scaled to a length of 1. */
export function direction(rows: Rows, [x, y, z]: number[]): Vector {
  const length = Math.hypot(x, y, z);
  if (length === 0) throw rows.fault('this direction has no length');
  return [x / length, y / length, z / length];
}

function readNodes(rows: Rows, nodes: IdIndex, { coordinates }: MeshDraft): void {
  while (rows.next()) {
    // Some decks have a stray 0. Anything more is the normal of a shell, or a decimal comma.
    if (rows.count > 5 || (rows.count === 5 && rows.number(4) !== 0)) rows.atMost(4);
    const id = rows.id(0);
    const earlier = nodes.placeOf(id);
    if (earlier < 0) {
      nodes.add(id);
      for (let field = 1; field <= 3; field++) coordinates.push(rows.number(field, 0));
    } else if (rows.vector(1).some((x, axis) => x !== coordinates.values[3 * earlier + axis]))
      throw rows.fault(`node ${id} is defined twice, in different places`);
  }
}

function readCells(
  rows: Rows,
  name: string,
  element: NamedElement,
  { nodes, cells }: Pick<Body, 'nodes' | 'cells'>,
  { cellTypes, cellNodes }: MeshDraft,
): void {
  const type = CELL_TYPES.indexOf(element.type);
  const { size } = CELL_SHAPES[type];
  while (rows.next()) {
    const id = rows.id(0);
    if (cells.placeOf(id) >= 0) throw rows.fault(`element ${id} is defined twice`);
    cells.add(id);
    cellTypes.push(type);
    const { source, start } = rows;
    for (let field = 1, left = size; left > 0; field = 0) {
      if ((field === 0 && !rows.next()) || rows.count - field > left) {
        const complaint = `element ${id} does not have the ${size} nodes of a ${name}`;
        throw new DeckError({ source, start }, complaint);
      }
      for (; field < rows.count; field++, left--) {
        const node = nodes.placeOf(rows.id(field));
        if (node < 0) throw rows.fault(`node ${rows.id(field)} of element ${id} is not defined`);
        cellNodes.push(node);
      }
    }
  }
}

/** An instance is moved, and then turned by some degrees about the line from a to b. */
function place(rows: Rows, coordinates: Float64Array): void {
  if (!rows.next()) return;
  if (rows.count <= 3) {
    const shift = rows.vector(0);
    for (let i = 0; i < coordinates.length; i++) coordinates[i] += shift[i % 3];
    if (!rows.next()) return;
  }
  rows.atMost(7);
  const [a, b, angle] = [rows.vector(0), rows.vector(3), (rows.number(6) * Math.PI) / 180];
  const k = direction(rows, minus(b, a));
  // Quarter turns come out exact.
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((x) => (Math.abs(x) < 1e-15 ? 0 : x));
  const r = [0, 0, 0];
  for (let at = 0; at < coordinates.length; at += 3) {
    for (let i = 0; i < 3; i++) r[i] = coordinates[at + i] - a[i];
    const along = dot(k, r) * (1 - cos);
    // r cos θ + (k × r) sin θ + k (k · r)(1 − cos θ)
    for (let i = 0; i < 3; i++) {
      const across = k[(i + 1) % 3] * r[(i + 2) % 3] - k[(i + 2) % 3] * r[(i + 1) % 3];
      coordinates[at + i] = a[i] + r[i] * cos + across * sin + k[i] * along;
    }
  }
  if (rows.next()) throw rows.fault('*INSTANCE takes one line to move it, and one to turn it');
}
