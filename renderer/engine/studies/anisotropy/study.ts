import { InputError } from '../../errors.ts';
import type { Landscape } from '../../raster/landscape.ts';
import type { Study } from '../study.ts';
import { parametersSchema } from './parameters.ts';
import { checkRadii, largestFullRadius } from './radii.ts';

export const anisotropy: Study<typeof parametersSchema, { dem: Landscape }> = {
  id: 'anisotropy',
  title: 'Terrain anisotropy',
  description: 'Every-direction Variogram Analysis: the strike and strength of topographic fabric',
  inputs: {
    dem: {
      kind: 'landscape',
      title: 'Landscape',
      description: 'GeoTIFF, ESRI ASCII, SRTM .hgt, XYZ or a bare matrix',
    },
  },
  parameters: parametersSchema,
  outputs: {
    'ratio.tif': 'Variance across the strike over variance along it',
    'azimuth.tif': 'The strike of ridges and valleys, in degrees clockwise from grid north',
  },
  columns: {
    radiusCells: 'Radius (cells)',
    radiusMetres: 'Radius (m)',
    validCells: 'Valid cells',
    medianRatio: 'Median ratio',
    highRatio: 'Ratio, 98th percentile',
    meanAzimuth: 'Mean azimuth (°)',
    alignment: 'Alignment (0 to 1)',
  },

  suggest({ dem }) {
    const roomy = Math.floor(largestFullRadius(dem.grid) / 2);
    if (roomy >= 100) return {};
    const radii = [roomy / 9, roomy / 3, roomy].map((radius) => Math.max(1, Math.round(radius)));
    return { radii: [...new Set(radii)] };
  },

  check({ dem }, parameters) {
    if (dem.statistics.mean === null) {
      throw new InputError(
        `${dem.source.file}: every cell is nodata, so there is nothing to analyse.`,
      );
    }
    checkRadii(dem.grid, parameters);
  },

  async run({ dem }, parameters, context) {
    const { analyse } = await import('./analyse.ts');
    return analyse(dem, parameters, context);
  },
};
