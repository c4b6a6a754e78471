import {
  blocksIn,
  releaseBlocks,
  type Blocks,
  type HostBlocks,
} from '../../linalg/blocks/matrix.ts';
import { addProduct, projected } from '../../linalg/blocks/products.ts';
import { blockOperator } from '../../linalg/blocks/vectors.ts';
import { conjugateGradients, KRYLOV_REACH, KRYLOV_SIZE } from '../../linalg/krylov.ts';
import { largestOf, normOf } from '../../linalg/matrix.ts';
import { blockJacobi, multigrid } from '../../linalg/multigrid/multigrid.ts';
import { nodesIn } from '../../linalg/multigrid/nodes.ts';
import { smootherOf } from '../../linalg/multigrid/smoother.ts';
import type { Corrector } from '../../linalg/refine.ts';
import { call, type Fill, type Workspace } from '../../workspace.ts';
import type { Domain } from './domain.ts';
import { cornersOf, type Layout } from './layout.ts';
import type { Loads } from './loads.ts';
import type { Parameters } from './parameters.ts';
import type { Supports } from './supports.ts';

/** The matrix of a step and its preconditioner. Any step with the same materials, films and held unknowns can use it. */
export interface System extends Corrector {
  /** The unknowns on each level of the preconditioner. */
  orders: number[];
  /** Each node's largest diagonal entry. */
  stiffness: Float64Array;
}

export async function systemOf(
  space: Workspace,
  domain: Domain,
  layout: Layout,
  supports: Supports,
  { films }: Loads,
  choice: Parameters['preconditioner'],
): Promise<System> {
  const { width, positions, units } = domain;
  const rows = layout.nodes.length;
  let matrix = await domain.assemble();
  if (films.size > 0) await addFilms(space, matrix, films, units.stiffness);
  if (
    supports.dependents.some(({ terms }) => terms.some(([unknown]) => !supports.given.has(unknown)))
  )
    matrix = await withoutDependents(space, matrix, supports);

  const values = new Float64Array(4 * rows);
  for (let node = 0; node < rows; node++)
    for (let axis = 0; axis < 3; axis++) values[4 * node + axis] = positions[3 * node + axis];
  for (const unknown of supports.held)
    values[4 * Math.floor(unknown / width) + 3] += 1 << (unknown % width);
  const nodes = await nodesIn(space, values, width);
  const smoother = await smootherOf(space, matrix, nodes);
  const [traits, preconditioner] = await Promise.all([
    space.read(smoother.traits),
    choice === 'multigrid'
      ? multigrid(space, smoother, nodes, cornersOf(layout))
      : blockJacobi(space, smoother),
  ]);
  const solve = await conjugateGradients(space, blockOperator(space, matrix), preconditioner);

  // The preconditioner gives zeros for held unknowns, so the matrix need not leave them out. Their
  // rows of the residual then fill with reactions, which have no weight.
  const free = new Uint8Array(width * rows).fill(1);
  for (const unknown of supports.held) free[unknown] = 0;
  return {
    orders: preconditioner.orders,
    stiffness: traits.subarray(0, rows).map((_, node) => traits[2 * node]),
    reach: KRYLOV_REACH,
    async correct(residual, goal) {
      const { emphasis } = goal;
      const scale = KRYLOV_SIZE / largestOf(residual);
      const weight = 1 / (scale * normOf(residual, emphasis));
      const scaled: Fill = (into, start) => {
        for (let i = 0; i < into.length; i++) into[i] = scale * residual[start + i];
      };
      const weights: Fill = (into, start) => {
        for (let i = 0; i < into.length; i++)
          into[i] = weight * free[start + i] * (emphasis ? emphasis[start + i] : 1);
      };
      const correction = await solve(scaled, weights, goal);
      const { values } = correction;
      const unit = 1 / (scale * units.stiffness);
      for (let i = 0; i < values.length; i++) values[i] *= unit;
      return correction;
    },
  };
}

async function addFilms(
  space: Workspace,
  made: Blocks,
  films: Loads['films'],
  unit: number,
): Promise<void> {
  const inBlocks = (blocksOf: HostBlocks['blocksOf']) => ({ rows: made.rows, size: 1, blocksOf });
  const left = await blocksIn(
    space,
    inBlocks((row) =>
      Array.from(films.get(row) ?? [], ([column, value]) => [column, [value / unit]]),
    ),
    'wide',
  );
  const right = await blocksIn(
    space,
    inBlocks((row) => (films.has(row) ? [[row, [1]]] : [])),
    'narrow',
  );
  await space.run(call(addProduct, { left, right, made }));
  for (const factor of [left, right]) releaseBlocks(space, factor);
}

/** Tᵀ K T, where T gives all the unknowns from the free ones. */
async function withoutDependents(
  space: Workspace,
  matrix: Blocks,
  { dependents, given }: Supports,
): Promise<Blocks> {
  const { rows, height: size } = matrix;
  const identity = Array.from({ length: size * size }, (_, at) => Number(at % (size + 1) === 0));
  const factors: Blocks[] = [];
  for (const isTransposed of [false, true]) {
    const changed = new Map<number, Map<number, number[]>>();
    const set = (unknown: number, other: number, value: number) => {
      const [row, column] = [Math.floor(unknown / size), Math.floor(other / size)];
      const blocks = changed.get(row) ?? new Map([[row, [...identity]]]);
      const block = blocks.get(column) ?? identity.map(() => 0);
      block[(unknown % size) * size + (other % size)] = value;
      changed.set(row, blocks.set(column, block));
    };
    for (const { unknown, terms } of dependents) {
      set(unknown, unknown, 0);
      for (const [other, share] of terms.filter(([other]) => !given.has(other))) {
        if (isTransposed) set(other, unknown, share);
        else set(unknown, other, share);
      }
    }
    factors.push(
      await blocksIn(
        space,
        { rows, size, blocksOf: (row) => changed.get(row) ?? [[row, identity]] },
        'narrow',
      ),
    );
  }
  const reduced = await projected(space, matrix, factors[0], factors[1]);
  for (const spent of [matrix, ...factors]) releaseBlocks(space, spent);
  return reduced;
}
