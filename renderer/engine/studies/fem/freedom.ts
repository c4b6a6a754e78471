import type { LoadStep } from '../../mesh/analysis.ts';
import { FACES, nodesOfFace } from '../../mesh/mesh.ts';
import { NO_FACE } from '../../mesh/neighbours.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { constraintsOf } from './constraints.ts';
import { addTerm, Elimination, type Linear } from './elimination.ts';

/** Elements that are joined by whole faces. Without strain they can only move as one. */
export interface Bodies {
  ofElement: Uint32Array;
  count: number;
}

/** A support with a shorter lever than this share of its body's size does not stop it turning. */
const SHORTEST_LEVER = 2e-6;
const MOTIONS = 6;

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

/**
 * A body that a step's supports, equations and shared nodes leave free, if there is one. Its motions
 * are 0 to 2 along the axes, and 3 to 5 about them. Heat has only motion 0, a change of temperature.
 */
export function freeBody(
  model: MeshModel,
  step: LoadStep,
  { ofElement, count }: Bodies,
): { body: number; motions: number[] } | undefined {
  const { mesh, analysis } = model;
  const { coordinates, elementStarts, elementNodes } = mesh;
  const { width, given, dependents } = constraintsOf(model, step);
  const motions =
    width === 1
      ? [0]
      : width === 3
        ? [0, 1, 2, 3, 4, 5]
        : analysis.idealisation === 'axisymmetric'
          ? [1]
          : [0, 1, 5];

  const owners = new Int32Array(mesh.nodeIds.length).fill(-1);
  const joints = new Map<number, [node: number, body: number]>();
  const origins = new Int32Array(count).fill(-1);
  const reaches = new Float64Array(count);
  for (let element = 0; element < ofElement.length; element++) {
    const body = ofElement[element];
    if (origins[body] < 0) origins[body] = elementNodes[elementStarts[element]];
    for (let k = elementStarts[element]; k < elementStarts[element + 1]; k++) {
      const node = elementNodes[k];
      if (owners[node] === body) continue;
      if (owners[node] < 0) owners[node] = body;
      else joints.set(node * count + body, [node, body]);
      for (let axis = 0; axis < 3; axis++) {
        const lever = Math.abs(
          coordinates[3 * node + axis] - coordinates[3 * origins[body] + axis],
        );
        if (lever > reaches[body]) reaches[body] = lever;
      }
    }
  }

  const ownerOf = (unknown: number) => owners.at(Math.floor(unknown / width)) ?? -1;
  const elimination = new Elimination(SHORTEST_LEVER);
  /** Adds a multiple of an unknown, in terms of its body's motions. A node with no element stands for itself. */
  const add = (sum: Linear, unknown: number, factor: number, body = ownerOf(unknown)) => {
    const [node, axis] = [Math.floor(unknown / width), unknown % width];
    if (body < 0) addTerm(sum, MOTIONS * count + unknown, factor);
    for (const motion of body < 0 ? [] : motions) {
      // (θ × r) along an axis takes θ about the next axis, and the lever along the one after.
      const lever = 6 - axis - motion;
      const share =
        motion < 3 || motion - 3 === axis
          ? Number(motion === axis)
          : ((motion % 3 === (axis + 1) % 3 ? 1 : -1) *
              (coordinates[3 * node + lever] - coordinates[3 * origins[body] + lever])) /
            reaches[body];
      addTerm(sum, MOTIONS * body + motion, factor * share);
    }
    return sum;
  };
  const held = new Uint8Array(count);
  const isHeld = (body: number) =>
    (held[body] ||= Number(
      motions.every((motion) => elimination.valueOf(MOTIONS * body + motion)?.size === 0),
    ));
  const blank = (): Linear => new Map();
  const hold = (unknown: number) => {
    const body = ownerOf(unknown);
    if (body < 0 || !isHeld(body)) elimination.require(add(blank(), unknown, 1));
  };

  for (const unknown of given.keys()) hold(unknown);
  for (const { faces, values } of step.faceLoads.filter(({ kind }) => kind === 'film'))
    faces.forEach((face, i) => values[2 * i + 1] > 0 && hold(nodesOfFace(mesh, face)[0]));
  for (const [node, body] of joints.values()) {
    for (let unknown = width * node; unknown < width * (node + 1); unknown++)
      elimination.require(add(add(blank(), unknown, -1, body), unknown, 1));
  }
  for (const [unknown, terms] of dependents) {
    const sum = add(blank(), unknown, -1);
    for (const [other, share] of terms) add(sum, other, share);
    elimination.require(sum);
  }

  for (let body = 0; body < count; body++) {
    const values = motions.map((motion) => elimination.valueOf(MOTIONS * body + motion));
    const moves = (value?: Linear) =>
      !value || [...value.values()].some((share) => Math.abs(share) > SHORTEST_LEVER);
    if (!values.some(moves)) continue;
    const own = motions.filter((_, i) => !values[i]);
    return { body, motions: own.length > 0 ? own : motions.filter((_, i) => moves(values[i])) };
  }
  return undefined;
}
