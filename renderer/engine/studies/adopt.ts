import { bytesOf, sha256 } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { readWhole } from '../project/arrays.ts';
import type { ProjectStore, Run } from '../project/store.ts';
import { statisticsOf, type Landscape } from '../raster/landscape.ts';

/** A band of one of a run's rasters, and what to call it. */
export interface Adoption {
  run: Run;
  output: string;
  band: number;
  name: string;
}

/** A stored result, as a landscape of its own. */
export async function landscapeFrom(
  store: ProjectStore,
  { run, output, band, name }: Adoption,
): Promise<Landscape> {
  const raster = run.outputs.find((each) => each.name === output);
  if (raster?.format !== 'tif') throw new InputError(`Run ${run.id} has no ${output}.`);
  const { grid, array, bands } = raster;
  const heights = await readWhole(store, { ...grid, id: array, type: 'float32' }, band);
  return {
    kind: 'landscape',
    name,
    grid,
    heights,
    statistics: statisticsOf(heights),
    // It is the file that exporting the run writes, where that has no other band.
    source: {
      file: `run-${run.id}-${output}${bands.length > 1 ? `-band-${band + 1}` : ''}.tif`,
      format: `result of run ${run.id}`,
      sha256: await sha256(bytesOf(heights)),
      options: {},
    },
    notes: [],
  };
}
