import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { blankBlocks, type Blocks } from '../blocks/matrix.ts';
import { patternIn, patternsOfProducts, type Outline } from '../blocks/pattern.ts';
import { makingPages, transposeOf } from '../blocks/products.ts';
import { transposed, type Graph } from '../graph.ts';
import { motionsOf, nodesIn, type Nodes } from './nodes.ts';
import type { Smoother } from './smoother.ts';

/** How values pass between a level and the next coarser one, which has these `nodes`. */
export interface Transfer {
  nodes: Nodes;
  prolongation: Blocks;
  restriction: Blocks;
}

export interface Prolonging {
  matrix: Blocks;
  inverse: DeviceArray;
  damping: number;
  /** The pattern of P₀, with one aggregate a row. */
  tentative: DeviceArray;
  translations: number;
  nodes: DeviceArray;
  centres: DeviceArray;
  made: Blocks;
}

export const PROLONG_SHADER = { file: 'linalg/multigrid/prolong.wgsl' };
export const TUNE = { damping: 4 / 3, drilling: 0 };

const prolong: Step<Prolonging> = {
  twin: ['linalg/multigrid/prolongation', 'prolong'],
  reads: ({ matrix, made, damping }) =>
    made.upper.length + (damping && made.width * matrix.upper.length),
  dispatches: (args) =>
    makingPages(args.made, args.made.width, args.matrix).map(({ groups, bound, beside }) => ({
      shader: PROLONG_SHADER,
      groups,
      bound: {
        ...args,
        ...bound,
        ...beside,
        pattern: args.matrix.indices,
        firstChoice: args.matrix.rows + 1,
      },
    })),
};

/**
 * With an eigenvalue, `graph` puts each node in an aggregate, and its rigid motions are smoothed. With
 * none, it gives the corners that each node lies between, and the elements become linear.
 */
export async function transferOf(
  space: Workspace,
  { matrix, inverse }: Smoother,
  fine: Nodes,
  graph: Graph,
  eigenvalue?: number,
): Promise<Transfer> {
  const { translations } = fine;
  const members = transposed(graph);
  const nodes = await nodesIn(
    space,
    eigenvalue ? centresOf(fine, members) : cornersOf(fine, graph),
    translations,
  );
  const plain = [await patternIn(space, graph), await patternIn(space, members)];
  // A's pattern is symmetric, so that of (A P₀)ᵀ is a product too.
  const [down, up]: Outline[] = eigenvalue
    ? await patternsOfProducts(space, [matrix, plain[0]], [plain[1], matrix])
    : plain;
  const made = blankBlocks(
    space,
    down,
    matrix.height,
    eigenvalue || TUNE.drilling ? motionsOf(translations) : translations,
    'narrow',
  );
  const damping = eigenvalue ? TUNE.damping / eigenvalue : 0;
  await space.run(
    call(prolong, {
      matrix,
      inverse,
      damping,
      tentative: plain[0].indices,
      translations,
      nodes: fine.onDevice,
      centres: nodes.onDevice,
      made,
    }),
  );
  if (eigenvalue) space.release(...plain.map(({ indices }) => indices));
  return { nodes, prolongation: made, restriction: await transposeOf(space, made, up) };
}

function centresOf({ values }: Nodes, { rows, indices }: Graph): Float64Array {
  const centres = new Float64Array(4 * rows);
  for (let row = 0; row < rows; row++) {
    const share = 1 / (indices[row + 1] - indices[row]);
    for (let k = indices[row]; k < indices[row + 1]; k++)
      for (let axis = 0; axis < 3; axis++)
        centres[4 * row + axis] += share * values[4 * indices[k] + axis];
  }
  return centres;
}

function cornersOf({ values }: Nodes, { rows, columns, indices }: Graph): Float64Array {
  const corners = new Float64Array(4 * columns);
  for (let row = 0; row < rows; row++) {
    if (indices[row + 1] - indices[row] > 1) continue;
    for (let i = 0; i < 4; i++) corners[4 * indices[indices[row]] + i] = values[4 * row + i];
  }
  return corners;
}
