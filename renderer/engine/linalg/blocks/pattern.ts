import { powerAbove } from '../../spans.ts';
import { call, type Call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import type { Graph } from '../graph.ts';

/** A `Graph` on a device. */
export interface Pattern {
  rows: number;
  columns: number;
  entries: number;
  indices: DeviceArray;
}

export interface Merge {
  left: Pattern;
  right?: Pattern;
  lanes: number;
  /** It first counts each row here. Once the counts are running totals, it fills `merged`. */
  starts: DeviceArray;
  merged?: DeviceArray;
}

export interface Scan {
  values: DeviceArray;
  count: number;
  base: number;
}

export interface Scatter {
  rows: number;
  source: DeviceArray;
  turned: DeviceArray;
  counting: boolean;
}

const [MERGE, SCAN, SCATTER] = ['merge', 'scan', 'scatter'].map((name) => ({
  file: `linalg/blocks/${name}.wgsl`,
}));
export const PATTERN_SHADERS = [SCATTER, SCAN, MERGE];
const THREADS = 128;

const merge: Step<Merge> = {
  twin: ['linalg/blocks/pattern', 'merge'],
  reads: ({ left, right }) => 2 * left.entries * (right ? 1 + right.entries / right.rows : 2),
  dispatches: ({ left, right, lanes, starts, merged }, scratch) => [
    {
      shader: MERGE,
      groups: Math.ceil((left.rows * lanes) / THREADS),
      bound: {
        rows: left.rows,
        lanes,
        hasRight: right !== undefined,
        counting: !merged,
        left: left.indices,
        right: (right ?? left).indices,
        starts,
        merged: merged ?? scratch('unused', 'index', 1),
      },
    },
  ],
};

// The twins of these two are not cut into parts, so they claim little work.
export const scan: Step<Scan> = {
  twin: ['linalg/blocks/pattern', 'scan'],
  reads: () => 1,
  dispatches: (bound) => [{ shader: SCAN, groups: 1, bound }],
};

const scatter: Step<Scatter> = {
  twin: ['linalg/blocks/pattern', 'scatter'],
  reads: () => 1,
  dispatches: (bound) => [
    { shader: SCATTER, groups: Math.ceil((4 * bound.rows) / THREADS), bound },
  ],
};

export function patternOf({ rows, columns, entries, indices }: Pattern): Pattern {
  return { rows, columns, entries, indices };
}

export async function patternIn(
  space: Workspace,
  { rows, columns, indices }: Graph,
): Promise<Pattern> {
  const array = space.array('pattern', 'index', indices.length);
  await space.write(array, indices);
  return { rows, columns, entries: indices.length - rows - 1, indices: array };
}

/**
 * Where a product has entries, with its columns rising. With no right factor, it is the left one's own.
 * A count of the entries, if it is known, saves waiting for the device.
 */
export async function patternOfProduct(
  space: Workspace,
  left: Pattern,
  right?: Pattern,
  known?: number,
): Promise<Pattern> {
  const { rows } = left;
  const share = left.entries / rows / (right ? 2 : 8);
  const args = {
    left: patternOf(left),
    right: right && patternOf(right),
    lanes: space.software ? 1 : Math.min(THREADS, powerAbove(share)),
    starts: space.array('row starts', 'index', rows + 1),
  };
  await space.run(
    call(merge, args),
    call(scan, { values: args.starts, count: rows + 1, base: rows + 1 }),
  );
  const entries =
    known ?? (await space.read(args.starts, { start: rows, length: 1 }))[0] - rows - 1;
  const merged = space.array('pattern', 'index', rows + 1 + entries);
  await space.run(call(merge, { ...args, merged }));
  space.release(args.starts);
  return { rows, columns: (right ?? left).columns, entries, indices: merged };
}

/** Where a transpose has entries. The columns of a row are in no order. */
export async function patternOfTranspose(
  space: Workspace,
  { rows, columns, entries, indices: source }: Pattern,
): Promise<Pattern> {
  const turned = space.array('transposed pattern', 'index', columns + 1 + entries);
  const pass = (counting: boolean): Call => call(scatter, { rows, source, turned, counting });
  await space.run(
    pass(true),
    call(scan, { values: turned, count: columns + 1, base: columns + 1 }),
    pass(false),
  );
  return { rows: columns, columns: rows, entries, indices: turned };
}

/** Where Aᵀ A has entries: the columns that share a row. */
export async function patternOfSharing(space: Workspace, pattern: Pattern): Promise<Pattern> {
  const turned = await patternOfTranspose(space, pattern);
  const product = await patternOfProduct(space, turned, pattern);
  space.release(turned.indices);
  return product;
}
