import { z } from 'zod';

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
    description: 'The decimal mark of a text file whose numbers can be read both ways',
  }),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

/** What every model has. */
export const originSchema = z.object({
  name: z.string(),
  source: z.object({
    file: z.string(),
    format: z.string(),
    sha256: z.string(),
    options: readOptionsSchema,
  }),
  /** What was assumed in reading it. */
  notes: z.array(z.string()),
});
export type Origin = z.infer<typeof originSchema>;
