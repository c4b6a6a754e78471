import { vtuPieces } from '../../formats/vtu-writer.ts';
import { boxOf, type Mesh } from '../../mesh/mesh.ts';
import type { LoadedPoints } from '../../models/points-model.ts';
import { spansOf } from '../../spans.ts';
import type { Outputs, TableOutput } from '../outputs.ts';
import { boundsOf, type Bounds } from './lattice.ts';
import { coordinatesOf, rowsOf, type Rows } from './sites.ts';
import type { Naming, Target } from './target.ts';

export type Column = TableOutput['columns'][number] & { values: Float64Array };

export function writeTable(outputs: Outputs, name: string, columns: Column[]): Promise<void> {
  return outputs.table(
    {
      name,
      format: 'csv',
      rows: columns[0].values.length,
      columns: columns.map(({ heading, labels, digits }) => ({ heading, labels, digits })),
    },
    columns.map(({ values }) => values),
  );
}

/** A row with no place keeps its position, and gets no value. */
export function queryTarget(
  table: LoadedPoints,
  axes: number[],
  naming: Naming,
  outputs: Outputs,
): Target & Rows {
  const leading = axes.map((place, axis) => {
    const values = table.values[place];
    return {
      heading: 'xyz'[axis],
      values: values instanceof Float64Array ? values : new Float64Array(values),
    };
  });
  return listedTarget(rowsOf(table, axes), boundsOf(table, axes), leading, naming, outputs);
}

export function meshTarget(
  mesh: Mesh,
  axes: number,
  naming: Naming,
  outputs: Outputs,
): Target & Rows {
  const nodesIn = (dimension: number) => ({
    count: mesh.nodeIds.length,
    placeAt(node: number, into: Float64Array) {
      for (let axis = 0; axis < 3; axis++)
        into[axis] = axis < dimension ? mesh.coordinates[3 * node + axis] : 0;
    },
  });
  const leading = [
    { heading: 'node', values: new Float64Array(mesh.nodeIds) },
    ...coordinatesOf(nodesIn(3)).map((values, axis) => ({ heading: 'xyz'[axis], values })),
  ];
  return listedTarget(
    nodesIn(axes),
    boxOf(mesh).slice(0, axes),
    leading,
    naming,
    outputs,
    (fields) => {
      const pointData = fields.flatMap(([values, ...gradient], field) => {
        const flat = gradient.length === 2 ? [new Float64Array(values.length)] : [];
        return [
          [naming.safe[field], [values]] as const,
          ...(naming.gradients
            ? [[`${naming.safe[field]}-gradient`, [...gradient, ...flat]] as const]
            : []),
        ];
      });
      const pieces = vtuPieces(
        mesh,
        Object.fromEntries(pointData) as Record<string, Float64Array[]>,
        {},
      );
      const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
      return outputs.file({ name: 'mesh', format: 'vtu', bytes }, pieces);
    },
  );
}

/** `also` takes each field's values, and then its gradient. */
function listedTarget(
  sites: Rows,
  bounds: Bounds,
  leading: Column[],
  { safe, gradients }: Naming,
  outputs: Outputs,
  also?: (fields: Float64Array[][]) => Promise<void>,
): Target & Rows {
  const blank = () => new Float64Array(leading[0].values.length).fill(NaN);
  const fields = safe.map(() => Array.from({ length: gradients ? 1 + bounds.length : 1 }, blank));
  const nearest = blank();
  const put = (into: Float64Array, values: Float64Array, start: number) => {
    const { rows } = sites;
    if (rows) values.forEach((value, i) => (into[rows[start + i]] = value));
    else into.set(values, start);
  };
  return {
    ...sites,
    bounds,
    blocks: (most) =>
      spansOf({ start: 0, length: sites.count }, most).map(({ start, length }) => ({
        count: length,
        placeAt: (site, into) => sites.placeAt(start + site, into),
        take(estimates) {
          estimates.forEach((estimate, field) =>
            [estimate.values, ...estimate.gradients].forEach((values, part) =>
              put(fields[field][part], values, start),
            ),
          );
          put(nearest, estimates[0].nearest, start);
        },
      })),
    async finish() {
      const columns = fields.flatMap((parts, field) =>
        parts.map((values, part) => ({
          heading: (safe.length > 1 ? safe[field] : 'value') + ['', '-dx', '-dy', '-dz'][part],
          values,
        })),
      );
      await writeTable(outputs, 'values', [
        ...leading,
        ...columns,
        { heading: 'nearest', digits: 6, values: nearest },
      ]);
      await also?.(fields);
      const [[all]] = fields;
      return {
        sites,
        values: sites.rows ? new Float64Array(sites.rows).map((row) => all[row]) : all,
      };
    },
  };
}
