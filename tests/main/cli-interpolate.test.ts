import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readLandscape } from '#main/store/input-files.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { csvOf } from '../support/interpolation.ts';
import { hasMeshio, readByMeshio } from '../support/meshio.ts';
import { SCATTERS, uniform } from '../support/scatter.ts';

const folder = temporaryFolder();
const linear = ([x, y, z]) => 3 + x - 2 * y + 4 * z;
const places = SCATTERS.uniform(2000, 3, uniform(1)).map(([x, y, z]) => [6 * x, 4 * y, 2 * z]);

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const POINTS = saved(
  'points.csv',
  csvOf(
    'x,y,z,=grade,flat',
    places.map((place) => [...place, linear(place), linear(place.with(2, 0))]),
  ),
);

async function interpolate(...words) {
  const out = join(temporaryFolder(), 'out');
  const ended = await fieldbench(['interpolate', ...words, '--out', out]);
  const table = (name) =>
    Papa.parse(readFileSync(join(out, name), 'utf8'), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    }).data;
  return { ...ended, out, table };
}

test('values at queries are kept in a project, which gives the same files again', async () => {
  const queries = saved('queries.txt', 'Z;Y;X\r\n1;2;3\r\n0,5;1,5;4\r\n');
  const project = join(folder, 'survey.fieldbench');
  const flags =
    '--x x --y y --z z --value 4 --method orthogonal --degree 2 --neighbours 30 --shapes';
  const { out, table } = await interpolate(
    POINTS,
    ...flags.split(' '),
    '--at',
    queries,
    '--project',
    project,
  );
  expect(table('values.csv')).toMatchObject([
    { x: 3, y: 2, z: 1, value: expect.closeTo(6, 9) },
    { x: 4, y: 1.5, z: 0.5, value: expect.closeTo(6, 9) },
  ]);
  expect(readFileSync(join(out, 'shapes.mtx'), 'utf8')).toMatch(
    /^%%MatrixMarket matrix coordinate real general\n2 2000 60\n1 \d+ \S+\n/,
  );
  const [again, exported] = ['again', 'exported'].map((name) => join(folder, name));
  await fieldbench(['run', project, '--out', again]);
  await fieldbench(['export', project, '1', '--out', exported]);
  for (const name of readdirSync(out).filter((own) => own !== 'summary.json'))
    for (const copy of [again, exported])
      expect(readFileSync(join(copy, name)).equals(readFileSync(join(out, name))), name).toBe(true);
});

test('a surface opens as a landscape', async () => {
  const { out } = await interpolate(POINTS, '--value', 'flat', '--cell', '0.5');
  const { grid, heights } = await readLandscape(join(out, 'surface.tif'), {});
  expect(grid).toMatchObject({ columns: 12, rows: 8, corner: [0, 4], step: [0.5, -0.5] });
  expect(heights[12 + 2]).toBeCloseTo(linear([1.25, 3.25, 0]), 5);
});

test.skipIf(!hasMeshio)(
  'meshio finds the values of a volume and of a mesh in their places',
  async () => {
    const deck = saved(
      'corner.inp',
      '*NODE\n11,1,1,0.5\n12,2,1,0.5\n13,1,2,0.5\n14,1,1,1.5\n*ELEMENT,TYPE=C3D4\n1,11,12,13,14\n',
    );
    for (const [file, count, ...target] of [
      ['volume.vtk', 6 * 4 * 4, '--cell', '1', '--cell-height', '0.5'],
      ['mesh.vtu', 4, '--mesh', deck],
    ]) {
      const { out } = await interpolate(POINTS, '--z', 'z', '--value', '=grade', ...target);
      const { points, pointData } = readByMeshio(join(out, file));
      expect(pointData.grade.flat()).toEqual(
        Array.from({ length: count }, (_, i) =>
          expect.closeTo(linear(points.slice(3 * i, 3 * i + 3)), 5),
        ),
      );
    }
  },
);

test('too few points are refused, and leave no files', async () => {
  const { status, stderr, out } = await interpolate(saved('few.csv', 'x,y,v\n0,0,1\n1,0,2\n'));
  expect([status, existsSync(out)]).toEqual([2, false]);
  expect(stderr).toContain('few.csv: too few points');
});
