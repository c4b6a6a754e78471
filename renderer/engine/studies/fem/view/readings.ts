import { loadAlong, NET_HEAT } from '../findings.ts';
import { sum } from 'd3-array';
import { dimensionOf, nodeLabel, type Mesh } from '../../../mesh/mesh.ts';
import { vectorAt } from '../../../mesh/vectors.ts';
import { listed, type MeshModel } from '../../../models/mesh-model.ts';
import { formatNumber, formatValue } from '../../../wording.ts';
import type { Findings } from '../../study.ts';
import { widthOf } from '../frames.ts';
import { QUANTITIES, quantitiesOf } from './quantities.ts';
import type { Solution } from '../solution.ts';

// A solution's numbers, at one node and at the supports.

export interface NodeReadings {
  label: string;
  /** A heading and a value a line. */
  groups: { title: string; facts: [string, string][] }[];
}

const REACTIONS = { elasticity: ['Force x', 'Force y', 'Force z'], heat: ['Heat in'] };
const LOADS = { elasticity: [0, 1, 2].map(loadAlong), heat: [NET_HEAT] };
/** What is left of a sum that cancels, as a share of its terms. */
const ROUNDING = 1e-7;

export function describePlace(mesh: Mesh, node: number): string {
  const place = vectorAt(mesh.coordinates, node).slice(0, dimensionOf(mesh));
  // More digits than a result's, since a part may lie far from the origin.
  return place.map((value) => Number(value.toPrecision(7))).join(', ');
}

export function readingsAt(model: MeshModel, node: number, solution?: Solution): NodeReadings {
  const { mesh, analysis } = model;
  const sets = mesh.sets.filter(({ of, members }) => of === 'nodes' && members.includes(node));
  const label = nodeLabel(mesh, node);
  const own: [string, string][] = [['At', describePlace(mesh, node)]];
  if (sets.length > 0) own.push(['In sets', listed(sets.map(({ name }) => name))]);
  const groups = [{ title: `Node ${label}`, facts: own }];
  if (!solution) return { label, groups };

  const { physics, unknowns, fluxes, interfaces, reactions } = solution;
  const factsOf = (source: 'unknowns' | 'fluxes', columns: Float64Array[], row: number) =>
    quantitiesOf(physics, dimensionOf(mesh))
      .map((name) => QUANTITIES[name])
      .filter((quantity) => quantity.source === source)
      .map(({ title, from }): [string, string] => [
        title,
        formatValue(from(columns.map((column) => column.subarray(row, row + 1)))[0]),
      ]);
  own.push(...factsOf('unknowns', unknowns, node));
  const title = physics === 'heat' ? 'Flux' : 'Stress';
  const rows = [...interfaces.nodes.keys()].filter((row) => interfaces.nodes[row] === node);
  if (rows.length === 0) groups.push({ title, facts: factsOf('fluxes', fluxes, node) });
  for (const row of rows) {
    const { name } = analysis.materials[interfaces.materials[row]];
    groups.push({ title: `${title} in ${name}`, facts: factsOf('fluxes', interfaces.fluxes, row) });
  }
  const row = reactions.nodes.indexOf(node);
  if (row >= 0) {
    const facts = REACTIONS[physics]
      .slice(0, widthOf(model, physics))
      .map((name, axis): [string, string] => [name, formatValue(reactions.values[axis][row])]);
    groups.push({ title: 'Reaction', facts });
  }
  return { label, groups };
}

/** The loads, the sum over all the supports, and that over each node set that is supported throughout. */
export function reactionTable(
  model: MeshModel,
  { physics, reactions }: Solution,
  step: number,
  results: Findings['results'],
): { headings: string[]; rows: string[][] } {
  const { mesh, analysis } = model;
  const columns = reactions.values.slice(0, widthOf(model, physics));
  const rows = new Int32Array(mesh.nodeIds.length).fill(-1);
  reactions.nodes.forEach((node, row) => (rows[node] = row));
  const noise = ROUNDING * sum(columns, (column) => sum(column, Math.abs));
  const total = (name: string, nodes: Uint32Array) => {
    const sums = columns.map((column) => sum(nodes, (node) => column[rows[node]]));
    const cells = sums.map((value) => formatValue(Math.abs(value) < noise ? 0 : value));
    return [name, formatNumber(nodes.length), ...cells];
  };
  // Steps may share a name, so a step's findings are known by their order.
  const earlier = analysis.steps.slice(0, step).filter((other) => other.physics === physics);
  const loads = LOADS[physics].slice(0, columns.length).map((name) => {
    const value = results.filter(({ quantity }) => quantity === name).at(earlier.length)?.value;
    return typeof value === 'number' ? formatValue(value) : '–';
  });
  const sets = mesh.sets
    .filter(({ of, members }) => of === 'nodes' && members.length > 0)
    .filter(({ members }) => members.every((node) => rows[node] >= 0));
  return {
    headings: ['Sum of', 'Nodes', ...REACTIONS[physics].slice(0, columns.length)],
    rows: [
      ['All loads', '', ...loads],
      total('All reactions', reactions.nodes),
      ...sets.map(({ name, members }) => total(`Reactions in ${name}`, members)),
    ],
  };
}
