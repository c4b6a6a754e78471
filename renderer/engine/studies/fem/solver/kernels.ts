import type { Blocks } from '../../../linalg/blocks/matrix.ts';
import { madePages } from '../../../linalg/blocks/products.ts';
import type { DeviceArray, Step } from '../../../workspace.ts';

// The kernels on elements. Each takes a run of one type, in the units of `Domain`.

/** How unknowns become strains. It mirrors studies/fem/solver/run.wgsl. */
export const [SOLID, PLANE_STRESS, PLANE_STRAIN, AXISYMMETRIC] = [0, 1, 2, 3];
/** A point's record starts with its weight, its material's constants and its load, and ends with three derivatives a node. */
export const [WEIGHT, FIRST_CONSTANT, FIRST_LOAD, FIRST_GRADIENT] = [0, 1, 4, 7];

export interface Run {
  idealisation: number;
  /** Unknowns a node: 1 for heat. */
  width: number;
  nodes: number;
  points: number;
  /** Its first element's places in the layout, in `connectivity`, and among those that `records` holds. */
  firstElement: number;
  firstNode: number;
  firstRecord: number;
  count: number;
  /** An element has a node twice, so its work cannot be shared among threads. */
  collapsed: boolean;
  connectivity: DeviceArray;
  records: DeviceArray;
}

export interface Sampling extends Run {
  /** Four values a node. */
  positions: DeviceArray;
  functions: DeviceArray;
  weights: DeviceArray;
  kindOf: DeviceArray;
  kinds: DeviceArray;
  /** The constants at each point, if they vary. */
  varying?: DeviceArray;
  /** What loads are multiplied by, to be in the units of the unknowns. */
  loadFactor: number;
}

export interface Softening extends Run {
  positions: DeviceArray;
  /** By mode and then node. */
  hourglass: DeviceArray;
  modes: number;
}

export interface Stiffening extends Run {
  matrix: Blocks;
}

export interface Straining extends Run {
  unknowns: DeviceArray;
  /** Six values a point. */
  fluxes: DeviceArray;
}

export interface Scattering extends Run {
  fluxes: DeviceArray;
  /** By node and then point: its share of the load, or of the flux. */
  shares: DeviceArray;
  /** Each entry of `connectivity` names a place among them. */
  sums: DeviceArray;
}

/** Mirrors run.wgsl. */
export const THREADS = 64;
const FOLDER = 'studies/fem/solver';
export const shadersIn = (folder: string, ...names: string[]) =>
  names.map((name) => ({ file: `${folder}/${name}.wgsl` }));
/** These do not depend on whose shape functions the unknowns are for. */
export const POINT_SHADERS = shadersIn(FOLDER, 'sample', 'spread');
export const ELEMENT_SHADERS = shadersIn(FOLDER, 'stiffen', 'strain', 'balance');

/** Makes the steps of a folder, whose twins are in its kernels.twin.ts. */
export const stepsIn =
  (folder: string) =>
  <Args extends Run>(
    name: string,
    threads: (args: Args) => number,
    reads: (args: Args) => number,
    bindings: (args: Args) => object[] = () => [{}],
  ): Step<Args> => ({
    twin: [`${folder}/kernels`, name],
    reads,
    dispatches: (args) =>
      bindings(args).map((more) => ({
        shader: shadersIn(folder, name)[0],
        groups: Math.ceil(threads(args) / THREADS),
        bound: { ...args, ...more },
      })),
  });

const step = stepsIn(FOLDER);
export const perPoint = ({ count, points }: Run) => count * points;
const perNode = ({ count, nodes, collapsed }: Run) => count * (collapsed ? 1 : nodes);
const gradients = ({ count, nodes, points }: Run) => 10 * count * nodes * points;

export const sample = step<Sampling>(
  'sample',
  perPoint,
  (run) => 2 * gradients(run),
  ({ varying, kinds }) => [{ atPoints: varying ?? kinds, varies: varying !== undefined }],
);
export const soften = step<Softening>('soften', ({ count }) => count, gradients);
export const stiffen = step<Stiffening>(
  'stiffen',
  ({ count, nodes, collapsed }) => count * (collapsed ? 1 : (nodes * (nodes + 1)) / 2),
  (run) => run.nodes * gradients(run),
  ({ matrix }) => madePages(matrix),
);
export const strain = step<Straining>('strain', perPoint, gradients);
export const balance = step<Scattering>('balance', perNode, gradients);
export const spread = step<Scattering>('spread', perNode, gradients);
