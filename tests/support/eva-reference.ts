import assert from 'node:assert/strict';

// The definition in docs/anisotropy.md, a sample at a time. It shares no code with the engine.

/** By the series for the length of a degree on WGS84, good to a centimetre or so. */
function sidesAt({ step, corner, unit }, row) {
  if (unit !== 'degrees') return step;
  const cos = (multiple) =>
    Math.cos((multiple * (corner[1] + (row + 0.5) * step[1]) * Math.PI) / 180);
  return [
    step[0] * (111412.877331 * cos(1) - 93.504117 * cos(3) + 0.117744 * cos(5)),
    step[1] * (111132.95255 - 559.84957 * cos(2) + 1.17514 * cos(4) - 0.0023 * cos(6)),
  ];
}

const awayFromZero = (x) => Math.sign(x) * Math.floor(Math.abs(x) + 0.5 + 1e-9);
const snapped = (x) => (Math.abs(x - Math.round(x)) < 1e-9 ? Math.round(x) : x);

/** V for each of the 36 axes, or null where the cell is nodata. */
export function variancesAt(
  { grid, heights },
  row,
  column,
  radius,
  { window = radius, minValid = 1, sampling } = {},
) {
  const at = (r, c) =>
    r < 0 || c < 0 || r >= grid.rows || c >= grid.columns ? NaN : heights[r * grid.columns + c];
  const centre = at(row, column);
  const rise = (down, across) => {
    if (sampling !== 'bilinear')
      return at(row + awayFromZero(down), column + awayFromZero(across)) - centre;
    const [r, c] = [row + snapped(down), column + snapped(across)];
    let sum = 0;
    for (const i of new Set([Math.floor(r), Math.ceil(r)])) {
      for (const j of new Set([Math.floor(c), Math.ceil(c)])) {
        sum += (1 - Math.abs(r - i)) * (1 - Math.abs(c - j)) * (at(i, j) - centre);
      }
    }
    return Math.abs(sum) < 1e-12 ? 0 : sum;
  };
  const [dx, dy] = sidesAt(grid, row);
  const h = Math.max(Math.abs(dx), Math.abs(dy));
  let [valid, all] = [0, 0];
  const variances = Array.from({ length: 36 }, (_, axis) => {
    const theta = (5 * axis * Math.PI) / 180;
    const rises = [];
    for (let lag = Math.max(1, radius - window + 1); lag <= radius; lag++) {
      for (const l of [lag, -lag])
        rises.push(rise((l * h * Math.cos(theta)) / dy, (l * h * Math.sin(theta)) / dx));
    }
    const known = rises.filter((value) => !Number.isNaN(value));
    valid += known.length;
    all += rises.length;
    return known.reduce((sum, value) => sum + value ** 2, 0) / known.length;
  });
  return valid >= minValid * all - 1e-9 && !variances.some(Number.isNaN) ? variances : null;
}

/**
 * Holds every cell of a result to the definition, and gives how many had a value. Axes
 * often tie, so an azimuth is judged by its variance and not by its angle.
 */
export function assertMatchesDefinition(dem, parameters, result, precision) {
  const { columns, rows } = dem.grid;
  let valid = 0;
  parameters.radii.forEach((radius, band) => {
    for (let cell = 0; cell < columns * rows; cell++) {
      const where = `radius ${radius}, row ${Math.floor(cell / columns)}, column ${cell % columns}`;
      const [ratio, azimuth] = [result.ratio[band][cell], result.azimuth[band][cell]];
      const variances = variancesAt(
        dem,
        Math.floor(cell / columns),
        cell % columns,
        radius,
        parameters,
      );
      if (!variances || Math.max(...variances) === 0) {
        assert.deepEqual([ratio, azimuth], [NaN, NaN], `${where} should be nodata`);
        continue;
      }
      valid++;
      const along = variances[azimuth / 5];
      // An interpolated rise along the strike is a small difference of the large ones across it.
      const cancellation = Math.sqrt(Math.max(...variances) / along);
      const tolerance =
        precision *
        (parameters.sampling === 'bilinear' && along > 0 ? Math.max(1, cancellation / 10) : 1);
      assert.ok(
        along <= Math.min(...variances) * (1 + tolerance),
        `${where}: ${azimuth}° is not the strike`,
      );
      const expected = along === 0 ? NaN : variances[(azimuth / 5 + 18) % 36] / along;
      const close = Object.is(ratio, expected) || Math.abs(ratio / expected - 1) <= tolerance;
      assert.ok(close, `${where}: ratio ${ratio}, expected ${expected}`);
    }
  });
  return valid;
}
