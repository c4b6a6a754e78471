import { range } from 'd3-array';
import { materialsOf, NO_MATERIAL, type LoadStep } from '../../../mesh/analysis.ts';
import { clustered, middleOf, nearestOf } from '../../../mesh/clusters.ts';
import { coloursOf } from '../../../mesh/colouring.ts';
import { elementLabel, FACES, nodeLabel, nodesOfElement, nodesOfFace } from '../../../mesh/mesh.ts';
import { neighboursOf, outsideFaces } from '../../../mesh/neighbours.ts';
import { firstHit, type Ray } from '../../../mesh/picking.ts';
import { sectionOf } from '../../../mesh/section.ts';
import { boundingFaces, skinOf, type Skin } from '../../../mesh/skin.ts';
import { blendAt, CUT, positionsOf, type Surface } from '../../../mesh/surface.ts';
import { AXES, plus, times, vectorAt } from '../../../mesh/vectors.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { remembered } from '../../../remembered.ts';
import { counted, formatNumber, formatValue } from '../../../wording.ts';
import {
  contoured,
  drawingOf,
  grouped,
  hullOf,
  poseOf,
  type Drawing,
  type Pose,
  type Tag,
} from './drawing.ts';
import { NO_MATERIAL_NAME } from './key.ts';
import { fieldOf, QUANTITIES, type QuantityName } from './quantities.ts';
import { describePlace, readingsAt, type NodeReadings } from './readings.ts';
import type { Solution } from '../solution.ts';
import {
  bodyLoadWords,
  conditionSymbols,
  reactionSymbols,
  type Mark,
  type Symbols,
} from './symbols.ts';

const GROUPINGS = { materials: 'Materials', colours: 'Assembly colours' };
export type Colouring = QuantityName | keyof typeof GROUPINGS;

export function titleOf(colouring: Colouring): string {
  return colouring === 'materials' || colouring === 'colours'
    ? GROUPINGS[colouring]
    : QUANTITIES[colouring].title;
}

/** What is above `position` along the axis is taken away, or what is below if it is `flipped`. */
export interface Cut {
  axis: number;
  position: number;
  flipped: boolean;
}

export interface Look {
  step: number;
  colouring: Colouring;
  low?: number;
  high?: number;
  scale: number | 'auto';
  cut?: Cut;
  conditions: boolean;
  reactions: boolean;
}

export type PlacedSymbols = Symbols<Omit<Mark, 'nodes'> & { point: number[] }>;

export interface Scenery extends Drawing {
  /** Points of the whole part, deformed and not, however it is cut. */
  hull: Float32Array;
  /** The undeformed part's features, as pairs of points. */
  outline: Float32Array;
  symbols: PlacedSymbols[];
  notes: string[];
}

/** Some elements, to be seen through the rest. */
export interface Highlight {
  positions: Float32Array;
  triangles: Uint32Array;
  features: Uint32Array;
  rings: number[][];
}

export interface Touch {
  point: number[];
  face: number;
  /** The nearest. */
  node: number;
  words: string;
}

/** Fewer than this share of the elements could be overlooked, and are ringed. */
const FEW = 0.05;
/** In a drawing whose diagonal is 1, what is deeper than this is hidden. */
const SKIN_DEPTH = 1e-3;

/** A model on show. It keeps what it has worked out, and answers questions about its last drawing. */
export class Exhibit {
  readonly model: MeshModel;
  readonly #materials: Uint32Array;
  readonly #across: Uint32Array;
  readonly #rest: Pose;
  #shown?: { surface: Surface; pose: Pose; drawing: Drawing; cut?: Cut; solution?: Solution };

  constructor(model: MeshModel) {
    this.model = model;
    this.#materials = materialsOf(model.analysis, model.mesh.elementIds.length);
    this.#across = neighboursOf(model.mesh);
    this.#rest = poseOf(model.mesh);
  }

