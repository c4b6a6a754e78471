import { InputError } from '../../errors.ts';
import {
  NO_MATERIAL,
  sectionsOf,
  type BodyLoad,
  type LoadStep,
  type Material,
} from '../../mesh/analysis.ts';
import {
  boxOf,
  dimensionOf,
  elementLabel,
  FACES,
  nodeLabel,
  nodesOfFace,
  type Mesh,
} from '../../mesh/mesh.ts';
import { neighboursOf, NO_FACE } from '../../mesh/neighbours.ts';
import { orientationOf } from '../../mesh/orientation.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import { fieldOf } from './solver/properties.ts';
import { bodiesOf, freedomOf } from './freedom.ts';

/** Why a model can give no numbers. `elements` are the places of those at fault. */
export interface Fault {
  message: string;
  elements: Uint32Array;
}

const NAMED = 5;
const sentence = new Intl.ListFormat('en-GB');

export function faultOf(model: MeshModel, across = neighboursOf(model.mesh)): Fault | undefined {
  try {
    return (
      misshapen(model, across) ?? unassigned(model) ?? misloaded(model) ?? unheld(model, across)
    );
  } catch (error) {
    if (error instanceof InputError) return { message: error.message, elements: new Uint32Array() };
    throw error;
  }
}

function misshapen({ mesh, analysis }: MeshModel, across: Uint32Array): Fault | undefined {
  const turns = new Int8Array(mesh.elementIds.length).map((_, element) =>
    orientationOf(mesh, element),
  );
  // A plane element may run either way round, unless that lays it over its neighbour.
  const usual = turns.reduce((sum, turn) => sum + turn, 0) < 0 ? -1 : 1;
  const overlaps = (element: number) =>
    across
      .subarray(FACES * element, FACES * (element + 1))
      .some(
        (other, place) =>
          other < NO_FACE &&
          turns[Math.floor(other / FACES)] === usual &&
          nodesOfFace(mesh, other)[0] !== nodesOfFace(mesh, FACES * element + place)[0],
      );
  const isSolid = dimensionOf(mesh) === 3;
  const inverted = faultIn(
    mesh,
    (element) =>
      isSolid
        ? turns[element] < 1
        : turns[element] === 0 || (turns[element] !== usual && overlaps(element)),
    (names) => `Inverted or flat: ${names}. Check the order of the nodes, or mesh it again.`,
  );
  if (inverted || analysis.idealisation !== 'axisymmetric') return inverted;
  const [[, radius]] = boxOf(mesh);
  const { elementNodes, elementStarts, coordinates } = mesh;
  return faultIn(
    mesh,
    (element) =>
      elementNodes
        .subarray(elementStarts[element], elementStarts[element + 1])
        .some((node) => coordinates[3 * node] < -1e-6 * radius),
    (names) =>
      `At a negative radius: ${names}. In an axisymmetric model x is the radius, and y is the axis.`,
  );
}

function unassigned({ mesh, analysis }: MeshModel): Fault | undefined {
  const { sections, materials, steps } = analysis;
  // A bare mesh is not at fault: it is just not ready.
  if (steps.length === 0) return undefined;
  const owners = sectionsOf(analysis, mesh.elementIds.length);
  const weighed = new Set<number>();
  for (const { kind, elements } of steps.flatMap(({ bodyLoads }) => bodyLoads))
    if (kind !== 'source') for (const element of elements) weighed.add(owners[element]);
  const flaws = sections.map(({ material, thickness }, section) => {
    const flaw = flawIn(materials[material], steps, weighed.has(section));
    if (flaw) return `Material ${materials[material].name} ${flaw}`;
    return thickness > 0 || !analysis.idealisation?.startsWith('plane')
      ? undefined
      : 'A section needs a thickness above 0';
  });
  const flaw = flaws[owners.find((section) => flaws[section] !== undefined) ?? -1];
  return (
    faultIn(
      mesh,
      (element) => owners[element] === NO_MATERIAL,
      (names) => `No material: ${names}. Every element needs a section or a material.`,
    ) ??
    (flaw
      ? faultIn(
          mesh,
          (element) => flaws[owners[element]] === flaw,
          (names) => `${flaw}. It makes up ${names}.`,
        )
      : undefined)
  );
}

