import type { Values } from '../../raster/patch.ts';
import { cloudOf, type Cloud, type Queries } from '../../scatter/cloud.ts';
import { columnIn, estimate } from '../../scatter/combine.ts';
import type { Fit } from '../../scatter/fit.ts';
import {
  batchesOf,
  findNeighbours,
  neighbourhoodsIn,
  releaseNeighbourhoods,
  type Neighbourhoods,
} from '../../scatter/neighbours.ts';
import type { Batch } from '../../scatter/places.ts';
import { findShapes, releaseShapes, shapesIn, SURVEY, type Shapes } from '../../scatter/shapes.ts';
import type { DeviceArray, Workspace } from '../../workspace.ts';
import type { Frame } from './frame.ts';
import type { Rows } from './sites.ts';

/** A column of values. */
export interface Field {
  name: string;
  /** A value for each row of the table. */
  values: Values;
  min: number;
  max: number;
}

export interface Request {
  field: Field;
  fit: Fit;
}

/** By query, in the user's units. */
export interface Estimate {
  values: Float64Array;
  /** A list for each axis, or none. */
  gradients: Float64Array[];
  /** The distance to the nearest point, and to the edge of the support. */
  nearest: Float64Array;
  reach: Float64Array;
  dropped: Float64Array;
}

export interface Wishes {
  gradients?: boolean;
  /** It is called after each batch, while the device still holds its arrays. */
  onBatch?(batch: Batch, lists: Neighbourhoods, shapes: Shapes): Promise<void> | void;
}

/** Some points on a device, with the fields that have a value at each of them. */
export class Estimator {
  readonly rows: Rows;
  readonly #space: Workspace;
  readonly #frame: Frame;
  readonly #cloud: Cloud;
  readonly #columns: Map<Field, DeviceArray>;

  static async of(space: Workspace, frame: Frame, rows: Rows, fields: Field[]): Promise<Estimator> {
    const cloud = await cloudOf(space, frame.placesOf(rows));
    const columns = new Map<Field, DeviceArray>();
    for (const field of fields) {
      const [{ values }, { rows: kept }, factor] = [field, rows, 1 / unitOf(field)];
      const column = await columnIn(space, rows.count, (into, start) => {
        for (let i = 0; i < into.length; i++)
          into[i] = factor * values[kept ? kept[start + i] : start + i];
      });
      columns.set(field, column);
    }
    return new Estimator(space, frame, rows, cloud, columns);
  }

  private constructor(
    space: Workspace,
    frame: Frame,
    rows: Rows,
    cloud: Cloud,
    columns: Map<Field, DeviceArray>,
  ) {
    this.rows = rows;
    [this.#space, this.#frame, this.#cloud, this.#columns] = [space, frame, cloud, columns];
  }

  get fields(): Field[] {
    return [...this.#columns.keys()];
  }

  /** One search serves all the requests, and those with the same fit share its shape functions. */
  async estimate(queries: Queries, requests: Request[], wishes: Wishes = {}): Promise<Estimate[]> {
    const space = this.#space;
    const { count } = queries;
    const most = Math.max(...requests.map(({ fit }) => fit.neighbours));
    const lists = neighbourhoodsIn(space, this.#cloud, most, count, this.#frame.globe);
    const shapes = shapesIn(space, lists, wishes.gradients ?? false);
    const gathered = space.array('values of neighbours', 'wide', shapes.functions.length);
    const planes = SURVEY.planes + (wishes.gradients ? lists.axes : 0);
    const jobs = requests.map((request) => ({
      ...request,
      values: space.array('estimates', 'wide', count),
      details: space.array('details of estimates', 'narrow', planes * count),
    }));
    const byFit = Map.groupBy(jobs, ({ fit }) => JSON.stringify(fit));
    for (const batch of batchesOf(queries, lists)) {
      await space.run(
        ...findNeighbours(this.#cloud, queries, batch, lists),
        ...[...byFit.values()].flatMap((alike) => [
          findShapes(lists, batch, alike[0].fit, shapes),
          ...alike.flatMap(({ field, fit: { neighbours }, values, details }) => {
            const column = this.#columns.get(field) as DeviceArray;
            const own = { column, gathered, neighbours, batch };
            return estimate(queries, lists, shapes, own, { values, details });
          }),
        ]),
      );
      await wishes.onBatch?.(batch, lists, shapes);
    }
    releaseNeighbourhoods(space, lists);
    releaseShapes(space, shapes);
    space.release(gathered);

    const estimates: Estimate[] = [];
    for (const { field, values, details } of jobs) {
      estimates.push(this.#inUnits(field, await space.read(values), await space.read(details)));
      space.release(values, details);
    }
    return estimates;
  }

  #inUnits(field: Field, values: Float64Array, details: Float64Array): Estimate {
    const planes = Array.from({ length: details.length / values.length }, (_, plane) =>
      details.subarray(plane * values.length, (plane + 1) * values.length),
    );
    const perLength = 1 / this.#frame.scale;
    return {
      values: scaled(values, unitOf(field)),
      gradients: this.#frame.turnBack(planes.slice(SURVEY.planes), unitOf(field)),
      nearest: scaled(planes[SURVEY.nearest], perLength),
      reach: scaled(planes[SURVEY.reach], perLength),
      dropped: planes[SURVEY.dropped],
    };
  }
}

/** A power of two, which puts the values in the middle of an f32's range and changes no digit. */
export function unitOf({ min, max }: Field): number {
  return 2 ** Math.max(-1000, Math.ceil(Math.log2(Math.max(-min, max) || 1)) - 30);
}

function scaled(values: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] *= factor;
  return values;
}
