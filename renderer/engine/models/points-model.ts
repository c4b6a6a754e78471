import { z } from 'zod';
import { gridSchema } from '../raster/grid.ts';
import { statisticsSchema } from '../raster/landscape.ts';
import type { Values } from '../raster/patch.ts';
import { formatNumber, formatValue } from '../wording.ts';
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
  /** Of a LAS file: how many points of each class it has, withheld ones aside. */
  classes: z.array(z.object({ code: z.int(), points: z.int(), kept: z.boolean() })).optional(),
  /** What the file or its sidecar says of x and y, if anything. */
  reference: gridSchema.pick({ crs: true, unit: true, metresPerUnit: true }).nullable(),
});
export type PointsInfo = z.infer<typeof pointsInfoSchema>;

export interface LoadedPoints extends PointsInfo {
  /**
   * For each column, a value a point, with NaN where there is none. A column with no numbers is empty.
   * Each may be of any type that holds it exactly, and may be a view of a slightly longer buffer.
   */
  values: Values[];
}

/** The standard ones, as in LAS 1.4. */
const CLASS_NAMES: Partial<Record<number, string>> = {
  0: 'never classified',
  1: 'unclassified',
  2: 'ground',
  3: 'low vegetation',
  4: 'medium vegetation',
  5: 'high vegetation',
  6: 'building',
  7: 'low noise',
  9: 'water',
  10: 'rail',
  11: 'road surface',
  13: 'guard wire',
  14: 'conductor wire',
  15: 'transmission tower',
  16: 'wire connector',
  17: 'bridge deck',
  18: 'high noise',
};

export function classTitle(code: number): string {
  return CLASS_NAMES[code] ? `${code} (${CLASS_NAMES[code]})` : String(code);
}

export function pointsFacts(model: PointsInfo): [string, string][] {
  const { source, points, columns, classes = [], reference } = model;
  const system = reference && [reference.crs?.name, reference.unit].filter(Boolean).join(', in ');
  return [
    ['File', `${source.file} (${source.format})`],
    ['Points', formatNumber(points)],
    ['Coordinate system', system ?? 'none given'],
    ...columns.map((column): [string, string] => [`Column ${column.name}`, summaryOf(column)]),
    ...classes.map(({ code, points, kept }): [string, string] => [
      `Class ${classTitle(code)}`,
      `${formatNumber(points)}${kept ? '' : ', left out'}`,
    ]),
  ];
}

function summaryOf({ min, max, mean, missing, word }: PointsInfo['columns'][number]): string {
  if (min === null || max === null || mean === null) return word ? 'text' : 'empty';
  // Coordinates need all their whole digits.
  const [low, high, middle] = [min, max, mean].map((value) =>
    (Math.abs(value) >= 1 ? formatNumber : formatValue)(value),
  );
  return [
    `${low} to ${high}, mean ${middle}`,
    missing > 0 && `${formatNumber(missing)} missing`,
    word && `text on line ${word.line}: "${word.text}"`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function describePoints(model: PointsInfo): object {
  const { kind, source, points, columns, classes, reference, notes } = model;
  const [crs, unit] = [reference?.crs?.name ?? null, reference?.unit ?? null];
  return { kind, ...source, points, columns, classes, crs, unit, notes };
}
