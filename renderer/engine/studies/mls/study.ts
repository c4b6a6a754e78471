import type { LoadedMesh } from '../../models/mesh-model.ts';
import type { LoadedPoints } from '../../models/points-model.ts';
import type { Study } from '../study.ts';
import { checkInterpolation } from './checks.ts';
import { parametersSchema } from './parameters.ts';
import { suggestionFor } from './suggestion.ts';

export type Inputs = { points: LoadedPoints; at?: LoadedPoints; mesh?: LoadedMesh };

export const interpolation: Study<typeof parametersSchema, Inputs> = {
  id: 'interpolate',
  title: 'Moving least squares',
  description: 'Interpolate scattered points in 2D or 3D by moving least squares',
  inputs: {
    points: {
      kind: 'points',
      title: 'Points',
      description: 'CSV, TSV, XYZ, GSLIB, PLY, LAS or LAZ',
    },
    at: {
      kind: 'points',
      title: 'Queries',
      description: 'The places to give values at, in place of a grid',
      flag: true,
    },
    mesh: {
      kind: 'mesh',
      title: 'Mesh',
      description: 'A mesh whose nodes get the values, in place of a grid',
      flag: true,
    },
  },
  parameters: parametersSchema,
  outputs: {
    'surface.tif': 'The values on a 2D grid, a band for each column',
    'gradient.tif': 'Their gradients there, along x and y',
    'volume.vtk': 'The values on a 3D grid, for ParaView',
    'slices.tif': 'The same, a band for each layer',
    'values.csv': 'The values at the queries or the nodes, in their order',
    'mesh.vtu': 'The mesh with its values, for ParaView',
    'shapes.mtx': 'The shape functions, a row a query and a column a point',
    'residuals.csv': 'Each point that was checked, as the others predict it',
    'choices.csv': 'The error of each degree and number of neighbours that was tried',
  },
  columns: {
    column: 'Column',
    points: 'Points',
    degree: 'Degree',
    neighbours: 'Neighbours',
    rmse: 'Leave-one-out RMSE',
    mae: 'MAE',
    bias: 'Bias',
    estimates: 'Values',
    min: 'Least',
    max: 'Greatest',
    reduced: 'With terms dropped',
    nodata: 'Nodata',
    maxDistance: 'Greatest distance',
    gain: 'Gain',
  },

  suggest: ({ points }) => suggestionFor(points),

  check: checkInterpolation,

  async run(inputs, parameters, context) {
    const { interpolate } = await import('./interpolate.ts');
    return interpolate(inputs, parameters, context);
  },
};
