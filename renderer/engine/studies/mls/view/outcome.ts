import { sum } from 'd3-array';
import type { Run } from '../../../project/store.ts';
import type { Values } from '../../../raster/patch.ts';
import { safeNames } from '../columns.ts';
import { readBlock, type Block } from './block.ts';
import { dotsFrom, readLists, type Dots, type Reader } from './dots.ts';

export interface Trial {
  degree: number;
  neighbours: number;
  rmse: number;
}

/** Its values are the residuals. */
export interface Checks extends Dots {
  rows: Values;
  observed: Values;
  predicted: Values;
}

/** What a run found of one column. */
export interface Outcome {
  block?: Block;
  /** At queries or nodes. */
  listed?: Dots & { noun: 'query' | 'node'; numbers?: Values };
  checks?: Checks;
  /** What cross-validation chose among. */
  trials: Trial[];
  /** With the least and the greatest value that it gave. What the run lacks is NaN. */
  fit: Trial & Record<'mae' | 'bias' | 'min' | 'max', number>;
}

export async function readOutcome(
  read: Reader,
  { outputs, findings, parameters }: Run,
  field: number,
): Promise<Outcome> {
  const results = findings?.results ?? [];
  const axes = parameters.z === undefined ? ['x', 'y'] : ['x', 'y', 'z'];
  const columnsOf = async (name: string, headings: string[], count?: number, first?: number) => {
    const table = outputs.find((output) => output.name === name);
    if (table?.format !== 'csv' || count === 0) return undefined;
    const lists = headings.map((wanted) => ({
      array: table.array,
      band: table.columns.findIndex(({ heading }) => heading === wanted),
    }));
    return readLists(read, lists, count ?? table.rows, first);
  };

  const raster = outputs.find(({ name }) => name === 'surface' || name === 'slices');
  const onMesh = outputs.some(({ name }) => name === 'mesh');
  const names = safeNames(results.map(({ column }) => String(column)));
  // The table of residuals has the rows of one field after another.
  const checked = results.map(({ rmse, points }) =>
    rmse === null ? 0 : Math.min(Number(points), Number(parameters.checkPoints)),
  );
  const [block, listed, checks, tried] = await Promise.all([
    raster?.format === 'tif' ? readBlock(read, raster, field, results.length) : undefined,
    columnsOf('values', [
      ...axes,
      names.length > 1 ? names[field] : 'value',
      ...(onMesh ? ['node'] : []),
    ]),
    columnsOf(
      'residuals',
      [...axes, 'observed', 'predicted', 'residual', 'row'],
      checked[field],
      sum(checked.slice(0, field)),
    ),
    columnsOf('choices', ['column', 'degree', 'neighbours', 'rmse']),
  ]);

  const [observed, predicted, values, rows] = checks?.lists.slice(axes.length) ?? [];
  const [fields = [], degrees, counts, errors] = tried?.lists ?? [];
  const figures = ['degree', 'neighbours', 'rmse', 'mae', 'bias', 'min', 'max'].map((key) => [
    key,
    Number(results[field][key] ?? NaN),
  ]);
  return {
    block,
    listed: listed && {
      ...dotsFrom(listed, axes.length),
      noun: onMesh ? 'node' : 'query',
      numbers: listed.lists.at(axes.length + 1),
    },
    checks: checks && { ...dotsFrom(checks, axes.length), values, rows, observed, predicted },
    trials: [...fields].flatMap((own, i) =>
      own === field ? [{ degree: degrees[i], neighbours: counts[i], rmse: errors[i] }] : [],
    ),
    fit: Object.fromEntries(figures) as Outcome['fit'],
  };
}
