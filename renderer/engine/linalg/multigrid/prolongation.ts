import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { blankBlocks, type Blocks } from '../blocks/matrix.ts';
import { patternIn, patternOfProduct, type Pattern } from '../blocks/pattern.ts';
import { rowByRow } from '../blocks/products.ts';
import type { Graph } from '../graph.ts';
import { Selection } from '../pick.ts';
import { aggregatesOf } from './aggregation.ts';
import { motionsOf } from './nodes.ts';
import type { Smoother } from './smoother.ts';

/** What gives a level's values from those of the next coarser one, whose nodes are `centres`. */
export interface Coarsening {
  prolongation: Blocks;
  centres: DeviceArray;
}

/** The corners that each node lies between, and the node that each corner is. */
export interface Corners extends Graph {
  nodes: number[];
}

export interface Prolonging {
  matrix: Blocks;
  inverse: DeviceArray;
  translations: number;
  nodes: DeviceArray;
  damping: number;
  links: DeviceArray;
  centres: DeviceArray;
  made: Blocks;
}

export const PROLONG_SHADER = { file: 'linalg/multigrid/prolong.wgsl' };
/** Over the largest eigenvalue. */
const DAMPING = 4 / 3;
/** Nodes that are not much fewer than this share are those of many separate parts. */
const STALLED = 0.9;

const prolong: Step<Prolonging> = {
  twin: ['linalg/multigrid/prolongation', 'prolong'],
  reads: ({ matrix, made, damping }) =>
    made.upper.length + (damping && made.width * matrix.upper.length),
  dispatches: (args) =>
    rowByRow(args.matrix, args.made, args.made.width).map(({ groups, bound }) => ({
      shader: PROLONG_SHADER,
      groups,
      bound: { ...args, ...bound },
    })),
};

/** From the corners of quadratic elements. They turn as well, so that curved edges and bending are kept. */
export async function fromCorners(
  space: Workspace,
  smoother: Smoother,
  corners: Corners,
): Promise<Coarsening> {
  const selection = await Selection.of(
    space,
    new Uint32Array(4 * corners.columns).map((_, i) => 4 * corners.nodes[i >> 2] + (i & 3)),
  );
  await space.run(selection.from(smoother.nodes));
  const pattern = await patternIn(space, corners);
  return coarsening(space, smoother, pattern, {
    damping: 0,
    links: pattern.indices,
    centres: selection.list,
  });
}

/** From the rigid motions of aggregates, smoothed. It gives nothing where the nodes cannot be made fewer. */
export async function fromAggregates(
  space: Workspace,
  smoother: Smoother,
  eigenvalue: Promise<number>,
): Promise<Coarsening | undefined> {
  const { links, centres } = await aggregatesOf(space, smoother);
  if (links.columns > STALLED * links.rows) return undefined;
  const pattern = await patternOfProduct(space, links);
  const made = await coarsening(space, smoother, pattern, {
    damping: DAMPING / (await eigenvalue),
    links: links.indices,
    centres,
  });
  space.release(links.indices);
  return made;
}

async function coarsening(
  space: Workspace,
  { matrix, inverse, translations, nodes }: Smoother,
  pattern: Pattern,
  rest: Pick<Prolonging, 'damping' | 'links' | 'centres'>,
): Promise<Coarsening> {
  const made = await blankBlocks(space, pattern, matrix.height, motionsOf(translations), 'narrow');
  await space.run(call(prolong, { ...rest, matrix, inverse, translations, nodes, made }));
  return { prolongation: made, centres: rest.centres };
}
