import { dimensionOf, nodesOfElement, type Mesh } from '../../mesh/mesh.ts';
import type { Outputs } from '../outputs.ts';
import { cellOf } from './cells.ts';
import type { CellPoints } from './domain.ts';

/** Writes the integration points in the order of their elements, and matrices with a row for each and a column for each node. */
export async function writeShapeFunctions(
  mesh: Mesh,
  found: AsyncIterable<CellPoints>,
  outputs: Outputs,
): Promise<void> {
  const cells = new Array<CellPoints>(mesh.elementIds.length);
  for await (const cell of found) cells[cell.element] = cell;
  const count = cells.reduce((sum, { weights }) => sum + weights.length, 0);
  const headings = ['point', 'element', 'x', 'y', 'z', 'weight'];
  const columns = headings.map(() => new Float64Array(count));
  let row = 0;
  for (const { element, weights } of cells) {
    const { functions } = cellOf(mesh.elementTypes[element]);
    const nodes = nodesOfElement(mesh, element);
    weights.forEach((weight, point) => {
      const position = [0, 1, 2].map((axis) =>
        nodes.reduce(
          (sum, node, a) =>
            sum + functions[4 * (point * nodes.length + a)] * mesh.coordinates[3 * node + axis],
          0,
        ),
      );
      [row + 1, mesh.elementIds[element], ...position, weight].forEach(
        (value, i) => (columns[i][row] = value),
      );
      row++;
    });
  }
  await outputs.table(
    {
      name: 'points',
      format: 'csv',
      rows: count,
      columns: headings.map((heading) => ({ heading })),
    },
    columns,
  );

  const names = ['derivatives-x', 'derivatives-y', 'derivatives-z', 'shape-functions'];
  for (const component of [3, 0, 1, 2].slice(0, 1 + dimensionOf(mesh))) {
    const entries = entriesOf(cells, component);
    await outputs.table(
      {
        name: names[component],
        format: 'mtx',
        rows: entries[0].length,
        shape: [count, mesh.nodeIds.length],
        columns: ['row', 'column', 'value'].map((heading) => ({ heading })),
      },
      entries,
    );
  }
}

function entriesOf(cells: CellPoints[], component: number): Float64Array[] {
  const most = cells.reduce((sum, { functions }) => sum + functions.length / 4, 0);
  const [rows, columns, values] = [0, 1, 2].map(() => new Float64Array(most));
  let [row, count] = [0, 0];
  for (const { weights, nodes, functions } of cells) {
    for (let point = 0; point < weights.length; point++) {
      row++;
      nodes.forEach((node, a) => {
        const value = functions[4 * (a * weights.length + point) + component];
        if (value === 0) return;
        rows[count] = row;
        columns[count] = node + 1;
        values[count++] = value;
      });
    }
  }
  return [rows, columns, values].map((list) => list.subarray(0, count));
}
