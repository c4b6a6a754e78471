import { z } from 'zod';
import { methods } from '../../linalg/methods.ts';

const forMethods = (...names: string[]) => ({ onlyWith: ['method', [...names, 'compare']] });
const iterative = forMethods('auto', 'cg', 'bicgstab', 'jacobi');

export const parametersSchema = z.strictObject({
  method: z
    .enum(['auto', ...methods, 'compare'])
    .default('auto')
    .meta({
      title: 'Method',
      description: "auto goes by the matrix's structure; compare runs every method that applies",
    }),
  tolerance: z
    .number()
    .positive('it must be above 0')
    .lt(1, 'it must be below 1')
    .default(1e-8)
    .meta({
      title: 'Tolerance',
      description: 'On the true relative residual ‖b − Ax‖ / ‖b‖, in double precision',
    }),
  preconditioner: z
    .enum(['diagonal', 'line', 'none'])
    .default('diagonal')
    .meta({
      title: 'Preconditioner',
      description: 'For cg and bicgstab. line solves the three middle diagonals exactly',
      ...forMethods('auto', 'cg', 'bicgstab'),
    }),
  weight: z
    .number()
    .positive('it must be above 0')
    .lt(2, 'it must be below 2')
    .default(1)
    .meta({
      title: 'Jacobi weight',
      description: 'The share of each Jacobi update that is applied',
      ...forMethods('jacobi'),
    }),
  sweeps: z
    .enum(['auto', 'plain', 'folded'])
    .default('auto')
    .meta({
      title: 'Jacobi sweeps',
      description: 'folded doubles the sweeps at each step. auto folds small systems on a GPU',
      ...forMethods('jacobi'),
    }),
  maxIterations: z
    .int('it must be a whole number')
    .min(1, 'it must be at least 1')
    .max(10_000_000, 'it may be 10 million at most')
    .optional()
    .meta({
      title: 'Most iterations',
      blank: 'automatic',
      description: 'Give up beyond this many. Without it, 100,000, or 67 million folded sweeps',
      ...iterative,
    }),
  renumber: z
    .enum(['auto', 'always', 'never'])
    .default('auto')
    .meta({
      title: 'Renumber',
      description: 'Narrow the band before iterating. auto does so where it saves time',
      ...iterative,
    }),
});
export type Parameters = z.output<typeof parametersSchema>;
