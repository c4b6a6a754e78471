import { blankBlocks, type Blocks } from '../../linalg/blocks/matrix.ts';
import { patternIn, patternsOfProducts, type Pattern } from '../../linalg/blocks/pattern.ts';
import { transposed } from '../../linalg/graph.ts';
import { largestOf } from '../../linalg/matrix.ts';
import { idealisations, type Physics } from '../../mesh/analysis.ts';
import { elementOf } from '../../mesh/elements.ts';
import { dimensionOf } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { common, spansOf, type Span } from '../../spans.ts';
import {
  call,
  type Call,
  type DeviceArray,
  type Fill,
  type Step,
  type Workspace,
} from '../../workspace.ts';
import { widthOf } from './frames.ts';
import {
  balance,
  FIRST_GRADIENT,
  sample,
  soften,
  spread,
  stiffen,
  strain,
  type Run,
} from './kernels.ts';
import type { Group, Layout } from './layout.ts';
import type { Properties } from './properties.ts';
import { tablesIn, type Tables } from './tables.ts';
import { inUnits, unitsOf, type Units } from './units.ts';

/** Elements whose points are recorded together. */
interface Batch {
  group: Group;
  span: Span;
  tables: Tables;
  varying?: DeviceArray;
}

/** The values in the records of a batch. A processor does best with what its cache holds. */
const RECORD_VALUES = { software: 2 ** 19, hardware: 2 ** 24 };

/** A mesh's elements on a device, for one physics. Vectors are by the layout's places. */
export class Domain {
  readonly width: number;
  readonly units: Units;
  /** x, y and z of each node, in `units`. */
  readonly positions: Float64Array;
  readonly #space: Workspace;
  readonly #model: MeshModel;
  readonly #layout: Layout;
  readonly #arrays: Record<
    'positions' | 'kindOf' | 'records' | 'fluxes' | 'unknowns' | 'forces',
    DeviceArray
  >;
  #connectivity!: Pattern;
  #batches: Batch[] = [];
  #kinds!: DeviceArray;
  /** The displacement that the stored loads are in units of, or 0 where there are none. */
  #loadSize = 0;

