import { readMatrix } from '#engine/formats/matrix-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { LinearSystem } from '#engine/linalg/linear-system.ts';
import { byRows } from '#engine/linalg/matrix.ts';
import { structureOf } from '#engine/linalg/structure.ts';
import { batchIn, solveTridiagonal } from '#engine/linalg/tridiagonal.ts';
import { call } from '#engine/workspace.ts';
import { jobContext } from './analysis.ts';
import { scatter } from './landscapes.ts';

/** From an array of rows. */
export function matrixOf(rows) {
  const size = { rows: rows.length, columns: rows[0].length };
  return byRows(size, size.rows * size.columns, (row, add) =>
    rows[row].forEach((value, column) => add(column, value)),
  );
}

export function rowsOf({ rows, columns, rowStarts, columnIndices, values }) {
  return Array.from({ length: rows }, (_, row) => {
    const dense = Array(columns).fill(0);
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) dense[columnIndices[k]] = values[k];
    return dense;
  });
}

/** Written apart from the product's own, which it checks. */
export function times({ rows, rowStarts, columnIndices, values }, x) {
  const product = new Float64Array(rows);
  for (let k = 0, row = 0; k < values.length; k++) {
    while (rowStarts[row + 1] <= k) row++;
    product[row] += values[k] * x[columnIndices[k]];
  }
  return product;
}

export const ones = (length) => new Float64Array(length).fill(1);
export const noise = (length, seed = 0) =>
  new Float64Array(length).map((_, i) => 2 * scatter(i, 0, seed) - 1);

export function trueResidual(matrix, b, x) {
  const unit = b.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const norm = (vector) => Math.sqrt(vector.reduce((sum, value) => sum + (value / unit) ** 2, 0));
  return norm(times(matrix, x).map((value, i) => b[i] - value)) / norm(b);
}

export function largestGap(a, b) {
  return a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
}

/** Runs one method. `readings` are its [iteration, residual] pairs. */
export async function solved(matrix, b, method, device, settings = {}, more = {}) {
  const readings = [];
  const outcome = await new LinearSystem(matrix, structureOf(matrix)).solve(
    method,
    [b],
    {
      tolerance: 1e-8,
      preconditioner: 'diagonal',
      weight: 1,
      sweeps: 'plain',
      renumber: 'auto',
      ...settings,
    },
    jobContext({ device, report: (fresh) => readings.push(...fresh), ...more }),
  );
  return { ...outcome, x: outcome.solutions[0], readings };
}

/** Diagonally dominant systems, in f32, whose unused corners are not zero. */
export function dominantBatch(count, seed = 0) {
  const [lower, diagonal, upper, unknowns] = [0, 1, 2, 3].map(
    (which) => new Float32Array(noise(count, 4 * seed + which)),
  );
  for (let i = 0; i < count; i++) diagonal[i] += diagonal[i] < 0 ? -2.05 : 2.05;
  return { lower, diagonal, upper, unknowns };
}

export async function loadBatch(space, precision, layout, values) {
  const batch = batchIn(space, precision, layout);
  for (const name in values) await space.write(batch[name], values[name]);
  return { batch, routine: await space.prepare([call(solveTridiagonal, batch)]) };
}

export function solveBatch(device, precision, layout, values) {
  return device.work(async (space) => {
    const { batch, routine } = await loadBatch(space, precision, layout, values);
    return (await routine(1, batch.unknowns)).values;
  }, jobContext());
}

export function readText(text, name = 'a.mtx', options = {}, vectors = false) {
  return readMatrix(streamed(name, Buffer.from(text)), options, vectors);
}

export function marketText(matrix) {
  const { rows, columns, rowStarts, columnIndices, values } = matrix;
  const lines = [
    '%%MatrixMarket matrix coordinate real general',
    `${rows} ${columns} ${values.length}`,
  ];
  for (let row = 0; row < rows; row++) {
    for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++)
      lines.push(`${row + 1} ${columnIndices[k] + 1} ${values[k]}`);
  }
  return `${lines.join('\n')}\n`;
}

export const modelOf = (matrix) => readText(marketText(matrix));

/** The same system with its unknowns in a random order. */
export function shuffled(matrix) {
  const rows = rowsOf(matrix);
  const order = [...rows.keys()].sort((a, b) => scatter(a, 5) - scatter(b, 5));
  return matrixOf(order.map((row) => order.map((column) => rows[row][column])));
}
