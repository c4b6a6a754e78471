import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { patternOf, scan, type Pattern } from '../blocks/pattern.ts';
import type { Smoother } from './smoother.ts';

export interface Filtering {
  rows: number;
  pattern: DeviceArray;
  nodes: DeviceArray;
  traits: DeviceArray;
  links: DeviceArray;
  reach: number;
  contrast: number;
}

/** See linalg/multigrid/aggregate.wgsl. */
export interface Aggregating {
  rows: number;
  phase: number;
  nodes: DeviceArray;
  links: DeviceArray;
  states: DeviceArray;
  nearby: DeviceArray;
  numbers: DeviceArray;
  isBusy: DeviceArray;
  centres: DeviceArray;
}

const [SPREAD, DECIDE, CLAIM, JOIN, RELABEL] = [0, 1, 2, 3, 4];
/** See linalg/multigrid/filter.wgsl. The reach just takes in the diagonal of a cube. */
const LIMITS = { reach: 1.8, contrast: 100 };
/** It is rare that more are needed. */
const ROUNDS = 32;
const FILTER = { file: 'linalg/multigrid/filter.wgsl' };
const AGGREGATE = { file: 'linalg/multigrid/aggregate.wgsl' };
export const AGGREGATION_SHADERS = [FILTER, AGGREGATE];

const filter: Step<Filtering> = {
  twin: ['linalg/multigrid/aggregation', 'filter'],
  reads: ({ links }) => 8 * links.length,
  dispatches: (bound) => [{ shader: FILTER, groups: Math.ceil(bound.rows / 16), bound }],
};

const aggregate: Step<Aggregating> = {
  twin: ['linalg/multigrid/aggregation', 'aggregate'],
  reads: ({ links }) => links.length / 4,
  dispatches: (bound) => [{ shader: AGGREGATE, groups: Math.ceil(bound.rows / 128), bound }],
};

/** `links` is like the matrix's pattern, with the aggregate that each column counts as. `centres` are the coarse nodes. */
export async function aggregatesOf(
  space: Workspace,
  { matrix, nodes, traits }: Smoother,
): Promise<{ links: Pattern; centres: DeviceArray }> {
  const { rows, indices: pattern } = matrix;
  const links = space.array('strong links', 'index', pattern.length);
  const [states, nearby, numbers] = [0, 1, 2].map(() =>
    space.array('aggregation', 'index', rows + 1),
  );
  const isBusy = space.array('busy', 'index', 1);
  const unused = space.array('unused', 'wide', 4);
  const args = {
    rows,
    nodes,
    links,
    states,
    nearby,
    numbers,
    isBusy,
    centres: unused,
  };
  await space.run(
    call(filter, {
      rows,
      pattern,
      nodes,
      traits,
      links,
      ...LIMITS,
    }),
  );
  const round = await space.prepare(
    [SPREAD, DECIDE].map((phase) => call(aggregate, { ...args, phase })),
  );
  while ((await round(ROUNDS, isBusy)).values[0] > 0);

  await space.run(call(scan, { values: numbers, count: rows + 1, base: 0 }));
  const [columns] = await space.read(numbers, { start: rows, length: 1 });
  const centres = space.array('coarse nodes', 'wide', 4 * columns);
  await space.run(
    ...[CLAIM, JOIN, RELABEL].map((phase) => call(aggregate, { ...args, centres, phase })),
  );
  space.release(states, nearby, numbers, isBusy, unused);
  return { links: { ...patternOf(matrix), columns, indices: links }, centres };
}
