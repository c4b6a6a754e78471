import { z } from 'zod';
import { MAX_NEIGHBOURS, METHODS, WEIGHTS } from '../../scatter/fit.ts';

const column = (title: string, blank: string, description: string) =>
  z
    .string('it must be a name, or a number in quotes')
    .optional()
    .meta({ title, blank, description, column: true });

const positive = () => z.number().positive('it must be above 0');

const range = (axis: string) =>
  z
    .tuple([z.number(), z.number()])
    .refine(([low, high]) => low < high, 'write the lower end first')
    .optional()
    .meta({
      title: `Range of ${axis}`,
      blank: "the points'",
      description: `The least and the greatest ${axis} that the grid covers`,
      group: 'Grid',
    });

const stretch = (title: string, description: string) =>
  z
    .number()
    .min(1e-4, 'it must be from 0.0001 to 10000')
    .max(1e4, 'it must be from 0.0001 to 10000')
    .default(1)
    .meta({ title, description, group: 'Distance' });

const yesOrNo = () => z.enum(['no', 'yes'], 'it must be yes or no').default('no');
const NEIGHBOURS = `it must be a whole number from 1 to ${MAX_NEIGHBOURS}`;

export const parametersSchema = z.strictObject({
  method: z
    .enum(METHODS, 'it must be standard, orthogonal or interpolating')
    .default('standard')
    .meta({
      title: 'Method',
      description:
        'standard and orthogonal give the same smooth fit, and interpolating passes through the data',
    }),
  x: column('x', 'by its name', 'The name or number of the column of x, or of longitude'),
  y: column('y', 'by its name', 'The column of y, or of latitude'),
  z: column('z', 'none: 2D', 'The column of z, for a fit in 3D'),
  value: column(
    'Values',
    'by its name',
    'The column to interpolate, or several with commas between',
  ),
  degree: z
    .int('it must be 0, 1 or 2')
    .min(0, 'it must be 0, 1 or 2')
    .max(2, 'it must be 0, 1 or 2')
    .default(1)
    .meta({ title: 'Degree', description: 'Of the polynomial: 0, 1 or 2' }),
  neighbours: z
    .int(NEIGHBOURS)
    .min(1, NEIGHBOURS)
    .max(MAX_NEIGHBOURS, NEIGHBOURS)
    .default(20)
    .meta({ title: 'Neighbours', description: 'How many of the nearest points each fit takes' }),
  choose: z
    .enum(['nothing', 'neighbours', 'both'], 'it must be nothing, neighbours or both')
    .default('nothing')
    .meta({
      title: 'Choose',
      description: 'Let cross-validation choose the neighbours, or both them and the degree',
    }),
  cell: positive().optional().meta({
    title: 'Cell size',
    blank: 'automatic',
    unit: 'map units',
    description: "The side of the grid's cells, in the unit of x and y",
  }),
  maxDistance: positive().optional().meta({
    title: 'Greatest distance',
    blank: 'automatic',
    description:
      'A place further than this from every point gets no value. It is in map units, or metres for degrees. A grid has one by default',
  }),
  cellHeight: positive().optional().meta({
    title: 'Cell height',
    blank: 'automatic',
    description: 'The height of the cells of a 3D grid, in the unit of z',
    group: 'Grid',
  }),
  xRange: range('x'),
  yRange: range('y'),
  zRange: range('z'),
  coordinates: z
    .enum(['auto', 'plane', 'degrees'], 'it must be auto, plane or degrees')
    .default('auto')
    .meta({
      title: 'Coordinates',
      description:
        "Whether x and y are longitude and latitude. auto goes by the columns' names and the file's system",
      group: 'Distance',
    }),
  verticalScale: stretch(
    'Vertical scale',
    'How many times a vertical distance counts, or one through layers that dip',
  ),
  acrossScale: stretch('Scale across strike', 'How many times a distance across the strike counts'),
  strike: z.number().default(0).meta({
    title: 'Strike',
    unit: '°',
    description: 'The azimuth along which distances count as they are, clockwise from y',
    group: 'Distance',
  }),
  dip: z
    .number()
    .min(-90, 'it must be from -90 to 90')
    .max(90, 'it must be from -90 to 90')
    .default(0)
    .meta({
      title: 'Dip',
      unit: '°',
      description: 'How far the layers dip, to the right of the strike',
      group: 'Distance',
    }),
  weight: z
    .enum(WEIGHTS, `it must be one of ${WEIGHTS.join(', ')}`)
    .default('wendland')
    .meta({
      title: 'Weight',
      description: 'How the weight of a neighbour falls with its distance',
      group: 'Fit',
    }),
  maxGain: z
    .number()
    .min(1, 'it must be from 1 to 10000')
    .max(1e4, 'it must be from 1 to 10000')
    .optional()
    .meta({
      title: 'Greatest gain',
      blank: "by the data's noise",
      description: 'A term that would multiply errors in the data by more than this fades out',
      group: 'Fit',
    }),
  checkPoints: z
    .int('it must be a whole number')
    .min(100, 'it must be from 100 to 5000000')
    .max(5e6, 'it must be from 100 to 5000000')
    .default(25_000)
    .meta({
      title: 'Points to check',
      description: 'The most points that cross-validation leaves out, one at a time',
      group: 'Fit',
    }),
  gradients: yesOrNo().meta({
    title: 'Gradients',
    description: 'Write the gradient of each value too',
    group: 'Output',
  }),
  shapes: yesOrNo().meta({
    title: 'Shape functions',
    description: 'Write the shape functions at the queries or nodes as a Matrix Market matrix',
    group: 'Output',
  }),
  queryColumns: z.string().optional().meta({
    title: 'Columns of the queries',
    blank: "as the points'",
    description: 'The columns of x, y and perhaps z among the queries, with commas between',
    group: 'Output',
  }),
});
export type Parameters = z.output<typeof parametersSchema>;
