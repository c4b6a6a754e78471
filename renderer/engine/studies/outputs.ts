import { z } from 'zod';
import { gridSchema } from '../raster/grid.ts';
import type { Window } from '../raster/patch.ts';

/** Such words name files and fill the cells of spreadsheets, whoever's project they come from. */
const word = z.string().regex(/^[a-z][a-z0-9-]*$/i);

const rasterOutputSchema = z.object({
  name: word,
  format: z.literal('tif'),
  grid: gridSchema,
  unit: z.string(),
  bands: z.array(z.string()).min(1),
});
export type RasterOutput = z.infer<typeof rasterOutputSchema>;

const tableOutputSchema = z.object({
  name: word,
  format: z.enum(['csv', 'mtx']),
  rows: z.int().positive(),
  /** The rows and columns of a sparse matrix. The table then has its entries: row and column from 1, and value. */
  shape: z.tuple([z.int().positive(), z.int().positive()]).optional(),
  columns: z
    .array(
      z.object({
        heading: word,
        /** Where it has labels, its values are places among them. */
        labels: z.array(word).optional(),
        /** How many significant digits are written, if not all. */
        digits: z.int().min(1).max(9).optional(),
        /** Its values are seconds since 1970, and are written as dates in UTC. NaN is left blank. */
        dates: z.literal(true).optional(),
      }),
    )
    .min(1),
});
export type TableOutput = z.infer<typeof tableOutputSchema>;

/** A file that is kept as it was written. */
const fileOutputSchema = z.object({
  name: word,
  format: z.enum(['vtu', 'vtk', 'geojson']),
  bytes: z.int().positive(),
});
export type FileOutput = z.infer<typeof fileOutputSchema>;

export const outputSchema = z.discriminatedUnion('format', [
  rasterOutputSchema,
  tableOutputSchema,
  fileOutputSchema,
]);
export type Output = z.infer<typeof outputSchema>;

export const FORMAT_NAMES = {
  tif: 'GeoTIFF',
  csv: 'CSV',
  mtx: 'Matrix Market file',
  vtu: 'VTU file',
  vtk: 'VTK file',
  geojson: 'GeoJSON file',
};

export function fileOf({ name, format }: Output): string {
  return `${name}.${format}`;
}

/** Takes a window of some bands, from `firstBand` on. Windows come in any order, each cell once. */
export type RasterSink = (
  window: Window,
  bands: Float32Array[],
  firstBand?: number,
) => Promise<void>;

/** Where results go as they are computed, so that no raster has to be held whole. */
export interface Outputs {
  raster(output: RasterOutput): Promise<RasterSink>;
  table(output: TableOutput, columns: Float64Array[]): Promise<void>;
  file(output: FileOutput, pieces: Uint8Array[]): Promise<void>;
}
