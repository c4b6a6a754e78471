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

class List<Values extends Uint32Array | Float64Array> {
  values: Values;
  length: number;

  constructor(values: Values) {
    this.values = values;
    this.length = values.length;
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const grown = new (this.values.constructor as new (length: number) => Values)(
        2 * this.length + 1024,
      );
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = value;
  }

  done(): Values {
    return this.values.slice(0, this.length) as Values;
  }
}

/** A surface as it is made. It may start with the vertices of another. */
export class SurfaceDraft {
  readonly edges = new List<Uint32Array>(new Uint32Array());
  readonly features = new List<Uint32Array>(new Uint32Array());
  readonly #triangles = new List<Uint32Array>(new Uint32Array());
  readonly #faces = new List<Uint32Array>(new Uint32Array());
  readonly #starts: List<Uint32Array>;
  readonly #nodes: List<Uint32Array>;
  readonly #shares: List<Float64Array>;
  readonly #elements: List<Uint32Array>;

  constructor(from?: Surface) {
    this.#starts = new List(from?.starts ?? new Uint32Array(1));
    this.#nodes = new List(from?.nodes ?? new Uint32Array());
    this.#shares = new List(from?.shares ?? new Float64Array());
    this.#elements = new List(from?.elements ?? new Uint32Array());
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
    this[kind].push(a);
    this[kind].push(b);
  }

  done(): Surface {
    return {
      starts: this.#starts.done(),
      nodes: this.#nodes.done(),
      shares: this.#shares.done(),
      elements: this.#elements.done(),
      triangles: this.#triangles.done(),
      faces: this.#faces.done(),
      edges: this.edges.done(),
      features: this.features.done(),
    };
  }
}

/** At each vertex, the blend of values at the nodes. A node's value may depend on the element. */
export function blended(
  { starts, nodes, shares, elements }: Surface,
  valueAt: (node: number, element: number) => number,
): Float64Array {
  const values = new Float64Array(elements.length);
  for (let vertex = 0; vertex < values.length; vertex++) {
    for (let k = starts[vertex]; k < starts[vertex + 1]; k++)
      values[vertex] += shares[k] * valueAt(nodes[k], elements[vertex]);
  }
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
