import { shapes, type Shape } from './shapes.ts';

/** A mesh's `elementTypes` are places in this list, which projects store. An `r` is reduced integration. */
export const ELEMENT_TYPES = [
  'tri3',
  'tri6',
  'quad4',
  'quad4r',
  'quad8',
  'quad8r',
  'tet4',
  'tet10',
  'wedge6',
  'wedge15',
  'hex8',
  'hex8r',
  'hex20',
  'hex20r',
] as const;
export type ElementType = (typeof ELEMENT_TYPES)[number];

/** By the same places. */
export const SHAPES: Shape[] = ELEMENT_TYPES.map(
  (type) => shapes[type.replace(/r$/, '') as keyof typeof shapes],
);

/**
 * Elements of one dimension. Nodes and elements are known by their places here, from 0, and the ids
 * are only the file's names for them. Every node belongs to an element or to an equation.
 */
export interface Mesh {
  nodeIds: Uint32Array;
  /** x, y and z of each node. A plane mesh lies in x and y. */
  coordinates: Float64Array;
  elementIds: Uint32Array;
  elementTypes: Uint32Array;
  /** Element e has `elementNodes` from `elementStarts[e]` up to `elementStarts[e + 1]`. */
  elementStarts: Uint32Array;
  elementNodes: Uint32Array;
  sets: MeshSet[];
  /** Where there are several, each has its own ids. It runs up to the start of the next. */
  instances: { name: string; firstNode: number; firstElement: number }[];
}

/** Sets of different things may have the same name. A face is `FACES` × its element + its place. */
export interface MeshSet {
  name: string;
  of: 'nodes' | 'elements' | 'faces';
  members: Uint32Array;
}

export const FACES = 8;

export function dimensionOf({ elementTypes }: Mesh): number {
  return SHAPES[elementTypes[0]].dimension;
}

export function startsOf(elementTypes: Uint32Array): Uint32Array {
  const starts = new Uint32Array(elementTypes.length + 1);
  const sizes = SHAPES.map(({ nodes }) => nodes.length);
  for (let e = 0; e < elementTypes.length; e++) starts[e + 1] = starts[e] + sizes[elementTypes[e]];
  return starts;
}

export function nodesOfElement(
  { elementStarts, elementNodes }: Mesh,
  element: number,
): Uint32Array {
  return elementNodes.subarray(elementStarts[element], elementStarts[element + 1]);
}

/** In the order of the face's own shape. */
export function nodesOfFace(mesh: Mesh, face: number): number[] {
  const element = Math.floor(face / FACES);
  const start = mesh.elementStarts[element];
  return SHAPES[mesh.elementTypes[element]].faces[face % FACES].map(
    (place) => mesh.elementNodes[start + place],
  );
}

/** The least and the greatest of each coordinate. */
export function boxOf({ coordinates }: Pick<Mesh, 'coordinates'>): [number, number][] {
  return [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < coordinates.length; i += 3) {
      if (coordinates[i] < low) low = coordinates[i];
      if (coordinates[i] > high) high = coordinates[i];
    }
    return [low, high];
  });
}

/** As the file knows it: "12", or "BOLT-1.12" where there are several instances. */
export function nodeLabel({ nodeIds, instances }: Mesh, node: number): string {
  return labelled(
    nodeIds[node],
    instances.findLast(({ firstNode }) => firstNode <= node),
  );
}

export function elementLabel({ elementIds, instances }: Mesh, element: number): string {
  const instance = instances.findLast(({ firstElement }) => firstElement <= element);
  return labelled(elementIds[element], instance);
}

function labelled(id: number, instance?: { name: string }): string {
  return instance?.name ? `${instance.name}.${id}` : String(id);
}
