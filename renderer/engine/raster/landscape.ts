import { z } from 'zod';
import { originSchema } from '../models/origin.ts';
import { gridSchema } from './grid.ts';
import type { Values } from './patch.ts';

/** `min`, `max` and `mean` leave out nodata, and are null where there is nothing else. */
export const statisticsSchema = z.object({
  missing: z.int(),
  min: z.number().nullable(),
  max: z.number().nullable(),
  mean: z.number().nullable(),
});
export type Statistics = z.infer<typeof statisticsSchema>;

export const landscapeInfoSchema = originSchema.extend({
  kind: z.literal('landscape'),
  grid: gridSchema,
  statistics: statisticsSchema,
});
export type LandscapeInfo = z.infer<typeof landscapeInfoSchema>;

export interface Landscape extends LandscapeInfo {
  /** A Float64Array only where f32 cannot hold every height exactly. */
  heights: Values;
}

export function statisticsOf(values: Values): Statistics {
  let missing = 0;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) missing++;
    else sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  const valid = values.length - missing;
  return valid === 0
    ? { missing, min: null, max: null, mean: null }
    : { missing, min, max, mean: sum / valid };
}

export function narrowed(values: Values): Values {
  if (values instanceof Float32Array) return values;
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(Math.fround(values[i]) - values[i]) > 0) return values;
  }
  return new Float32Array(values);
}
