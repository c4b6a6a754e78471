import { largestOf } from '../../linalg/matrix.ts';
import type { Physics } from '../../mesh/analysis.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { TableOutput } from '../outputs.ts';

/** What one step gives, in global axes. Each array is one component, by the mesh's nodes. */
export interface Solution {
  physics: Physics;
  /** ux, uy and uz, or T. */
  unknowns: Float64Array[];
  /** xx, yy, zz, xy, yz and zx of the stress, or x, y and z of the heat flux. Where materials meet, it is the greatest one's. */
  fluxes: Float64Array[];
  /** Where materials meet, each one's own. */
  interfaces: { nodes: Uint32Array; materials: Uint32Array; fluxes: Float64Array[] };
  /** The force on the part at each support, or the heat that flows into it there. */
  reactions: { nodes: Uint32Array; values: Float64Array[] };
}

export const HEADINGS = {
  elasticity: {
    unknowns: ['ux', 'uy', 'uz'],
    fluxes: ['sxx', 'syy', 'szz', 'sxy', 'syz', 'szx'],
    reactions: ['fx', 'fy', 'fz'],
  },
  heat: { unknowns: ['T'], fluxes: ['qx', 'qy', 'qz'], reactions: ['heat'] },
};

/** Von Mises's stress from six components, or else the length of a vector. */
export function sizesOf(components: Float64Array[]): Float64Array {
  const sizes = new Float64Array(components[0].length);
  const [a, b, c, xy, yz, zx] = components;
  // Squares stay in range in any units.
  const unit = Math.max(...components.map((values) => largestOf(values))) || 1;
  const square = (value: number) => (value / unit) ** 2;
  for (let i = 0; i < sizes.length; i++) {
    const squares =
      components.length === 6
        ? (square(a[i] - b[i]) + square(b[i] - c[i]) + square(c[i] - a[i])) / 2 +
          3 * (square(xy[i]) + square(yz[i]) + square(zx[i]))
        : square(a[i]) + square(b[i]) + square(c[i]);
    sizes[i] = unit * Math.sqrt(squares);
  }
  return sizes;
}

/** The last step's outputs have plain names. `step` counts from 0. */
export function outputName(name: string, step: number, steps: number): string {
  return step === steps - 1 ? name : `${name}-step-${step + 1}`;
}

export type Table = [TableOutput, Float64Array[]];
type Columns = [heading: string, values: Float64Array][];

/** Results are right to fewer digits than this, and are quicker to write with no more. */
const DIGITS = 9;

/** The tables `nodes` and `reactions`, and `flux` and `interfaces` where there are any. */
export function tablesOf(mesh: Mesh, solution: Solution): Table[] {
  const { physics, unknowns, fluxes, interfaces, reactions } = solution;
  const headings = HEADINGS[physics];
  const named = (names: string[], arrays: Float64Array[]): Columns =>
    names.map((name, i) => [name, arrays[i]]);
  const sized = (arrays: Float64Array[]): Columns => [
    ...named(headings.fluxes, arrays),
    [physics === 'heat' ? 'q' : 'mises', sizesOf(arrays)],
  ];
  const table = (name: string, nodes: Uint32Array, exact: Columns, results: Columns): Table[] => {
    const column = (valueAt: (node: number) => number) => new Float64Array(nodes).map(valueAt);
    const instanceOf = (node: number) =>
      mesh.instances.findLastIndex(({ firstNode }) => firstNode <= node) + 1;
    const all: Columns = [['node', column((node) => mesh.nodeIds[node])], ...exact, ...results];
    if (mesh.instances.length > 0) all.push(['instance', column(instanceOf)]);
    const columns = all.map((each) => ({
      heading: each[0],
      ...(results.includes(each) && { digits: DIGITS }),
    }));
    return nodes.length > 0
      ? [[{ name, format: 'csv', rows: nodes.length, columns }, all.map(([, values]) => values)]]
      : [];
  };
  const every = mesh.nodeIds.map((_, node) => node);
  const positions = [0, 1, 2].map((axis) =>
    new Float64Array(every).map((node) => mesh.coordinates[3 * node + axis]),
  );
  const own = physics === 'heat' ? [] : sized(fluxes);
  return [
    ...table('nodes', every, named(['x', 'y', 'z'], positions), [
      ...named(headings.unknowns, unknowns),
      ...own,
    ]),
    ...(physics === 'heat' ? table('flux', every, [], sized(fluxes)) : []),
    ...table('reactions', reactions.nodes, [], named(headings.reactions, reactions.values)),
    ...table(
      'interfaces',
      interfaces.nodes,
      [['material', new Float64Array(interfaces.materials).map((material) => material + 1)]],
      sized(interfaces.fluxes),
    ),
  ];
}

/** The inverse of `tablesOf`. `read` gives a table's columns by their headings, or nothing where there is no such table. */
export async function solutionIn(
  mesh: Mesh,
  read: (name: string) => Promise<Partial<Record<string, Float64Array>>>,
): Promise<Solution> {
  const [nodes, flux, reactions, interfaces] = await Promise.all(
    ['nodes', 'flux', 'reactions', 'interfaces'].map(read),
  );
  const physics = nodes.T ? 'heat' : 'elasticity';
  const headings = HEADINGS[physics];
  const pick = (table: typeof nodes, names: string[]) =>
    names.map((name) => table[name] ?? new Float64Array());
  // Every table lists its nodes in the mesh's order.
  const placesIn = ({ node: ids = new Float64Array(), instance }: typeof nodes) => {
    let place = 0;
    return Uint32Array.from(ids, (id, row) => {
      const first = instance ? mesh.instances[instance[row] - 1].firstNode : 0;
      return (place = mesh.nodeIds.indexOf(id, Math.max(place, first)));
    });
  };
  return {
    physics,
    unknowns: pick(nodes, headings.unknowns),
    fluxes: pick(physics === 'heat' ? flux : nodes, headings.fluxes),
    interfaces: {
      nodes: placesIn(interfaces),
      materials: Uint32Array.from(interfaces.material ?? [], (material) => material - 1),
      fluxes: pick(interfaces, headings.fluxes),
    },
    reactions: { nodes: placesIn(reactions), values: pick(reactions, headings.reactions) },
  };
}
