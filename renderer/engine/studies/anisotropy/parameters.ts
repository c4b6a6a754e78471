import { z } from 'zod';

export const MAX_RADII = 2048;
/** In cells. Above it, the halo of one piece no longer fits the memory that WebGPU guarantees. */
export const MAX_RADIUS = 1800;

export const parametersSchema = z.strictObject({
  radii: z
    .array(z.number().positive('each must be above 0'))
    .min(1, 'give at least one')
    .max(MAX_RADII, `give at most ${MAX_RADII}`)
    .default([5, 20, 100])
    .meta({
      title: 'Radii',
      description: 'The scales to analyse, a band for each: 5,20,100 or 1-100 or 10-100:10',
    }),
  radiusUnit: z.enum(['cells', 'metres']).default('cells').meta({
    title: 'Radius unit',
    description: 'A cell counts by its longer side. Metres are rounded to whole cells',
  }),
  window: z.int('it must be a whole number').min(1, 'it must be at least 1').optional().meta({
    title: 'Window',
    unit: 'lags',
    description: 'Average only this many lags, ending at the radius. Without it, all lags count',
  }),
  minValid: z
    .number()
    .min(0, 'it must be from 0 to 1')
    .max(1, 'it must be from 0 to 1')
    .default(1)
    .meta({
      title: 'Minimum valid share',
      unit: '0 to 1',
      description:
        "The share of a cell's samples that must have data. Lower it to reach edges and voids",
    }),
  sampling: z.enum(['nearest', 'bilinear']).default('nearest').meta({
    title: 'Sampling',
    description: 'Take the nearest cell, or interpolate between four',
  }),
});
export type Parameters = z.output<typeof parametersSchema>;
