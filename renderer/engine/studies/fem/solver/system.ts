import {
  blocksIn,
  releaseBlocks,
  type Blocks,
  type HostBlocks,
} from '../../../linalg/blocks/matrix.ts';
import { addProduct, projected } from '../../../linalg/blocks/products.ts';
import { blockOperator } from '../../../linalg/blocks/vectors.ts';
import { conjugateGradients, type Krylov } from '../../../linalg/krylov.ts';
import { blockJacobi, multigrid } from '../../../linalg/multigrid/multigrid.ts';
import { smootherOf, type Search } from '../../../linalg/multigrid/smoother.ts';
import { Selection } from '../../../linalg/pick.ts';
import { call, type DeviceArray, type Workspace } from '../../../workspace.ts';
import type { JobContext } from '../../../device.ts';
import { Takeover } from './takeover.ts';
import type { Boundary } from './boundary.ts';
import type { Domain } from './domain.ts';
import { cornersOf, type Layout } from './layout.ts';
import type { Method } from './method.ts';
import type { Parameters } from '../parameters.ts';

/**
 * The matrix of a step, ready to solve. Any step with the same materials, films and held unknowns can
 * use it. Its preconditioner gives zeros for held unknowns, so the matrix need not leave them out.
 */
export interface System extends Krylov {
  /** The unknowns on each level of the preconditioner. */
  orders: number[];
  /** Those of the finest level's `Smoother`. */
  traits: DeviceArray;
  /** Whether elimination on the host has taken over. */
  hasFactored(): boolean;
}

export interface Approach extends Pick<Parameters, 'preconditioner' | 'tolerance'> {
  method: Method;
  search: Search;
  context: JobContext;
}

export async function systemOf(
  space: Workspace,
  domain: Domain,
  layout: Layout,
  boundary: Boundary,
  { preconditioner: choice, search, context }: Approach,
): Promise<System> {
  const { width, nodes, units } = domain;
  let matrix = await domain.assemble();
  if (boundary.films.size > 0) await addFilms(space, matrix, boundary, units.stiffness);
  if (boundary.dependents.flat().some(([slot]) => slot >= boundary.given.length))
    matrix = await withoutDependents(space, matrix, boundary);

  const bits = new Map<number, number>();
  for (const place of boundary.held) {
    const at = 4 * Math.floor(place / width) + 3;
    bits.set(at, (bits.get(at) ?? 0) + (1 << (place % width)));
  }
  await space.run(
    await (await Selection.of(space, [...bits.keys()])).into(nodes, [...bits.values()]),
  );
  const smoother = await smootherOf(space, matrix, { nodes, translations: width });
  const preconditioner =
    choice === 'multigrid'
      ? await multigrid(space, smoother, search, cornersOf(layout))
      : blockJacobi(space, smoother);
  const krylov = await conjugateGradients(space, blockOperator(space, matrix), preconditioner);
  const takeover =
    choice === 'multigrid' ? new Takeover(space, smoother, krylov, context) : undefined;
  return {
    ...krylov,
    solve: takeover?.solve ?? ((goal) => krylov.solve(goal)),
    hasFactored: () => takeover?.hasFactored ?? false,
    orders: preconditioner.orders,
    traits: smoother.traits,
  };
}

async function addFilms(
  space: Workspace,
  made: Blocks,
  { films, places }: Boundary,
  unit: number,
): Promise<void> {
  const rows = new Map(Array.from(films, ([slot, terms]) => [places[slot], terms]));
  const factor = (blocksOf: HostBlocks['blocksOf']) => ({ rows: made.rows, size: 1, blocksOf });
  const left = await blocksIn(
    space,
    factor((row) =>
      Array.from(rows.get(row) ?? [], ([slot, value]) => [places[slot], [value / unit]]),
    ),
    'wide',
  );
  const right = await blocksIn(
    space,
    factor((row) => (rows.has(row) ? [[row, [1]]] : [])),
    'narrow',
  );
  await space.run(call(addProduct, { left, right, made }));
  for (const spent of [left, right]) releaseBlocks(space, spent);
}

/** Tᵀ K T, where T gives all the unknowns from the free ones. */
async function withoutDependents(
  space: Workspace,
  matrix: Blocks,
  { dependents, given, places }: Boundary,
): Promise<Blocks> {
  const { rows, height: size } = matrix;
  const identity = Array.from({ length: size * size }, (_, at) => Number(at % (size + 1) === 0));
  const changed = new Map<number, Map<number, number[]>>();
  const set = (unknown: number, other: number, value: number) => {
    const [row, column] = [Math.floor(unknown / size), Math.floor(other / size)];
    const blocks = changed.get(row) ?? new Map([[row, [...identity]]]);
    const block = blocks.get(column) ?? identity.map(() => 0);
    block[(unknown % size) * size + (other % size)] = value;
    changed.set(row, blocks.set(column, block));
  };
  dependents.forEach((terms, i) => {
    const unknown = places[given.length + i];
    set(unknown, unknown, 0);
    for (const [slot, share] of terms) if (slot >= given.length) set(unknown, places[slot], share);
  });
  const spreading = await blocksIn(
    space,
    { rows, size, blocksOf: (row) => changed.get(row) ?? [[row, identity]] },
    'narrow',
  );
  const { coarse, restriction } = await projected(space, matrix, spreading);
  for (const spent of [matrix, spreading, restriction]) releaseBlocks(space, spent);
  return coarse;
}
