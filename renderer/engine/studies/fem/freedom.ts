import { group, maxIndex } from 'd3-array';
import type { LoadStep } from '../../mesh/analysis.ts';
import { FACES, nodesOfFace, SHAPES, type Mesh } from '../../mesh/mesh.ts';
import { NO_FACE } from '../../mesh/neighbours.ts';
import { AXES, cross, minus, times, vectorAt } from '../../mesh/vectors.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { constraintsOf } from './constraints.ts';
import { addTerm, Elimination, type Linear } from './elimination.ts';

/** Elements that are joined by whole faces. Without strain they can only move as one. */
export interface Bodies {
  ofElement: Uint32Array;
  count: number;
}

/** Motions are 0 to 2 along the axes, and 3 to 5 about them. Heat has only motion 0, a change of temperature. */
export type Freedom = { body: number; motions: number[]; isOblique: boolean } | { node: number };

interface Along {
  node: number;
  direction: number[];
}

const MOTIONS = 6;
/**
 * Coordinates are rounded, so nodes on a line are never quite on it. A lever must be this share of its
 * body's shortest edge to stop it turning, and lie within these shares of its size.
 */
const LEVER = { ofEdge: 0.01, least: 2e-6, most: 1e-3 };

export function bodiesOf(across: Uint32Array): Bodies {
  const ofElement = new Uint32Array(across.length / FACES).fill(NO_FACE);
  const queue = new Uint32Array(ofElement.length);
  let [count, end] = [0, 0];
  for (let seed = 0, next = 0; seed < ofElement.length; seed++) {
    if (ofElement[seed] !== NO_FACE) continue;
    ofElement[(queue[end++] = seed)] = count;
    for (; next < end; next++) {
      for (let face = FACES * queue[next]; face < FACES * (queue[next] + 1); face++) {
        const other = Math.floor(across[face] / FACES);
        if (across[face] < NO_FACE && ofElement[other] === NO_FACE)
          ofElement[(queue[end++] = other)] = count;
      }
    }
    count++;
  }
  return { ofElement, count };
}

/** Each node's first body, the nodes that others share, and each body's first node, size and shortest edge. */
function survey(
  { nodeIds, coordinates, elementTypes, elementStarts, elementNodes }: Mesh,
  { ofElement, count }: Bodies,
) {
  const owners = new Int32Array(nodeIds.length).fill(-1);
  const joints = new Map<number, [node: number, body: number]>();
  const origins = new Int32Array(count).fill(-1);
  const [reaches, edges] = [new Float64Array(count), new Float64Array(count).fill(Infinity)];
  const apart = (a: number, b: number) =>
    Math.max(
      Math.abs(coordinates[3 * a] - coordinates[3 * b]),
      Math.abs(coordinates[3 * a + 1] - coordinates[3 * b + 1]),
      Math.abs(coordinates[3 * a + 2] - coordinates[3 * b + 2]),
    );
  for (let element = 0; element < ofElement.length; element++) {
    const body = ofElement[element];
    const start = elementStarts[element];
    if (origins[body] < 0) origins[body] = elementNodes[start];
    for (let k = start; k < elementStarts[element + 1]; k++) {
      const node = elementNodes[k];
      if (owners[node] === body) continue;
      if (owners[node] < 0) owners[node] = body;
      else joints.set(node * count + body, [node, body]);
      reaches[body] = Math.max(reaches[body], apart(node, origins[body]));
    }
    for (const edge of SHAPES[elementTypes[element]].edges)
      edges[body] = Math.min(
        edges[body],
        apart(elementNodes[start + edge[0]], elementNodes[start + edge[1]]) || Infinity,
      );
  }
  return { owners, joints: [...joints.values()], origins, reaches, edges };
}

/** The places of the rows that span all the others to within `tolerance`, the farthest from the rest first. It uses them up. */
function spanning(rows: number[][], tolerance: number): number[] {
  const chosen: number[] = [];
  for (;;) {
    const squares = rows.map((row) => row.reduce((sum, value) => sum + value * value, 0));
    const best = maxIndex(squares);
    if (!(squares[best] > tolerance ** 2)) return chosen;
    chosen.push(best);
    const pivot = [...rows[best]];
    for (const row of rows) {
      const share = row.reduce((sum, value, i) => sum + value * pivot[i], 0) / squares[best];
      for (let i = 0; i < row.length; i++) row[i] -= share * pivot[i];
    }
  }
}

