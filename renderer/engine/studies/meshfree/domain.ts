import { extent } from 'd3-array';
import type { Blocks } from '../../linalg/blocks/matrix.ts';
import {
  patternIn,
  patternOfProduct,
  patternOfTranspose,
  type Pattern,
} from '../../linalg/blocks/pattern.ts';
import { blankGraph, type Graph } from '../../linalg/graph.ts';
import type { LoadStep } from '../../mesh/analysis.ts';
import type { FacePoint } from '../../mesh/face-points.ts';
import type { Fit } from '../../scatter/fit.ts';
import { spansOf } from '../../spans.ts';
import { call, type Call, type DeviceArray } from '../../workspace.ts';
import { Domain, type Batch, type Setting } from '../fem/solver/domain.ts';
import { FIRST_GRADIENT, WEIGHT } from '../fem/solver/kernels.ts';
import type { FacePoints } from '../fem/solver/loads.ts';
import type { Properties } from '../fem/solver/properties.ts';
import type { Tally } from './findings.ts';
import { balance, correct, repair, stiffen, strain } from './kernels.ts';
import { Regions } from './regions.ts';
import { arrayOf, releaseRows, Sampler } from './sampler.ts';
import { Samples, stencilsOf } from './samples.ts';
import { PLAIN } from './sampling.ts';

/** The shape functions of a batch of cells, and the stretch of nodes that they belong to. */
interface Reach {
  functions: DeviceArray;
  firstRow: number;
  rowCount: number;
}

/** The integration points of one cell, in the model's units. */
export interface CellPoints {
  element: number;
  weights: number[];
  /** The mesh's nodes whose functions reach them. */
  nodes: number[];
  /** By node and then point: the three derivatives and the value. */
  functions: Float64Array;
}

const FACES_AT_ONCE = 2048;
const FACE_NODES = 8;

/** A mesh as integration cells, for the shape functions of moving least squares on its nodes. */
export class MeshfreeDomain extends Domain {
  readonly tally: Tally = { points: 0, plain: 0, reduced: 0 };
  readonly #regions: Regions;
  readonly #sampler: Sampler;
  readonly #reaches = new Map<Batch, Reach>();
  #lists!: Pattern;
  #incidence!: Pattern;

  /** It serves the steps that hold the same unknowns as this one. */
  constructor(setting: Setting, properties: Properties, step: LoadStep, fit: Fit) {
    super(setting, properties);
    this.#regions = new Regions(setting.model, setting.layout, properties, step);
    this.#sampler = new Sampler(setting, this.units, this.#regions.metric, fit);
  }

