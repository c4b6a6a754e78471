import { invertFactor } from '../../linalg/multigrid/cholesky.ts';
import { dimensionOf, SHAPES, type Mesh } from '../../mesh/mesh.ts';
import { minus, vectorAt } from '../../mesh/vectors.ts';

/** A lower triangle, by row and then column. */
export type Metric = Record<'xx' | 'yx' | 'yy' | 'zx' | 'zy' | 'zz', number>;

/** Its longest edge is this many times its shortest, in the metric. */
const SLIVER = 12;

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

/** Marks the cells with an edge so short that a fit could hardly tell its ends apart, and would leave them free to part. */
export function sliversOf(mesh: Mesh, { xx, yx, yy, zx, zy, zz }: Metric): Uint8Array {
  const { coordinates, elementTypes, elementStarts, elementNodes } = mesh;
  return Uint8Array.from(elementTypes, (type, element) => {
    let [least, most] = [Infinity, 0];
    for (const edge of SHAPES[type].edges) {
      const [from, to] = edge.map((end) => elementNodes[elementStarts[element] + end]);
      // A collapsed brick names a node twice.
      if (from === to) continue;
      const [x, y, z] = minus(vectorAt(coordinates, to), vectorAt(coordinates, from));
      const length = Math.hypot(xx * x, yx * x + yy * y, zx * x + zy * y + zz * z);
      [least, most] = [Math.min(least, length), Math.max(most, length)];
    }
    return Number(most > SLIVER * least);
  });
}
