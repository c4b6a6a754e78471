import { loadTwin } from '../cpu/twins.ts';
import { call, type Step, type Workspace, type DeviceArray } from '../workspace.ts';

export interface Trial {
  /** Pairs of wide values. */
  operands: DeviceArray;
  /** For each pair, the operations of linalg/exactness.wgsl. */
  results: DeviceArray;
}

const OPERATIONS = 6;
const PAIRS = 4096;

const operate: Step<Trial> = {
  twin: ['linalg/wide', 'operate'],
  reads: ({ results }) => results.length,
  dispatches: (bound) => [{ shader: { file: 'linalg/exactness.wgsl' }, groups: PAIRS / 64, bound }],
};

/**
 * Tries wide arithmetic on a device, since a shader compiler may undo it. It gives whether the sum and
 * the product of two f32s were always exact, and the bits that the worst of the other results kept.
 */
export async function checkWide(space: Workspace): Promise<{ exact: boolean; bits: number }> {
  // Exponents stay within 28 of each other, so that f64 holds each exact sum.
  const operands = Float64Array.from({ length: 2 * PAIRS }, (_, i) => {
    const value =
      (Math.sign(Math.sin(i * i + 1)) + Math.sin(i + 1) / 2) * 2 ** (((i * i) % 23) - 11);
    return Math.fround(value) + Math.fround(value - Math.fround(value));
  });
  const trial = {
    operands: space.array('operands', 'wide', operands.length),
    results: space.array('results', 'wide', OPERATIONS * PAIRS),
  };
  await space.write(trial.operands, operands);
  const { values } = await (await space.prepare([call(operate, trial)]))(1, trial.results);
  const expected = new Float64Array(values.length);
  (await loadTwin(...operate.twin))({ operands, results: expected });

  let [exact, worst] = [true, Number.EPSILON / 2];
  expected.forEach((value, i) => {
    const pair = 2 * Math.floor(i / OPERATIONS);
    const [a, b] = [Math.abs(operands[pair]), Math.abs(operands[pair + 1])];
    const size = [0, 0, a + b, a * b, a / b, a * b + a][i % OPERATIONS];
    if (size === 0) exact &&= values[i] === value;
    else worst = Math.max(worst, Math.abs(values[i] - value) / size);
  });
  return { exact, bits: Math.floor(-Math.log2(worst)) };
}
