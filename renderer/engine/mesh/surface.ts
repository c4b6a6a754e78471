import { integerList, numberList } from '../formats/growing-list.ts';

/**
 * Triangles on a mesh. Each vertex is a blend of nodes, so one surface serves for any deformation
 * and any field.
 */
export interface Surface {
  /** Vertex v is Σ share × node, over the terms from `starts[v]` up to `starts[v + 1]`. */
  starts: Uint32Array;
  nodes: Uint32Array;
  shares: Float64Array;
  /** An element that each vertex belongs to. */
  elements: Uint32Array;
  /** Three vertices each, anticlockwise from outside. */
  triangles: Uint32Array;
  /** Each triangle's face of the mesh. A plane element is its own face 0, and a cut is its face `CUT`. */
  faces: Uint32Array;
  /** Two vertices for each piece of an element's edge that is no feature. */
  edges: Uint32Array;
  /** The same for creases, borders, and where materials meet. */
  features: Uint32Array;
}

export const CUT = 7;

/** A surface as it is made. It may start with the vertices of another. */
export class SurfaceDraft {
  readonly #lines = { edges: integerList(), features: integerList() };
  readonly #triangles = integerList();
  readonly #faces = integerList();
  readonly #starts = integerList();
  readonly #nodes = integerList();
  readonly #shares = numberList();
  readonly #elements = integerList();

  constructor(from?: Surface) {
    this.#starts.push(0);
    from?.elements.forEach((element, vertex) => {
      for (let k = from.starts[vertex]; k < from.starts[vertex + 1]; k++)
        this.term(from.nodes[k], from.shares[k]);
      this.vertex(element);
    });
  }

  /** Adds to the next vertex. */
  term(node: number, share: number): void {
    this.#nodes.push(node);
    this.#shares.push(share);
  }

  /** Makes a vertex of the terms since the last one. */
  vertex(element: number): number {
    this.#starts.push(this.#nodes.length);
    this.#elements.push(element);
    return this.#elements.length - 1;
  }

  triangle(a: number, b: number, c: number, face: number): void {
    this.#triangles.push(a);
    this.#triangles.push(b);
    this.#triangles.push(c);
    this.#faces.push(face);
  }

  line(kind: 'edges' | 'features', a: number, b: number): void {
    this.#lines[kind].push(a);
    this.#lines[kind].push(b);
  }

  done(): Surface {
    return {
      starts: this.#starts.copy(),
      nodes: this.#nodes.copy(),
      shares: this.#shares.copy(),
      elements: this.#elements.copy(),
      triangles: this.#triangles.copy(),
      faces: this.#faces.copy(),
      edges: this.#lines.edges.copy(),
      features: this.#lines.features.copy(),
    };
  }
}

/** A node's value may depend on the element. */
type NodalValue = (node: number, element: number) => number;

export function blendAt(
  { starts, nodes, shares, elements }: Surface,
  vertex: number,
  valueAt: NodalValue,
): number {
  let sum = 0;
  for (let k = starts[vertex]; k < starts[vertex + 1]; k++)
    sum += shares[k] * valueAt(nodes[k], elements[vertex]);
  return sum;
}

/** The same at every vertex. */
export function blended(surface: Surface, valueAt: NodalValue): Float64Array {
  const values = new Float64Array(surface.elements.length);
  for (let vertex = 0; vertex < values.length; vertex++)
    values[vertex] = blendAt(surface, vertex, valueAt);
  return values;
}

/** x, y and z of each vertex, from those of each node. */
export function positionsOf(
  { starts, nodes, shares, elements }: Surface,
  places: ArrayLike<number>,
): Float32Array {
  const positions = new Float32Array(3 * elements.length);
  for (let vertex = 0; vertex < elements.length; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let k = starts[vertex]; k < starts[vertex + 1]; k++)
        sum += shares[k] * places[3 * nodes[k] + axis];
      positions[3 * vertex + axis] = sum;
    }
  }
  return positions;
}
