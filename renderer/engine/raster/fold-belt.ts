import type { Grid } from './grid.ts';

const SIDE = { columns: 900, rows: 700 };
const CELL = 30;

/**
 * A generated landscape with a known fabric: a belt of ridges that swings from a strike of about 20°
 * in the south to 70° in the north, cut by a fault valley at 135°, beside hills of no direction.
 */
export function foldBelt(): { grid: Grid; heights: Float32Array } {
  const { columns, rows } = SIDE;
  const heights = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      heights[row * columns + column] = heightAt(column * CELL, (rows - row) * CELL);
    }
  }
  const grid: Grid = {
    ...SIDE,
    corner: [0, rows * CELL],
    step: [CELL, -CELL],
    unit: 'metres',
    metresPerUnit: [1, 1],
    crs: null,
  };
  return { grid, heights };
}

export function heightAt(east: number, north: number): number {
  const fault = (east + north - 27000) * Math.SQRT1_2 + 250 * noise(east / 2500, north / 2500);
  const slip = 700 * Math.tanh(fault / 400);
  // The folds are arcs about a point far to the south-east.
  const [x, y] = [east + slip - 36000, north - slip + 9000];
  const across = Math.hypot(x, y) + 260 * fractal(east / 4000, north / 4000, 3);
  const along = 30000 * Math.atan2(y, -x);
  const belt =
    smoothStep((across - 21500) / 5000) * (1 - 0.75 * smoothStep((across - 37000) / 5000));
  const folds = (1 - Math.abs(noise(across / 1500, along / 11000 + 7) * 1.5)) ** 2;
  const gullies = ridged(east / 1500, north / 1500, 6);
  const hills = fractal(east / 5000 + 3, north / 5000, 3);
  const valley = 1 - 0.7 * Math.exp(-((fault / 650) ** 2));
  return (
    420 +
    valley * (160 * hills + 150 + belt * (220 + 480 * folds) + gullies * (130 + 110 * belt * folds))
  );
}

function smoothStep(t: number): number {
  const clamped = Math.max(0, Math.min(1, t));
  return clamped * clamped * (3 - 2 * clamped);
}

/** Octaves of `shape`d noise, each turned a little so that the lattice leaves no fabric of its own. */
function fractal(x: number, y: number, octaves: number, shape = (value: number) => value): number {
  if (octaves === 0) return 0;
  return (
    shape(noise(x, y)) +
    0.45 * fractal(1.6 * x - 1.2 * y + 5.2, 1.2 * x + 1.6 * y + 1.3, octaves - 1, shape)
  );
}

function ridged(x: number, y: number, octaves: number): number {
  return fractal(x, y, octaves, (value) => 0.4 - 1.4 * Math.abs(value));
}

/** Gradient noise, from about −0.7 to 0.7. */
export function noise(x: number, y: number): number {
  const [i, j] = [Math.floor(x), Math.floor(y)];
  const corner = (di: number, dj: number) => {
    const mixed = Math.imul(i + di, 0x27d4eb2d) ^ Math.imul(j + dj, 0x165667b1);
    const angle = (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 2 ** 31) * Math.PI;
    return Math.cos(angle) * (x - i - di) + Math.sin(angle) * (y - j - dj);
  };
  const [u, v] = [smoothStep(x - i), smoothStep(y - j)];
  return (
    (1 - v) * ((1 - u) * corner(0, 0) + u * corner(1, 0)) +
    v * ((1 - u) * corner(0, 1) + u * corner(1, 1))
  );
}
