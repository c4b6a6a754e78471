import { InputError } from '../../errors.ts';
import { nearMeridian } from '../../geography/sphere.ts';
import { coneOf, onCone, placer, weatherGridSchema, type WeatherGrid } from '../../weather/grid.ts';
import { between } from '../../weather/time.ts';
import type { StoredGrid } from './variable.ts';

/** A node within this share of a cell of another is the same node. Coordinates are often f32. */
const SAME = 0.01;

/** An axis in rising order, and the stored place of each of its nodes. */
interface Axis {
  values: number[];
  places: number[];
}

/** Where a node lies among the stored ones: `share` of the way from `from` to `to`, or nowhere. */
type Position = [from: number, to: number, share: number] | undefined;

/** It may change or give back the values that it is given. */
export type Regrid = (stored: Float32Array) => Float32Array;

function rising(stored: number[]): Axis {
  const places = [...stored.keys()]
    .sort((a, b) => stored[a] - stored[b])
    .filter((place, own, all) => own === 0 || stored[place] - stored[all[own - 1]] > 1e-4);
  return { places, values: places.map((place) => stored[place]) };
}

/** From the far side of the widest gap round the globe, or from 180°W where there is none. */
function eastwards(longitudes: number[]): Axis & { isGlobal: boolean } {
  const { places, values } = rising(longitudes.map((own) => nearMeridian(own, -1e-3)));
  const gaps = values.map(
    (own, place) => own - (values[place - 1] ?? values[values.length - 1] - 360),
  );
  const widest = gaps.reduce((found, gap, place) => (gap > gaps[found] ? place : found), 0);
  const isGlobal = values.length > 2 && gaps[widest] < (1.1 * 360) / values.length;
  const first = isGlobal ? 0 : widest;
  return {
    places: [...places.slice(first), ...places.slice(0, first)],
    values: [...values.slice(first), ...values.slice(0, first).map((own) => own + 360)],
    isGlobal,
  };
}

function axesOf({ x, y, lambert }: StoredGrid) {
  return [lambert ? { ...rising(x), isGlobal: false } : eastwards(x), rising(y)] as const;
}

const stepOf = ({ values }: Axis) => (values[values.length - 1] - values[0]) / (values.length - 1);

/** The even grid with the same extent and number of nodes. */
export function evenGridOf(stored: StoredGrid): WeatherGrid {
  const { x, y, lambert } = stored;
  if (![...x, ...y].every(Number.isFinite) || (!lambert && y.some((own) => Math.abs(own) > 90.01)))
    throw new InputError('some coordinates of its grid are missing, or lie beyond the poles');
  const [across, up] = axesOf(stored);
  const [columns, rows] = [across.values.length, up.values.length];
  if (columns < 2 || rows < 2)
    throw new InputError(
      `its grid is ${columns} × ${rows} nodes, and birds need an area to fly over`,
    );
  const tidy = (value: number) => Number(value.toPrecision(12));
  const parsed = weatherGridSchema.safeParse({
    columns,
    rows,
    first: [across.values[0], up.values[0]].map(tidy),
    step: [across.isGlobal ? 360 / columns : stepOf(across), stepOf(up)].map(tidy),
    lambert,
  });
  if (!parsed.success || (lambert && !Number.isFinite(coneOf(lambert).apex)))
    throw new InputError('its Lambert projection is not a possible one');
  return parsed.data;
}

export function isEven(stored: StoredGrid): boolean {
  return axesOf(stored).every((axis) =>
    axis.values.every(
      (value, own) => Math.abs((value - axis.values[0]) / stepOf(axis) - own) < SAME,
    ),
  );
}

/** Up to `margin` cells beyond its ends, an axis gives its end node. */
function locatorOn({ values, places }: Axis, margin: number): (value: number) => Position {
  const reach = Math.max(SAME, margin) * stepOf({ values, places });
  return (value) => {
    if (!(value >= values[0] - reach && value <= values[values.length - 1] + reach))
      return undefined;
    const [before, share] = between(values, value);
    if (share > SAME && share < 1 - SAME) return [places[before], places[before + 1], share];
    const nearest = places[before + Math.round(share)];
    return [nearest, nearest, 0];
  };
}

