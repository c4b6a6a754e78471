import { powerAbove, spansOf, type Span } from '../spans.ts';
import { call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';
import { orderOf, orderShaders } from './order.ts';
import { shaderIn, type Dimension, type Places } from './places.ts';

/**
 * Points in their order, under a complete binary tree of bounding boxes. Node 1 is the root, and node
 * n has the children 2n and 2n + 1. The last `leaves` nodes each hold `leafLength` points, or the rest.
 */
export interface Tree {
  /** The number of its first point in the cloud. */
  first: number;
  count: number;
  leaves: number;
  leafLength: number;
  points: DeviceArray;
  /** The number in the tree that each of `points` had. */
  ids: DeviceArray;
  /** A centre and half of each side. The first half is negative where a box is empty. */
  boxes: DeviceArray;
}

/** Points that can be searched. They take several trees where they are too many for one array. */
export interface Cloud {
  dimension: Dimension;
  count: number;
  trees: Tree[];
}

/** Queries on a device, with the order in which they are best taken. */
export interface Queries {
  count: number;
  places: DeviceArray;
  order: DeviceArray;
  /** For each query, a point that it does not see. */
  leftOut?: DeviceArray;
}

export interface Enclosing {
  dimension: Dimension;
  tree: Tree;
  places: DeviceArray;
}

const LEAF_LENGTH = 12;
/** Ordering takes as much memory again as the points do, but only for one tree at a time. */
const TREE_POINTS = 2 ** 23;

const enclose: Step<Enclosing> = {
  twin: ['scatter/cloud', 'enclose'],
  reads: ({ tree }) => 16 * tree.count,
  dispatches: ({ dimension, tree, places }) =>
    Array.from({ length: Math.log2(tree.leaves) + 1 }, (_, level) => {
      const nodes = tree.leaves >> level;
      return {
        shader: shaderIn(dimension, 'enclose'),
        groups: Math.ceil(nodes / 128),
        bound: { ...tree, nodes, places, order: tree.ids },
      };
    }),
};

export const cloudShaders = (dimension: Dimension) => [
  ...orderShaders(dimension),
  shaderIn(dimension, 'enclose'),
];

/** The most places in one tree, or in one set of queries. */
export function mostPlaces(space: Workspace, dimension: Dimension): number {
  return Math.min(TREE_POINTS, Math.floor(space.capacity('wide') / dimension));
}

export async function cloudOf(space: Workspace, source: Places): Promise<Cloud> {
  const { dimension, count } = source;
  const share = Math.ceil(count / Math.ceil(count / mostPlaces(space, dimension)));
  const trees: Tree[] = [];
  for (const span of spansOf({ start: 0, length: count }, share)) {
    const { places, order } = await queriesOf(space, source, span);
    const leaves = powerAbove(span.length / LEAF_LENGTH);
    const tree = {
      first: span.start,
      count: span.length,
      leaves,
      leafLength: Math.ceil(span.length / leaves),
      points: space.array('points', 'wide', places.length),
      ids: order,
      boxes: space.array('boxes', 'wide', 4 * dimension * leaves),
    };
    await space.run(call(enclose, { dimension, tree, places }));
    space.release(places);
    trees.push(tree);
  }
  return { dimension, count, trees };
}

/** Takes all the places, or a span of them, whose queries are then numbered from 0. */
export async function queriesOf(
  space: Workspace,
  { dimension, count, coordinates }: Places,
  { start, length }: Span = { start: 0, length: count },
): Promise<Queries> {
  const places = space.array('places', 'wide', dimension * length);
  await space.write(places, (into, from) => coordinates(into, dimension * start + from));
  return { count: length, places, order: await orderOf(space, dimension, places) };
}

export function releaseQueries(space: Workspace, { places, order, leftOut }: Queries): void {
  space.release(places, order, leftOut);
}
