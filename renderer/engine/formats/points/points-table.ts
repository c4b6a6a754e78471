import type { PointsInfo } from '../../models/points-model.ts';
import type { GeoKeys } from '../../raster/grid.ts';
import type { Column } from './column-store.ts';

export const SAMPLE_ROWS = 8;

/** What a file of points says, before anything is assumed. */
export interface PointsTable extends Pick<PointsInfo, 'points' | 'sample' | 'notes' | 'classes'> {
  format: string;
  names: string[];
  columns: Column[];
  words?: Map<number, { line: number; text: string }>;
  /** From this size up, the format's writers mean that there is no value. */
  hugeMarker?: number;
  /** Its coordinate system, in each form that it has. The first that is understood counts. */
  systems?: GeoKeys[];
}

/** The first rows of a block that was not text. */
export function sampleOf(block: Float64Array, rows: number, width: number): string[][] {
  const written = (value: number) =>
    String(Number(value.toPrecision(Math.fround(value) === value && value % 1 !== 0 ? 9 : 15)));
  return Array.from({ length: Math.min(rows, SAMPLE_ROWS) }, (_, row) =>
    Array.from(block.subarray(row * width, (row + 1) * width), written),
  );
}
