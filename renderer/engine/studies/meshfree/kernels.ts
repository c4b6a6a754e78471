import type { Blocks } from '../../linalg/blocks/matrix.ts';
import { madePages } from '../../linalg/blocks/products.ts';
import type { DeviceArray } from '../../workspace.ts';
import { perPoint, shadersIn, stepsIn, THREADS, type Run } from '../fem/solver/kernels.ts';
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

const FOLDER = 'studies/meshfree';
export const CELL_SHADERS = shadersIn(FOLDER, 'correct', 'repair', 'stiffen', 'strain', 'balance');

const step = stepsIn(FOLDER);
const passes = (count: number) => (cells: Cells) => count * cells.functions.length;

export const correct = step<Correcting>(
  'correct',
  ({ count }) => THREADS * count,
  ({ functions, sampled }) => sampled.neighbours * functions.length,
  ({ sampled }) => [{ sampled, rows: sampled.rows, values: sampled.values, rules: sampled.rules }],
);
export const repair = step<Repairing>('repair', perPoint, passes(4));
export const stiffen = step<Stiffening>(
  'stiffen',
  ({ rowCount }) => THREADS * rowCount,
  (cells) => cells.functions.length ** 2 / (2 * perPoint(cells)),
  ({ matrix }) => madePages(matrix),
);
export const strain = step<Straining>('strain', perPoint, passes(3));
export const balance = step<Balancing>('balance', ({ rowCount }) => rowCount, passes(6));
