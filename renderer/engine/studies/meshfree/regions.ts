import { sectionsOf, type LoadStep } from '../../mesh/analysis.ts';
import { eachFacePoint, type FacePoint } from '../../mesh/face-points.ts';
import type { Graph } from '../../linalg/graph.ts';
import { dimensionOf, FACES, nodesOfElement, SHAPES } from '../../mesh/mesh.ts';
import { neighboursOf, NO_FACE, OUTSIDE, outsideFaces } from '../../mesh/neighbours.ts';
import { dot, minus, plus, vectorAt } from '../../mesh/vectors.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { axesIn } from '../fem/frames.ts';
import { bodiesOf } from '../fem/freedom.ts';
import type { Layout } from '../fem/solver/layout.ts';
import { THICKNESS, type Properties } from '../fem/solver/properties.ts';
import { sitesOf } from '../fem/solver/recovery.ts';
import { metricOf, sliversOf, type Metric } from './metric.ts';
import { FRONT, PLAIN } from './sampling.ts';

/** Cosines between the normals of two faces: at the front of a slit, and at a corner that is sharp. */
const [OPPOSED, SHARP] = [-0.5, 0.5];

/**
 * Which nodes a fit may take. A region is a connected stretch of one material and thickness, within
 * which strain is smooth. A node has a site in each of its regions, and a fit takes those of one.
 */
export class Regions {
  /** Like the layout's connectivity. */
  readonly sites: Graph;
  /** For each site: its node's place, and a bit for each axis that is held, with `FRONT`. */
  readonly traits: Uint32Array;
  /** For each face, that of the next cell if it has the same nodes. */
  readonly across: Uint32Array;
  readonly metric: Metric;
  readonly #slivers: Uint8Array;
  readonly #model: MeshModel;
  readonly #properties: Properties;
  /** Each element's place in the layout. */
  readonly #ranks: Uint32Array;
  readonly #held: Uint8Array;
  /** The nodes that have a force of their own, or are in an equation. */
  readonly #singled: Uint8Array;
  readonly #mismatched = new Set<number>();

