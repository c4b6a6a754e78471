import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readModel } from '#main/store/input-files.ts';
import { fieldbench } from '../support/command.ts';
import { AXES, east, errorOf, hasNcgen, netcdf, north } from '../support/ncgen.ts';

const KNOT = 1852 / 3600;

test.skipIf(!hasNcgen)('reading options are the same as flags and in a study file', async () => {
  const levels = { ...AXES, level: { values: [700, 850], units: 'hPa' } };
  const files = [
    netcdf(levels, { a: { at: east }, b: { at: north } }, { name: 'wind.nc' }),
    netcdf(AXES, { wet: { at: ({ time }) => 0.2 * time } }, { name: 'wet.nc' }),
  ];
  const [cwd, path] = [dirname(files[0].path), files.map(({ name }) => name)];
  const weather = {
    path,
    ...{ uVariable: 'a', vVariable: 'b', windUnits: 'knots', keepLevels: [700] },
    ...{ rainVariable: 'wet', rainUnits: 'cm', rainPeriod: 'running' },
  };
  const study = { study: 'migrate', inputs: { weather }, parameters: {} };
  writeFileSync(join(cwd, 'a.study.json'), JSON.stringify(study));
  const flags = [
    '--u-variable a --v-variable b --wind-units knots --keep-levels 700',
    '--rain-variable wet --rain-units cm --rain-period running',
  ].flatMap((words) => words.split(' '));
  await Promise.all([
    fieldbench(['convert', ...path, 'flags.nc', ...flags], { cwd }),
    fieldbench(['convert', 'a.study.json', 'study.nc'], { cwd }),
  ]);

  const read = await readModel(join(cwd, 'flags.nc'), {});
  expect(read.levels).toEqual([700]);
  expect(await errorOf(read, 'v', (at) => KNOT * north(at))).toBeLessThan(1e-5);
  expect(await errorOf(read, 'rain', () => 2)).toBeLessThan(1e-5);
  expect(readFileSync(join(cwd, 'study.nc'))).toEqual(readFileSync(join(cwd, 'flags.nc')));
});
