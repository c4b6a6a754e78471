import { InputError } from '../errors.ts';
import { blankAnalysis } from '../mesh/analysis.ts';
import {
  boxOf,
  ELEMENT_TYPES,
  FACES,
  nodesOfFace,
  SHAPES,
  startsOf,
  type Mesh,
  type MeshSet,
} from '../mesh/mesh.ts';
import { shapes } from '../mesh/shapes.ts';
import { checkMeshSize, type MeshInfo, type MeshModel } from '../models/mesh-model.ts';
import { integerList, numberList } from './growing-list.ts';

/** What a mesh file says. */
export interface MeshFile extends MeshModel, Pick<MeshInfo, 'unusedNodes' | 'refusal' | 'notes'> {
  format: string;
}

/** A file's cells are its elements, and those of fewer dimensions that only mark sets. */
export const CELL_TYPES = [...ELEMENT_TYPES, 'line2', 'line3', 'point'] as const;
export type CellType = (typeof CELL_TYPES)[number];
export const CELL_SHAPES = [...SHAPES, shapes.line2, shapes.line3]
  .map(({ dimension, nodes }) => ({ dimension, size: nodes.length }))
  .concat({ dimension: 0, size: 1 });

export const DROPPED = 0xffffffff;

/** The nodes and cells of a file, as they come. */
export class MeshDraft {
  readonly nodeIds = integerList();
  readonly coordinates = numberList();
  readonly cellIds = integerList();
  /** Places in `CELL_TYPES`. */
  readonly cellTypes = integerList();
  /** Places among the nodes, in the order of each cell's shape. */
  readonly cellNodes = integerList();

  get dimension(): number {
    const types = this.cellTypes.values.subarray(0, this.cellTypes.length);
    const has = (wanted: number) =>
      CELL_SHAPES.some(({ dimension }, type) => dimension === wanted && types.includes(type));
    return [3, 2, 1].find(has) ?? 0;
  }
}

/** The mesh of a draft's cells of the highest dimension, and the way from the draft's places to its own. */
export class SettledMesh {
  readonly mesh: Mesh;
  readonly unusedNodes: number;
  /** By the draft's places. Each is a place in the mesh, or `DROPPED`. */
  readonly nodePlaces: Uint32Array;
  readonly elementPlaces: Uint32Array;
  readonly #draft: MeshDraft;
  readonly #cellStarts: Uint32Array;
  #markedFaces?: Map<string, number>;

