import { z } from 'zod';

export const parametersSchema = z.strictObject({
  preconditioner: z.enum(['multigrid', 'diagonal']).default('multigrid').meta({
    title: 'Preconditioner',
    description: 'For conjugate gradients. diagonal takes far more iterations, and less memory',
  }),
  tolerance: z
    .number()
    .positive('it must be above 0')
    .lt(1, 'it must be below 1')
    .default(1e-8)
    .meta({
      title: 'Tolerance',
      description: 'On the unbalanced forces or heat flows, as a share of the loads',
    }),
});
export type Parameters = z.output<typeof parametersSchema>;
