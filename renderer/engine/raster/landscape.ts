import { z } from 'zod';
import { gridSchema } from './grid.ts';
import type { Values } from './patch.ts';

/** `min`, `max` and `mean` leave out nodata, and are null where there is nothing else. */
const statisticsSchema = z.object({
  missing: z.int(),
  min: z.number().nullable(),
  max: z.number().nullable(),
  mean: z.number().nullable(),
});
export type Statistics = z.infer<typeof statisticsSchema>;

/** What a file leaves unsaid, or says wrongly. */
export const readOptionsSchema = z.strictObject({
  cellSize: z.number().positive().optional().meta({
    title: 'Cell size',
    description: 'The side of a cell in map units, where the file has none or a wrong one',
  }),
  gridUnits: z.enum(['metres', 'feet', 'degrees']).optional().meta({
    title: 'Map units',
    description: 'The unit of the coordinates and the cell size, where the file does not say',
  }),
  nodata: z.number().optional().meta({
    title: 'Nodata value',
    description: 'A further value that marks missing cells',
  }),
  decimal: z.enum(['point', 'comma']).optional().meta({
    title: 'Decimal mark',
    description: 'The decimal mark of a text grid whose numbers can be read both ways',
  }),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export const landscapeInfoSchema = z.object({
  name: z.string(),
  grid: gridSchema,
  statistics: statisticsSchema,
  source: z.object({
    file: z.string(),
    format: z.string(),
    sha256: z.string(),
    options: readOptionsSchema,
  }),
  /** What was assumed in reading it. */
  notes: z.array(z.string()),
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
