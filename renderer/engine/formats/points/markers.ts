import { statisticsOf } from '../../raster/landscape.ts';
import type { Values } from '../../raster/patch.ts';
import { blankOut } from '../nodata.ts';
import { axesIn } from './axis-names.ts';
import type { Column } from './column-store.ts';
import type { PointsTable } from './points-table.ts';

const USUAL_MARKERS = [-999999, -99999, -32768, -9999, -999.25, -999, -99, 9999, 99999];

/** Blanks the numbers that mean "no value". It gives notes on those, and on others that may be such. */
export function blankMarkers(table: PointsTable, nodata: number | undefined): string[] {
  const { names, columns, hugeMarker = Infinity } = table;
  const axes = axesIn(names);
  const huge = new Map<number, string[]>();
  const suspects = new Map<number, string[]>();
  const list = (lists: typeof huge, marker: number, name: string) =>
    lists.set(marker, [...(lists.get(marker) ?? []), name]);

  columns.forEach((column, place) => {
    const marker = endsOf(column).find((end) => Math.abs(end) >= hugeMarker);
    if (marker !== undefined) {
      change(column, (values) =>
        values.forEach((value, at) => Math.abs(value) >= hugeMarker && (values[at] = NaN)),
      );
      list(huge, marker, names[place]);
    }
    // A true coordinate may well be 0 or −999.
    const isMarker = (value: number, gap: number) => standsApart(column, value, gap);
    const isAxis = axes.includes(place);
    if (nodata !== undefined && (isAxis ? isMarker(nodata, 1) : mayHold(column, nodata)))
      change(column, (values) => blankOut(values, nodata));
    for (const end of endsOf(column))
      if (USUAL_MARKERS.includes(end) && isMarker(end, isAxis || end > 0 ? 1 : 0.02))
        list(suspects, end, names[place]);
  });
  return [
    ...[...huge].map(
      ([value, own]) => `${value} is taken as a missing value, in ${own.join('; ')}.`,
    ),
    ...[...suspects].map(
      ([value, own]) =>
        `${value} is read as a number, in ${own.join('; ')}. If it marks missing values, give it as the nodata value (--nodata=${value}).`,
    ),
  ];
}

function endsOf({ statistics: { min, max } }: Column): number[] {
  return min === null || max === null ? [] : [...new Set([min, max])];
}

function mayHold({ statistics: { min, max } }: Column, value: number): boolean {
  return [value, Math.fround(value)].some((own) => own >= (min ?? NaN) && own <= (max ?? NaN));
}

/** Whether it is the lowest or highest value, and further from the others than `gap` times their range. */
function standsApart(column: Column, value: number, gap: number): boolean {
  if (!endsOf(column).includes(value)) return false;
  let [low, high] = [Infinity, -Infinity];
  for (const other of column.values) {
    if (other === value) continue;
    if (other < low) low = other;
    if (other > high) high = other;
  }
  const distance = Math.max(low - value, value - high);
  return high > low && (distance > gap * (high - low) || (gap < 1 && value < 0 && low >= 0));
}

function change(column: Column, blank: (values: Values) => void): void {
  // Integers have no NaN.
  if (column.values.BYTES_PER_ELEMENT < 4) column.values = new Float32Array(column.values);
  blank(column.values);
  column.statistics = statisticsOf(column.values);
}
