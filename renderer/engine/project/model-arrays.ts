import { InputError } from '../errors.ts';
import { blocksOf, patternOf } from '../figures/sparsity.ts';
import type { Loaded } from '../models/kinds.ts';
import { sampledSize, typeOf, type Values } from '../raster/patch.ts';
import { mapValues } from '../records.ts';
import { meshArrays, meshIn } from './mesh-arrays.ts';
import type { Model, Shape } from './store.ts';

// How each kind of model is laid out as arrays in a project.

export function arraysOf(model: Loaded): Record<string, Shape & { values: Values }> {
  const shaped = (values: Values, { rows, columns } = { rows: 1, columns: values.length }) => ({
    type: typeOf(values),
    rows,
    columns,
    values,
  });
  if (model.kind === 'landscape') return { heights: shaped(model.heights, model.grid) };
  if (model.kind === 'mesh') return mapValues(meshArrays(model), (list) => shaped(list));
  const { matrix, rightSide } = model;
  const { rowStarts, columnIndices, values } = matrix;
  const lists = { rowStarts, columnIndices, values, ...(rightSide && { rightSide }) };
  return {
    ...mapValues<Values, Shape & { values: Values }>(lists, (list) => shaped(list)),
    // Its picture, so that showing a matrix need not load it.
    pattern: shaped(patternOf(matrix), sampledSize(blocksOf(matrix))),
  };
}

/** A project may come from anyone, so the arrays are checked against the description. */
export function withArrays(model: Model, arrays: Partial<Record<string, Values>>): Loaded {
  const damaged = () => new InputError(`The project is damaged, and ${model.name} cannot be read.`);
  const take = (name: string, length: number) => {
    if (arrays[name]?.length !== length) throw damaged();
    return arrays[name];
  };
  if (model.kind === 'landscape')
    return { ...model, heights: take('heights', model.grid.rows * model.grid.columns) };
  if (model.kind === 'mesh') {
    try {
      return { ...model, ...meshIn(arrays) };
    } catch {
      throw damaged();
    }
  }
  const { rows, columns, nonzeros } = model.structure;
  const rowStarts = take('rowStarts', rows + 1) as Uint32Array;
  let rising = rowStarts[0] === 0 && rowStarts[rows] === nonzeros;
  for (let row = 0; row < rows; row++) rising &&= rowStarts[row] <= rowStarts[row + 1];
  if (!rising) throw damaged();
  const columnIndices = take('columnIndices', nonzeros) as Uint32Array;
  const values = take('values', nonzeros) as Float64Array;
  return {
    ...model,
    matrix: { rows, columns, rowStarts, columnIndices, values },
    rightSide: model.hasRightSide ? (take('rightSide', rows) as Float64Array) : undefined,
  };
}
