import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { blankBlocks, type Blocks } from '../blocks/matrix.ts';
import { patternIn, patternsOfProducts, type Outline, type Pattern } from '../blocks/pattern.ts';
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
  links: DeviceArray;
  translations: number;
  nodes: DeviceArray;
  centres: DeviceArray;
  made: Blocks;
}

export const PROLONG_SHADER = { file: 'linalg/multigrid/prolong.wgsl' };
export const TUNE = { damping: 4 / 3, drilling: 1 };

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
      },
    })),
};

/** From linear elements to quadratic ones. `graph` gives the corners that each node lies between. */
export async function fromCorners(
  space: Workspace,
  smoother: Smoother,
  fine: Nodes,
  graph: Graph,
): Promise<Transfer> {
  const outlines = [await patternIn(space, graph), await patternIn(space, transposed(graph))];
  const width = TUNE.drilling ? motionsOf(fine.translations) : fine.translations;
  return transfer(space, smoother, fine, cornersOf(fine, graph), outlines, {
    width,
    damping: 0,
    links: outlines[0].indices,
  });
}

/** From the rigid motions of aggregates, smoothed along the strong `links`, which it uses up. */
export async function fromAggregates(
  space: Workspace,
  smoother: Smoother & { eigenvalue: number },
  fine: Nodes,
  graph: Graph,
  links: Pattern,
): Promise<Transfer> {
  const members = transposed(graph);
  const [down, up] = [await patternIn(space, graph), await patternIn(space, members)];
  const outlines = await patternsOfProducts(space, [links, down], [up, links]);
  // The shader has no binding to spare, and the matrix has the same starts.
  await space.write(links.indices, graph.indices.subarray(graph.rows + 1), graph.rows);
  const made = await transfer(space, smoother, fine, centresOf(fine, members), outlines, {
    width: motionsOf(fine.translations),
    damping: TUNE.damping / smoother.eigenvalue,
    links: links.indices,
  });
  space.release(down.indices, up.indices, links.indices);
  return made;
}

async function transfer(
  space: Workspace,
  { matrix, inverse }: Smoother,
  { translations, onDevice }: Nodes,
  centres: Float64Array,
  [down, up]: Outline[],
  { width, ...smoothing }: Pick<Prolonging, 'damping' | 'links'> & { width: number },
): Promise<Transfer> {
  const nodes = await nodesIn(space, centres, translations);
  const made = blankBlocks(space, down, matrix.height, width, 'narrow');
  await space.run(
    call(prolong, {
      ...smoothing,
      matrix,
      inverse,
      translations,
      nodes: onDevice,
      centres: nodes.onDevice,
      made,
    }),
  );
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
