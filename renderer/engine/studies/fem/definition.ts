import { InputError } from '../../errors.ts';
import { integerList, numberList } from '../../formats/growing-list.ts';
import {
  type Analysis,
  type AtNodes,
  type FaceLoad,
  type LoadStep,
  type Physics,
  type Property,
  type Vector,
} from '../../mesh/analysis.ts';
import { eachFacePoint } from '../../mesh/face-points.ts';
import { dimensionOf } from '../../mesh/mesh.ts';
import type { LoadedMesh, MeshModel } from '../../models/mesh-model.ts';
import { checkDefinition, physicsIn } from './definition-check.ts';
import type { LoadEntry, MaterialEntry, SupportEntry } from './entries.ts';
import type { Parameters } from './parameters.ts';
import { Regions } from './regions.ts';

/** The file's own analysis, with whatever the parameters replace. */
export function analysisFor(model: LoadedMesh, parameters: Parameters): Analysis {
  checkDefinition(model, parameters);
  const { idealisation, materials, supports, loads } = parameters;
  if (!(idealisation ?? materials ?? supports ?? loads)) return model.analysis;
  const { mesh } = model;
  const regions = new Regions(mesh);
  const analysis: Analysis = {
    ...model.analysis,
    idealisation: idealisation ?? model.analysis.idealisation,
    ...(materials && materialsFrom(materials, regions)),
  };
  if (!supports && !loads) return analysis;
  if (analysis.frames.length > 0 && analysis.equations.length > 0) {
    throw new InputError(
      `${model.source.file} has equations and local axes, so its supports and loads must be given in the deck.`,
    );
  }
  const steps = stepsFrom({ mesh, analysis }, supports ?? [], loads ?? [], regions);
  return { ...analysis, frames: [], ...steps };
}

function materialsFrom(
  entries: MaterialEntry[],
  regions: Regions,
): Pick<Analysis, 'materials' | 'sections'> {
  const constant = (...values: (number | undefined)[]): Property | undefined =>
    values.every((value) => value !== undefined) ? [{ temperature: 0, values }] : undefined;
  const sections = entries.map(({ on, thickness = 1 }, material) => ({
    elements: regions.find('elements', on, `materials[${material}]`),
    material,
    thickness,
  }));
  const isEverywhere = ({ material }: { material: number }) => entries[material].on === undefined;
  return {
    materials: entries.map(({ name, on, conductivity: k, ...given }, index) => ({
      name: name ?? (typeof on === 'string' ? on : `Material-${index + 1}`),
      elastic: constant(given.youngsModulus, given.poissonsRatio),
      density: constant(given.density),
      expansion: constant(given.expansion),
      conductivity: constant(...(Array.isArray(k) ? k : [k, k, k])),
    })),
    // One for everywhere is what the others leave, wherever it stands.
    sections: sections.sort((a, b) => Number(isEverywhere(b)) - Number(isEverywhere(a))),
  };
}

class NodalValues {
  readonly #nodes = integerList();
  readonly #axes = integerList();
  readonly #values = numberList();

  add(nodes: Uint32Array, axis: number, value: number | undefined): void {
    for (let i = 0; value !== undefined && i < nodes.length; i++) {
      this.#nodes.push(nodes[i]);
      this.#axes.push(axis);
      this.#values.push(value);
    }
  }

