import { InputError } from '../../errors.ts';
import type { PointsInfo } from '../../models/points-model.ts';
import type { GeoKeys } from '../../raster/grid.ts';
import { formatNumber } from '../../wording.ts';
import type { Column } from './column-store.ts';

export const SAMPLE_ROWS = 8;
/** Binary records are decoded so many at a time, which stay in the cache. */
export const BLOCK_ROWS = 4096;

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

/** The first rows of a block, as many as a sample of `had` rows still needs. */
export function sampleOf(block: Float64Array, width: number, had = 0): string[][] {
  const written = (value: number) => {
    const isSingle = Math.fround(value) === value && Math.abs(value) < 1e5;
    return String(Number(value.toPrecision(isSingle ? 8 : 15)));
  };
  return Array.from({ length: Math.min(block.length / width, SAMPLE_ROWS - had) }, (_, row) =>
    Array.from(block.subarray(row * width, (row + 1) * width), written),
  );
}

export function cutShort(found: number, stated: number): InputError {
  return new InputError(
    `it is cut short, with ${formatNumber(found)} of the ${formatNumber(stated)} points that its header gives`,
  );
}
