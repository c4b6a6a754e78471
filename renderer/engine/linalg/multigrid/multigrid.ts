import type { Shader } from '../../gpu/pipelines.ts';
import { call, type Call, type DeviceArray, type Workspace } from '../../workspace.ts';
import type { Blocks } from '../blocks/matrix.ts';
import { PRODUCT_SHADERS, projected } from '../blocks/products.ts';
import { apply, applyShader, lanesFor, type Application } from '../blocks/vectors.ts';
import type { Preconditioner } from '../krylov.ts';
import { AGGREGATION_SHADERS } from './aggregation.ts';
import { inverseFactors } from './coarsest.ts';
import { motionsOf } from './nodes.ts';
import { fromAggregates, fromCorners, PROLONG_SHADER, type Corners } from './prolongation.ts';
import {
  spectrumOf,
  type Search,
  SMOOTHER_SHADERS,
  smootherOf,
  smoothing,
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

/** So few unknowns are solved directly, and up to the second number where they cannot be made fewer. */
const [FEW, MOST_DIRECT] = [200, 1000];
/** Quadratic bricks have more blocks a row than this. */
const SPARSE = 32;

export function multigridShaders(translations: number): Shader[] {
  const applying = [translations, motionsOf(translations)].map(applyShader);
  return [
    ...SMOOTHER_SHADERS,
    ...applying,
    ...AGGREGATION_SHADERS,
    PROLONG_SHADER,
    ...PRODUCT_SHADERS,
  ];
}

/** With `corners`, the first coarse level is on those of quadratic elements. */
export async function multigrid(
  space: Workspace,
  smoother: Smoother,
  search: Search,
  corners?: Corners,
): Promise<Multigrid> {
  const orders: number[] = [];
  const cycle = await cycleOf(space, smoother, search, orders, corners);
  return {
    scaling: space.array('no scaling', 'narrow', orders[0]),
    rounds: true,
    improve: cycle,
    orders,
  };
}

/** z = D⁻¹ r, by blocks. */
export function blockJacobi(space: Workspace, { matrix, inverse }: Smoother): Multigrid {
  const order = matrix.rows * matrix.height;
  return {
    scaling: space.array('no scaling', 'narrow', order),
    rounds: true,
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

async function directly(space: Workspace, smoother: Smoother, isFinest: boolean): Promise<Cycle> {
  const [lower, upper] = await inverseFactors(space, smoother, isFinest);
  const [copy, half] = smoother.spare;
  // The finest level's right side is wide, and a product takes only a narrow vector.
  return (rightSide, result, monitor) => [
    ...(isFinest ? [times(space, lower, { rightSide, result: copy, monitor })] : []),
    times(space, lower, { vector: isFinest ? copy : rightSide, result: half, monitor }),
    times(space, upper, { vector: half, result, monitor }),
  ];
}

async function cycleOf(
  space: Workspace,
  smoother: Smoother,
  search: Search,
  orders: number[],
  corners?: Corners,
): Promise<Cycle> {
  const { matrix, spare, translations } = smoother;
  const order = matrix.rows * matrix.height;
  // The corners of triangles and tetrahedra leave so little to smooth that a second pass over the largest matrix would not pay.
  const degree = corners && matrix.entries < SPARSE * matrix.rows ? 1 : 2;
  const isFinest = orders.push(order) === 1;
  if (order <= FEW) return directly(space, smoother, isFinest);

  const finding = spectrumOf(space, smoother, search);
  const [{ bound }, coarsening] = await Promise.all([
    finding,
    corners
      ? fromCorners(space, smoother, corners)
      : fromAggregates(
          space,
          smoother,
          finding.then(({ largest }) => largest),
        ),
  ]);
  const level = { ...smoother, bound };
  if (!coarsening && order <= MOST_DIRECT) return directly(space, smoother, isFinest);
  if (!coarsening)
    return (rightSide, result, monitor) =>
      smoothing(level, degree, { rightSide, result, monitor }).calls;

  const { prolongation, centres: nodes } = coarsening;
  const { coarse, restriction } = await projected(space, matrix, prolongation);
  const coarser = await cycleOf(
    space,
    await smootherOf(space, coarse, { nodes, translations }),
    search,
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
