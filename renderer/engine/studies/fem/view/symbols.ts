import { max } from 'd3-array';
import { FACE_VALUES, type AtNodes, type FaceLoad, type LoadStep } from '../../../mesh/analysis.ts';
import { clustered, middleOf, nearestOf } from '../../../mesh/clusters.ts';
import { eachFacePoint } from '../../../mesh/face-points.ts';
import { FACES, nodesOfElement, nodesOfFace } from '../../../mesh/mesh.ts';
import { dot, plus, times, unit, vectorAt } from '../../../mesh/vectors.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { formatValue } from '../../../wording.ts';
import { axesIn, widthOf } from '../frames.ts';
import type { Solution } from '../solution.ts';

// Supports, loads and reactions, as few enough symbols to read.

export interface Mark {
  /** It is drawn amid these. */
  nodes: number[];
  /** Of length at most 1. */
  vector: number[];
  /** It points away from the part, so its tail is on it and not its tip. */
  pulls: boolean;
}

export interface Symbols<Each = Mark> {
  name: string;
  colour: string;
  form: 'cone' | 'arrow' | 'ball';
  marks: Each[];
}

/** A model, with its outside faces and the places of its nodes in a box whose diagonal is 1. */
export interface Setting {
  model: MeshModel;
  outside: Uint32Array;
  places: Float32Array;
}

const [HELD, MOVED, LOAD, PRESSURE, REACTION] = [
  '#14a05a',
  '#8e5bd9',
  '#e5382f',
  '#f08a12',
  '#e0359b',
];

export function conditionSymbols(setting: Setting, step: LoadStep): Symbols[] {
  const { physics, fixed, nodalLoads, faceLoads } = step;
  const ofKind = (kind: FaceLoad['kind']) =>
    faceMarks(
      setting,
      faceLoads.filter((load) => load.kind === kind),
    );
  const width = widthOf(setting.model, physics);
  const held = (isWanted: (value: number) => boolean) =>
    [0, 1, 2].slice(0, width).flatMap((axis) => {
      const nodes = fixed.nodes.filter(
        (_, i) => fixed.axes[i] === axis && isWanted(fixed.values[i]),
      );
      return supportMarks(setting, step, nodes, axis);
    });
  const loads = nodalMarks(setting, step, nodalLoads);
  const all: Symbols[] =
    physics === 'heat'
      ? [
          { name: 'Fixed temperature', colour: HELD, form: 'ball', marks: held(() => true) },
          { name: 'Heat flow', colour: LOAD, form: 'arrow', marks: loads },
          { name: 'Heat flux', colour: PRESSURE, form: 'arrow', marks: ofKind('flux') },
          { name: 'Film', colour: '#2b8fd0', form: 'cone', marks: ofKind('film') },
        ]
      : [
          { name: 'Support', colour: HELD, form: 'cone', marks: held((value) => value === 0) },
          {
            name: 'Given displacement',
            colour: MOVED,
            form: 'cone',
            marks: held((value) => value !== 0),
          },
          { name: 'Force', colour: LOAD, form: 'arrow', marks: loads },
          { name: 'Pressure', colour: PRESSURE, form: 'arrow', marks: ofKind('pressure') },
          { name: 'Traction', colour: '#c9a400', form: 'arrow', marks: ofKind('traction') },
        ];
  return all.filter(({ marks }) => marks.length > 0);
}

/** What acts all through the part, and so has no place for a symbol. */
export function bodyLoadWords({ bodyLoads, heatStep, temperatures }: LoadStep): string[] {
  const words = bodyLoads.map((load) => {
    if (load.kind === 'gravity') return `Gravity ${load.acceleration.map(formatValue).join(', ')}`;
    return load.kind === 'spin'
      ? `Spin ${formatValue(Math.sqrt(load.speedSquared))} rad/time`
      : 'Heat source';
  });
  const isHeated = heatStep !== undefined || Boolean(temperatures?.nodes.length);
  return [...new Set([...words, ...(isHeated ? ['Temperature change'] : [])])].slice(0, 3);
}

