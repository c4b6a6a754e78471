import { statisticsOf, type Landscape } from '../raster/landscape.ts';
import type { Values } from '../raster/patch.ts';

/** No height is this large. Files mark nodata with ±3.4e38 and the like, and forget to say so. */
const MAX_HEIGHT = 1e9;
const COMMON_MARKERS = [-999999, -99999, -32768, -32767, -9999, 9999, 32767, 65535, 99999];
/** A true depth of 9,999 m, or height of 9,999 ft, comes with others this near it. */
const COMPANY = 500;

export function blankOut(values: Values, nodata: number): void {
  const marker = values instanceof Float32Array ? Math.fround(nodata) : nodata;
  if (Number.isNaN(marker)) return;
  for (let i = 0; i < values.length; i++) if (values[i] === marker) values[i] = NaN;
}

/** Blanks the cells where a mask or an alpha band is 0. */
export function blankMasked(values: Values, mask: ArrayLike<number>): void {
  for (let i = 0; i < values.length; i++) if (mask[i] === 0) values[i] = NaN;
}

/** Blanks nodata markers that the file did not declare, and describes what is left. */
export function withoutMarkers(values: Values): Pick<Landscape, 'statistics' | 'notes'> {
  const before = statisticsOf(values);
  const alone = (marker: number) =>
    !values.some((value) => value !== marker && Math.abs(value - marker) < COMPANY);
  const marker = [before.min ?? 0, before.max ?? 0].find(
    (end) => Math.abs(end) > MAX_HEIGHT || (COMMON_MARKERS.includes(end) && alone(end)),
  );
  if (marker === undefined) return { statistics: before, notes: [] };
  for (let i = 0; i < values.length; i++) {
    if (values[i] === marker || Math.abs(values[i]) > MAX_HEIGHT) values[i] = NaN;
  }
  const { statistics, notes } = withoutMarkers(values);
  const note = `Cells of ${marker} are taken as nodata, though the file does not say so.`;
  return { statistics, notes: [note, ...notes] };
}
