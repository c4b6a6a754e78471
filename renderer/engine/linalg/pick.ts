import { call, type Call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';

export interface Picking {
  places: DeviceArray;
  vector: DeviceArray;
  list: DeviceArray;
  back: boolean;
}

export const PICK_SHADER = { file: 'linalg/pick.wgsl' };

const pick: Step<Picking> = {
  twin: ['linalg/pick', 'pick'],
  reads: ({ list }) => 4 * list.length,
  dispatches: (args) => [
    {
      shader: PICK_SHADER,
      groups: Math.ceil(args.list.length / 128),
      bound: { ...args, count: args.list.length },
    },
  ],
};

/** A few places of wide vectors, whose values pass through `list`. */
export class Selection {
  readonly list: DeviceArray;
  readonly #places: DeviceArray;
  readonly #space: Workspace;

  static async of(space: Workspace, places: ArrayLike<number>): Promise<Selection> {
    const selection = new Selection(space, places.length);
    await space.write(selection.#places, places);
    return selection;
  }

  private constructor(space: Workspace, count: number) {
    this.#space = space;
    this.#places = space.array('selected places', 'index', count);
    this.list = space.array('selected values', 'wide', count);
  }

  from(vector: DeviceArray): Call {
    return call(pick, { places: this.#places, vector, list: this.list, back: false });
  }

  /** Uploads the values, and gives the call that puts them in their places. */
  async into(vector: DeviceArray, values: ArrayLike<number>): Promise<Call> {
    await this.#space.write(this.list, values);
    return call(pick, { places: this.#places, vector, list: this.list, back: true });
  }
}