function flawIn(
  { elastic, conductivity, density }: Material,
  steps: LoadStep[],
  isWeighed: boolean,
) {
  if (steps.some(({ physics }) => physics === 'heat')) {
    if (!conductivity) return 'has no conductivity';
    if (!conductivity[0].values.every((value) => value > 0)) return 'needs a conductivity above 0';
  }
  if (!steps.some(({ physics }) => physics === 'elasticity')) return undefined;
  if (!elastic) return "has no Young's modulus";
  for (const [modulus, ratio] of elastic.map(({ values }) => values)) {
    if (!(modulus > 0)) return "needs a Young's modulus above 0";
    if (!(ratio > -1 && ratio < 0.5))
      return `has a Poisson's ratio of ${formatNumber(ratio)}, which must be above −1 and below 0.5`;
  }
  return isWeighed && !density ? 'has no density, which gravity and spin need' : undefined;
}

function misloaded({ mesh, analysis: { idealisation, steps } }: MeshModel): Fault | undefined {
  const among = (list: Iterable<number>, say: (names: string) => string) => {
    const members = new Set(list);
    return faultIn(mesh, (element) => members.has(element), say);
  };
  const films = steps.flatMap(({ faceLoads }) => faceLoads).filter(({ kind }) => kind === 'film');
  const negative = films.flatMap(({ faces, values }) =>
    [...faces].filter((_, i) => values[2 * i + 1] < 0),
  );
  if (negative.length > 0)
    return among(
      negative.map((face) => Math.floor(face / FACES)),
      (names) => `A film coefficient is below 0, on ${names}.`,
    );
  if (dimensionOf(mesh) === 3) return undefined;

  const isRound = idealisation === 'axisymmetric';
  const reach = Math.max(...boxOf(mesh).flat().map(Math.abs));
  const leaves = (load: BodyLoad) => {
    if (load.kind === 'source') return false;
    const field = fieldOf(load);
    // Each component at the origin of the mesh's plane, and how it grows along x and along y.
    const [x, y, z] = [0, 4, 8].map((row) => [
      field[row] + field[row + 3] * mesh.coordinates[2],
      reach * field[row + 1],
      reach * field[row + 2],
    ]);
    const stray = isRound ? [...z, x[0], x[2], y[1], y[2]] : z;
    return Math.hypot(...stray) > 1e-6 * Math.hypot(...x, ...y, ...z);
  };
  const load = steps.flatMap(({ bodyLoads }) => bodyLoads).find(leaves);
  const rule = isRound
    ? 'In an axisymmetric model, gravity must be along y, and a spin about that axis'
    : 'In a plane model, it must act in x and y';
  return (
    load &&
    among(load.elements, (names) => `The ${load.kind} on ${names} cannot be modelled. ${rule}.`)
  );
}

function unheld(model: MeshModel, across: Uint32Array): Fault | undefined {
  const { steps } = model.analysis;
  const bodies = bodiesOf(across);
  for (const step of steps) {
    const free = freedomOf(model, step, bodies);
    if (!free) continue;
    if ('node' in free) {
      const message = `Node ${nodeLabel(model.mesh, free.node)} has no element, and its equations leave it free to move.`;
      return { message, elements: new Uint32Array() };
    }
    const axes = (first: number) =>
      sentence.format(['x', 'y', 'z'].filter((_, axis) => free.motions.includes(first + axis)));
    const ways = [axes(0) && `slide along ${axes(0)}`, axes(3) && `turn about ${axes(3)}`].filter(
      Boolean,
    );
    const how = free.isOblique ? 'move along or about an oblique axis' : ways.join(', and ');
    const when = steps.length > 1 ? ` in ${step.name}` : '';
    return faultIn(
      model.mesh,
      (element) => bodies.ofElement[element] === free.body,
      (names) => {
        const part = bodies.count > 1 ? `The part made of ${names}` : 'The part';
        const join = bodies.count > 1 ? ', or join it to the rest by whole faces' : '';
        return step.physics === 'heat'
          ? `${part} is free to take any temperature${when}. Give it a fixed temperature or a film${join}.`
          : `${part} is free to move${when}: it can ${how}. Add supports${join}.`;
      },
    );
  }
  return undefined;
}

function faultIn(
  mesh: Mesh,
  isAtFault: (element: number) => boolean,
  say: (names: string) => string,
): Fault | undefined {
  const elements: number[] = [];
  for (let element = 0; element < mesh.elementIds.length; element++)
    if (isAtFault(element)) elements.push(element);
  return elements.length > 0
    ? { message: say(namesOf(mesh, elements)), elements: Uint32Array.from(elements) }
    : undefined;
}

/** "elements 4, 7 and 9" */
export function namesOf(mesh: Mesh, elements: number[]): string {
  const names = elements.slice(0, NAMED).map((element) => elementLabel(mesh, element));
  if (elements.length > NAMED) names.push(counted(elements.length - NAMED, 'other'));
  return `element${elements.length > 1 ? 's' : ''} ${sentence.format(names)}`;
}
