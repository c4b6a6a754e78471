import type { Blocks } from '../../linalg/blocks/matrix.ts';
import { madePages } from '../../linalg/blocks/products.ts';
import type { DeviceArray, Step } from '../../workspace.ts';
import type { Run } from '../fem/solver/kernels.ts';
import type { Rows } from './sampling.ts';

// The kernels on cells. The equations are with their shaders, in studies/meshfree.

/** A run of cells, and the shape functions that reach into them. */
export interface Cells extends Run {
  /** A pattern of each cell's nodes, rising. The run's begin at row `firstList`. */
  lists: DeviceArray;
  firstList: number;
  /** By entry of the run's lists and then point: the three derivatives and the value. */
  functions: DeviceArray;
}

export interface Correcting extends Cells {
  sampled: Rows;
  terms: DeviceArray;
  geometry: DeviceArray;
}

export interface Repairing extends Cells {
  positions: DeviceArray;
}

/** Work that is gathered at nodes. The run's cells have no others than these. */
interface Gathering extends Cells {
  firstRow: number;
  rowCount: number;
  /** A pattern of each node's cells, rising. */
  incidence: DeviceArray;
}

export interface Stiffening extends Gathering {
  matrix: Blocks;
}

export interface Straining extends Cells {
  unknowns: DeviceArray;
  fluxes: DeviceArray;
}

export interface Balancing extends Gathering {
  fluxes: DeviceArray;
  sums: DeviceArray;
}

/** Mirrors studies/fem/solver/run.wgsl. */
const THREADS = 64;
const shaderOf = (name: string) => ({ file: `studies/meshfree/${name}.wgsl` });
export const CELL_SHADERS = ['correct', 'repair', 'stiffen', 'strain', 'balance'].map(shaderOf);

/** `passes` is how often it reads the functions. */
function step<Args extends Cells>(
  name: string,
  threads: (args: Args) => number,
  passes: (args: Args) => number,
  bindings: (args: Args) => object[] = () => [{}],
): Step<Args> {
  return {
    twin: ['studies/meshfree/kernels', name],
    reads: (args) => args.functions.length * passes(args),
    dispatches: (args) =>
      bindings(args).map((more) => ({
        shader: shaderOf(name),
        groups: Math.ceil(threads(args) / THREADS),
        bound: { ...args, ...more },
      })),
  };
}

const perPoint = ({ count, points }: Cells) => count * points;
const nodesPerCell = (cells: Cells) => cells.functions.length / (4 * perPoint(cells));

export const correct = step<Correcting>(
  'correct',
  ({ count }) => THREADS * count,
  ({ sampled }) => sampled.neighbours,
  ({ sampled }) => [{ sampled, rows: sampled.rows, values: sampled.values, rules: sampled.rules }],
);
export const repair = step<Repairing>('repair', perPoint, () => 4);
export const stiffen = step<Stiffening>(
  'stiffen',
  ({ rowCount }) => THREADS * rowCount,
  (cells) => 2 * nodesPerCell(cells),
  ({ matrix }) => madePages(matrix),
);
export const strain = step<Straining>('strain', perPoint, () => 3);
export const balance = step<Balancing>(
  'balance',
  ({ rowCount }) => rowCount,
  () => 6,
);
