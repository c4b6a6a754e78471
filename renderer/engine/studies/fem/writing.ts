import { vtuPieces } from '../../formats/vtu-writer.ts';
import { materialsOf } from '../../mesh/analysis.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import type { RunContext } from '../study.ts';
import { sizesOf, tablesOf, type Solution } from './solution.ts';

/** Writes a step's VTU file and tables, each under the name that `nameOf` makes of its own. */
export async function writeSolution(
  { mesh, analysis }: MeshModel,
  solution: Solution,
  nameOf: (name: string) => string,
  { outputs, stopwatch }: RunContext,
): Promise<void> {
  const { physics, unknowns, fluxes, reactions } = solution;
  const [tables, pieces] = await stopwatch.time('write', () => {
    const everywhere = reactions.values.map((values) => {
      const spread = new Float64Array(mesh.nodeIds.length);
      reactions.nodes.forEach((node, row) => (spread[node] = values[row]));
      return spread;
    });
    const fields: Record<string, Float64Array[]> =
      physics === 'heat'
        ? { T: unknowns, HFL: fluxes, RFL: everywhere }
        : { U: unknowns, S: fluxes, mises: [sizesOf(fluxes)], RF: everywhere };
    const material = materialsOf(analysis, mesh.elementIds.length).map((place) => place + 1);
    return [tablesOf(mesh, solution), vtuPieces(mesh, fields, { material })] as const;
  });
  const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
  await outputs.file({ name: nameOf('result'), format: 'vtu', bytes }, pieces);
  for (const [table, columns] of tables)
    await outputs.table({ ...table, name: nameOf(table.name) }, columns);
}