  readonly #colours = remembered(() => coloursOf(this.model.mesh));
  readonly #skin = remembered((groups: Uint32Array) => {
    const faces = boundingFaces(this.model.mesh, { across: this.#across });
    return skinOf(this.model.mesh, faces, this.#materials, groups);
  });
  readonly #section = remembered((skin: Skin, axis: number, position: number, sign: number) =>
    sectionOf(this.model.mesh, skin, { normal: times(AXES[axis], sign), offset: sign * position }),
  );
  readonly #pose = remembered((scale: Look['scale'], solution?: Solution) =>
    poseOf(this.model.mesh, solution, scale),
  );
  readonly #field = remembered((solution: Solution, quantity: QuantityName) =>
    fieldOf(solution, quantity),
  );
  readonly #hull = remembered((skin: Skin, { places }: Pose) =>
    Float32Array.from(
      [places, this.#rest.places].flatMap((each) => [...hullOf(positionsOf(skin, each))]),
    ),
  );
  readonly #outline = remembered((surface: Surface) => {
    const positions = positionsOf(surface, this.#rest.places);
    return Float32Array.from(
      [...surface.features].flatMap((vertex) => vectorAt(positions, vertex)),
    );
  });
  readonly #setting = remembered(() => ({
    model: this.model,
    outside: outsideFaces(this.#across),
    places: this.#rest.places,
  }));
  readonly #conditions = remembered((step: LoadStep) => conditionSymbols(this.#setting(), step));
  readonly #reactions = remembered((solution: Solution) =>
    reactionSymbols(this.#setting(), solution),
  );

  draw(look: Look, solution?: Solution): Scenery {
    const { mesh, analysis } = this.model;
    const { colouring, cut } = look;
    const skin = this.#skin(colouring === 'colours' ? this.#colours().colours : this.#materials);
    const surface = cut ? this.#section(skin, cut.axis, cut.position, cut.flipped ? -1 : 1) : skin;
    const pose = this.#pose(look.scale, solution);
    const drawing = drawingOf(mesh, surface, pose, this.#paint(look, surface, pose, solution));
    this.#shown = { surface, pose, drawing, cut, solution };

    const step = look.conditions ? analysis.steps.at(look.step) : undefined;
    const symbols = [
      ...(step ? this.#conditions(step) : []),
      ...(look.reactions && solution?.reactions.nodes.length ? [this.#reactions(solution)] : []),
    ];
    return {
      ...drawing,
      hull: this.#hull(skin, pose),
      outline: pose.deformation === 0 ? new Float32Array() : this.#outline(surface),
      symbols: symbols.map((each) => ({
        ...each,
        marks: each.marks
          .filter(({ nodes }) => !this.#isCutAway(nodes[0]))
          .map(({ nodes, ...mark }) => ({ ...mark, point: middleOf(pose.places, nodes) })),
      })),
      notes: [
        ...(analysis.steps.length > 1 ? [analysis.steps[look.step].name] : []),
        ...(step ? bodyLoadWords(step) : []),
        ...(cut ? [`Cut at ${'xyz'[cut.axis]} = ${Number(cut.position.toPrecision(7))}`] : []),
      ],
    };
  }

  highlight(elements: Uint32Array): Highlight {
    const { mesh } = this.model;
    const { places } = this.#rest;
    const skin = skinOf(
      mesh,
      boundingFaces(mesh, { elements, across: this.#across }),
      this.#materials,
    );
    const middle = (index: number) => middleOf(places, [...nodesOfElement(mesh, elements[index])]);
    const areFew = elements.length <= Math.max(1, FEW * mesh.elementIds.length);
    return {
      positions: positionsOf(skin, places),
      triangles: skin.triangles,
      features: skin.features,
      rings: areFew ? clustered(elements.length, middle).map(([first]) => middle(first)) : [],
    };
  }

  touch(ray: Ray): Touch | undefined {
    if (!this.#shown) return undefined;
    const { surface, pose, drawing, solution } = this.#shown;
    const hit = firstHit(drawing.positions, surface.triangles, ray);
    if (!hit) return undefined;
    const { mesh, analysis } = this.model;
    const point = plus(ray.point, ray.direction, hit.distance);
    const face = surface.faces[hit.triangle];
    const element = Math.floor(face / FACES);
    const isWhole = drawing.isPlane || face % FACES === CUT;
    const nodes = isWhole ? [...nodesOfElement(mesh, element)] : nodesOfFace(mesh, face);
    const node = nearestOf(pose.places, nodes, point);
    const material = this.#materials[element];
    const words = [
      `node ${nodeLabel(mesh, node)} at (${describePlace(mesh, node)})`,
      `element ${elementLabel(mesh, element)}`,
      ...(material === NO_MATERIAL ? [] : [analysis.materials[material].name]),
    ];
    if (solution && 'quantity' in drawing.key) {
      const { quantity } = drawing.key;
      const { valueAt } = this.#field(solution, quantity);
      const value = hit.shares.reduce((sum, share, k) => {
        const vertex = surface.triangles[3 * hit.triangle + k];
        return sum + share * blendAt(surface, vertex, (each) => valueAt(each, material));
      }, 0);
      words.unshift(`${QUANTITIES[quantity].title} ${formatValue(value)}`);
    }
    return { point, face, node, words: words.join('  ·  ') };
  }

  pin(node: number): { tag: Tag; readings: NodeReadings } {
    const readings = readingsAt(this.model, node, this.#shown?.solution);
    const point = vectorAt((this.#shown?.pose ?? this.#rest).places, node);
    return { readings, tag: { node, point, words: `Node ${readings.label}` } };
  }

  /** Whether a tag is out of sight of an eye that looks in this direction. */
  hides({ node, point }: Tag, direction: number[]): boolean {
    if (!this.#shown || this.#shown.drawing.isPlane) return false;
    const { positions, triangles } = this.#shown.drawing;
    const distance = firstHit(positions, triangles, { point, direction })?.distance ?? 0;
    return distance < -SKIN_DEPTH || this.#isCutAway(node);
  }

  #isCutAway(node: number): boolean {
    const cut = this.#shown?.cut;
    if (!cut) return false;
    const beyond = this.model.mesh.coordinates[3 * node + cut.axis] - cut.position;
    return (cut.flipped ? -beyond : beyond) > 1e-6 * this.#rest.size;
  }

  #paint({ colouring, low, high }: Look, surface: Surface, pose: Pose, solution?: Solution) {
    const { mesh, analysis } = this.model;
    const materials = this.#materials;
    if (colouring === 'colours') {
      const { colours, count } = this.#colours();
      const sizes = range(count).fill(0);
      for (const colour of colours) sizes[colour]++;
      const names = sizes.map((size, i) => `${formatNumber(i + 1)}: ${counted(size, 'element')}`);
      return grouped(surface, colours, counted(count, 'assembly colour'), names);
    }
    if (colouring !== 'materials' && solution) {
      const field = this.#field(solution, colouring);
      return contoured({ mesh, materials, field }, surface, pose, { low, high });
    }
    const names = analysis.materials.map(({ name }) => name);
    if (materials.includes(NO_MATERIAL)) names.push(NO_MATERIAL_NAME);
    return grouped(surface, materials, GROUPINGS.materials, names);
  }
}
