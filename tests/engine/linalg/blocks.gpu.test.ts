import assert from 'node:assert/strict';
import { test } from 'vitest';
import { blocksIn, readBlocks } from '#engine/linalg/blocks/matrix.ts';
import { patternIn, patternOfProduct, patternOfTranspose } from '#engine/linalg/blocks/pattern.ts';
import { projected } from '#engine/linalg/blocks/products.ts';
import { jobContext, openCrampedGpu, openGpu, serial } from '../../support/analysis.ts';

const devices = [serial, await openGpu(), await openCrampedGpu(2 ** 16)];
const random = (seed) => (Math.sin(12.9898 * seed + 1) * 43758.5453) % 1;
const ascending = (list) => [...new Set(list)].sort((a, b) => a - b);

/** Rows of every length from none to `longest`, in no order and with repeats. */
const lists = (rows, columns, longest, seed) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: row % 7 === 3 ? longest : row % 5 }, (_, k) =>
      Math.floor(columns * Math.abs(random(seed + 1000 * row + k))),
    ),
  );

function graphOf(rows, columns) {
  let end = rows.length + 1;
  const starts = [end, ...rows.map(({ length }) => (end += length))];
  return { rows: rows.length, columns, indices: Uint32Array.from([...starts, ...rows.flat()]) };
}

test('patterns of products and transposes are those of sets, across many windows', async () => {
  const [left, right] = [lists(150, 90, 60, 1), lists(90, 20_000, 9, 2)];
  for (const device of devices) {
    await device.work(async (space) => {
      const [a, b] = [
        await patternIn(space, graphOf(left, 90)),
        await patternIn(space, graphOf(right, 20_000)),
      ];
      const assertHas = async (pattern, rows) => {
        assert.deepEqual(
          await space.readIndices(pattern.indices),
          graphOf(rows.map(ascending), 0).indices,
        );
        assert.equal(pattern.entries, rows.flatMap(ascending).length);
      };
      await assertHas(
        await patternOfProduct(space, a, b),
        left.map((row) => row.flatMap((k) => right[k])),
      );
      const columns = right.map((_, column) =>
        left.flatMap((row, index) => (row.includes(column) ? [index] : [])),
      );
      await assertHas(await patternOfProduct(space, await patternOfTranspose(space, a)), columns);
    }, jobContext());
  }
});

test('Pᵀ A P is that of dense matrices to 12 digits, for each size of block', async () => {
  for (const [size, rows] of [
    [1, 60],
    [2, 60],
    [6, 70],
  ]) {
    const order = rows * size;
    const make = (seed, round) => {
      const dense = Array.from({ length: order }, () => new Float64Array(order));
      const blocks = lists(rows, rows, 60, seed).map((columns, row) =>
        ascending(columns).map((column) => [
          column,
          Array.from(
            { length: size * size },
            (_, k) =>
              (dense[row * size + Math.floor(k / size)][column * size + (k % size)] = round(
                random(seed + row + 0.37 * column + 0.011 * k),
              )),
          ),
        ]),
      );
      return { dense, rows, size, blocksOf: (row) => blocks[row] };
    };
    const [a, p] = [make(3, Number), make(4, Math.fround)];
    const x = Float64Array.from({ length: order }, (_, i) => random(i));
    const times = ({ dense }, vector) =>
      dense.map((row) => row.reduce((sum, value, j) => sum + value * vector[j], 0));
    const image = times(a, times(p, x));
    const expected = x.map((_, j) => p.dense.reduce((sum, row, i) => sum + row[j] * image[i], 0));
    for (const device of devices) {
      const { indices, values } = await device.work(async (space) => {
        const { coarse } = await projected(
          space,
          await blocksIn(space, a, 'wide'),
          await blocksIn(space, p, 'narrow'),
        );
        return readBlocks(space, coarse);
      }, jobContext());
      const largest = Math.max(...expected.map(Math.abs));
      expected.forEach((value, i) => {
        const row = Math.floor(i / size);
        let sum = 0;
        for (let k = indices[row]; k < indices[row + 1]; k++)
          for (let j = 0; j < size; j++)
            sum +=
              values[((k - rows - 1) * size + (i % size)) * size + j] * x[indices[k] * size + j];
        assert.ok(Math.abs(sum - value) < 1e-12 * largest);
      });
    }
  }
});
