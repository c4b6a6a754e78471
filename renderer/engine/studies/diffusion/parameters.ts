import { z } from 'zod';

export const parametersSchema = z.strictObject({
  years: z
    .number()
    .positive('it must be above 0')
    .max(1e10, 'it may be 1e10 at most')
    .default(10_000)
    .meta({
      title: 'Duration',
      unit: 'years',
      description: 'How long the landscape evolves, in years',
    }),
  diffusivity: z
    .number()
    .min(0, 'it cannot be negative')
    .max(1e9, 'it may be 1e9 at most')
    .default(0.01)
    .meta({
      title: 'Diffusivity',
      unit: 'm²/year',
      description: 'The flux of soil for a slope of 1, in m² a year',
    }),
  uplift: z
    .number()
    .min(-1000, 'it is in metres a year')
    .max(1000, 'it is in metres a year')
    .default(0)
    .meta({
      title: 'Uplift',
      unit: 'm/year',
      description: 'How fast the ground rises, in metres a year: 1 mm is 0.001',
    }),
  edges: z
    .enum(['closed', 'fixed', 'outline'], 'it must be closed, fixed or outline')
    .default('closed')
    .meta({
      title: 'Edges',
      description:
        "closed passes no soil. fixed holds the grid's outer cells at their height, and outline those beside nodata too",
    }),
  timeStep: z.number().positive('it must be above 0').optional().meta({
    title: 'Time step',
    blank: 'automatic',
    unit: 'years',
    description: 'Equal steps of at most this many years. Without it, steps are chosen to converge',
  }),
  frames: z
    .int('it must be a whole number')
    .min(1, 'it must be from 1 to 200')
    .max(200, 'it must be from 1 to 200')
    .default(20)
    .meta({
      title: 'Frames',
      description: 'How many moments to keep for playback, at up to 768 cells across',
    }),
});
export type Parameters = z.output<typeof parametersSchema>;
