import { InputError } from '../../errors.ts';
import { adviceAfter, flawOf, MAX_FOLDED_ORDER, objectionTo } from '../../linalg/methods.ts';
import type { LoadedMatrix } from '../../models/matrix-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Study } from '../study.ts';
import { parametersSchema } from './parameters.ts';

export type Inputs = { matrix: LoadedMatrix; rhs?: LoadedMatrix };

/** Of all the right-hand sides together. */
const MAX_UNKNOWNS = 2 ** 27;

export const linearSystem: Study<typeof parametersSchema, Inputs> = {
  id: 'solve',
  title: 'Linear system',
  description: 'Solve A x = b by cyclic reduction, conjugate gradients, BiCGSTAB or Jacobi',
  inputs: {
    matrix: {
      kind: 'matrix',
      title: 'Matrix',
      description:
        'Matrix Market, a CSV of diagonals, or a test system such as generated:poisson-2d:250000',
    },
    rhs: {
      kind: 'matrix',
      reading: 'vectors',
      title: 'Right-hand side',
      description:
        "A column for each b. Without it, the one in the matrix's file, or else A times ones",
    },
  },
  parameters: parametersSchema,
  outputs: {
    'x.mtx': 'The solution, in full precision',
    'convergence.csv': "Each method's relative residual, by iteration and by time",
  },
  columns: {
    method: 'Method',
    outcome: 'Outcome',
    iterations: 'Iterations',
    residual: 'True residual',
    error: 'Largest |x − 1|',
    seconds: 'Time (s)',
  },

  check({ matrix, rhs }, { method, sweeps }) {
    const { structure, source } = matrix;
    const flaw = flawOf(structure);
    if (flaw) throw new InputError(`${source.file}: ${flaw}.`);
    if (rhs) {
      const { rows, columns } = rhs.structure;
      if (rows !== structure.rows && !(rows === 1 && columns === structure.rows)) {
        throw new InputError(
          `${rhs.source.file}: the right-hand side has ${counted(rows, 'row')}, and the matrix has ${formatNumber(structure.rows)}.`,
        );
      }
      if (rows * columns > MAX_UNKNOWNS)
        throw new InputError(
          `${rhs.source.file}: x would have more than ${formatNumber(MAX_UNKNOWNS)} values.`,
        );
    }
    if (sweeps === 'folded' && structure.rows > MAX_FOLDED_ORDER && /jacobi|compare/.test(method))
      throw new InputError(
        `Jacobi sweeps: only up to ${formatNumber(MAX_FOLDED_ORDER)} unknowns can be folded.`,
      );
    if (method === 'auto' || method === 'compare') return;
    const objection = objectionTo(method, structure);
    if (objection) throw new InputError(`${objection}. ${adviceAfter(method, structure)}`);
  },

  async run(inputs, parameters, context) {
    const { solve } = await import('./solve.ts');
    return solve(inputs, parameters, context);
  },
};