/** What a step's supports, equations and shared nodes leave free, if anything. */
export function freedomOf(model: MeshModel, step: LoadStep, bodies: Bodies): Freedom | undefined {
  const { mesh, analysis } = model;
  const { width, given, skewed, dependents } = constraintsOf(model, step);
  const { owners, joints, origins, reaches, edges } = survey(mesh, bodies);
  const planar = analysis.idealisation === 'axisymmetric' ? [1] : [0, 1, 5];
  const motions = width === 1 ? [0] : width === 3 ? [0, 1, 2, 3, 4, 5] : planar;
  const order = width * owners.length;

  /** How far a node goes along a direction, in each motion of a body: d·t + (r × d)·θ. */
  const sharesOf = (node: number, direction: number[], body: number) => {
    const lever = times(
      minus(vectorAt(mesh.coordinates, node), vectorAt(mesh.coordinates, origins[body])),
      1 / reaches[body],
    );
    const shares = [...direction, ...cross(lever, direction)];
    return motions.map((motion) => shares[motion]);
  };
  /** Adds a multiple of that. A node with no element stands for itself. */
  const add = (sum: Linear, { node, direction }: Along, factor: number, body = owners[node]) => {
    const [first, own] =
      body < 0
        ? [MOTIONS * (bodies.count + node), [0, 1, 2].slice(0, width)]
        : [MOTIONS * body, motions];
    (body < 0 ? direction : sharesOf(node, direction, body)).forEach(
      (share, i) => i < own.length && addTerm(sum, first + own[i], factor * share),
    );
    return sum;
  };
  const alongOf = (unknown: number): Along =>
    unknown < order
      ? { node: Math.floor(unknown / width), direction: AXES[unknown % width] }
      : skewed[unknown - order];
  const elimination = new Elimination(LEVER.least);
  /** Requires the few of these that say all that they do. With an `other` body, they tie it to their own. */
  const hold = (all: Along[], other?: number) => {
    for (const [body, list] of group(all, ({ node }) => owners[node])) {
      const tolerance = Math.min(
        LEVER.most,
        Math.max(LEVER.least, (LEVER.ofEdge * edges[body]) / reaches[body]),
      );
      const rows =
        body < 0
          ? list.keys()
          : spanning(
              list.map(({ node, direction }) => sharesOf(node, direction, body)),
              tolerance,
            );
      for (const row of rows) {
        const sum = add(new Map(), list[row], 1);
        elimination.require(other === undefined ? sum : add(sum, list[row], -1, other));
      }
    }
  };

  const films = step.faceLoads.flatMap(({ kind, faces, values }) =>
    kind === 'film' ? [...faces].filter((_, i) => values[2 * i + 1] > 0) : [],
  );
  hold([...given.keys(), ...films.map((face) => nodesOfFace(mesh, face)[0])].map(alongOf));
  for (const [body, shared] of group(joints, ([, body]) => body))
    hold(
      shared.flatMap(([node]) => AXES.slice(0, width).map((direction) => ({ node, direction }))),
      body,
    );
  for (const [unknown, terms] of dependents) {
    const sum = add(new Map(), alongOf(unknown), -1);
    for (const [other, share] of terms) add(sum, alongOf(other), share);
    // What a skewed support alone implies cancels, and must not be taken for one more support.
    if ([...sum.values()].some((share) => Math.abs(share) > 1e-12)) elimination.require(sum);
  }

  const moves = (unknown: number) =>
    [...(elimination.valueOf(unknown)?.values() ?? [1])].some(
      (share) => Math.abs(share) > LEVER.least,
    );
  for (let body = 0; body < bodies.count; body++) {
    const moving = motions.filter((motion) => moves(MOTIONS * body + motion));
    const own = moving.filter((motion) => !elimination.valueOf(MOTIONS * body + motion));
    const isOblique =
      own.length > 0 &&
      moving.some(
        (motion) => !own.includes(motion) && (motion >= 3 || own.every((each) => each < 3)),
      );
    if (moving.length > 0) return { body, motions: own.length > 0 ? own : moving, isOblique };
  }
  const node = owners.findIndex(
    (body, node) =>
      body < 0 &&
      AXES.some((_, axis) => axis < width && moves(MOTIONS * (bodies.count + node) + axis)),
  );
  return node < 0 ? undefined : { node };
}