/** Bilinear, and exact where the nodes coincide. Nodes that the stored grid does not reach are NaN. */
export function regridder(stored: StoredGrid, target: WeatherGrid): Regrid {
  const { columns, rows, first, step } = target;
  const [across, up] = axesOf(stored);
  if (across.isGlobal) {
    across.values.push(across.values[0] + 360);
    across.places.push(across.places[0]);
  }
  const middle = (across.values[0] + across.values[across.values.length - 1]) / 2;
  const onAxis = (x: number) => (stored.lambert ? x : nearMeridian(x, middle));

  if (JSON.stringify(stored.lambert) === JSON.stringify(target.lambert)) {
    const [columnAt, rowAt] = [across, up].map((axis) => locatorOn(axis, 0));
    const xs = Array.from({ length: columns }, (_, own) =>
      columnAt(onAxis(first[0] + own * step[0])),
    );
    const ys = Array.from({ length: rows }, (_, own) => rowAt(first[1] + own * step[1]));
    if ([...xs, ...ys].every((position) => !position?.[2])) {
      const [fromColumns, fromRows] = [xs, ys].map((all) =>
        Int32Array.from(all, (own) => own?.[0] ?? -1),
      );
      return rearranger(stored, fromColumns, fromRows);
    }
  }

  // A Gaussian grid stops short of the poles, and of the edges of an even one cut to the same box.
  const [columnAt, rowAt] = [across, up].map((axis) => locatorOn(axis, 1));
  const [placeOf, cone] = [placer(target), stored.lambert && coneOf(stored.lambert)];
  const corners = new Int32Array(4 * columns * rows);
  const shares = new Float32Array(2 * columns * rows).fill(NaN);
  for (let node = 0; node < columns * rows; node++) {
    const place = placeOf(node % columns, Math.floor(node / columns));
    const [x, y] = cone ? onCone(cone, ...place) : place;
    const [column, row] = [columnAt(onAxis(x)), rowAt(y)];
    if (!column || !row) continue;
    for (let corner = 0; corner < 4; corner++)
      corners[4 * node + corner] = row[corner >> 1] * stored.x.length + column[corner & 1];
    shares.set([column[2], row[2]], 2 * node);
  }
  return (values) => {
    const frame = new Float32Array(columns * rows);
    for (let node = 0, at = 0; node < frame.length; node++, at += 4) {
      const east = shares[2 * node];
      const below = values[corners[at]] + east * (values[corners[at + 1]] - values[corners[at]]);
      const above =
        values[corners[at + 2]] + east * (values[corners[at + 3]] - values[corners[at + 2]]);
      frame[node] = below + shares[2 * node + 1] * (above - below);
    }
    return frame;
  };
}

/** Takes each column and row from a stored one, or from none where that is −1. */
function rearranger({ x, y }: StoredGrid, fromColumns: Int32Array, fromRows: Int32Array): Regrid {
  const [columns, rows] = [fromColumns.length, fromRows.length];
  const keepsRowsWhole =
    columns === x.length && rows === y.length && fromColumns.every((from, own) => from === own);
  if (keepsRowsWhole && fromRows.every((from, own) => from === own)) return (values) => values;
  if (keepsRowsWhole && fromRows.every((from, own) => from === rows - 1 - own)) {
    const spare = new Float32Array(columns);
    return (values) => {
      for (let low = 0, high = (rows - 1) * columns; low < high; low += columns, high -= columns) {
        spare.set(values.subarray(low, low + columns));
        values.copyWithin(low, high, high + columns).set(spare, high);
      }
      return values;
    };
  }
  return (values) => {
    const frame = new Float32Array(columns * rows).fill(NaN);
    fromRows.forEach((from, row) => {
      if (from < 0) return;
      for (let column = 0; column < columns; column++) {
        if (fromColumns[column] >= 0)
          frame[row * columns + column] = values[from * x.length + fromColumns[column]];
      }
    });
    return frame;
  };
}

export function fillMissing(values: Float32Array, from: Float32Array): void {
  for (let node = 0; node < values.length; node++)
    if (Number.isNaN(values[node])) values[node] = from[node];
}
