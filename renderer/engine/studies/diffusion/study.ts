import { InputError } from '../../errors.ts';
import type { Landscape, LandscapeInfo } from '../../raster/landscape.ts';
import { formatNumber } from '../../wording.ts';
import type { Study } from '../study.ts';
import { parametersSchema } from './parameters.ts';
import { scheduleOf } from './schedule.ts';

export type Inputs = { dem: Landscape; diffusivityMap?: Landscape; upliftMap?: Landscape };

export const diffusion: Study<typeof parametersSchema, Inputs> = {
  id: 'diffuse',
  title: 'Hillslope diffusion',
  description: 'Evolve a landscape by linear hillslope diffusion, with uplift',
  inputs: {
    dem: {
      kind: 'landscape',
      title: 'Landscape',
      description: 'GeoTIFF, ESRI ASCII, SRTM .hgt, XYZ or a bare matrix',
    },
    diffusivityMap: {
      kind: 'landscape',
      title: 'Diffusivity map',
      description: 'A raster on the same grid, in m² a year. Its nodata takes the constant',
      flag: true,
    },
    upliftMap: {
      kind: 'landscape',
      title: 'Uplift map',
      description: 'A raster on the same grid, in metres a year. Its nodata takes the constant',
      flag: true,
    },
  },
  parameters: parametersSchema,
  outputs: {
    'elevation.tif': 'The heights at the end',
    'change.tif': 'Those less the heights at the start',
    'frames.tif': 'The heights along the way, a band for each frame',
  },
  columns: {
    steps: 'Time steps',
    largestFall: 'Largest fall (m)',
    largestRise: 'Largest rise (m)',
    highChange: '|Change|, 98th percentile (m)',
    volumeLost: 'Volume lost (m³)',
    volumeGained: 'Volume gained (m³)',
    netVolume: 'Net (m³)',
  },

  check({ dem, diffusivityMap, upliftMap }, parameters) {
    const { file } = dem.source;
    if (dem.statistics.mean === null)
      throw new InputError(`${file}: every cell is nodata, so there is nothing to diffuse.`);
    if (dem.grid.unit === 'cells') {
      throw new InputError(
        `${file}: diffusion needs the size of a cell, and the file has none. ` +
          'Give it with --cell-size, or with "Cell size, units…" in the workbench.',
      );
    }
    for (const map of [diffusivityMap, upliftMap]) if (map) checkSameGrid(map, dem);
    if (diffusivityMap && (diffusivityMap.statistics.min ?? 0) < 0)
      throw new InputError(`${diffusivityMap.source.file}: a diffusivity cannot be negative.`);
    scheduleOf(dem, diffusivityMap, parameters);
  },

  async run(inputs, parameters, context) {
    const { diffuse } = await import('./diffuse.ts');
    return diffuse(inputs, parameters, context);
  },
};

/** A bare table of values has no place of its own, and is taken to be the landscape's, north first. */
function checkSameGrid({ grid, source }: LandscapeInfo, { grid: wanted }: LandscapeInfo): void {
  const size = ({ columns, rows }: typeof grid) =>
    `${formatNumber(columns)} × ${formatNumber(rows)}`;
  if (size(grid) !== size(wanted))
    throw new InputError(
      `${source.file}: it has ${size(grid)} cells, and the landscape has ${size(wanted)}.`,
    );
  const agrees = (axis: number) =>
    source.format === 'matrix'
      ? Math.sign(grid.step[axis]) === Math.sign(wanted.step[axis])
      : [0, axis === 0 ? grid.columns : grid.rows].every((cells) => {
          const [own, other] = [grid, wanted].map(
            ({ corner, step }) => corner[axis] + cells * step[axis],
          );
          return Math.abs(own - other) < 0.1 * Math.abs(wanted.step[axis]);
        });
  if (!agrees(0) || !agrees(1)) {
    throw new InputError(
      `${source.file}: its cells do not lie on those of the landscape, in the same order. Resample it to that grid.`,
    );
  }
}