  get all(): AtNodes {
    return { nodes: this.#nodes.copy(), axes: this.#axes.copy(), values: this.#values.copy() };
  }
}

function stepsFrom(
  model: MeshModel,
  supports: SupportEntry[],
  loads: LoadEntry[],
  regions: Regions,
): Pick<Analysis, 'steps' | 'initialTemperatures'> {
  const dimension = dimensionOf(model.mesh);
  const [held, heated, forces] = [new NodalValues(), new NodalValues(), new NodalValues()];
  supports.forEach(({ on, fixed, ux, uy, uz, temperature }, index) => {
    const nodes = regions.find('nodes', on, `supports[${index}]`);
    [ux, uy, uz]
      .slice(0, dimension)
      .forEach((value, axis) => held.add(nodes, axis, value ?? (fixed && 0)));
    heated.add(nodes, 0, temperature);
  });
  loads.forEach(({ on, nodalForce }, index) => {
    const nodes = nodalForce && regions.find('nodes', on, `loads[${index}]`);
    for (let axis = 0; nodes && axis < dimension; axis++)
      forces.add(nodes, axis, nodalForce[axis] || undefined);
  });
  const spread = (physics: Physics) => {
    const all = loads.map((load, i) => spreadLoads(model, load, regions, `loads[${i}]`, physics));
    return {
      faceLoads: all.flatMap(({ faceLoads }) => faceLoads),
      bodyLoads: all.flatMap(({ bodyLoads }) => bodyLoads),
    };
  };

  const wanted = physicsIn([...supports, ...loads]);
  const { initialTemperatures, temperatures } = temperaturesFrom(model, loads, regions);
  const steps: LoadStep[] = [];
  if (wanted.heat) {
    const nodal = { fixed: heated.all, nodalLoads: new NodalValues().all };
    steps.push({ name: 'Heat', physics: 'heat', ...nodal, ...spread('heat') });
  }
  if (wanted.elasticity) {
    const nodal = { fixed: held.all, nodalLoads: forces.all };
    const thermal = wanted.heat ? { heatStep: 0 } : { temperatures };
    const physics = 'elasticity';
    steps.push({ name: 'Static', physics, ...nodal, ...spread(physics), ...thermal });
  }
  return { steps, initialTemperatures };
}

function spreadLoads(
  model: MeshModel,
  load: LoadEntry,
  regions: Regions,
  entry: string,
  physics: Physics,
): Pick<LoadStep, 'faceLoads' | 'bodyLoads'> {
  const { on, pressure, traction, force, gravity, spin, flux, film, source } = load;
  const { faceLoads, bodyLoads }: ReturnType<typeof spreadLoads> = { faceLoads: [], bodyLoads: [] };
  const elements = () => regions.find('elements', on, entry);
  const onFaces = (kind: FaceLoad['kind'], each: number[]) => {
    const faces = regions.find('faces', on, entry);
    const values = new Float64Array(each.length * faces.length).map(
      (_, i) => each[i % each.length],
    );
    faceLoads.push({ kind, faces, values });
  };
  if (physics === 'heat') {
    if (flux !== undefined) onFaces('flux', [flux]);
    if (film) onFaces('film', [film.temperature, film.coefficient]);
    if (source !== undefined)
      bodyLoads.push({ kind: 'source', elements: elements(), power: source });
    return { faceLoads, bodyLoads };
  }
  if (pressure !== undefined) onFaces('pressure', [pressure]);
  if (traction) onFaces('traction', inSpace(traction));
  if (force) {
    let area = 0;
    eachFacePoint(model, regions.find('faces', on, entry), (point) => (area += point.area));
    if (!(area > 0)) throw new InputError(`${entry}.on: these faces have no area.`);
    onFaces('traction', inSpace(force, area));
  }
  if (gravity)
    bodyLoads.push({ kind: 'gravity', elements: elements(), acceleration: inSpace(gravity) });
  if (spin) {
    bodyLoads.push({
      kind: 'spin',
      elements: elements(),
      speedSquared: spin.speed ** 2,
      point: inSpace(spin.point ?? [0, 0]),
      axis: inSpace(spin.axis, Math.hypot(...spin.axis)),
    });
  }
  return { faceLoads, bodyLoads };
}

/** Rises add up, on top of the temperatures at which there is no strain. */
function temperaturesFrom(
  { mesh, analysis }: MeshModel,
  loads: LoadEntry[],
  regions: Regions,
): Pick<Analysis, 'initialTemperatures'> & Pick<LoadStep, 'temperatures'> {
  let { initialTemperatures } = analysis;
  const nodes = regions.find('nodes', undefined, '');
  const initial = new Float64Array(nodes.length);
  const own = analysis.initialTemperatures;
  own?.nodes.forEach((node, i) => (initial[node] = own.values[i]));
  loads.forEach(({ on, stressFreeTemperature }, index) => {
    if (stressFreeTemperature === undefined) return;
    for (const node of regions.find('nodes', on, `loads[${index}]`))
      initial[node] = stressFreeTemperature;
    initialTemperatures = { nodes, values: initial };
  });
  if (loads.every(({ temperatureRise }) => temperatureRise === undefined))
    return { initialTemperatures };
  const values = initial.slice();
  loads.forEach(({ on, temperatureRise: rise }, index) => {
    if (rise === undefined) return;
    const { atOrigin = 0, gradient } =
      typeof rise === 'number' ? { atOrigin: rise, gradient: [] } : rise;
    for (const node of regions.find('nodes', on, `loads[${index}]`)) {
      values[node] += atOrigin;
      for (let axis = 0; axis < gradient.length; axis++)
        values[node] += gradient[axis] * mesh.coordinates[3 * node + axis];
    }
  });
  return { initialTemperatures, temperatures: { nodes, values } };
}

function inSpace([x, y, z = 0]: number[], divisor = 1): Vector {
  return [x / divisor, y / divisor, z / divisor];
}