export function reactionSymbols(setting: Setting, { physics, reactions }: Solution): Symbols {
  const { nodes, values } = reactions;
  const marks = summedMarks(setting, nodes, physics === 'heat', (row) =>
    [0, 1, 2].map((axis) => values.at(axis)?.[row] ?? 0),
  );
  return { name: 'Reaction', colour: REACTION, form: 'arrow', marks };
}

/** For each cluster of nodes: the one in its middle, the way out of the part there, and its places in the list. */
function sitesOf({ model, outside, places }: Setting, nodes: Uint32Array) {
  const sites = clustered(nodes.length, (row) => vectorAt(places, nodes[row])).map((rows) => {
    const members = rows.map((row) => nodes[row]);
    return {
      rows,
      node: nearestOf(places, members, middleOf(places, members)),
      outward: [0, 0, 0],
    };
  });
  if (sites.length === 0) return sites;
  const byNode = new Map(sites.map((site) => [site.node, site]));
  const near = outside.filter((face) =>
    nodesOfElement(model.mesh, Math.floor(face / FACES)).some((node) => byNode.has(node)),
  );
  eachFacePoint(model, near, ({ nodes, normal }) => {
    for (const site of nodes.map((node) => byNode.get(node)))
      if (site) site.outward = plus(site.outward, normal);
  });
  return sites;
}

function supportMarks(setting: Setting, step: LoadStep, nodes: Uint32Array, axis: number): Mark[] {
  const axisAt = axesIn(setting.model, step.physics);
  return sitesOf(setting, nodes).map(({ node, outward }) => {
    const along = axisAt(node, axis);
    return {
      nodes: [node],
      vector: times(along, dot(along, outward) > 1e-6 ? -1 : 1),
      pulls: false,
    };
  });
}

function nodalMarks(setting: Setting, { physics }: LoadStep, { nodes, axes, values }: AtNodes) {
  const axisAt = axesIn(setting.model, physics);
  return summedMarks(setting, nodes, physics === 'heat', (row) =>
    times(axisAt(nodes[row], axes[row]), values[row]),
  );
}

/** Each is the sum over a cluster. Heat is the first component, and is drawn going in or out. */
function summedMarks(
  setting: Setting,
  nodes: Uint32Array,
  isHeat: boolean,
  vectorOf: (row: number) => number[],
): Mark[] {
  const marks = sitesOf(setting, nodes).map(({ node, outward, rows }) => {
    const sum = rows.reduce((sum, row) => plus(sum, vectorOf(row)), [0, 0, 0]);
    const vector = isHeat ? times(unit(outward.some(Boolean) ? outward : [0, 1, 0]), -sum[0]) : sum;
    return { nodes: [node], vector, pulls: dot(vector, outward) > 0 };
  });
  return relative(marks);
}

function faceMarks({ model, places }: Setting, loads: FaceLoad[]): Mark[] {
  const all = loads.flatMap((load) => Array.from(load.faces, (face, row) => ({ load, face, row })));
  const chosen = clustered(all.length, (i) =>
    middleOf(places, nodesOfFace(model.mesh, all[i].face)),
  ).map((members) => all[members[members.length >> 1]]);
  const normals = chosen.map(() => [0, 0, 0]);
  const faces = Uint32Array.from(chosen, ({ face }) => face);
  eachFacePoint(
    model,
    faces,
    ({ index, normal }) => (normals[index] = plus(normals[index], normal)),
  );
  const marks = chosen.map(({ load: { kind, values }, face, row }, index) => {
    const inward = kind === 'film' ? 1 : values[FACE_VALUES[kind] * row];
    const vector =
      kind === 'traction' ? vectorAt(values, row) : times(unit(normals[index]), -inward);
    return { nodes: nodesOfFace(model.mesh, face), vector, pulls: dot(vector, normals[index]) > 0 };
  });
  return relative(marks);
}

/** As shares of the longest, without those too short to see. */
function relative(marks: Mark[]): Mark[] {
  const longest = max(marks, ({ vector }) => Math.hypot(...vector)) ?? 0;
  return marks
    .map((mark) => ({ ...mark, vector: times(mark.vector, 1 / longest) }))
    .filter(({ vector }) => Math.hypot(...vector) > 0.02);
}