  /** `kept` nodes stay though no element has them. */
  constructor(draft: MeshDraft, kept: Iterable<number> = []) {
    const { nodeIds, coordinates, cellIds, cellTypes, cellNodes, dimension } = draft;
    checkMeshSize(nodeIds.length, cellIds.length);
    if (dimension < 2) throw new InputError('it has no solid or plane elements');
    this.#draft = draft;
    const starts = (this.#cellStarts = new Uint32Array(cellIds.length + 1));
    const elementPlaces = (this.elementPlaces = new Uint32Array(cellIds.length).fill(DROPPED));
    const nodePlaces = (this.nodePlaces = new Uint32Array(nodeIds.length).fill(DROPPED));
    const listed = cellNodes.values;
    let elements = 0;
    for (let cell = 0; cell < cellIds.length; cell++) {
      const shape = CELL_SHAPES[cellTypes.values[cell]];
      const end = (starts[cell + 1] = starts[cell] + shape.size);
      if (shape.dimension < dimension) continue;
      elementPlaces[cell] = elements++;
      for (let k = starts[cell]; k < end; k++) nodePlaces[listed[k]] = 0;
    }
    for (const node of kept) nodePlaces[node] = 0;
    let nodes = 0;
    for (let node = 0; node < nodePlaces.length; node++)
      if (nodePlaces[node] !== DROPPED) nodePlaces[node] = nodes++;
    this.unusedNodes = nodeIds.length - nodes;

    const elementTypes = gathered(new Uint32Array(elements), cellTypes.values, elementPlaces);
    const elementStarts = startsOf(elementTypes);
    this.mesh = {
      nodeIds: gathered(new Uint32Array(nodes), nodeIds.values, nodePlaces),
      coordinates: gathered(new Float64Array(3 * nodes), coordinates.values, nodePlaces, 3),
      elementIds: gathered(new Uint32Array(elements), cellIds.values, elementPlaces),
      elementTypes,
      elementStarts,
      elementNodes: this.#elementNodes(elementStarts[elements]),
      sets: [],
      instances: [],
    };
  }

  /** Whether its elements are solid, or else lie in a plane of constant z. */
  get isSolidOrPlane(): boolean {
    if (SHAPES[this.mesh.elementTypes[0]].dimension === 3) return true;
    const [x, y] = boxOf(this.mesh).map(([low, high]) => high - low);
    const { coordinates, elementNodes } = this.mesh;
    const level = coordinates[3 * elementNodes[0] + 2];
    return elementNodes.every(
      (node) => Math.abs(coordinates[3 * node + 2] - level) <= 1e-6 * Math.max(x, y),
    );
  }

  nodesAt(places: Uint32Array): Uint32Array {
    return surviving(places, this.nodePlaces);
  }

  elementsAt(cells: Uint32Array): Uint32Array {
    return surviving(cells, this.elementPlaces);
  }

  /** The faces that cells of one dimension less lie on. Between two elements, it is the first one's. */
  facesAt(cells: Uint32Array): Uint32Array {
    const faces = new Set<number>();
    for (const cell of cells) {
      if (this.elementPlaces[cell] !== DROPPED) continue;
      const face = (this.#markedFaces ??= this.#findMarkedFaces()).get(keyOf(this.#nodesOf(cell)));
      if (face !== undefined) faces.add(face);
    }
    return Uint32Array.from(faces);
  }

  /** In rising order. */
  nodesOfCells(cells: Uint32Array): Uint32Array {
    const { nodePlaces } = this;
    const listed = this.#draft.cellNodes.values;
    const nodes = integerList();
    // A large group is marked off on all nodes, and a small one is sorted.
    const marks = 64 * cells.length > nodePlaces.length && new Uint8Array(nodePlaces.length);
    for (const cell of cells) {
      for (let k = this.#cellStarts[cell]; k < this.#cellStarts[cell + 1]; k++) {
        const node = nodePlaces[listed[k]];
        if (node === DROPPED) continue;
        if (marks) marks[node] = 1;
        else nodes.push(node);
      }
    }
    for (let node = 0; marks && node < marks.length; node++) if (marks[node]) nodes.push(node);
    const sorted = marks ? nodes.copy() : nodes.copy().sort();
    return sorted.filter((node, i) => node !== sorted[i - 1]);
  }

  /** What a group of cells gives: its elements, the faces that it marks, and its nodes. */
  setsOf(name: string, cells: Uint32Array): MeshSet[] {
    const sets: MeshSet[] = [
      { name, of: 'elements', members: this.elementsAt(cells) },
      { name, of: 'faces', members: this.facesAt(cells) },
      { name, of: 'nodes', members: this.nodesOfCells(cells) },
    ];
    return sets.filter(({ members }) => members.length > 0);
  }

  #elementNodes(length: number): Uint32Array {
    const { nodePlaces, elementPlaces } = this;
    const [starts, listed] = [this.#cellStarts, this.#draft.cellNodes.values];
    const nodes = new Uint32Array(length);
    for (let cell = 0, at = 0; cell < elementPlaces.length; cell++) {
      if (elementPlaces[cell] === DROPPED) continue;
      for (let k = starts[cell]; k < starts[cell + 1]; k++) nodes[at++] = nodePlaces[listed[k]];
    }
    return nodes;
  }

  #nodesOf(cell: number): number[] {
    const starts = this.#cellStarts;
    const listed = this.#draft.cellNodes.values.subarray(starts[cell], starts[cell + 1]);
    return Array.from(listed, (node) => this.nodePlaces[node]);
  }

  #findMarkedFaces(): Map<string, number> {
    const { nodeIds, elementTypes, elementStarts, elementNodes } = this.mesh;
    const marked = new Uint8Array(nodeIds.length);
    this.elementPlaces.forEach((element, cell) => {
      if (element === DROPPED) for (const node of this.#nodesOf(cell)) marked[node] = 1;
    });
    const found = new Map<string, number>();
    for (let element = elementTypes.length - 1; element >= 0; element--) {
      const { faces } = SHAPES[elementTypes[element]];
      const start = elementStarts[element];
      for (let place = 0; place < faces.length; place++) {
        const own = faces[place];
        let k = 0;
        while (k < own.length && marked[elementNodes[start + own[k]]]) k++;
        const face = FACES * element + place;
        if (k === own.length) found.set(keyOf(nodesOfFace(this.mesh, face)), face);
      }
    }
    return found;
  }
}

/** A file with no analysis, whose groups of cells become sets. `advice` is for a curved sheet. */
export function bareMeshFile(
  format: string,
  draft: MeshDraft,
  groups: Iterable<[name: string, cells: Uint32Array]>,
  advice: string,
): MeshFile {
  const settled = new SettledMesh(draft);
  if (!settled.isSolidOrPlane) {
    throw new InputError(
      `it has no solid elements and does not lie in a plane of constant z, and shells are not supported. ${advice}`,
    );
  }
  const { mesh, unusedNodes } = settled;
  for (const [name, cells] of groups) mesh.sets.push(...settled.setsOf(name, cells));
  const analysis = blankAnalysis(draft.dimension === 3 ? 'solid' : undefined);
  return { format, mesh, analysis, unusedNodes, notes: [] };
}

function keyOf(nodes: number[]): string {
  return nodes.sort((a, b) => a - b).join();
}

function gathered<Values extends Uint32Array | Float64Array>(
  into: Values,
  from: Values,
  places: Uint32Array,
  width = 1,
): Values {
  if (into.length === width * places.length) into.set(from.subarray(0, into.length));
  else {
    for (let i = 0; i < places.length; i++)
      for (let k = 0; k < width && places[i] !== DROPPED; k++)
        into[width * places[i] + k] = from[width * i + k];
  }
  return into;
}

function surviving(members: Uint32Array, places: Uint32Array): Uint32Array {
  const left = new Uint32Array(members.length);
  let count = 0;
  for (let i = 0; i < members.length; i++)
    if (places[members[i]] !== DROPPED) left[count++] = places[members[i]];
  return count === left.length ? left : left.slice(0, count);
}
