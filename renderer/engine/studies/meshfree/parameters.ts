import { z } from 'zod';
import { MAX_NEIGHBOURS } from '../../scatter/fit.ts';
import { parametersSchema as shared } from '../fem/parameters.ts';

/** By dimension and then degree. */
export const USUAL_NEIGHBOURS: Record<number, Record<number, number>> = {
  2: { 1: 12, 2: 20 },
  3: { 1: 20, 2: 48 },
};

const { tolerance, idealisation, supports, loads } = shared.shape;

export const parametersSchema = z.strictObject({
  degree: z
    .int('it must be 1 or 2')
    .min(1, 'it must be 1 or 2')
    .max(2, 'it must be 1 or 2')
    .default(2)
    .meta({
      title: 'Degree',
      description: 'Of the polynomials that the shape functions reproduce: 1 or 2',
    }),
  neighbours: z
    .int('it must be a whole number')
    .max(MAX_NEIGHBOURS, `it must be at most ${MAX_NEIGHBOURS}`)
    .optional()
    .meta({
      title: 'Neighbours',
      description:
        'The nodes that each fit takes. At degree 2, blank is 20 in a plane and 48 in a solid',
      blank: 'To suit the degree',
    }),
  ...shared.shape,
  tolerance: tolerance.meta({
    ...tolerance.meta(),
    description: 'On the unbalanced forces, as a share of the loads',
  }),
  idealisation: idealisation.meta({
    ...idealisation.meta(),
    description: 'What a plane mesh stands for: plane stress or plane strain',
  }),
  supports: supports.meta({
    ...supports.meta(),
    description: "Fixed displacements. With the loads, they replace the file's steps",
  }),
  loads: loads.meta({
    ...loads.meta(),
    description:
      'Each is a pressure, traction, force, nodalForce, gravity, spin or temperatureRise',
  }),
  shapeFunctions: z.enum(['omit', 'write']).default('omit').meta({
    title: 'Shape functions',
    description:
      'write gives them and their derivatives at the integration points, as Matrix Market matrices',
  }),
});
export type Parameters = z.output<typeof parametersSchema>;