  constructor(model: MeshModel, layout: Layout, properties: Properties, step: LoadStep) {
    const { mesh, analysis } = model;
    [this.#model, this.#properties] = [model, properties];
    this.metric = metricOf(mesh);
    this.#slivers = sliversOf(mesh, this.metric);
    this.across = this.#matches();
    const sections = sectionsOf(analysis, mesh.elementIds.length);
    const isAlike = (a: number, b: number) =>
      analysis.sections[sections[a]].material === analysis.sections[sections[b]].material &&
      this.thicknessOf(a) === this.thicknessOf(b);
    const within = this.across.map((other, face) =>
      other >= NO_FACE || isAlike(ownerOf(face), ownerOf(other)) ? other : OUTSIDE,
    );

    this.#ranks = new Uint32Array(layout.elements.length);
    layout.elements.forEach((element, rank) => (this.#ranks[element] = rank));
    const { sites, further } = sitesOf(layout, bodiesOf(within).ofElement);
    this.sites = { ...layout.connectivity, ...sites };

    this.#held = heldIn(model, step);
    this.#singled = new Uint8Array(mesh.nodeIds.length);
    for (const { nodes } of [
      ...analysis.equations,
      ...analysis.steps.map(({ nodalLoads }) => nodalLoads),
    ])
      for (const node of nodes) this.#singled[node] = 1;
    this.traits = new Uint32Array(2 * sites.columns);
    for (let site = 0; site < sites.columns; site++) {
      const place = site < layout.nodes.length ? site : further[site - layout.nodes.length].place;
      this.traits[2 * site] = place;
      this.traits[2 * site + 1] = this.#held[layout.nodes[place]];
    }
    this.#markFronts(within);
  }

  thicknessOf(element: number): number {
    return this.#kindOf(element)[THICKNESS];
  }

  siteOf(element: number, node: number): number {
    const { indices } = this.sites;
    const own = nodesOfElement(this.#model.mesh, element).indexOf(node);
    return indices[indices[this.#ranks[element]] + own];
  }

  /** Two cells take their face's displacement from one side. Between regions, that is the stiffer. */
  leading(face: number): number {
    const other = this.across[face];
    if (other >= NO_FACE) return face;
    const [ours, theirs] = [face, other].map((side) => {
      const kind = this.#kindOf(ownerOf(side));
      return kind[1] * kind[THICKNESS];
    });
    return ours > theirs || (ours === theirs && face < other) ? face : other;
  }

  ruleIn(element: number): number {
    return this.#slivers[element] ? PLAIN : 0;
  }

  /**
   * The traits that a fit on a face asks of its sites. A supported face takes only nodes that are held
   * as it is, so it stays put between them. Forces and equations all over a face were worked out for
   * its own interpolation, which it therefore keeps.
   */
  ruleOn(face: number, nodes: number[]): number {
    const singled = nodes.reduce((count, node) => count + this.#singled[node], 0);
    const isOuter = this.across[face] >= NO_FACE;
    const sides = isOuter ? [face] : [face, this.across[face]];
    if (sides.some((side) => this.#slivers[ownerOf(side)])) return PLAIN;
    if (this.#mismatched.has(face) || (isOuter && singled >= dimensionOf(this.#model.mesh)))
      return PLAIN;
    return nodes.reduce((axes, node) => axes & this.#held[node], 0b111);
  }

  #kindOf(element: number): number[] {
    return this.#properties.kinds[this.#properties.kindOf[element]];
  }

  #matches(): Uint32Array {
    const { mesh } = this.#model;
    const sizeOf = (face: number) =>
      SHAPES[mesh.elementTypes[ownerOf(face)]].faces[face % FACES].length;
    return neighboursOf(mesh).map((other, face) => {
      if (other >= NO_FACE || sizeOf(face) === sizeOf(other)) return other;
      this.#mismatched.add(face);
      return OUTSIDE;
    });
  }

  /** Marks the fronts of slits, and sharp re-entrant corners. */
  #markFronts(within: Uint32Array): void {
    const faces = outsideFaces(within);
    const { coordinates } = this.#model.mesh;
    const seen = new Map<number, Plane[]>();
    const mark = ({ index, nodes, shares, normal }: FacePoint) => {
      const middle = nodes.reduce(
        (sum, node, a) => plus(sum, vectorAt(coordinates, node), shares[a]),
        [0, 0, 0],
      );
      for (const node of nodes) {
        const site = this.siteOf(ownerOf(faces[index]), node);
        const others = seen.get(site) ?? [];
        if (others.some((other) => encloses(other, { middle, normal })))
          this.traits[2 * site + 1] |= FRONT;
        seen.set(site, [...others, { middle, normal }]);
      }
    };
    eachFacePoint(this.#model, faces, mark, () => 1);
  }
}

type Plane = Record<'middle' | 'normal', number[]>;

/** Whether two faces that meet have a narrow wedge of the outside between them. */
function encloses(a: Plane, b: Plane): boolean {
  const cosine = dot(a.normal, b.normal);
  return (
    cosine < OPPOSED ||
    (cosine < SHARP && dot(minus(b.middle, a.middle), minus(a.normal, b.normal)) > 0)
  );
}

export const ownerOf = (face: number) => Math.floor(face / FACES);

function heldIn(model: MeshModel, { fixed }: LoadStep): Uint8Array {
  const [axisOf, dimension] = [axesIn(model, 'elasticity'), dimensionOf(model.mesh)];
  const held = new Uint8Array(model.mesh.nodeIds.length);
  fixed.nodes.forEach((node, i) => {
    if (axisOf(node, fixed.axes[i]).slice(0, dimension).some(Boolean))
      held[node] |= 1 << fixed.axes[i];
  });
  return held;
}