  static async create(
    space: Workspace,
    model: MeshModel,
    layout: Layout,
    physics: Physics,
    properties: Properties,
  ): Promise<Domain> {
    const domain = new Domain(space, model, layout, physics, properties);
    domain.#connectivity = await patternIn(space, layout.connectivity);
    await space.write(domain.#arrays.positions, domain.positions);
    for (const group of layout.groups) {
      const tables = await tablesIn(space, group.type, physics);
      const { start } = group.colours[0];
      const last = group.colours[group.colours.length - 1];
      const most = Math.max(1, Math.floor(domain.#arrays.records.length / recordValues(group)));
      for (const span of spansOf({ start, length: last.start + last.length - start }, most))
        domain.#batches.push({ group, span, tables });
    }
    await domain.use(properties);
    return domain;
  }

  private constructor(
    space: Workspace,
    model: MeshModel,
    layout: Layout,
    physics: Physics,
    properties: Properties,
  ) {
    [this.#space, this.#model, this.#layout] = [space, model, layout];
    this.width = widthOf(model, physics);
    this.units = unitsOf(model, properties);
    const { nodes, elements, groups } = layout;
    const { origin, length } = this.units;
    const { coordinates } = model.mesh;
    const dimension = dimensionOf(model.mesh);
    const positions = (this.positions = new Float64Array(3 * nodes.length));
    for (let place = 0; place < nodes.length; place++)
      for (let axis = 0; axis < dimension; axis++)
        positions[3 * place + axis] =
          (coordinates[3 * nodes[place] + axis] - origin[axis]) / length;
    const largest = Math.max(...groups.map(recordValues));
    const records = Math.min(
      largest * elements.length,
      Math.max(
        largest,
        Math.min(space.capacity('wide'), RECORD_VALUES[space.software ? 'software' : 'hardware']),
      ),
    );
    const fewestNodes = Math.min(...groups.map(({ type }) => elementOf(type).nodes));
    this.#arrays = {
      positions: space.array('positions', 'wide', positions.length),
      kindOf: space.array('kinds of elements', 'index', elements.length),
      records: space.array('integration points', 'wide', records),
      fluxes: space.array(
        'fluxes',
        'wide',
        6 * Math.ceil(records / (FIRST_GRADIENT + 3 * fewestNodes)),
      ),
      unknowns: space.array('unknowns', 'wide', this.width * nodes.length),
      forces: space.array('forces', 'wide', this.width * nodes.length),
    };
  }

  /** Takes a step's materials and loads. */
  async use(properties: Properties): Promise<void> {
    const space = this.#space;
    const { elements } = this.#layout;
    const { kinds, atPoints, loadSize } = inUnits(
      properties,
      this.units,
      this.width,
      this.#batches.map(({ group, span }) => ({
        elements: elements.subarray(span.start, span.start + span.length),
        points: elementOf(group.type).points,
      })),
    );
    space.release(this.#kinds, ...this.#batches.map(({ varying }) => varying));
    this.#loadSize = loadSize;
    await space.write((this.#kinds = space.array('kinds', 'wide', kinds.length)), kinds);
    await space.write(this.#arrays.kindOf, (into, start) => {
      for (let i = 0; i < into.length; i++) into[i] = properties.kindOf[elements[start + i]];
    });
    for (const [index, batch] of this.#batches.entries()) {
      const values = atPoints?.[index];
      batch.varying = values && space.array('materials at points', 'wide', values.length);
      if (values && batch.varying) await space.write(batch.varying, values);
    }
  }

  /** The stiffness or conductance, in `units.stiffness`. No support is taken into account. */
  async assemble(): Promise<Blocks> {
    const space = this.#space;
    const incidence = await patternIn(space, transposed(this.#layout.connectivity));
    const [outline] = await patternsOfProducts(space, [incidence, this.#connectivity]);
    space.release(incidence.indices);
    const matrix = blankBlocks(space, outline, this.width, this.width, 'wide');
    await this.#sweep(0, (batch) => this.#byColour(batch, stiffen, { matrix }));
    return matrix;
  }

  /** The elements' loads less their resistance to these unknowns, node by node. It is worked out from their strains, and is better than the matrix. */
  async unbalanced(unknowns: Float64Array): Promise<Float64Array> {
    const size = Math.max(largestOf(unknowns), this.#loadSize);
    if (size === 0) return new Float64Array(unknowns.length);
    const { forces } = this.#arrays;
    return this.#scatter(unknowns, size, this.units.stiffness, forces, (batch) =>
      this.#byColour(batch, balance, {
        fluxes: this.#arrays.fluxes,
        shares: batch.tables.loadShares,
        sums: forces,
      }),
    );
  }

  /** Six sums of stresses or fluxes at each site. `sites` is like the layout's connectivity, with sites for nodes. */
  async fluxSums(
    unknowns: Float64Array,
    sites: { indices: Uint32Array; columns: number },
  ): Promise<Float64Array> {
    const space = this.#space;
    const sums = space.array('sums of fluxes', 'wide', 6 * sites.columns);
    const own =
      sites === this.#layout.connectivity
        ? undefined
        : space.array('sites', 'index', sites.indices.length);
    if (own) await space.write(own, sites.indices);
    const connectivity = own ?? this.#connectivity.indices;
    const size = Math.max(largestOf(unknowns), this.#loadSize) || 1;
    const values = await this.#scatter(
      unknowns,
      size,
      this.units.modulus / this.units.length,
      sums,
      (batch) =>
        this.#byColour(batch, spread, {
          fluxes: this.#arrays.fluxes,
          shares: batch.tables.extrapolation,
          sums,
          connectivity,
        }),
    );
    space.release(sums, own);
    return values;
  }

  async #scatter(
    unknowns: Float64Array,
    size: number,
    unit: number,
    sums: DeviceArray,
    calls: (batch: Batch) => Call[],
  ): Promise<Float64Array> {
    const space = this.#space;
    const scale = 2 ** Math.ceil(Math.log2(size));
    const fill: Fill = (into, start) => {
      for (let i = 0; i < into.length; i++) into[i] = unknowns[start + i] / scale;
    };
    await space.write(this.#arrays.unknowns, fill);
    space.clear(sums);
    const { fluxes } = this.#arrays;
    await this.#sweep(this.#loadSize / scale, (batch) => [
      call(strain, { ...this.#runOf(batch, batch.span), unknowns: this.#arrays.unknowns, fluxes }),
      ...calls(batch),
    ]);
    const values = await space.read(sums);
    for (let i = 0; i < values.length; i++) values[i] *= unit * scale;
    return values;
  }

  /** Records each batch's points, and then makes these calls on them. */
  async #sweep(loadFactor: number, calls: (batch: Batch) => Call[]): Promise<void> {
    const { positions, kindOf } = this.#arrays;
    const all = this.#batches.flatMap((batch) => {
      const { functions, weights, hourglass } = batch.tables;
      const run = { ...this.#runOf(batch, batch.span), positions };
      return [
        call(sample, {
          ...run,
          functions,
          weights,
          kindOf,
          kinds: this.#kinds,
          varying: batch.varying,
          loadFactor,
        }),
        ...(hourglass
          ? [call(soften, { ...run, hourglass, modes: hourglass.length / run.nodes })]
          : []),
        ...calls(batch),
      ];
    });
    await this.#space.run(...all);
  }

  #byColour<More extends object>(batch: Batch, step: Step<Run & More>, more: More): Call[] {
    return batch.group.colours
      .map((colour) => common(colour, batch.span))
      .filter(({ length }) => length > 0)
      .map((span) => call(step, { ...this.#runOf(batch, span), ...more }));
  }

  #runOf({ group, span: whole }: Batch, { start, length }: Span): Run {
    const { nodes, points } = elementOf(group.type);
    return {
      idealisation: idealisations.indexOf(this.#model.analysis.idealisation ?? 'solid'),
      width: this.width,
      nodes,
      points,
      firstElement: start,
      firstNode: this.#layout.connectivity.indices[start],
      firstRecord: start - whole.start,
      count: length,
      collapsed: group.collapsed,
      connectivity: this.#connectivity.indices,
      records: this.#arrays.records,
    };
  }
}

function recordValues({ type }: Group): number {
  const { nodes, points } = elementOf(type);
  return points * (FIRST_GRADIENT + 3 * nodes);
}
