import { InputError } from '../../../errors.ts';
import { EARTH_RADIUS, nearMeridian, RADIAN, type Place } from '../../../geography/sphere.ts';
import { coneOf, onCone, type Lambert } from '../../../weather/grid.ts';
import { formatNumber } from '../../../wording.ts';
import type { StoredGrid } from '../variable.ts';
import { numbersIn, textIn, type Attributes, type NamedArray } from './dataset.ts';
import { valuesOf } from './packing.ts';

const MAX_NODES = 2 ** 25;
const MAX_SIDE = 2 ** 17;
/** How far, in cells, a node may lie from where a fitted grid puts it. */
const TOLERANCE = 0.05;
const REMAP = 'Put it on latitudes and longitudes with: cdo remapbil,r1440x721 IN.nc OUT.nc';

const ROLES = {
  longitude: {
    units: /^degrees?[_ ]?e(ast)?$/i,
    name: /^x?(lon|long|longitude)s?$|(^|_)lon(_|$)/i,
  },
  latitude: { units: /^degrees?[_ ]?n(orth)?$/i, name: /^x?(lat|latitude)s?$|(^|_)lat(_|$)/i },
  projection_x_coordinate: { units: null, name: /^(x|xc|easting)$/i },
  projection_y_coordinate: { units: null, name: /^(y|yc|northing)$/i },
};

export interface GridAxes {
  /** The dimensions of the columns and the rows. */
  x: string;
  y: string;
  grid: StoredGrid;
}

