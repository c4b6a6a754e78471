import { execFileSync } from 'node:child_process';
import which from 'which';

/** Tests that ask GDAL for a second opinion are skipped without it. */
export const hasGdal = which.sync('gdalinfo', { nothrow: true }) !== null;

export function gdalInfo(path) {
  return JSON.parse(execFileSync('gdalinfo', ['-json', '-proj4', path]));
}