  override async open(properties: Properties): Promise<this> {
    const { space, layout } = this.setting;
    await super.open(properties);
    await this.#sampler.open(this.#regions);
    const lists: Graph[] = [];
    for (const batch of this.batches) lists.push(await this.#shape(batch));
    this.#lists = await patternIn(space, stacked(lists, layout.nodes.length));
    const unsorted = await patternOfTranspose(space, this.#lists);
    this.#incidence = await patternOfProduct(space, unsorted, undefined, unsorted.entries);
    space.release(unsorted.indices);
    return this;
  }

  override async facePoints({ faceLoads }: LoadStep): Promise<FacePoints> {
    const found = new Map<Uint32Array, FacePoint[]>();
    for (const { faces } of faceLoads) {
      const pieces: FacePoint[][] = [];
      for (const { start, length } of spansOf({ start: 0, length: faces.length }, FACES_AT_ONCE))
        pieces.push(await this.#pointsOn(faces.subarray(start, start + length), start));
      found.set(faces, pieces.flat());
    }
    return (faces, visit) => found.get(faces)?.forEach(visit);
  }

  async *cellPoints(): AsyncGenerator<CellPoints> {
    const { space, layout } = this.setting;
    const { length, thickness } = this.units;
    const lists = await space.readIndices(this.#lists.indices);
    for (const batch of this.batches) {
      const { nodes, points, count, firstList, records, functions } = this.#cellsOf(batch);
      await this.sweep(0, () => [], [batch]);
      const [recorded, values] = [await space.read(records), await space.read(functions)];
      for (let i = 0; i < values.length; i++) if (i % 4 < 3) values[i] /= length;
      const weightAt = (point: number) =>
        recorded[point * (FIRST_GRADIENT + 3 * nodes) + WEIGHT] * thickness * length ** this.width;
      for (let cell = 0; cell < count; cell++) {
        const [start, end] = lists.subarray(firstList + cell);
        const [from, to] = [start, end].map((place) => 4 * points * (place - lists[firstList]));
        yield {
          element: layout.elements[firstList + cell],
          weights: Array.from({ length: points }, (_, point) => weightAt(cell * points + point)),
          nodes: Array.from(lists.subarray(start, end), (place) => layout.nodes[place]),
          functions: values.subarray(from, to),
        };
      }
    }
  }

  protected override couplings(): Promise<Pattern> {
    return patternOfProduct(this.setting.space, this.#incidence, this.#lists);
  }

  protected override stiffening(batch: Batch, matrix: Blocks): Call[] {
    return [call(stiffen, { ...this.#cellsOf(batch), matrix })];
  }

  protected override straining(batch: Batch, fluxes: DeviceArray): Call {
    return call(strain, { ...this.#cellsOf(batch), unknowns: this.unknowns, fluxes });
  }

  protected override balancing(batch: Batch, fluxes: DeviceArray): Call[] {
    return [call(balance, { ...this.#cellsOf(batch), fluxes, sums: this.forces })];
  }

  #cellsOf(batch: Batch) {
    return {
      ...this.runOf(batch),
      ...(this.#reaches.get(batch) as Reach),
      lists: this.#lists.indices,
      firstList: batch.span.start,
      incidence: this.#incidence.indices,
    };
  }

  /** Leaves a batch's functions on the device, and gives the nodes of each of its cells. */
  async #shape(batch: Batch): Promise<Graph> {
    const { space, model, layout } = this.setting;
    const run = this.runOf(batch);
    const elements = layout.elements.subarray(run.firstElement, run.firstElement + run.count);
    const stencils = stencilsOf(model, this.#regions, this.units, elements);
    const inner = run.count * run.points;
    const { sampled, isReduced } = await this.#sampler.rowsAt(stencils.samples, inner);
    const terms = await patternIn(space, stencils.terms);
    const geometry = await arrayOf(space, 'geometry of cells', 'narrow', stencils.geometry);
    const lists = await patternOfProduct(space, terms, {
      rows: sampled.count,
      columns: layout.nodes.length,
      entries: sampled.values.length / 4,
      indices: sampled.rows,
    });
    const functions = space.array('shape functions', 'wide', 4 * run.points * lists.entries);
    const cells = { ...run, lists: lists.indices, firstList: 0, functions };
    await this.sweep(
      0,
      () => [
        call(correct, { ...cells, sampled, terms: terms.indices, geometry }),
        call(repair, { ...cells, positions: this.nodes }),
      ],
      [batch],
    );
    const [indices, rules] = await Promise.all(
      [lists.indices, sampled.rules].map((array) => space.readIndices(array)),
    );
    space.release(terms.indices, geometry, lists.indices);
    releaseRows(space, sampled);
    this.tally.points += inner;
    for (let sample = 0; sample < inner; sample++) {
      if (rules[sample] === PLAIN) this.tally.plain++;
      else this.tally.reduced += isReduced[sample];
    }
    const [firstRow = 0, lastRow = 0] = extent(indices.subarray(run.count + 1));
    this.#reaches.set(batch, { functions, firstRow, rowCount: lastRow + 1 - firstRow });
    return { ...lists, indices };
  }

  async #pointsOn(faces: Uint32Array, firstIndex: number): Promise<FacePoint[]> {
    const { space, model, layout } = this.setting;
    const samples = new Samples(model, this.#regions, FACE_NODES);
    const points: FacePoint[] = [];
    samples.addFaces(faces, (point) => points.push(point));
    const { sampled } = await this.#sampler.rowsAt(samples, 0);
    const [rows, values] = await Promise.all([
      space.readIndices(sampled.rows),
      space.read(sampled.values),
    ]);
    releaseRows(space, sampled);
    return points.map((point, sample) => {
      const [nodes, shares]: number[][] = [[], []];
      for (let entry = rows[sample]; entry < rows[sample + 1]; entry++) {
        const share = values[4 * (entry - rows[0]) + 3];
        if (share === 0) continue;
        nodes.push(layout.nodes[rows[entry]]);
        shares.push(share);
      }
      return { ...point, index: firstIndex + point.index, nodes, shares };
    });
  }
}

/** The rows of each in turn. */
function stacked(graphs: Graph[], columns: number): Graph {
  const rows = graphs.reduce((sum, { rows }) => sum + rows, 0);
  const entries = graphs.reduce((sum, { rows, indices }) => sum + indices.length - rows - 1, 0);
  const whole = blankGraph(rows, columns, entries);
  let row = 0;
  for (const { rows, indices } of graphs) {
    const start = whole.indices[row];
    whole.indices.set(indices.subarray(rows + 1), start);
    for (let own = 1; own <= rows; own++) whole.indices[++row] = start + indices[own] - indices[0];
  }
  return whole;
}
