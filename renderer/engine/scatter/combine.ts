import { spansOf } from '../spans.ts';
import { call, type Call, type DeviceArray, type Fill } from '../workspace.ts';
import type { Step, Workspace } from '../workspace.ts';
import type { Queries } from './cloud.ts';
import type { Neighbourhoods } from './neighbours.ts';
import { groupsFor, type Batch } from './places.ts';
import type { Shapes } from './shapes.ts';

/** What a fit gives of one column, by the queries' numbers. */
export interface Estimates {
  values: DeviceArray;
  /** The planes of the survey, and then one for each slope, at `[plane * queries + query]`. */
  details: DeviceArray;
}

export interface Gathering {
  column: DeviceArray;
  members: DeviceArray;
  gathered: DeviceArray;
  neighbours: number;
  batch: Batch;
}

export interface Combining extends Shapes, Estimates {
  gathered: DeviceArray;
  order: DeviceArray;
  neighbours: number;
  queries: number;
  /** How many slopes each shape function has: none, or one for each axis. */
  gradients: number;
  batch: Batch;
}

const GATHER = { file: 'scatter/gather.wgsl' };
const combineShader = (SLOPES: number) => ({ file: 'scatter/combine.wgsl', constants: { SLOPES } });
export const combineShaders = (gradients: number) => [GATHER, combineShader(gradients)];

const gather: Step<Gathering> = {
  twin: ['scatter/combine', 'gather'],
  reads: ({ neighbours, batch }) => 2 * neighbours * batch.count,
  dispatches: (args) =>
    args.column.pages.map((page) => ({
      shader: GATHER,
      groups: groupsFor(args.batch),
      bound: { ...args, column: page, page: { ...page } },
    })),
};

const combine: Step<Combining> = {
  twin: ['scatter/combine', 'combine'],
  reads: ({ neighbours, gradients, batch }) => (2 + gradients) * neighbours * batch.count,
  dispatches: (args) => [
    {
      shader: combineShader(args.gradients),
      groups: groupsFor(args.batch),
      bound: { ...args, slopes: args.slopes ?? args.functions },
    },
  ],
};

/** A value for each point of a cloud. They must be well within the range of an f32. */
export async function columnIn(space: Workspace, length: number, fill: Fill): Promise<DeviceArray> {
  const pages = spansOf({ start: 0, length }, space.capacity('wide'));
  const column = space.array('values', 'wide', length, pages);
  await space.write(column, fill);
  return column;
}

/** `gathered` is room for a wide value for each shape function. */
export function estimate(
  { order, count }: Queries,
  { members, axes }: Neighbourhoods,
  shapes: Shapes,
  own: Omit<Gathering, 'members'>,
  estimates: Estimates,
): Call[] {
  const gradients = shapes.slopes ? axes : 0;
  return [
    call(gather, { ...own, members }),
    call(combine, { ...own, ...shapes, ...estimates, order, queries: count, gradients }),
  ];
}
