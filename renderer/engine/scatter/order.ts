import { scan } from '../linalg/blocks/pattern.ts';
import { call, type DeviceArray, type Dispatch, type Step, type Workspace } from '../workspace.ts';
import { shaderIn, type Dimension } from './places.ts';

// Places are put in order so that those near in it are near in space. A run of places gets an even
// grid over its own bounding cube, with about a cell a place, and is sorted by cell along Hilbert's
// curve. Each cell is then a run, and a crowded one gets a grid in its turn. So clusters, lines and
// outliers cost a few more rounds, and never leave a cell to be searched point by point. Places
// that coincide, and those of a short run, go by their numbers.

/** The longest run that is left as it is. */
export const CROWD = 16;

export interface Ordering {
  dimension: Dimension;
  count: number;
  places: DeviceArray;
  /** For each place, how many come before its run, and how many after it. */
  before: DeviceArray;
  after: DeviceArray;
  tallies: DeviceArray;
}

export type Splitting = Ordering & Record<'extents' | 'totals' | 'crowded', DeviceArray>;
export type Listing = Ordering & Record<'loose' | 'order', DeviceArray>;

const STAGES = ['ANCHOR', 'BOUND', 'TALLY', 'SETTLE', 'SCATTER', 'RANK'] as const;
type Stage = (typeof STAGES)[number];
const CHUNK = 64;
const EXTENT_VALUES = 8;
const ZERO = { file: 'scatter/zero.wgsl' };
const [TOTALS, WITHIN] = [false, true].map((WITHIN) => ({
  file: 'scatter/chunks.wgsl',
  conditions: { WITHIN },
  constants: { QUADS: CHUNK / 4 },
}));

const stretchOf = (stage: Stage) => (stage === 'ANCHOR' || stage === 'BOUND' ? 16 : 1);
const shaderOf = (dimension: Dimension, stage: Stage) =>
  shaderIn(dimension, 'order', { [stage]: true }, { CROWD, STRETCH: stretchOf(stage) });

export const orderShaders = (dimension: Dimension) => [
  ZERO,
  TOTALS,
  WITHIN,
  ...STAGES.map((stage) => shaderOf(dimension, stage)),
];

const stageOf = (stage: Stage, bound: Ordering): Dispatch => ({
  shader: shaderOf(bound.dimension, stage),
  groups: Math.ceil(bound.count / 256 / stretchOf(stage)),
  bound,
});

const zero = (quads: DeviceArray): Dispatch => ({
  shader: ZERO,
  groups: Math.ceil(quads.length / 1024),
  bound: { quads },
});

const split: Step<Splitting> = {
  twin: ['scatter/order', 'split'],
  reads: ({ count }) => 32 * count,
  dispatches(args, scratch) {
    const { tallies, totals, extents, crowded } = args;
    const chunks = totals.length;
    const byChunk = { groups: Math.ceil(chunks / 128), bound: { chunks, tallies, totals } };
    return [
      ...[tallies, extents, crowded].map(zero),
      ...STAGES.slice(0, 3).map((stage) => stageOf(stage, args)),
      { shader: TOTALS, ...byChunk },
      ...scan.dispatches({ values: totals, count: chunks, base: 0 }, scratch),
      { shader: WITHIN, ...byChunk },
      stageOf('SETTLE', args),
    ];
  },
};

const list: Step<Listing> = {
  twin: ['scatter/order', 'list'],
  reads: ({ count }) => 8 * count,
  dispatches: (args) => [zero(args.tallies), stageOf('SCATTER', args), stageOf('RANK', args)],
};

/** The number of the place at each position of the order. */
export async function orderOf(
  space: Workspace,
  dimension: Dimension,
  places: DeviceArray,
): Promise<DeviceArray> {
  const count = places.length / dimension;
  const chunks = Math.ceil((count + 1) / CHUNK);
  const indices = (label: string, length = count) => space.array(label, 'index', length);
  const arrays = {
    before: indices('places before'),
    after: indices('places after'),
    tallies: indices('tallies of cells', CHUNK * chunks),
    totals: indices('totals of tallies', chunks),
    extents: indices('extents of runs', EXTENT_VALUES * Math.ceil(count / CROWD)),
    crowded: indices('crowded', 1),
    loose: indices('loose order'),
  };
  const args = { dimension, count, places, ...arrays };
  const rounds = await space.prepare([call(split, args)]);
  // Asking a GPU takes longer than a round does.
  for (let most = 1, isCrowded = count > CROWD; isCrowded; most = space.software ? 1 : 3)
    isCrowded = (await rounds(most, arrays.crowded)).values[0] > 0;
  const order = indices('order');
  await space.run(call(list, { ...args, order }));
  space.release(...Object.values(arrays));
  return order;
}
