import type { Shader } from '../../gpu/pipelines.ts';
import { call, type Call, type DeviceArray, type Workspace } from '../../workspace.ts';
import type { Blocks } from '../blocks/matrix.ts';
import { MERGE_SHADER } from '../blocks/pattern.ts';
import { MULTIPLY_SHADER, projected, TRANSPOSE_SHADER } from '../blocks/products.ts';
import { apply, applyShader, lanesFor, type Application } from '../blocks/vectors.ts';
import type { Graph } from '../graph.ts';
import type { Preconditioner } from '../krylov.ts';
import { aggregatesOf, FILTER_SHADER, linksOf } from './aggregation.ts';
import { inverseFactors } from './coarsest.ts';
import { motionsOf, type Nodes } from './nodes.ts';
import { fromAggregates, fromCorners, PROLONG_SHADER } from './prolongation.ts';
import {
  largestEigenvalue,
  SMOOTHER_SHADERS,
  smootherOf,
  smoothing,
  TUNE as SMOOTH,
  type Smoother,
} from './smoother.ts';

// Smoothed aggregation, as a V-cycle. Coarse matrices are formed in wide precision, since a slender
// part's would otherwise resist rigid motion more than bending. The cycle itself is narrow.

/** Adds the calls that set `result` to about A⁻¹ rightSide. */
type Cycle = (rightSide: DeviceArray, result: DeviceArray, monitor: DeviceArray) => Call[];

export interface Multigrid extends Preconditioner {
  /** The unknowns on each level. */
  orders: number[];
}

export const TUNE = { direct: 200, log: 0, p: 1 };

export function multigridShaders(translations: number): Shader[] {
  return [
    MERGE_SHADER,
    ...SMOOTHER_SHADERS,
    ...[translations, motionsOf(translations)].map(applyShader),
    FILTER_SHADER,
    PROLONG_SHADER,
    TRANSPOSE_SHADER,
    MULTIPLY_SHADER,
  ];
}

/** With `corners`, the first coarse level is that of linear elements. */
export async function multigrid(
  space: Workspace,
  smoother: Smoother,
  nodes: Nodes,
  corners?: Graph,
): Promise<Multigrid> {
  const orders: number[] = [];
  const cycle = await cycleOf(space, smoother, nodes, orders, TUNE.p ? corners : undefined);
  return { scaling: space.array('no scaling', 'narrow', orders[0]), improve: cycle, orders };
}

/** z = D⁻¹ r, by blocks. */
export function blockJacobi(space: Workspace, { matrix, inverse }: Smoother): Multigrid {
  const order = matrix.rows * matrix.height;
  return {
    scaling: space.array('no scaling', 'narrow', order),
    improve: (rightSide, result, monitor) => [
      times(space, matrix, { inverse, rightSide, result, monitor }),
    ],
    orders: [order],
  };
}

function times(
  space: Workspace,
  matrix: Blocks,
  terms: Partial<Application> & Pick<Application, 'monitor' | 'result'>,
): Call {
  return call(apply, {
    matrix,
    lanes: lanesFor(space, matrix),
    sign: 1,
    step: 1,
    keep: 0,
    back: 0,
    ...terms,
  });
}

async function cycleOf(
  space: Workspace,
  smoother: Smoother,
  nodes: Nodes,
  orders: number[],
  corners?: Graph,
): Promise<Cycle> {
  const { matrix, spare } = smoother;
  const order = matrix.rows * matrix.height;
  const degree = orders.length === 0 ? SMOOTH.degree : SMOOTH.coarseDegree;
  orders.push(order);
  if (order <= TUNE.direct) {
    const [lower, upper] = await inverseFactors(space, matrix, nodes);
    return (rightSide, result, monitor) => [
      ...(rightSide.type === 'wide'
        ? [times(space, lower, { rightSide, result: spare[0], monitor })]
        : []),
      times(space, lower, {
        vector: rightSide.type === 'wide' ? spare[0] : rightSide,
        result: spare[1],
        monitor,
      }),
      times(space, upper, { vector: spare[1], result, monitor }),
    ];
  }

  const links = corners ? undefined : await linksOf(space, smoother, nodes);
  const [eigenvalue, graph] = await Promise.all([
    largestEigenvalue(space, smoother, nodes.translations),
    corners ??
      space
        .readIndices(links!.indices)
        .then((indices) => aggregatesOf({ ...matrix, indices }, nodes)),
  ]);
  if (TUNE.log)
    console.log(
      'level',
      matrix.rows,
      'x',
      matrix.height,
      'blocks/row',
      (matrix.entries / matrix.rows).toFixed(1),
      'eig',
      eigenvalue.toFixed(2),
    );
  const level = { ...smoother, eigenvalue };
  // Many separate parts cannot be made into fewer nodes than there are parts.
  if (graph.columns === matrix.rows)
    return (rightSide, result, monitor) =>
      smoothing(level, degree, { rightSide, result, monitor }).calls;

  const transfer = links
    ? await fromAggregates(space, level, nodes, graph, links)
    : await fromCorners(space, level, nodes, graph);
  const { prolongation, restriction } = transfer;
  const coarse = await projected(space, matrix, prolongation, restriction);
  const coarser = await cycleOf(
    space,
    await smootherOf(space, coarse, transfer.nodes),
    transfer.nodes,
    orders,
  );
  const [remainder, correction] = [0, 1].map(() =>
    space.array('coarse vector', 'narrow', coarse.rows * coarse.height),
  );
  return (rightSide, result, monitor) => {
    const before = smoothing(level, degree, { rightSide, monitor });
    const [other] = spare.filter((vector) => vector !== before.result);
    return [
      ...before.calls,
      times(space, matrix, { rightSide, vector: before.result, sign: -1, result: other, monitor }),
      times(space, restriction, { vector: other, result: remainder, monitor }),
      ...coarser(remainder, correction, monitor),
      times(space, prolongation, {
        rightSide: before.result,
        vector: correction,
        result: other,
        monitor,
      }),
      ...smoothing(level, degree, { rightSide, vector: other, result, monitor }).calls,
    ];
  };
}
