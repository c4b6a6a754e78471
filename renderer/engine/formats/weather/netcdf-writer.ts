import { levelsOf, type FieldName, type Weather } from '../../models/weather-model.ts';
import { placer, type Lambert, type WeatherGrid } from '../../weather/grid.ts';
import { bigEndian, classicHeader, type Attributes, type Declaration } from './classic-writer.ts';

/** A variable that does not change with time. */
interface Fixed extends Declaration {
  values: Float64Array;
}

const FIELDS: Record<FieldName, [name: string, standard: string, long: string, units: string]> = {
  u: ['u', 'eastward_wind', 'Eastward wind', 'm s-1'],
  v: ['v', 'northward_wind', 'Northward wind', 'm s-1'],
  u10: ['u10', 'eastward_wind', 'Eastward wind at 10 m', 'm s-1'],
  v10: ['v10', 'northward_wind', 'Northward wind at 10 m', 'm s-1'],
  rain: ['rain', 'lwe_precipitation_rate', 'Rate of rain', 'mm h-1'],
  pressure: ['msl', 'air_pressure_at_mean_sea_level', 'Sea-level pressure', 'hPa'],
};
const LONGITUDE = { standard_name: 'longitude', units: 'degrees_east' };
const LATITUDE = { standard_name: 'latitude', units: 'degrees_north' };
const TIME: Declaration = {
  name: 'time',
  type: 'double',
  dimensions: ['time'],
  attributes: {
    standard_name: 'time',
    units: 'seconds since 1970-01-01 00:00:00',
    calendar: 'proleptic_gregorian',
    axis: 'T',
  },
};

/** The weather as NetCDF-3 in the CF conventions, a frame at a time. */
export async function* netcdfPieces(weather: Weather): AsyncGenerator<Uint8Array> {
  const { grid, times, fields, source, notes } = weather;
  const levels = weather.levels.filter((level) => level !== null);
  const [x, y] = grid.lambert ? ['x', 'y'] : ['longitude', 'latitude'];
  const fixed = grid.lambert ? onLambert(grid, grid.lambert) : onSphere(grid);
  if (levels.length > 0) {
    const pressure = { standard_name: 'air_pressure', units: 'hPa', positive: 'down', axis: 'Z' };
    fixed.push(doubles('level', ['level'], pressure, levels));
  }
  if (fields.includes('u10'))
    fixed.push(
      doubles('height', [], { standard_name: 'height', units: 'm', positive: 'up' }, [10]),
    );

  const varying = fields.map((field): Declaration => {
    const [name, standard_name, long_name, units] = FIELDS[field];
    const hasLevels = levels.length > 0 && (field === 'u' || field === 'v');
    const coordinates = [
      ...(field === 'u10' || field === 'v10' ? ['height'] : []),
      ...(grid.lambert ? ['latitude', 'longitude'] : []),
    ].join(' ');
    return {
      name,
      type: 'float',
      dimensions: ['time', ...(hasLevels ? ['level'] : []), y, x],
      attributes: {
        standard_name,
        long_name,
        units,
        _FillValue: Float32Array.of(NaN),
        grid_mapping: 'crs',
        ...(coordinates && { coordinates }),
      },
    };
  });

  yield classicHeader(
    {
      time: times.length,
      ...(levels.length > 0 && { level: levels.length }),
      [y]: grid.rows,
      [x]: grid.columns,
    },
    {
      Conventions: 'CF-1.8',
      title: weather.name,
      history: `Written by Fieldbench from ${(source.files ?? [source.file]).join(', ')}`,
      ...(notes.length > 0 && { comment: notes.join('\n') }),
    },
    [...fixed, TIME, ...varying],
  );
  for (const { values } of fixed) yield bigEndian(values);
  for (const [place, time] of times.entries()) {
    yield bigEndian(Float64Array.of(time));
    for (const field of fields) {
      for (let level = 0; level < levelsOf(weather, field); level++)
        yield bigEndian(await weather.frame(field, place, level));
    }
  }
}

function doubles(
  name: string,
  dimensions: string[],
  attributes: Attributes,
  values: ArrayLike<number>,
): Fixed {
  return { name, type: 'double', dimensions, attributes, values: Float64Array.from(values) };
}

function axesOf({ columns, rows, first, step }: WeatherGrid): number[][] {
  return [columns, rows].map((length, axis) =>
    Array.from({ length }, (_, place) => first[axis] + place * step[axis]),
  );
}

function onSphere(grid: WeatherGrid): Fixed[] {
  const [longitudes, latitudes] = axesOf(grid);
  const wgs84 = { semi_major_axis: 6_378_137, inverse_flattening: 298.257223563 };
  return [
    doubles('longitude', ['longitude'], { ...LONGITUDE, axis: 'X' }, longitudes),
    doubles('latitude', ['latitude'], { ...LATITUDE, axis: 'Y' }, latitudes),
    doubles('crs', [], { grid_mapping_name: 'latitude_longitude', ...wgs84 }, [0]),
  ];
}

function onLambert(grid: WeatherGrid, lambert: Lambert): Fixed[] {
  const { columns, rows } = grid;
  const { meridian, origin, parallels, radius, eccentricity } = lambert;
  const placeOf = placer(grid);
  const [longitudes, latitudes] = [0, 1].map(() => new Float64Array(columns * rows));
  for (let node = 0; node < columns * rows; node++)
    [longitudes[node], latitudes[node]] = placeOf(node % columns, Math.floor(node / columns));
  const earth: Attributes =
    eccentricity > 0
      ? { semi_major_axis: radius, inverse_flattening: 1 / (1 - Math.sqrt(1 - eccentricity ** 2)) }
      : { earth_radius: radius };
  const mapping = {
    grid_mapping_name: 'lambert_conformal_conic',
    standard_parallel: Float64Array.from(parallels),
    longitude_of_central_meridian: meridian,
    latitude_of_projection_origin: origin,
    false_easting: 0,
    false_northing: 0,
    ...earth,
  };
  const axes = axesOf(grid).map((values, axis) => {
    const name = 'xy'[axis];
    const attributes = { standard_name: `projection_${name}_coordinate`, units: 'm' };
    return doubles(name, [name], { ...attributes, axis: name.toUpperCase() }, values);
  });
  return [
    ...axes,
    doubles('longitude', ['y', 'x'], LONGITUDE, longitudes),
    doubles('latitude', ['y', 'x'], LATITUDE, latitudes),
    doubles('crs', [], mapping, [0]),
  ];
}
