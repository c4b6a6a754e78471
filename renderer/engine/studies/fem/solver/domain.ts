import { blankBlocks, type Blocks } from '../../../linalg/blocks/matrix.ts';
import { patternIn, patternOfSharing, type Pattern } from '../../../linalg/blocks/pattern.ts';
import type { Graph } from '../../../linalg/graph.ts';
import { idealisations, type LoadStep, type Physics } from '../../../mesh/analysis.ts';
import type { Element, Elements } from '../../../mesh/elements.ts';
import { dimensionOf } from '../../../mesh/mesh.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { common, spansOf, type Span } from '../../../spans.ts';
import {
  call,
  type Call,
  type DeviceArray,
  type Step,
  type Workspace,
} from '../../../workspace.ts';
import { widthOf } from '../frames.ts';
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
import type { FacePoints } from './loads.ts';
import type { Properties } from './properties.ts';
import { tablesIn, type Tables } from './tables.ts';
import { inUnits, unitsOf, type Units } from './units.ts';

export interface Setting {
  space: Workspace;
  model: MeshModel;
  layout: Layout;
  physics: Physics;
  elementOf: Elements;
}

/** Elements whose points are recorded together. */
export interface Batch {
  group: Group;
  span: Span;
  tables: Tables;
  varying?: DeviceArray;
}

/** The values in the records of a batch. A processor does best with what its cache holds. */
const RECORD_VALUES = { software: 2 ** 19, hardware: 2 ** 24 };

/**
 * A mesh's elements on a device, for one physics. Vectors are by the layout's places. A method with
 * other shape functions replaces the protected members, and keeps the points and their materials.
 */
export class Domain {
  readonly width: number;
  readonly units: Units;
  /** In `units`, as multigrid's `Nodes` has them. */
  readonly nodes: DeviceArray;
  /** These two have a spare value at the end. */
  readonly unknowns: DeviceArray;
  readonly forces: DeviceArray;
  /** The size of the unknowns that the stored loads are in units of, or 0 where there are none. */
  loadSize = 0;
  protected readonly setting: Setting;
  protected readonly batches: Batch[] = [];
  readonly #arrays: Record<'kindOf' | 'records' | 'fluxes', DeviceArray>;
  #connectivity!: Pattern;
  #kinds!: DeviceArray;