/** Gives null where the variable does not lie on a map at all. */
export function gridAxesOf(coordinates: NamedArray[], mapping?: Attributes): GridAxes | null {
  const pair = (roles: (keyof typeof ROLES)[], rank: number) => {
    const found = roles.flatMap(
      (role) =>
        coordinates.find(
          ({ name, attributes, shape }) =>
            shape.length === rank &&
            (textIn(attributes, 'standard_name') === role ||
              ROLES[role].units?.test(textIn(attributes, 'units') ?? '') ||
              ROLES[role].name.test(name.replace(/.*\//, ''))),
        ) ?? [],
    );
    const dimensions = new Set(found.flatMap((array) => array.dimensions));
    if (found.length < 2 || dimensions.size !== 2) return undefined;
    checkSize(rank === 1 ? found.map(({ shape }) => shape[0]) : found[0].shape);
    return found;
  };
  const projection = mapping && textIn(mapping, 'grid_mapping_name');
  if (projection && !['latitude_longitude', 'lambert_conformal_conic'].includes(projection))
    throw new InputError(`its grid is ${projection}, which is not read here. ${REMAP}`);
  const lambert = mapping && projection === 'lambert_conformal_conic' ? lambertIn(mapping) : null;

  const axes = pair(['longitude', 'latitude'], 1);
  if (axes) return along(axes, null, (axis) => valuesOf(axis).map(tidier(axis)));
  const places = pair(['longitude', 'latitude'], 2);
  const plane = pair(['projection_x_coordinate', 'projection_y_coordinate'], 1);
  // The places of the nodes come first, since mappings often leave out the Earth's radius.
  if (places) return fitted(places, lambert, plane?.[0].dimensions[0]);
  if (!plane) return null;
  if (!mapping || !lambert) {
    if (plane.every(({ attributes }) => /^deg/i.test(textIn(attributes, 'units') ?? '')))
      return along(plane, null, (axis) => valuesOf(axis).map(tidier(axis)));
    throw new InputError('its x and y come with no grid mapping, and no latitude and longitude');
  }
  return along(plane, lambert, (axis, own) => {
    const metres = /^k/i.test(textIn(axis.attributes, 'units') ?? '') ? 1000 : 1;
    const shift = numbersIn(mapping, own === 0 ? 'false_easting' : 'false_northing').at(0) ?? 0;
    return valuesOf(axis).map((value) => metres * (value - shift));
  });
}

function checkSize([rows, columns]: number[]): void {
  if (rows * columns > MAX_NODES || Math.max(rows, columns) > MAX_SIDE) {
    throw new InputError(
      `its grid is above the limit of ${formatNumber(MAX_NODES)} nodes and ` +
        `${formatNumber(MAX_SIDE)} a side. Crop it with: cdo sellonlatbox,W,E,S,N IN.nc OUT.nc`,
    );
  }
}

/** 0.1 in f32 is 0.100000001. */
function tidier({ type }: NamedArray): (value: number) => number {
  return (value) => {
    const short = Number(value.toPrecision(7));
    return type === 'float32' && Math.fround(short) === value ? short : value;
  };
}

function along(
  axes: NamedArray[],
  lambert: Lambert | null,
  read: (axis: NamedArray, own: number) => number[],
): GridAxes {
  const [x, y] = axes.map(read);
  return { x: axes[0].dimensions[0], y: axes[1].dimensions[0], grid: { x, y, lambert } };
}

function lambertIn(mapping: Attributes): Lambert {
  const number = (name: string) => numbersIn(mapping, name).at(0);
  const parallels = numbersIn(mapping, 'standard_parallel');
  const meridian = number('longitude_of_central_meridian');
  if (parallels.length === 0 || meridian === undefined)
    throw new InputError('its Lambert grid has no standard_parallel or no central meridian');
  const major = number('semi_major_axis') ?? number('earth_radius') ?? EARTH_RADIUS;
  const inverse = number('inverse_flattening');
  const flattening = inverse ? 1 / inverse : 1 - (number('semi_minor_axis') ?? major) / major;
  return {
    meridian: nearMeridian(meridian),
    origin: number('latitude_of_projection_origin') ?? parallels[0],
    parallels: [parallels[0], parallels.at(1) ?? parallels[0]],
    // Some writers give kilometres.
    radius: major < 1e4 ? 1000 * major : major,
    eccentricity: Math.sqrt(flattening * (2 - flattening)),
  };
}

/** The grid whose nodes have these longitudes and latitudes. */
function fitted(places: NamedArray[], stated: Lambert | null, across?: string): GridAxes {
  const { dimensions, shape } = places[0];
  const isTransposed = dimensions[0] === across;
  const [y, x] = isTransposed ? dimensions.toReversed() : dimensions;
  const [rows, columns] = isTransposed ? shape.toReversed() : shape;
  const line = (array: NamedArray, fixed: string, index: number) =>
    valuesOf(
      array,
      array.dimensions.map((name) => (name === fixed ? index : 0)),
      array.dimensions.map((name, own) => (name === fixed ? 1 : array.shape[own])),
    ).map(tidier(array));
  const rowAt = (row: number) => {
    const [longitudes, latitudes] = places.map((array) => line(array, y, row));
    return longitudes.map((longitude, column): Place => [longitude, latitudes[column]]);
  };
  const sampled = [0, Math.floor(rows / 2), rows - 1];
  const lines = sampled.map(rowAt);
  const [first] = lines;
  const isPlain = lines.every((nodes) =>
    nodes.every(
      ([longitude, latitude], column) =>
        Math.abs(longitude - first[column][0]) + Math.abs(latitude - nodes[0][1]) < 1e-4,
    ),
  );
  if (isPlain) {
    const grid = { x: first.map(([longitude]) => longitude), y: line(places[1], x, 0) };
    return { x, y, grid: { ...grid, lambert: null } };
  }

  const lambert = stated ?? coneThrough(first);
  const cone = coneOf(lambert);
  const [from, to] = [first[0], lines[2][columns - 1]].map((place) => onCone(cone, ...place));
  const [xs, ys] = [columns, rows].map((length, axis) =>
    Array.from({ length }, (_, own) => from[axis] + (own * (to[axis] - from[axis])) / (length - 1)),
  );
  const fits = lines.every((nodes, own) =>
    nodes.every((place, column) => {
      const [east, north] = onCone(cone, ...place);
      const miss = Math.hypot(east - xs[column], north - ys[sampled[own]]);
      return miss < TOLERANCE * Math.abs(xs[1] - xs[0]);
    }),
  );
  if (!fits)
    throw new InputError(`its grid is neither of latitudes and longitudes nor Lambert. ${REMAP}`);
  return { x, y, grid: { x: xs, y: ys, lambert } };
}

/** The tangent cone on which a row is straight and level, for files that do not state theirs. */
function coneThrough(row: Place[]): Lambert {
  const nodes = [row[0], row[Math.floor(row.length / 2)], row[row.length - 1]];
  const tangent = (parallel: number, meridian = nodes[1][0]): Lambert => ({
    meridian: nearMeridian(meridian),
    origin: parallel,
    parallels: [parallel, parallel],
    radius: EARTH_RADIUS,
    eccentricity: 0,
  });
  const projected = (parallel: number) =>
    nodes.map((place) => onCone(coneOf(tangent(parallel)), ...place));
  // The row bends more towards the pole as the cone flattens, so bisection finds where it does not.
  let [low, high] = [-89.9, 89.8];
  while (high - low > 1e-7) {
    const parallel = (low + high) / 2;
    const [[x0, y0], [x1, y1], [x2, y2]] = projected(parallel);
    if (y1 > y0 + ((y2 - y0) * (x1 - x0)) / (x2 - x0)) low = parallel;
    else high = parallel;
  }
  const [[x0, y0], , [x2, y2]] = projected(low);
  const tilt = Math.atan((y2 - y0) / (x2 - x0)) / RADIAN;
  return tangent(low, nodes[1][0] + tilt / Math.sin(low * RADIAN));
}
