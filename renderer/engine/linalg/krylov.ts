import { call, type Call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';
import { follow, monitorIn, type Course } from './monitor.ts';
import type { Correction, Goal } from './refine.ts';

// Conjugate gradients and BiCGSTAB, in wide precision, over any operator and preconditioner.

/** A square matrix on a device, in whatever form. */
export interface Operator {
  order: number;
  /** How many sets of partial sums its product may publish. */
  parts: number;
  multiply(args: ProductArgs): Call[];
}

/** product = A × vector, with the dot products of krylov/dots.wgsl. It is skipped once the monitor stops. */
export interface ProductArgs {
  vector: DeviceArray;
  product: DeviceArray;
  residual: DeviceArray;
  weights: DeviceArray;
  partialSums: DeviceArray;
  monitor: DeviceArray;
  sums: number;
  shadow: boolean;
}

/** z ≈ A⁻¹ r, by a linear map that for conjugate gradients is symmetric and positive definite. */
export interface Preconditioner {
  /** The first guess is z = scaling × r, row by row. It is narrow, and is fused into the update. */
  scaling: DeviceArray;
  /** It works in narrow precision, and so is only nearly linear. */
  rounds?: true;
  /** Takes that guess on from there, in place. Both vectors are wide. */
  improve(r: DeviceArray, z: DeviceArray, monitor: DeviceArray): Call[];
}

/** Solves for the right-hand side in `residual`. The norm that counts is that of `weights` × the residual, which starts at 1. */
export interface Krylov extends Pick<Vectors, 'residual' | 'weights' | 'solution'> {
  solve(goal: Goal): Promise<Omit<Correction, 'values'>>;
}

export interface Vectors {
  order: number;
  vector: DeviceArray;
  product: DeviceArray;
  direction: DeviceArray;
  /** A × direction, preconditioned for BiCGSTAB. */
  image: DeviceArray;
  solution: DeviceArray;
  residual: DeviceArray;
  weights: DeviceArray;
  scaling: DeviceArray;
  scalars: DeviceArray;
  partialSums: DeviceArray;
  monitor: DeviceArray;
  sums: number;
  secondHalf: boolean;
}

export interface Recall extends Vectors {
  /** Its partial sums follow the operator's. */
  firstSlot: number;
}

/** The largest value of a right-hand side: squares then stay in range as the residual falls. */
export const KRYLOV_SIZE = 2 ** 16;
export const KRYLOV_REACH = 1e-11;

const FLEXIBLE_SUMS = 4;
const RECALL_SLOTS = 256;

const updateShader = (method: string, secondHalf: boolean) => ({
  file: `linalg/krylov/${method}_update.wgsl`,
  conditions: { SECOND_HALF: secondHalf },
});
const steerShader = (method: string, secondHalf: boolean, sums: number) => ({
  file: `linalg/krylov/${method}_steer.wgsl`,
  conditions: { SECOND_HALF: secondHalf, FLEXIBLE: sums === FLEXIBLE_SUMS },
  constants: { SUMS: sums },
});
const RECALL_SHADER = { file: 'linalg/krylov/recall.wgsl', constants: { SUMS: FLEXIBLE_SUMS } };
export const FLEXIBLE_CG_SHADERS = [
  updateShader('cg', false),
  RECALL_SHADER,
  steerShader('cg', false, FLEXIBLE_SUMS),
];

const recall: Step<Recall> = {
  twin: ['linalg/krylov', 'recall'],
  reads: ({ order }) => 4 * order,
  dispatches: (args) => [
    {
      shader: RECALL_SHADER,
      groups: Math.min(RECALL_SLOTS, Math.ceil(args.order / 4096)),
      bound: { ...args, verdict: args.monitor },
    },
  ],
};

const updateStep = (method: string): Step<Vectors> => ({
  twin: ['linalg/krylov', `${method}Update`],
  reads: ({ order }) => 12 * order,
  dispatches: (args) => [
    {
      shader: updateShader(method, args.secondHalf),
      groups: Math.ceil(args.order / 256),
      bound: { ...args, verdict: args.monitor },
    },
  ],
});

const steerStep = (method: string): Step<Vectors> => ({
  twin: ['linalg/krylov', `${method}Steer`],
  reads: ({ partialSums }) => partialSums.length,
  dispatches: (args) => [
    {
      shader: steerShader(method, args.secondHalf, args.sums),
      groups: 1,
      bound: args,
    },
  ],
});

/** With all the scalars at zero, the first update only sets up the vectors. */
const course: Course = {
  growth: 1e12,
  iterationsAt: (reading) => reading,
  roundsFor: (iterations) => iterations + 1,
};

/** For symmetric positive definite operators. It breaks down on any other. */
export function conjugateGradients(
  space: Workspace,
  operator: Operator,
  preconditioner: Preconditioner,
): Promise<Krylov> {
  const { rounds } = preconditioner;
  const parts = operator.parts + (rounds ? RECALL_SLOTS : 0);
  const vectors = vectorsIn(
    space,
    { ...operator, parts },
    preconditioner,
    rounds ? FLEXIBLE_SUMS : 3,
  );
  const calls = [
    call(updateStep('cg'), vectors),
    ...preconditioner.improve(vectors.residual, vectors.vector, vectors.monitor),
    ...operator.multiply({ ...vectors, shadow: false }),
    ...(rounds ? [call(recall, { ...vectors, firstSlot: operator.parts })] : []),
    call(steerStep('cg'), vectors),
  ];
  return solverOf(space, vectors, calls, course);
}

/** For any operator, with no promise of converging. An iteration takes two products. */
export function bicgstab(
  space: Workspace,
  operator: Operator,
  preconditioner: Preconditioner,
): Promise<Krylov> {
  const second = { ...vectorsIn(space, operator, preconditioner, 5), secondHalf: true };
  const first = { ...second, product: second.image, secondHalf: false };
  const [update, steer] = [updateStep('bicgstab'), steerStep('bicgstab')];
  const calls = [
    call(update, second),
    ...preconditioner.improve(first.direction, first.vector, first.monitor),
    ...operator.multiply({ ...first, shadow: true }),
    call(steer, first),
    call(update, first),
    ...preconditioner.improve(second.residual, second.vector, second.monitor),
    ...operator.multiply({ ...second, shadow: true }),
    call(steer, second),
  ];
  // Nothing need improve until the iterations have crossed the mesh.
  const patience = 1000 + 4 * Math.sqrt(operator.order);
  return solverOf(space, second, calls, {
    ...course,
    giveUp: ({ iterations, halvedAt }) =>
      iterations > 2 * halvedAt + patience ? 'stalled' : undefined,
  });
}

function vectorsIn(
  space: Workspace,
  { order, parts }: Operator,
  { scaling }: Preconditioner,
  sums: number,
): Vectors {
  const wide = (name: string) => space.array(`${name} vector`, 'wide', order);
  return {
    order,
    vector: wide('preconditioned'),
    product: wide('product'),
    direction: wide('direction'),
    image: wide('image'),
    solution: wide('solution'),
    residual: wide('residual'),
    weights: space.array('weights', 'narrow', order),
    scaling,
    scalars: space.array('scalars', 'wide', 3),
    partialSums: space.array('partial sums', 'wide', sums * parts),
    monitor: monitorIn(space),
    sums,
    secondHalf: false,
  };
}

async function solverOf(
  space: Workspace,
  vectors: Vectors,
  calls: Call[],
  course: Course,
): Promise<Krylov> {
  const { vector, product, direction, image, solution, residual, weights, scalars, monitor } =
    vectors;
  const routine = await space.prepare(calls);
  const solve = (goal: Goal) => {
    space.clear(vector, product, direction, image, solution, scalars);
    return follow(space, { routine, monitor, length: calls.length }, course, goal);
  };
  return { residual, weights, solution, solve };
}
