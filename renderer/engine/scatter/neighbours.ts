import { spansOf } from '../spans.ts';
import { call, type Call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';
import type { Cloud, Queries, Tree } from './cloud.ts';
import { groupsFor, shaderIn, type Batch, type Dimension } from './places.ts';

/** For places in space on or near the Earth, whose offsets are then east, north and perhaps up. */
export interface Globe {
  axes: Dimension;
  /** Its centre. */
  x: number;
  y: number;
  z: number;
  /** The square of the equator's radius over the pole's. */
  polar: number;
}

/** The nearest points of a batch's queries, the nearest first. Ties go by the cloud's order. */
export interface Neighbourhoods {
  /** How many are listed: the neighbours, and then the point at the edge of their support. */
  nearest: number;
  /** Of an offset. */
  axes: Dimension;
  stride: number;
  /** At `[j * stride + query]`: the square of a distance, a position in the order, and a point's number. */
  squares: DeviceArray;
  slots: DeviceArray;
  members: DeviceArray;
  /** From the query, at `[(j * axes + axis) * stride + query]`. */
  offsets: DeviceArray;
  globe?: Globe;
}

export interface Searching {
  dimension: Dimension;
  tree: Tree;
  queries: Queries;
  batch: Batch;
  lists: Neighbourhoods;
}

/** A processor does best with lists that its cache holds, at a stride that does not alias in it. */
const SOFTWARE_BATCH = 16_400;
/** The work of a query grows as the square of its list, and a small GPU must end a batch in time. */
const HARDWARE_BATCH = (nearest: number) => Math.max(2 ** 17, 2 ** 28 / nearest ** 2);

export const searchShader = (dimension: Dimension, nearest: number, leavesOut: boolean) =>
  shaderIn(dimension, 'search', { LEAVES_OUT: leavesOut }, { NEAREST: nearest });
export const offsetsShader = (dimension: Dimension, globe?: Globe) =>
  shaderIn(dimension, 'offsets', { GLOBE: !!globe }, { AXES: globe?.axes ?? dimension });

function boundOf({ tree, queries, batch, lists }: Searching): object {
  const { places, order, leftOut } = queries;
  return { ...tree, ...lists, tree, batch, queries: places, order, leftOut };
}

const search: Step<Searching> = {
  twin: ['scatter/neighbours', 'search'],
  reads: ({ dimension, batch, lists }) => 16 * dimension * (lists.nearest + 8) * batch.count,
  dispatches: (args) => [
    {
      shader: searchShader(args.dimension, args.lists.nearest, !!args.queries.leftOut),
      groups: groupsFor(args.batch),
      bound: boundOf(args),
    },
  ],
};

const measure: Step<Searching> = {
  twin: ['scatter/neighbours', 'measure'],
  reads: ({ batch, lists }) => 4 * lists.nearest * batch.count,
  dispatches: (args) => [
    {
      shader: offsetsShader(args.dimension, args.lists.globe),
      groups: groupsFor(args.batch),
      bound: boundOf(args),
    },
  ],
};

/** Room for a batch, or for `queries` if they are fewer. The cloud must have more points than `neighbours`. */
export function neighbourhoodsIn(
  space: Workspace,
  { dimension }: Cloud,
  neighbours: number,
  queries: number,
  globe?: Globe,
): Neighbourhoods {
  const nearest = neighbours + 1;
  const axes = globe?.axes ?? dimension;
  const most = Math.min(
    space.software ? SOFTWARE_BATCH : Math.min(2 ** 20, HARDWARE_BATCH(nearest)),
    space.capacity('narrow') / (axes * nearest),
  );
  // Whole warps then read whole lines of memory.
  const stride = Math.min(queries, 16 * Math.floor(most / 16));
  return {
    nearest,
    axes,
    stride,
    squares: space.array('squared distances', 'narrow', nearest * stride),
    slots: space.array('slots of neighbours', 'index', nearest * stride),
    members: space.array('neighbours', 'index', nearest * stride),
    offsets: space.array('offsets of neighbours', 'narrow', axes * nearest * stride),
    globe,
  };
}

export function releaseNeighbourhoods(space: Workspace, lists: Neighbourhoods): void {
  space.release(lists.squares, lists.slots, lists.members, lists.offsets);
}

/** Query q of a batch is the one numbered `order[first + q]`. */
export function batchesOf({ count }: Queries, { stride }: Neighbourhoods): Batch[] {
  return spansOf({ start: 0, length: count }, stride).map(({ start, length }) => ({
    first: start,
    count: length,
    stride,
  }));
}

/** The calls that fill the lists. */
export function findNeighbours(
  { dimension, trees }: Cloud,
  queries: Queries,
  batch: Batch,
  lists: Neighbourhoods,
): Call[] {
  return [search, measure].flatMap((step) =>
    trees.map((tree) => call(step, { dimension, tree, queries, batch, lists })),
  );
}
