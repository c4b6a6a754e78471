import { z } from 'zod';
import { gridSchema } from '../raster/grid.ts';
import { statisticsSchema } from '../raster/landscape.ts';
import type { Values } from '../raster/patch.ts';
import { originSchema } from './origin.ts';

/** Scattered points: a table of numbers, some of whose columns a study takes as coordinates. */
export const pointsInfoSchema = originSchema.extend({
  kind: z.literal('points'),
  points: z.int().positive(),
  /** Every column of the file, in its order. Names are unique. */
  columns: z
    .array(
      statisticsSchema.extend({
        name: z.string(),
        /** The first cell that is neither a number nor a mark of a missing one. Such cells are NaN. */
        word: z.object({ line: z.int(), text: z.string() }).optional(),
      }),
    )
    .min(1),
  /** The first few rows as they were written, a cell for each column. */
  sample: z.array(z.array(z.string())),
  /** What the file or its sidecar says of x and y, if anything. */
  reference: gridSchema.pick({ crs: true, unit: true, metresPerUnit: true }).nullable(),
});
export type PointsInfo = z.infer<typeof pointsInfoSchema>;

export interface LoadedPoints extends PointsInfo {
  /** For each column, a value a point, with NaN where there is none. A column with no numbers is empty. */
  values: Values[];
}
