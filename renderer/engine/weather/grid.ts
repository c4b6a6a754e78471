import { z } from 'zod';
import { nearMeridian, RADIAN, type Bounds, type Place } from '../geography/sphere.ts';

const pair = z.tuple([z.number(), z.number()]);

/** A Lambert conformal cone. Angles are in degrees, and x and y are 0 at `meridian` and `origin`. */
const lambertSchema = z.object({
  meridian: z.number(),
  origin: z.number(),
  parallels: pair,
  /** The semi-major axis, in metres. */
  radius: z.number().positive(),
  eccentricity: z.number().min(0).max(0.2),
});
export type Lambert = z.infer<typeof lambertSchema>;

/** Evenly spaced nodes. Values run west to east along a row, and rows run south to north. */
export const weatherGridSchema = z.object({
  columns: z.int().min(2),
  rows: z.int().min(2),
  /** The south-west node: in degrees, or in metres on the cone. */
  first: pair,
  step: z.tuple([z.number().positive(), z.number().positive()]),
  lambert: lambertSchema.nullable(),
});
export type WeatherGrid = z.infer<typeof weatherGridSchema>;

/** Whether its last column is followed by its first, round the globe. */
export function wraps({ lambert, columns, step }: WeatherGrid): boolean {
  return !lambert && Math.abs(columns * step[0] - 360) < 0.01 * step[0];
}

/** ρ = scale · t(φ)ⁿ is the distance from the apex, which lies at y = `apex` (Snyder, 1987). */
export interface Cone {
  meridian: number;
  eccentricity: number;
  n: number;
  scale: number;
  apex: number;
}

export function coneOf({ meridian, origin, parallels, radius, eccentricity }: Lambert): Cone {
  const [m1, m2] = parallels.map(
    (latitude) =>
      Math.cos(latitude * RADIAN) /
      Math.sqrt(1 - (eccentricity * Math.sin(latitude * RADIAN)) ** 2),
  );
  const [t1, t2, t0] = [...parallels, origin].map((latitude) => conformal(latitude, eccentricity));
  const n =
    Math.abs(parallels[0] - parallels[1]) < 1e-6
      ? Math.sin(parallels[0] * RADIAN)
      : Math.log(m1 / m2) / Math.log(t1 / t2);
  const scale = (radius * m1) / (n * t1 ** n);
  return { meridian, eccentricity, n, scale, apex: scale * t0 ** n };
}

function conformal(latitude: number, e: number): number {
  const sine = e * Math.sin(latitude * RADIAN);
  return Math.tan((45 - latitude / 2) * RADIAN) * ((1 + sine) / (1 - sine)) ** (e / 2);
}

/** The angle in radians by which the cone's y axis is turned clockwise from north. */
export function convergence({ n, meridian }: Cone, longitude: number): number {
  return n * nearMeridian(longitude - meridian) * RADIAN;
}

export function onCone(cone: Cone, longitude: number, latitude: number): [x: number, y: number] {
  const distance = cone.scale * conformal(latitude, cone.eccentricity) ** cone.n;
  const angle = convergence(cone, longitude);
  return [distance * Math.sin(angle), cone.apex - distance * Math.cos(angle)];
}

export function offCone(
  { meridian, eccentricity, n, scale, apex }: Cone,
  x: number,
  y: number,
): Place {
  const side = Math.sign(n);
  const t = ((side * Math.hypot(x, apex - y)) / scale) ** (1 / n);
  let latitude = Math.PI / 2 - 2 * Math.atan(t);
  for (let round = 0; round < (eccentricity > 0 ? 6 : 0); round++) {
    const sine = eccentricity * Math.sin(latitude);
    latitude = Math.PI / 2 - 2 * Math.atan(t * ((1 - sine) / (1 + sine)) ** (eccentricity / 2));
  }
  return [meridian + Math.atan2(side * x, side * (apex - y)) / n / RADIAN, latitude / RADIAN];
}

/** Gives a place's column and row, with fractions. They may lie off the grid. */
export function locator(
  grid: WeatherGrid,
): (longitude: number, latitude: number) => [column: number, row: number] {
  const { first, step, lambert } = grid;
  const cone = lambert && coneOf(lambert);
  const middle = middleMeridian(grid);
  return (longitude, latitude) => {
    const [x, y] = cone
      ? onCone(cone, longitude, latitude)
      : [nearMeridian(longitude, middle), latitude];
    return [(x - first[0]) / step[0], (y - first[1]) / step[1]];
  };
}

/** Gives the place of a column and row. Its longitude runs on past 180°, without a jump. */
export function placer({
  first,
  step,
  lambert,
}: WeatherGrid): (column: number, row: number) => Place {
  const cone = lambert && coneOf(lambert);
  return (column, row) => {
    const [x, y] = [first[0] + column * step[0], first[1] + row * step[1]];
    return cone ? offCone(cone, x, y) : [x, y];
  };
}

/** The last column that can be interpolated to. Round the globe it is the first one again. */
export function lastColumn(grid: WeatherGrid): number {
  return grid.columns - (wraps(grid) ? 0 : 1);
}

/** Every longitude of the grid lies within 180° of this one. */
export function middleMeridian(grid: WeatherGrid): number {
  return grid.lambert?.meridian ?? grid.first[0] + (lastColumn(grid) * grid.step[0]) / 2;
}

export function covers(grid: WeatherGrid, [longitude, latitude]: Place): boolean {
  const [column, row] = locator(grid)(longitude, latitude);
  return column >= 0 && column <= lastColumn(grid) && row >= 0 && row <= grid.rows - 1;
}

/** The nodes round its edge, anticlockwise from the south-west. */
export function outlineOf(grid: WeatherGrid): Place[] {
  const placeOf = placer(grid);
  const [right, top] = [lastColumn(grid), grid.rows - 1];
  const side = (length: number, at: (along: number) => Place) =>
    Array.from({ length }, (_, along) => at(along));
  return [
    ...side(right, (along) => placeOf(along, 0)),
    ...side(top, (along) => placeOf(right, along)),
    ...side(right, (along) => placeOf(right - along, top)),
    ...side(top, (along) => placeOf(0, top - along)),
  ];
}

export function boundsOf(grid: WeatherGrid): Bounds {
  const outline = outlineOf(grid);
  const [[west, east], [south, north]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((pick) =>
      outline.reduce((found, place) => pick(found, place[axis]), outline[0][axis]),
    ),
  );
  const shift = nearMeridian(west) - west;
  return {
    west: west + shift,
    south,
    east: wraps(grid) ? west + shift + 360 : east + shift,
    north,
  };
}
