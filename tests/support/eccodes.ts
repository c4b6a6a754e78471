import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';
import { mapValues } from '#engine/records.ts';
import { temporaryFolder } from './command.ts';
import { pythonWith } from './python.ts';

const python = pythonWith('eccodes');

/** Tests that need ecCodes, to write GRIB or for a second opinion, are skipped without it. */
export const hasEccodes =
  python !== undefined && which.sync('grib_set', { nothrow: true }) !== null;

function ask(request) {
  const options = { input: JSON.stringify(request), maxBuffer: 2 ** 28, stdio: 'pipe' };
  return JSON.parse(execFileSync(python, ['tests/support/grib-peer.py'], options));
}

/** Takes the messages of each file by its name, and gives its path. */
export function writeByEccodes(files) {
  const folder = temporaryFolder();
  const paths = mapValues(files, (_, name) => join(folder, `${name}.grib`));
  const write = Object.entries(files).map(([name, messages]) => [paths[name], [messages].flat()]);
  ask({ write: Object.fromEntries(write) });
  return paths;
}

/** Each file's fields, with these keys, their values, and perhaps their places. */
export function readByEccodes(paths, keys = [], places = false) {
  const numbers = (text) => new Float64Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
  return ask({ read: paths, keys, places }).map((fields) =>
    fields.map(({ facts, arrays }) => ({ ...facts, ...mapValues(arrays, numbers) })),
  );
}

const REGULAR = {
  Ni: 31,
  Nj: 21,
  longitudeOfFirstGridPointInDegrees: 350,
  longitudeOfLastGridPointInDegrees: 20,
  latitudeOfFirstGridPointInDegrees: 60,
  latitudeOfLastGridPointInDegrees: 40,
  iDirectionIncrementInDegrees: 1,
  jDirectionIncrementInDegrees: 1,
};

export const LAMBERT = {
  gridType: 'lambert',
  Ni: 31,
  Nj: 21,
  longitudeOfFirstGridPointInDegrees: 235,
  latitudeOfFirstGridPointInDegrees: 25,
  LoVInDegrees: 262,
  Latin1InDegrees: 33,
  Latin2InDegrees: 45,
  DxInMetres: 150000,
  DyInMetres: 120000,
  jScansPositively: 1,
};

/** Of the eastward wind at 850 hPa, unless the keys say otherwise. `more` is as `write` in grib-peer.py takes it. */
export function message(edition, keys = {}, more = {}) {
  const grid = keys.gridType ? {} : REGULAR;
  // A level means something only once its type is set.
  const level = 'level' in keys ? {} : { level: 850 };
  const usual = { shortName: 'u', ...level, dataDate: 20190901, dataTime: 0, bitsPerValue: 16 };
  return { sample: `regular_ll_pl_grib${edition}`, keys: { ...usual, ...grid, ...keys }, ...more };
}
