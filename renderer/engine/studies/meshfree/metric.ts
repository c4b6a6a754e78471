import { invertFactor } from '../../linalg/multigrid/cholesky.ts';
import { dimensionOf, SHAPES, type Mesh } from '../../mesh/mesh.ts';

/** A lower triangle, by row and then column. */
export type Metric = Record<'xx' | 'yx' | 'yy' | 'zx' | 'zy' | 'zz', number>;

/**
 * The map under which the mean cell is round, and in which neighbours are sought. Among long cells the
 * plainly nearest nodes would lie in one row. It leaves the shortest lengths about as they are.
 */
export function metricOf(mesh: Mesh): Metric {
  const { coordinates, elementTypes, elementStarts, elementNodes } = mesh;
  const dimension = dimensionOf(mesh);
  const [mean, own, edge] = [9, 9, 3].map((length) => new Float64Array(length));
  elementTypes.forEach((type, element) => {
    own.fill(0);
    for (const [a, b] of SHAPES[type].edges) {
      const from = 3 * elementNodes[elementStarts[element] + a];
      const to = 3 * elementNodes[elementStarts[element] + b];
      for (let i = 0; i < dimension; i++) {
        edge[i] = coordinates[to + i] - coordinates[from + i];
        for (let j = 0; j <= i; j++) own[3 * i + j] += edge[i] * edge[j];
      }
    }
    const share = 1 / (own[0] + own[4] + own[8]) / elementTypes.length;
    for (let i = 0; i < 9; i++) mean[i] += share * own[i];
  });
  const root = new Float64Array(9);
  invertFactor(mean, root, 3, (_, pivot) => pivot);
  const largest = Math.max(...root.map(Math.abs));
  const [xx, , , yx, yy, , zx, zy, zz] = root.map((value) => value / largest);
  return { xx, yx, yy, zx, zy, zz };
}
