import { blankGraph, type Graph } from '../../linalg/graph.ts';
import { eachFacePoint, type FacePoint } from '../../mesh/face-points.ts';
import { FACES, nodesOfElement } from '../../mesh/mesh.ts';
import { NO_FACE } from '../../mesh/neighbours.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import type { Units } from '../fem/solver/units.ts';
import { cellOf, faceOrder } from './cells.ts';
import { ownerOf, type Regions } from './regions.ts';

/** Points at which the shape functions are wanted, each in a cell or on a face. */
export class Samples {
  /** x, y and z of each. */
  readonly positions: number[] = [];
  /** What each asks of its sites. See `Regions.ruleOn`. */
  readonly rules: number[] = [];
  /** Each has `own` of these two: the sites of its cell or face, and their shares in its position. */
  readonly sites: number[] = [];
  readonly shares: number[] = [];
  readonly own: number;
  readonly #model: MeshModel;
  readonly #regions: Regions;

  constructor(model: MeshModel, regions: Regions, own: number) {
    [this.#model, this.#regions, this.own] = [model, regions, own];
  }

  get count(): number {
    return this.rules.length;
  }

  addCell(element: number): void {
    const { mesh } = this.#model;
    const { points, functions } = cellOf(mesh.elementTypes[element]);
    const nodes = [...nodesOfElement(mesh, element)];
    const sites = nodes.map((node) => this.#regions.siteOf(element, node));
    for (let point = 0; point < points; point++)
      this.#add(
        nodes,
        sites,
        nodes.map((_, a) => functions[4 * (point * nodes.length + a)]),
        this.#regions.ruleIn(element),
      );
  }

  /** `visit` gets each point just before it is added. */
  addFaces(faces: Uint32Array, visit?: (point: FacePoint) => void): void {
    const regions = this.#regions;
    let [latest, rule, sites]: [number, number, number[]] = [-1, 0, []];
    const add = (point: FacePoint) => {
      const { index, nodes, shares } = point;
      if (index !== latest) {
        const element = ownerOf(regions.leading(faces[(latest = index)]));
        sites = nodes.map((node) => regions.siteOf(element, node));
        rule = regions.ruleOn(faces[index], nodes);
      }
      visit?.(point);
      this.#add(nodes, sites, shares, rule);
    };
    eachFacePoint(this.#model, faces, add, faceOrder);
  }

  #add(nodes: number[], sites: number[], shares: number[], rule: number): void {
    const { coordinates } = this.#model.mesh;
    for (let axis = 0; axis < 3; axis++) {
      const origin = coordinates[3 * nodes[0] + axis];
      let offset = 0;
      for (let a = 1; a < nodes.length; a++)
        offset += shares[a] * (coordinates[3 * nodes[a] + axis] - origin);
      this.positions.push(origin + offset);
    }
    for (let a = 0; a < this.own; a++) {
      this.sites.push(sites[a < nodes.length ? a : 0]);
      this.shares.push(a < nodes.length ? shares[a] : 0);
    }
    this.rules.push(rule);
  }
}

/** What the gradients of some cells are made from. */
export interface Stencils {
  /** They begin with the cells' integration points. */
  samples: Samples;
  /** Each cell's samples: its own points, and then those of its faces. */
  terms: Graph;
  /** For each term, its offset from the cell's first point and its outward area, in the domain's units. */
  geometry: Float64Array;
}

/** The cells are of one type. Two that share a face share its samples. */
export function stencilsOf(
  model: MeshModel,
  regions: Regions,
  units: Units,
  elements: Uint32Array,
): Stencils {
  const { nodes, points, shape } = cellOf(model.mesh.elementTypes[elements[0]]);
  const samples = new Samples(model, regions, nodes);
  const facesOf = (element: number) =>
    shape.faces
      .map((_, place) => FACES * element + place)
      .filter((face) => regions.across[face] !== NO_FACE);
  const sampled = new Map<number, number[]>();
  for (const element of elements) {
    samples.addCell(element);
    for (const face of facesOf(element)) sampled.set(regions.leading(face), []);
  }
  const inner = samples.count;
  const faces = Uint32Array.from(sampled.keys());
  const areas: number[] = [];
  const unit = units.thickness * units.length ** (shape.dimension - 1);
  samples.addFaces(faces, ({ index, area, normal }) => {
    sampled.get(faces[index])?.push(samples.count);
    const size = area / regions.thicknessOf(ownerOf(faces[index])) / unit;
    areas.push(size * normal[0], size * normal[1], size * normal[2]);
  });

  const most =
    shape.faces.length * Math.max(...new Set(Array.from(sampled.values(), ({ length }) => length)));
  const terms = blankGraph(elements.length, samples.count, elements.length * (points + most));
  const geometry = new Float64Array(6 * terms.indices.length);
  const { positions } = samples;
  let at = terms.indices[0];
  elements.forEach((element, cell) => {
    const add = (sample: number, depth: number) => {
      for (let axis = 0; axis < shape.dimension; axis++) {
        geometry[6 * at + axis] =
          (positions[3 * sample + axis] - positions[3 * cell * points + axis]) / units.length;
        if (depth !== 0) geometry[6 * at + 3 + axis] = depth * areas[3 * (sample - inner) + axis];
      }
      terms.indices[at++] = sample;
    };
    for (let point = 0; point < points; point++) add(cell * points + point, 0);
    for (const face of facesOf(element)) {
      const leading = regions.leading(face);
      const depth = (leading === face ? 1 : -1) * regions.thicknessOf(element);
      for (const sample of sampled.get(leading) ?? []) add(sample, depth);
    }
    terms.indices[cell + 1] = at;
  });
  return { samples, terms: { ...terms, indices: terms.indices.subarray(0, at) }, geometry };
}
