import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cellSides } from '#engine/raster/grid.ts';
import { readLandscape } from '#main/store/input-files.ts';

// Real files, which are not ours to ship. SOURCES.md beside them has what GDAL reads from each.
const folder = join(process.env.FIELDBENCH_SAMPLES ?? '', 'terrain');
const present = existsSync(join(folder, 'SOURCES.md'));
const numbersIn = (text) => (text.match(/-?[\d.]+/g) ?? []).map(Number);

function factRows(within = '.') {
  const [, table] = readFileSync(join(folder, within, 'SOURCES.md'), 'utf8').split('## Facts');
  const rows = table.split('\n').filter((line) => /\| \d+ x \d+ \|/.test(line));
  return rows.map((line) => {
    const [, name, ...facts] = line.split('|').map((cell) => cell.trim());
    return [join(within, name), ...facts];
  });
}

describe.skipIf(!present)('the sample terrain files', () => {
  test('are all listed', () => expect(factRows()).toHaveLength(11));

  test.each(present ? [...factRows(), ...factRows('../weather')] : [])(
    '%s',
    async (name, size, _type, step, corner, crs, nodata, range, cells) => {
      const { grid, statistics, heights } = await readLandscape(join(folder, name), {});
      const expectNear = (found, text, digits) => {
        expect(found).toHaveLength(numbersIn(text).length);
        numbersIn(text).forEach((expected, i) => expect(found[i]).toBeCloseTo(expected, digits));
      };
      expect([grid.columns, grid.rows]).toEqual(numbersIn(size));
      expectNear(grid.unit === 'cells' ? [] : grid.step, step, 7);
      expectNear(grid.unit === 'cells' ? [] : grid.corner, corner, grid.unit === 'degrees' ? 8 : 2);
      expect(grid.crs?.name ?? 'none').toBe(crs.replace('custom', 'unnamed'));
      expect(statistics.missing).toBe(Number(nodata.split('/')[1]));
      expectNear([statistics.min, statistics.max, statistics.mean], range, 2.9);
      for (const cell of cells.split(';')) {
        const [row, column, value] = numbersIn(cell);
        if (value === undefined) expect(heights[row * grid.columns + column]).toBeNaN();
        else expect(heights[row * grid.columns + column]).toBeCloseTo(value, 2.9);
      }
    },
  );

  test.each([
    ['sangre_de_cristo_cog.tif', 74, 93],
    ['N44W072.hgt', 66, 93],
    ['frontrange_srtm3.asc', 71, 93],
    ['grandcanyon.tif', 61.7, 61.7],
  ])('%s has cells of about %d by %d m', async (name, dx, dy) => {
    const sides = cellSides((await readLandscape(join(folder, name), {})).grid);
    expect(Math.hypot(sides[0] - dx, sides[1] - dy)).toBeLessThan(0.7);
  });

  test('the XYZ and ASCII crops are one grid', async () => {
    const [xyz, ascii] = await Promise.all(
      ['bigtujunga_crop.xyz', 'bigtujunga_crop_center.asc'].map((name) =>
        readLandscape(join(folder, name), {}),
      ),
    );
    expect(xyz.heights).toEqual(ascii.heights);
  });
});
