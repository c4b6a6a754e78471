import { InputError } from '../errors.ts';
import { blocksOf, patternOf } from '../figures/sparsity.ts';
import type { Loaded } from '../models/kinds.ts';
import { sampledSize, typeOf, wholeOf, type Values } from '../raster/patch.ts';
import { mapValues, mapValuesInTurn } from '../records.ts';
import { readWhole, writeWindow } from './arrays.ts';
import { meshArrays, meshIn } from './mesh-arrays.ts';
import type { Model, ProjectStore, Shape } from './store.ts';
import { storedWeather, weatherLayout } from './weather-arrays.ts';

// How each kind of model is laid out as arrays in a project.

export interface Layout {
  shapes: Record<string, Shape>;
  /** Fills the arrays, which it is given by their ids. */
  write(
    store: ProjectStore,
    arrays: Record<string, number>,
    progress: (fraction: number) => void,
  ): Promise<void>;
}

/** A model whose arrays are all in memory. */
type Held = Exclude<Loaded, { kind: 'weather' }>;

export function layoutOf(model: Loaded): Layout {
  if (model.kind === 'weather') return weatherLayout(model);
  const arrays = arraysOf(model);
  return {
    shapes: mapValues(arrays, ({ type, rows, columns }) => ({ type, rows, columns })),
    async write(store, ids) {
      for (const [name, array] of Object.entries(arrays))
        await writeWindow(store, ids[name], wholeOf(array), [array.values]);
    },
  };
}

export async function modelIn(store: ProjectStore, model: Model): Promise<Loaded> {
  if (model.kind === 'weather') return storedWeather(store, model);
  return withArrays(model, await mapValuesInTurn(model.arrays, (array) => readWhole(store, array)));
}

function arraysOf(model: Held): Record<string, Shape & { values: Values }> {
  const shaped = (values: Values, { rows, columns } = { rows: 1, columns: values.length }) => ({
    type: typeOf(values),
    rows,
    columns,
    values,
  });
  if (model.kind === 'landscape') return { heights: shaped(model.heights, model.grid) };
  if (model.kind === 'mesh') return mapValues(meshArrays(model), (list) => shaped(list));
  if (model.kind === 'tracks') {
    const { starts, times, longitudes, latitudes } = model;
    return mapValues({ starts, times, longitudes, latitudes }, (list: Values) => shaped(list));
  }
  if (model.kind === 'points') {
    return Object.fromEntries(
      model.values.flatMap((list, at) => (list.length > 0 ? [[`column${at}`, shaped(list)]] : [])),
    );
  }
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
function withArrays(model: Model<Held['kind']>, arrays: Partial<Record<string, Values>>): Held {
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
  if (model.kind === 'points') {
    const values = model.columns.map(({ mean }, at) =>
      mean === null ? new Uint8Array() : take(`column${at}`, model.points),
    );
    return { ...model, values };
  }
  const takeStarts = (name: string, count: number, total: number) => {
    const starts = take(name, count + 1) as Uint32Array;
    let rising = starts[0] === 0 && starts[count] === total;
    for (let place = 0; place < count; place++) rising &&= starts[place] <= starts[place + 1];
    if (!rising) throw damaged();
    return starts;
  };
  if (model.kind === 'tracks') {
    const [times, longitudes, latitudes] = ['times', 'longitudes', 'latitudes'].map(
      (name) => take(name, model.fixes) as Float64Array,
    );
    const starts = takeStarts('starts', model.individuals.length, model.fixes);
    return { ...model, starts, times, longitudes, latitudes };
  }
  const { rows, columns, nonzeros } = model.structure;
  const rowStarts = takeStarts('rowStarts', rows, nonzeros);
  const columnIndices = take('columnIndices', nonzeros) as Uint32Array;
  const values = take('values', nonzeros) as Float64Array;
  return {
    ...model,
    matrix: { rows, columns, rowStarts, columnIndices, values },
    rightSide: model.hasRightSide ? (take('rightSide', rows) as Float64Array) : undefined,
  };
}
