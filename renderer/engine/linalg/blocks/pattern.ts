import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import type { Graph } from '../graph.ts';

/** A `Graph` on a device. */
export interface Pattern {
  rows: number;
  columns: number;
  entries: number;
  indices: DeviceArray;
}

/** The host keeps where its rows start, to cut values into pages. */
export interface Outline extends Pattern {
  starts: Uint32Array;
}

export interface Merge {
  left: Pattern;
  right: Pattern;
  /** Each row's length, or once they are known, the product's indices. */
  merged: DeviceArray;
  counting: boolean;
}

export const MERGE_SHADER = { file: 'linalg/blocks/merge.wgsl' };

const merge: Step<Merge> = {
  twin: ['linalg/blocks/pattern', 'merge'],
  reads: ({ left, right }) => 2 * left.entries * (1 + right.entries / right.rows),
  dispatches: (args) => [
    {
      shader: MERGE_SHADER,
      groups: Math.ceil(args.left.rows / 64),
      bound: { ...args, rows: args.left.rows, left: args.left.indices, right: args.right.indices },
    },
  ],
};

export function patternOf({ rows, columns, entries, indices }: Pattern): Pattern {
  return { rows, columns, entries, indices };
}

export async function patternIn(
  space: Workspace,
  { rows, columns, indices }: Graph,
): Promise<Outline> {
  const array = space.array('pattern', 'index', indices.length);
  await space.write(array, indices);
  return {
    rows,
    columns,
    entries: indices.length - rows - 1,
    indices: array,
    starts: indices.subarray(0, rows + 1),
  };
}

/** Where each product of two matrices has entries, with its columns rising. */
export async function patternsOfProducts(
  space: Workspace,
  ...pairs: [Pattern, Pattern][]
): Promise<Outline[]> {
  const counts = pairs.map(([left, right]) => ({
    left: patternOf(left),
    right: patternOf(right),
    merged: space.array('row lengths', 'index', left.rows + 1),
    counting: true,
  }));
  await space.run(...counts.map((args) => call(merge, args)));
  const lengths = await Promise.all(counts.map(({ merged }) => space.readIndices(merged)));
  const outlines: Outline[] = [];
  for (const [index, { left, right, merged }] of counts.entries()) {
    const { rows } = left;
    const starts = lengths[index];
    let end = rows + 1;
    for (let row = 0; row <= rows; row++) {
      const length = starts[row];
      starts[row] = end;
      end += length;
    }
    space.release(merged);
    const indices = space.array('pattern', 'index', end);
    await space.write(indices, starts, rows + 1);
    await space.run(call(merge, { left, right, merged: indices, counting: false }));
    outlines.push({ rows, columns: right.columns, entries: end - rows - 1, indices, starts });
  }
  return outlines;
}
