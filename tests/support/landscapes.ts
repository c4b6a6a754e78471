import { narrowed, statisticsOf } from '#engine/raster/landscape.ts';

export function gridOf(columns, rows, more = {}) {
  return {
    columns,
    rows,
    corner: [0, 0],
    step: [10, -10],
    unit: 'metres',
    metresPerUnit: [1, 1],
    crs: null,
    ...more,
  };
}

/** `height` takes a row and a column. */
export function landscapeOf(grid, height) {
  const { columns, rows } = grid;
  const heights = narrowed(
    Float64Array.from({ length: columns * rows }, (_, i) =>
      height(Math.floor(i / columns), i % columns),
    ),
  );
  const source = { file: 'made.tif', format: 'GeoTIFF', sha256: '0', options: {} };
  return {
    kind: 'landscape',
    name: 'made',
    grid,
    heights,
    statistics: statisticsOf(heights),
    source,
    notes: [],
  };
}

/** From 0 to 1, and the same for the same arguments. */
export function scatter(row, column, seed = 0) {
  const mixed = Math.imul(row + 7919 * seed + 1, 0x9e3779b1) ^ Math.imul(column + 1, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Hills with a rough surface, of about 100 in relief. */
export function rough(row, column, seed = 0) {
  return (
    40 * Math.sin(row / 7 + column / 13) +
    25 * Math.cos(column / 5 - row / 17) +
    10 * scatter(row, column, seed)
  );
}

/** Straight ridges along `strike`, as a height at a ground position. */
export function ridges(strike, wavelength) {
  const angle = (strike * Math.PI) / 180;
  return (east, north) =>
    50 * Math.sin((2 * Math.PI * (east * Math.cos(angle) - north * Math.sin(angle))) / wavelength);
}
