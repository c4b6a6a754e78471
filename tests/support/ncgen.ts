import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { seekable } from '#engine/formats/seekable-file.ts';
import { placer } from '#engine/weather/grid.ts';
import { temporaryFolder } from './command.ts';

/** Unidata's own writer makes the files. Tests that need it are skipped without it. */
export const hasNcgen = which.sync('ncgen', { nothrow: true }) !== null;

export const START = Date.UTC(2020, 8, 1) / 1000;
export const range = (count, first = 0, step = 1) =>
  Array.from({ length: count }, (_, place) => first + place * step);

export const hours = (values) => ({ values, units: 'hours since 2020-09-01' });
export const latitudes = (values) => ({ values, units: 'degrees_north' });
export const longitudes = (values) => ({ values, units: 'degrees_east' });
export const AXES = {
  time: hours([0, 1, 2]),
  latitude: latitudes([52, 51, 50]),
  longitude: longitudes([3, 4, 5, 6]),
};

/** Winds that are linear in all their coordinates, so that interpolation is exact and any slip shows. */
export const east = ({ time = 0, latitude, longitude, level = 0 }) =>
  time + latitude / 4 + longitude / 16 + level / 128;
export const north = (at) => 3 - east(at) / 2;
export const WIND = { u: { units: 'm s-1', at: east }, v: { units: 'm s-1', at: north } };

let folder;
let made = 0;

/** An attribute as it is written in CDL, such as -32767s. */
export const cdl = (text) => ({ cdl: text });

function literal(value) {
  if (value.cdl) return value.cdl;
  if (typeof value === 'string') return JSON.stringify(value);
  return [value]
    .flat()
    .map((number) => number.toExponential())
    .join(', ');
}

/**
 * An axis is its `values` and attributes, or just a length. A variable is its attributes, and perhaps
 * its `type` and the axes that it lies `along`. `at` gives a value from its coordinates, and null is
 * the fill value. An axis passes its value to `at` under its own name, or under `as`.
 */
export function netcdf(axes, variables, { kind = 'nc3', name = `${made}.nc`, unlimited } = {}) {
  const valuesOf = (axis) => axes[axis].values ?? range(axes[axis]);
  const coordinates = Object.entries(axes)
    .filter(([, axis]) => axis.values)
    .map(([axis, { values, as, ...rest }]) => [
      axis,
      {
        along: [axis],
        at: (place) => place[as ?? axis],
        ...rest,
        type: rest.type ?? 'double',
        values,
      },
    ]);
  const [declared, data] = [[], []];
  for (const [own, variable] of [...coordinates, ...Object.entries(variables)]) {
    const { along = Object.keys(axes), type = 'float', at, values, ...attributes } = variable;
    const escaped = own.replace(/^\d/, '\\$&');
    declared.push(`${type} ${escaped}${along.length > 0 ? `(${along.join(', ')})` : ''};`);
    for (const [key, value] of Object.entries(attributes))
      if (value !== undefined) declared.push(`${escaped}:${key} = ${literal(value)};`);
    if (!at && !values) continue;
    const places = along.reduce(
      (all, axis) =>
        all.flatMap((place) =>
          valuesOf(axis).map((value) => ({ ...place, [axes[axis].as ?? axis]: value })),
        ),
      [{}],
    );
    data.push(
      `${escaped} = ${(values ?? places.map(at)).map((value) => value ?? '_').join(', ')};`,
    );
  }
  const dimensions = Object.keys(axes).map(
    (axis) =>
      `${axis} = ${axis === unlimited ? 'UNLIMITED' : (axes[axis].values?.length ?? axes[axis])};`,
  );
  const input = `netcdf made {\ndimensions:\n${dimensions.join('\n')}\nvariables:\n${declared.join('\n')}\ndata:\n${data.join('\n')}\n}\n`;
  const path = join((folder ??= temporaryFolder()), name);
  made++;
  execFileSync('ncgen', ['-k', kind, '-o', path], { input });
  return { ...seekable(name, new Uint8Array(readFileSync(path))), path };
}

/** The largest difference of a field from a formula, over all its times, levels and nodes. */
export async function errorOf(weather, field, expected) {
  const { grid, times, levels } = weather;
  const placeOf = placer(grid);
  let worst = 0;
  for (const [step, time] of times.entries()) {
    for (const [place, level] of (field.length === 1 ? levels : [null]).entries()) {
      const frame = await weather.frame(field, step, place);
      for (let node = 0; node < grid.columns * grid.rows; node++) {
        const [longitude, latitude] = placeOf(node % grid.columns, Math.floor(node / grid.columns));
        const wanted = expected({
          time: (time - START) / 3600,
          latitude,
          longitude,
          level: level ?? 0,
        });
        if (!(Number.isNaN(wanted) && Number.isNaN(frame[node])))
          worst = Math.max(worst, Math.abs(frame[node] - wanted));
      }
    }
  }
  return worst;
}
