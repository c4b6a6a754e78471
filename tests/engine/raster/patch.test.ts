import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankPatch, cut, paste, sampledSize, tilesOf, wholeOf } from '#engine/raster/patch.ts';

const side = fc.integer({ min: 1, max: 14 });
const size = fc.record({ rows: side, columns: side });
const place = fc.integer({ min: -8, max: 16 });
const anyWindow = fc.record({ row: place, column: place, rows: side, columns: side });

test('tiles of any size, pasted at any stride, give the cells of the window', () => {
  fc.assert(
    fc.property(
      size,
      size,
      anyWindow,
      fc.integer({ min: 1, max: 5 }),
      (grid, tile, window, stride) => {
        const values = Float32Array.from({ length: grid.rows * grid.columns }, (_, i) => i);
        const patch = blankPatch('float32', window, stride);
        for (const part of tilesOf(wholeOf(grid), tile))
          paste(patch, part, cut(wholeOf(grid), values, part).values);

        const { columns } = sampledSize(patch);
        const expected = patch.values.map((_, i) => {
          const [row, column] = [
            window.row + stride * Math.floor(i / columns),
            window.column + stride * (i % columns),
          ];
          return row >= 0 && column >= 0 && row < grid.rows && column < grid.columns
            ? row * grid.columns + column
            : NaN;
        });
        expect(patch.values).toEqual(expected);
      },
    ),
    { numRuns: 500 },
  );
});
