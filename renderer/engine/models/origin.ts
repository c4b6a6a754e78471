import { z } from 'zod';

const gridOptionsSchema = z.strictObject({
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

const pointsOptionsSchema = gridOptionsSchema.pick({ nodata: true, decimal: true }).extend({
  classes: z.array(z.int().min(0).max(255)).min(1).optional().meta({
    title: 'Classes',
    description: 'The classes of a LAS or LAZ file to keep, if not all but noise. Ground is 2',
  }),
});

const variable = (title: string, holds: string) =>
  z
    .string()
    .optional()
    .meta({ title, description: `The variable that holds ${holds}` });
const units = (title: string, examples: string) =>
  z
    .string()
    .optional()
    .meta({
      title,
      description: `The unit, where the file has none or a wrong one: ${examples}`,
    });

export const weatherOptionsSchema = z.strictObject({
  uVariable: variable('Eastward wind', 'the flight wind to the east'),
  vVariable: variable('Northward wind', 'the flight wind to the north'),
  u10Variable: variable('Eastward wind at 10 m', 'the 10 m wind to the east, or none'),
  v10Variable: variable('Northward wind at 10 m', 'the 10 m wind to the north, or none'),
  rainVariable: variable('Rain', 'rain, or none'),
  pressureVariable: variable('Sea-level pressure', 'pressure at sea level, or none'),
  windUnits: units('Unit of wind', 'm/s, knots, km/h or mph'),
  rainUnits: units('Unit of rain', 'mm/h, mm/day, kg/m2/s, or mm or m for an amount'),
  pressureUnits: units('Unit of pressure', 'Pa, hPa or kPa'),
  rainPeriod: z.enum(['hour', 'step', 'running']).optional().meta({
    title: 'Period of rain',
    description:
      'Whether an amount of rain fell in the hour before its time, since the time before, or is a running total',
  }),
  windAxes: z.enum(['north', 'grid']).optional().meta({
    title: 'Axes of wind',
    description: 'Whether winds on a Lambert grid are relative to north or to the grid',
  }),
  keepLevels: z.array(z.number().positive()).min(1).optional().meta({
    title: 'Levels to keep',
    description: 'The pressure levels to read, in hPa, if not those from 500 hPa down',
    unit: 'hPa',
  }),
});

/** What a file leaves unsaid, or says wrongly. */
export const readOptionsSchema = gridOptionsSchema
  .extend(pointsOptionsSchema.shape)
  .extend(weatherOptionsSchema.shape);
export type ReadOptions = z.infer<typeof readOptionsSchema>;

/** Those that bear on each kind of model. */
export const READ_OPTIONS = {
  landscape: gridOptionsSchema,
  matrix: gridOptionsSchema.pick({ decimal: true }),
  points: pointsOptionsSchema,
  weather: weatherOptionsSchema,
};

export function readOptionsFor(kind: string): z.ZodObject | undefined {
  return (READ_OPTIONS as Partial<Record<string, z.ZodObject>>)[kind];
}

/** The flag of a parameter or a reading option. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** What every model has. */
export const originSchema = z.object({
  name: z.string(),
  source: z.object({
    file: z.string(),
    /** Where there are several, all of them. `file` is then the first. */
    files: z.array(z.string()).optional(),
    format: z.string(),
    sha256: z.string(),
    /** Where `sha256` is of samples of large files: when the last changed, in ms since 1970. */
    modified: z.number().optional(),
    options: readOptionsSchema,
  }),
  /** What was assumed in reading it. */
  notes: z.array(z.string()),
});
export type Origin = z.infer<typeof originSchema>;
