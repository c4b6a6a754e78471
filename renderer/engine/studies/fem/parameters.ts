import { z } from 'zod';
import { idealisations } from '../../mesh/analysis.ts';
import { loadSchema, materialSchema, supportSchema } from './entries.ts';

const LIST = 'it must be a list in square brackets, of one entry or more';
const listOf = <Entry extends z.ZodType>(entry: Entry) =>
  z.array(entry, LIST).min(1, LIST).optional();

export const parametersSchema = z.strictObject({
  tolerance: z
    .number()
    .positive('it must be above 0')
    .lt(1, 'it must be below 1')
    .default(1e-8)
    .meta({
      title: 'Tolerance',
      description: 'On the unbalanced forces or heat flows, as a share of the loads',
    }),
  preconditioner: z.enum(['multigrid', 'diagonal']).default('multigrid').meta({
    title: 'Preconditioner',
    description: 'For conjugate gradients. diagonal takes far more iterations, and less memory',
  }),
  idealisation: z.enum(idealisations).optional().meta({
    title: 'Idealisation',
    description: 'What a plane mesh stands for. In an axisymmetric one, x is the radius',
    blank: 'As in the file',
  }),
  materials: listOf(materialSchema).meta({
    title: 'Materials',
    description: 'They replace the file\'s. One with no "on" is for all elements',
    example: '[{"youngsModulus": 210000, "poissonsRatio": 0.3}]',
  }),
  supports: listOf(supportSchema).meta({
    title: 'Supports',
    description:
      "Fixed displacements or temperatures. With the loads, they replace the file's steps",
    example: '[{"on": {"x": 0}, "fixed": true}]',
  }),
  loads: listOf(loadSchema).meta({
    title: 'Loads',
    description:
      'Each is a pressure, traction, force, nodalForce, gravity, spin, temperatureRise, flux, film or source',
    example: '[{"on": "TOP", "pressure": 1}]',
  }),
});
export type Parameters = z.output<typeof parametersSchema>;

/** It takes the parameters of any study on a mesh, and keeps those that set the model up. */
export const definitionSchema = z.object(parametersSchema.shape);
