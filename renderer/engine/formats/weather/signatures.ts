import { InputError } from '../../errors.ts';
import { isGrib } from '../grib/signature.ts';
import type { SeekableFile } from '../seekable-file.ts';
import { zipEntriesOf } from '../zip-entries.ts';

export type WeatherFormat = 'netcdf' | 'grib';

const WEATHER_NAME = /\.(nc4?|cdf|netcdf|gri?b[12]?)(\.gz)?$/i;

const textAt = (file: SeekableFile, start: number, length: number) =>
  String.fromCharCode(...file.read(start, length));

export function isHdf5(file: SeekableFile): boolean {
  // The signature may follow a block of the user's.
  return [0, 512, 1024, 2048].some((start) => textAt(file, start, 8) === '\x89HDF\r\n\x1a\n');
}

export function weatherFormatOf(file: SeekableFile): WeatherFormat | undefined {
  if (['CDF\x01', 'CDF\x02', 'CDF\x05'].includes(textAt(file, 0, 4)) || isHdf5(file))
    return 'netcdf';
  return isGrib(file.read(0, 1024)) ? 'grib' : undefined;
}

export function hasWeatherName({ name }: { name: string }): boolean {
  return WEATHER_NAME.test(name) && !name.startsWith('__MACOSX/');
}

/** By its name too, so that a failed download is refused as what it was meant to be. */
export function looksLikeWeather(file: SeekableFile): boolean {
  return (
    hasWeatherName(file) ||
    weatherFormatOf(file) !== undefined ||
    (zipEntriesOf(file)?.some(hasWeatherName) ?? false)
  );
}

export function refuseAsLandscape(file: SeekableFile): void {
  if (weatherFormatOf(file) !== 'netcdf') return;
  throw new InputError(
    `${file.name}: this is NetCDF, which is read only as weather. ` +
      'For a landscape or a map, convert one variable with: gdal_translate NETCDF:IN.nc:VARIABLE OUT.tif',
  );
}
