import { call, type Call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { pagesOf, type Blocks } from '../blocks/matrix.ts';
import { apply, lanesFor, type Application } from '../blocks/vectors.ts';
import { largestOf } from '../matrix.ts';
import type { Nodes } from './nodes.ts';

/** What damps the rough part of an error on one level: Chebyshev's iteration, over the diagonal blocks D. */
export interface Smoother extends Nodes {
  matrix: Blocks;
  lanes: number;
  /** D⁻¹, with zeros for held unknowns. */
  inverse: DeviceArray;
  /** For each node, its largest diagonal entry and the distance to its nearest neighbour. */
  traits: DeviceArray;
  /** Three vectors to work in. */
  spare: DeviceArray[];
}

export interface Inversion {
  matrix: Blocks;
  translations: number;
  nodes: DeviceArray;
  inverse: DeviceArray;
  traits: DeviceArray;
  noise: DeviceArray;
}

export interface Survey {
  matrix: Blocks;
  vector: DeviceArray;
  peaks: DeviceArray;
  firstPeak: number;
}

/** Mirrors linalg/multigrid/peaks.wgsl. */
const PEAKS = 16384;
/**
 * How many powers are taken, over how many of the last their growth is measured, and what it is
 * multiplied by, since it falls short. A smoother holds until the product is 11% short.
 */
const SEARCHES = {
  quick: { powers: 14, window: 4, margin: 1.15 },
  careful: { powers: 40, window: 10, margin: 1.5 },
};
export type Search = keyof typeof SEARCHES;
/** For each of its passes, it damps eigenvalues down to this many times less than the largest. */
const BREADTH = 4;
/** Eigenvalues are within a factor of three of this, so powers over it stay in the range of an f32. */
const TYPICAL = 3;
const INVERT_SHADER = { file: 'linalg/multigrid/invert.wgsl' };
const PEAKS_SHADER = { file: 'linalg/multigrid/peaks.wgsl' };
export const SMOOTHER_SHADERS = [INVERT_SHADER, PEAKS_SHADER];

const invert: Step<Inversion> = {
  twin: ['linalg/multigrid/smoother', 'invert'],
  reads: ({ inverse, matrix }) => inverse.length * matrix.height,
  dispatches: (args) =>
    pagesOf(args.matrix).map((own) => ({
      shader: INVERT_SHADER,
      groups: Math.ceil((own.page.endRow - own.page.firstRow) / 64),
      bound: { ...args, ...own, pattern: args.matrix.indices },
    })),
};

const survey: Step<Survey> = {
  twin: ['linalg/multigrid/smoother', 'survey'],
  reads: ({ vector }) => 8 * vector.length,
  dispatches: (args) =>
    pagesOf(args.matrix).map((own) => ({
      shader: PEAKS_SHADER,
      groups: PEAKS / 64,
      bound: { ...args, ...own, pattern: args.matrix.indices },
    })),
};

export async function smootherOf(
  space: Workspace,
  matrix: Blocks,
  { nodes, translations }: Nodes,
): Promise<Smoother> {
  const { rows, height } = matrix;
  const inverse = space.array('inverse blocks', 'narrow', rows * height * height);
  const spare = [0, 1, 2].map(() => space.array('smoothed vector', 'narrow', rows * height));
  const traits = space.array('traits of nodes', 'narrow', 2 * rows);
  await space.run(call(invert, { matrix, translations, nodes, inverse, traits, noise: spare[0] }));
  return { matrix, lanes: lanesFor(space, matrix), inverse, spare, traits, nodes, translations };
}

/**
 * About the largest eigenvalue of D⁻¹ A, and a bound above that, from how fast its powers grow on a new
 * smoother's noise. It goes by the node with most energy, so that one bad element among a million shows.
 */
export async function spectrumOf(
  space: Workspace,
  { matrix, lanes, inverse, spare }: Smoother,
  search: Search,
): Promise<{ largest: number; bound: number }> {
  const { powers, window, margin } = SEARCHES[search];
  const peaks = space.array('peaks', 'narrow', 2 * PEAKS);
  const monitor = space.array('monitor', 'narrow', 1);
  const terms = { matrix, lanes, monitor, inverse, sign: 1, step: 1 / TYPICAL, keep: 0, back: 0 };
  const calls: Call[] = [];
  for (let power = 1; power <= powers; power++) {
    const [vector, result] = [spare[(power - 1) % 2], spare[power % 2]];
    calls.push(call(apply, { ...terms, vector, result }));
    const which = [powers - window, powers].indexOf(power);
    if (which >= 0)
      calls.push(call(survey, { matrix, vector: result, peaks, firstPeak: which * PEAKS }));
  }
  await space.run(...calls);
  const values = await space.read(peaks);
  space.release(peaks, monitor);
  const growth = largestOf(values.subarray(PEAKS)) / largestOf(values.subarray(0, PEAKS));
  const largest = Math.max(1, TYPICAL * (growth || 0) ** (0.5 / window));
  return { largest, bound: margin * largest };
}

type Sides = Pick<Application, 'monitor' | 'rightSide' | 'vector'> & { result?: DeviceArray };

/** Takes `vector`, or else zero, towards A⁻¹ rightSide. It ends in `result`, or else in a spare vector. */
export function smoothing(
  smoother: Smoother & { bound: number },
  degree: number,
  sides: Sides,
): { calls: Call[]; result: DeviceArray } {
  const { matrix, lanes, inverse, spare, bound: high } = smoother;
  const [centre, radius] = [1, -1].map((side) => (high + (side * high) / (BREADTH * degree)) / 2);
  const calls: Call[] = [];
  let { vector } = sides;
  let previous: DeviceArray | undefined;
  // x += ρ ρ₋₁ (x − x₋₁) + (2 ρ / radius) D⁻¹ (b − A x), with ρ = 1 / (2 centre / radius − ρ₋₁)
  for (let pass = 0, rho = radius / centre; ; pass++) {
    const next = pass === 0 ? rho : 1 / ((2 * centre) / radius - rho);
    const momentum = pass === 0 ? 0 : rho * next;
    const step = pass === 0 ? 1 / centre : (2 * next) / radius;
    const isLast = pass === degree - 1;
    const result =
      (isLast ? sides.result : undefined) ??
      spare.filter((each) => each !== vector && each !== previous)[0];
    calls.push(
      call(apply, {
        ...sides,
        matrix,
        lanes,
        inverse,
        vector,
        previous,
        result,
        sign: -1,
        step,
        keep: 1 + momentum,
        back: -momentum,
      }),
    );
    if (isLast) return { calls, result };
    [previous, vector, rho] = [vector, result, next];
  }
}
