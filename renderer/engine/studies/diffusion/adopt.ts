import { bytesOf, sha256 } from '../../bytes.ts';
import { InputError } from '../../errors.ts';
import { readWhole } from '../../project/arrays.ts';
import { inputsOf } from '../../project/models.ts';
import type { ProjectStore, Run } from '../../project/store.ts';
import { statisticsOf, type Landscape } from '../../raster/landscape.ts';
import { counted } from '../../wording.ts';

/** The heights at the end of a stored run, as a landscape of their own. */
export async function landscapeAfter(store: ProjectStore, run: Run): Promise<Landscape> {
  const output = run.outputs.find(({ name }) => name === 'elevation');
  if (output?.format !== 'tif') throw new InputError(`Run ${run.id} has no heights.`);
  const { dem } = inputsOf(await store.contents({}), run);
  const { grid } = output;
  const heights = await readWhole(store, { ...grid, id: output.array, type: 'float32' });
  return {
    kind: 'landscape',
    name: `${dem.name} after ${counted(Number(run.parameters.years), 'year')}`,
    grid,
    heights,
    statistics: statisticsOf(heights),
    // It is the file that exporting the run writes.
    source: {
      file: `run-${run.id}-elevation.tif`,
      format: `result of run ${run.id}`,
      sha256: await sha256(bytesOf(heights)),
      options: {},
    },
    notes: [],
  };
}
