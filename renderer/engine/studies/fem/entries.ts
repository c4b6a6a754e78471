import { z } from 'zod';

// The materials, supports and loads of a study file. Units are the user's own, and must agree.

/** Its complaint about an unknown key lists the known ones. */
function entry<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = `The keys are ${Object.keys(shape).join(', ')}`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `"${issue.keys[0]}" is not known. ${known}`
        : `it must be an object. ${known}`,
  });
}

const number = z.number('it must be a number');
const positive = number.positive('it must be above 0');
const VECTOR = 'write it as [x, y] or [x, y, z]';
const vector = z.array(number, VECTOR).min(2, VECTOR).max(3, VECTOR);

const extent = z.union([number, z.tuple([number, number])]).optional();
const place = entry({ x: extent, y: extent, z: extent }).refine(
  (given) => Object.keys(given).length > 0,
  'give x, y or z',
);
export type Place = z.infer<typeof place>;
const region = z.union([z.string(), place]);
const on = z.union(
  [region, z.array(region).min(1)],
  'give the name of a set, a place such as {"x": 0} or {"y": [0, 1]}, or a list of them',
);
export type Region = z.infer<typeof on>;

const saysMore = (given: object) => Object.keys(given).some((key) => key !== 'on');

export const materialSchema = entry({
  name: z.string('it must be text').optional(),
  on: on.optional(),
  youngsModulus: positive.optional(),
  poissonsRatio: number.gt(-1, 'it must be above -1').lt(0.5, 'it must be below 0.5').optional(),
  density: positive.optional(),
  expansion: number.optional(),
  conductivity: z
    .union([positive, z.tuple([positive, positive, positive])], 'give a number, or [x, y, z]')
    .optional(),
  thickness: positive.optional(),
})
  .refine(
    (given) => (given.youngsModulus === undefined) === (given.poissonsRatio === undefined),
    'give youngsModulus and poissonsRatio together',
  )
  .refine((given) => given.youngsModulus ?? given.conductivity, {
    error: 'give youngsModulus and poissonsRatio, or conductivity',
  });
export type MaterialEntry = z.infer<typeof materialSchema>;

export const supportSchema = entry({
  on,
  fixed: z.literal(true, 'write true, or leave it out').optional(),
  ux: number.optional(),
  uy: number.optional(),
  uz: number.optional(),
  temperature: number.optional(),
}).refine(saysMore, 'give "fixed": true, or a value for ux, uy, uz or temperature');
export type SupportEntry = z.infer<typeof supportSchema>;

export const loadSchema = entry({
  on: on.optional(),
  pressure: number.optional(),
  traction: vector.optional(),
  force: vector.optional(),
  nodalForce: vector.optional(),
  gravity: vector.optional(),
  spin: entry({
    speed: number,
    axis: vector.refine((axis) => axis.some(Boolean), 'it must have a length'),
    point: vector.optional(),
  }).optional(),
  temperatureRise: z
    .union(
      [number, entry({ atOrigin: number.optional(), gradient: vector })],
      'give a number, or {"atOrigin": 0, "gradient": [1, 0, 0]}',
    )
    .optional(),
  stressFreeTemperature: number.optional(),
  flux: number.optional(),
  film: entry({ coefficient: positive, temperature: number }).optional(),
  source: number.optional(),
})
  .refine(saysMore, 'give a load, such as "pressure": 1')
  .refine(
    ({ on, pressure, traction, force, nodalForce, flux, film }) =>
      on !== undefined ||
      (pressure ?? traction ?? force ?? nodalForce ?? flux ?? film) === undefined,
    'say with "on" where it acts',
  );
export type LoadEntry = z.infer<typeof loadSchema>;
