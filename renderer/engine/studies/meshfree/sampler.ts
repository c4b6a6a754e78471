import { patternIn, patternOfSharing, type Pattern } from '../../linalg/blocks/pattern.ts';
import { dimensionOf } from '../../mesh/mesh.ts';
import { cloudOf, queriesOf, releaseQueries, type Cloud } from '../../scatter/cloud.ts';
import { MAX_NEIGHBOURS, type Fit } from '../../scatter/fit.ts';
import {
  batchesOf,
  findNeighbours,
  neighbourhoodsIn,
  releaseNeighbourhoods,
} from '../../scatter/neighbours.ts';
import type { Places } from '../../scatter/places.ts';
import { findShapes, releaseShapes, shapesIn, SURVEY } from '../../scatter/shapes.ts';
import { call, type ArrayType, type DeviceArray, type Workspace } from '../../workspace.ts';
import type { Setting } from '../fem/solver/domain.ts';
import type { Units } from '../fem/solver/units.ts';
import type { Metric } from './metric.ts';
import type { Regions } from './regions.ts';
import type { Samples } from './samples.ts';
import { screen, vet, type Rows } from './sampling.ts';

/** Beside another material or a slit, about half of the nearest sites are hidden. */
export const candidatesFor = ({ neighbours }: Fit) => Math.min(MAX_NEIGHBOURS, 2 * neighbours);

/** Finds the shape functions of moving least squares at samples, on a device. */
export class Sampler {
  readonly #setting: Setting;
  readonly #units: Units;
  readonly #metric: Metric;
  readonly #fit: Fit;
  #cloud!: Cloud;
  #links!: Pattern;
  #traits!: DeviceArray;

  constructor(setting: Setting, units: Units, metric: Metric, fit: Fit) {
    [this.#setting, this.#units, this.#metric, this.#fit] = [setting, units, metric, fit];
  }

  async open({ sites, traits }: Regions): Promise<this> {
    const { space, model, layout } = this.#setting;
    const startOf = (site: number) => 3 * layout.nodes[traits[2 * site]];
    this.#cloud = await cloudOf(
      space,
      this.#placesOf(model.mesh.coordinates, sites.columns, startOf),
    );
    const cells = await patternIn(space, sites);
    this.#links = await patternOfSharing(space, cells);
    space.release(cells.indices);
    this.#traits = await arrayOf(space, 'traits of sites', 'index', traits);
    return this;
  }

  /** The first `inner` samples need derivatives. `isReduced` marks the fits that dropped a term. */
  async rowsAt(samples: Samples, inner: number): Promise<{ sampled: Rows; isReduced: Uint8Array }> {
    const { space } = this.#setting;
    const { count, own } = samples;
    const candidates = Math.min(candidatesFor(this.#fit), this.#cloud.count - 1);
    const fit = { ...this.#fit, neighbours: Math.min(this.#fit.neighbours, candidates) };
    const entries = count * (fit.neighbours + own);
    const made: Rows = {
      count,
      own,
      neighbours: fit.neighbours,
      rows: space.array('nodes of samples', 'index', count + 1 + entries),
      values: space.array('functions at samples', 'narrow', 4 * entries),
      rules: await arrayOf(space, 'rules of samples', 'index', samples.rules),
    };
    const ownSites = await arrayOf(space, 'own sites', 'index', samples.sites);
    const ownShares = await arrayOf(space, 'own shares', 'narrow', samples.shares);
    const queries = await queriesOf(
      space,
      this.#placesOf(samples.positions, count, (sample) => 3 * sample),
    );
    const lists = neighbourhoodsIn(space, this.#cloud, candidates, count);
    const shapes = shapesIn(space, lists, true);
    const { axes, nearest, members, offsets } = lists;
    const { functions, slopes = functions } = shapes;
    const order = await space.readIndices(queries.order);
    const isReduced = new Uint8Array(count);
    for (const batch of batchesOf(queries, lists)) {
      const common = { ...made, axes, batch, order: queries.order, offsets };
      await space.run(
        ...findNeighbours(this.#cloud, queries, batch, lists),
        call(screen, {
          ...common,
          nearest,
          members,
          ownSites,
          links: this.#links.indices,
          traits: this.#traits,
        }),
        findShapes(lists, batch, fit, shapes),
        call(vet, { ...common, inner, metric: this.#metric, functions, slopes, ownShares }),
      );
      const span = { start: SURVEY.dropped * batch.stride, length: batch.count };
      (await space.read(shapes.survey, span)).forEach(
        (dropped, query) => (isReduced[order[batch.first + query]] = dropped && 1),
      );
    }
    space.release(ownSites, ownShares);
    releaseQueries(space, queries);
    releaseNeighbourhoods(space, lists);
    releaseShapes(space, shapes);
    return { sampled: made, isReduced };
  }

  /** In the metric, and the domain's units. */
  #placesOf(
    positions: ArrayLike<number>,
    count: number,
    startOf: (index: number) => number,
  ): Places {
    const dimension = dimensionOf(this.#setting.model.mesh) === 2 ? 2 : 3;
    const { origin, length } = this.#units;
    const { xx, yx, yy, zx, zy, zz } = this.#metric;
    const map = [[xx], [yx, yy], [zx, zy, zz]];
    const coordinates: Places['coordinates'] = (into, start) => {
      for (let i = 0; i < into.length; i++) {
        const [from, row] = [
          startOf(Math.floor((start + i) / dimension)),
          map[(start + i) % dimension],
        ];
        let sum = 0;
        for (let axis = 0; axis < row.length; axis++)
          sum += row[axis] * (positions[from + axis] - origin[axis]);
        into[i] = sum / length;
      }
    };
    return { dimension, count, coordinates };
  }
}

export function releaseRows(space: Workspace, { rows, values, rules }: Rows): void {
  space.release(rows, values, rules);
}

export async function arrayOf(
  space: Workspace,
  label: string,
  type: ArrayType,
  values: ArrayLike<number>,
): Promise<DeviceArray> {
  const array = space.array(label, type, values.length);
  await space.write(array, values);
  return array;
}
