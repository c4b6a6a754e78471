import type { Queries } from '../../scatter/cloud.ts';
import type { Neighbourhoods } from '../../scatter/neighbours.ts';
import type { Batch } from '../../scatter/places.ts';
import type { Shapes } from '../../scatter/shapes.ts';
import type { Workspace } from '../../workspace.ts';
import type { Outputs } from '../outputs.ts';
import type { Frame } from './frame.ts';
import type { Rows } from './sites.ts';

/** Gathers shape functions, and perhaps their derivatives, as matrices with a row for each query. */
export class ShapeMatrix {
  readonly #neighbours: number;
  readonly #members: Float64Array;
  /** The functions, and then their slopes along each of the device's axes. */
  readonly #parts: Float64Array[];

  constructor(queries: number, neighbours: number, slopes: number) {
    this.#neighbours = neighbours;
    [this.#members, ...this.#parts] = Array.from(
      { length: 2 + slopes },
      () => new Float64Array(queries * neighbours),
    );
  }

  /** For the batches of some queries, the first of which has the number `start`. */
  async taker(space: Workspace, queries: Queries, start: number) {
    const order = await space.readIndices(queries.order);
    return async ({ first, count, stride }: Batch, lists: Neighbourhoods, shapes: Shapes) => {
      const k = this.#neighbours;
      const put = (into: Float64Array, values: Float64Array, width = 1, axis = 0) => {
        for (let q = 0; q < count; q++) {
          for (let j = 0; j < k; j++)
            into[k * (start + order[first + q]) + j] = values[(j * width + axis) * stride + q];
        }
      };
      put(this.#members, await space.read(lists.members));
      put(this.#parts[0], await space.read(shapes.functions));
      if (!shapes.slopes) return;
      const slopes = await space.read(shapes.slopes);
      this.#parts.slice(1).forEach((into, axis) => put(into, slopes, lists.axes, axis));
    };
  }

  /** Rows and columns are those of the two files, with any that have no place or value left empty. */
  async write(
    outputs: Outputs,
    frame: Frame,
    shape: [number, number],
    queries: Rows,
    points: Rows,
  ): Promise<void> {
    const numberIn = ({ rows }: Rows, site: number) => 1 + (rows?.[site] ?? site);
    const rows = this.#members.map((_, at) => numberIn(queries, Math.floor(at / this.#neighbours)));
    const members = this.#members.map((site) => numberIn(points, site));
    const columns = ['row', 'column', 'value'].map((heading) => ({ heading }));
    const [functions, ...slopes] = this.#parts;
    for (const [part, values] of [functions, ...frame.turnBack(slopes, 1)].entries()) {
      const name = `shapes${['', '-dx', '-dy', '-dz'][part]}`;
      await outputs.table({ name, format: 'mtx', rows: rows.length, shape, columns }, [
        rows,
        members,
        values,
      ]);
    }
  }
}