  constructor(setting: Setting, properties: Properties) {
    const { space, model, layout, physics, elementOf } = (this.setting = setting);
    this.width = widthOf(model, physics);
    this.units = unitsOf(model, layout.box, properties);
    const { nodes, elements, groups } = layout;
    this.nodes = space.array('nodes', 'wide', 4 * nodes.length);
    this.unknowns = space.array('unknowns', 'wide', this.width * nodes.length + 1);
    this.forces = space.array('forces', 'wide', this.width * nodes.length + 1);
    const largest = Math.max(...groups.map(({ type }) => recordValues(elementOf(type))));
    const records = Math.min(
      largest * elements.length,
      Math.max(
        largest,
        Math.min(space.capacity('wide'), RECORD_VALUES[space.software ? 'software' : 'hardware']),
      ),
    );
    const fewestNodes = Math.min(...groups.map(({ type }) => elementOf(type).nodes));
    this.#arrays = {
      kindOf: space.array('kinds of elements', 'index', elements.length),
      records: space.array('integration points', 'wide', records),
      fluxes: space.array(
        'fluxes',
        'wide',
        6 * Math.ceil(records / (FIRST_GRADIENT + 3 * fewestNodes)),
      ),
    };
  }

  /** Puts the mesh on the device, with the first step's materials and loads. */
  async open(properties: Properties): Promise<this> {
    const { space, model, layout, physics, elementOf } = this.setting;
    this.#connectivity = await patternIn(space, layout.connectivity);
    const { coordinates } = model.mesh;
    const { origin, length } = this.units;
    const dimension = dimensionOf(model.mesh);
    await space.write(this.nodes, (into, start) => {
      into.fill(0);
      for (let at = 0; at < into.length; at += 4) {
        const from = 3 * layout.nodes[(start + at) / 4];
        for (let axis = 0; axis < dimension; axis++)
          into[at + axis] = (coordinates[from + axis] - origin[axis]) / length;
      }
    });
    const byType: Tables[] = [];
    for (const group of layout.groups) {
      const tables = (byType[group.type] ??= await tablesIn(space, elementOf(group.type), physics));
      const { start } = group.colours[0];
      const last = group.colours[group.colours.length - 1];
      const most = Math.max(
        1,
        Math.floor(this.#arrays.records.length / recordValues(elementOf(group.type))),
      );
      for (const span of spansOf({ start, length: last.start + last.length - start }, most))
        this.batches.push({ group, span, tables });
    }
    await this.use(properties);
    return this;
  }

  /** Takes a step's materials and loads. */
  async use(properties: Properties): Promise<void> {
    const { space, layout, elementOf } = this.setting;
    const { elements } = layout;
    const { kinds, atPoints, loadSize } = inUnits(
      properties,
      this.units,
      this.width,
      this.batches.map(({ group, span }) => ({
        elements: elements.subarray(span.start, span.start + span.length),
        points: elementOf(group.type).points,
      })),
    );
    space.release(this.#kinds, ...this.batches.map(({ varying }) => varying));
    this.loadSize = loadSize;
    await space.write((this.#kinds = space.array('kinds', 'wide', kinds.length)), kinds);
    await space.write(this.#arrays.kindOf, (into, start) => {
      for (let i = 0; i < into.length; i++) into[i] = properties.kindOf[elements[start + i]];
    });
    for (const [index, batch] of this.batches.entries()) {
      const values = atPoints?.[index];
      batch.varying = values && space.array('materials at points', 'wide', values.length);
      if (values && batch.varying) await space.write(batch.varying, values);
    }
  }

  /** The stiffness or conductance, in `units.stiffness`. No support is taken into account. */
  async assemble(): Promise<Blocks> {
    const { space } = this.setting;
    const matrix = await blankBlocks(space, await this.couplings(), this.width, this.width, 'wide');
    await this.sweep(0, (batch) => this.stiffening(batch, matrix));
    return matrix;
  }

  /**
   * Sets `forces` to the elements' loads less their resistance to the unknowns, which are in units of
   * `scale`. It goes by their strains, which rounding disturbs far less than it does the matrix.
   */
  async findForces(scale: number): Promise<void> {
    this.setting.space.clear(this.forces);
    await this.#withFluxes(scale, (batch, fluxes) => this.balancing(batch, fluxes));
  }

  /** Six sums of stresses or fluxes at each site. `sites` is like the layout's connectivity, with sites for nodes. */
  async fluxSums(scale: number, sites: Omit<Graph, 'rows'>): Promise<Float64Array> {
    const { space } = this.setting;
    const sums = space.array('sums of fluxes', 'wide', 6 * sites.columns);
    const own =
      sites === this.setting.layout.connectivity
        ? undefined
        : space.array('sites', 'index', sites.indices.length);
    if (own) await space.write(own, sites.indices);
    await this.#withFluxes(scale, (batch, fluxes) =>
      this.#byColour(batch, spread, {
        sums,
        fluxes,
        shares: batch.tables.extrapolation,
        ...(own && { connectivity: own }),
      }),
    );
    const values = await space.read(sums);
    space.release(sums, own);
    const unit = (scale * this.units.modulus) / this.units.length;
    for (let i = 0; i < values.length; i++) values[i] *= unit;
    return values;
  }

  /** For the faces that a step loads, where they do not take their own shape functions. */
  facePoints?(step: LoadStep): Promise<FacePoints>;

  /** The pattern of the matrix. */
  protected couplings(): Promise<Pattern> {
    return patternOfSharing(this.setting.space, this.#connectivity);
  }

  protected stiffening(batch: Batch, matrix: Blocks): Call[] {
    return this.#byColour(batch, stiffen, { matrix });
  }

  protected straining(batch: Batch, fluxes: DeviceArray): Call {
    return call(strain, { ...this.runOf(batch), unknowns: this.unknowns, fluxes });
  }

  protected balancing(batch: Batch, fluxes: DeviceArray): Call[] {
    const shares = batch.tables.loadShares;
    return this.#byColour(batch, balance, { sums: this.forces, fluxes, shares });
  }

  #withFluxes(scale: number, calls: (batch: Batch, fluxes: DeviceArray) => Call[]): Promise<void> {
    const { fluxes } = this.#arrays;
    return this.sweep(this.loadSize / scale, (batch) => [
      this.straining(batch, fluxes),
      ...calls(batch, fluxes),
    ]);
  }

  /** Records each batch's points, and then makes these calls on them. */
  protected async sweep(
    loadFactor: number,
    calls: (batch: Batch) => Call[],
    batches = this.batches,
  ): Promise<void> {
    const { kindOf } = this.#arrays;
    const all = batches.flatMap((batch) => {
      const { functions, weights, hourglass } = batch.tables;
      const run = { ...this.runOf(batch), positions: this.nodes };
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
    await this.setting.space.run(...all);
  }

  #byColour<More extends object>(batch: Batch, step: Step<Run & More>, more: More): Call[] {
    return batch.group.colours
      .map((colour) => common(colour, batch.span))
      .filter(({ length }) => length > 0)
      .map((span) => call(step, { ...this.runOf(batch, span), ...more }));
  }

  protected runOf({ group, span: whole }: Batch, { start, length } = whole): Run {
    const { nodes, points } = this.setting.elementOf(group.type);
    return {
      idealisation: idealisations.indexOf(this.setting.model.analysis.idealisation ?? 'solid'),
      width: this.width,
      nodes,
      points,
      firstElement: start,
      firstNode: this.setting.layout.connectivity.indices[start],
      firstRecord: start - whole.start,
      count: length,
      collapsed: group.collapsed,
      connectivity: this.#connectivity.indices,
      records: this.#arrays.records,
    };
  }
}

function recordValues({ nodes, points }: Element): number {
  return points * (FIRST_GRADIENT + 3 * nodes);
}
