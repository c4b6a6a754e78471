import {
  sectionsOf,
  type BodyLoad,
  type LoadStep,
  type Material,
  type Property,
} from '../../../mesh/analysis.ts';
import type { Elements } from '../../../mesh/elements.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';

/**
 * What elements need of a material: λ, μ, the stress of restrained expansion and the density, or else
 * the three conductivities and 1.
 */
export const CONSTANTS = 4;
/** A kind of element has those, then its thickness, and then its load for each unit of density, as b + B x by rows of 4. */
export const [THICKNESS, LOAD, KIND_SIZE] = [4, 5, 17];

export interface Properties {
  /** Each element's place among the kinds. */
  kindOf: Uint32Array;
  kinds: number[][];
  /** Where temperatures make them vary, it sets the constants at each point of an element. */
  atPoints?: (element: number, into: Float64Array, at: number) => void;
}

/** `temperatures` are those at the nodes, where a step of elasticity has any. */
export function propertiesOf(
  model: MeshModel,
  step: LoadStep,
  elementOf: Elements,
  temperatures?: { initial: Float64Array; final: Float64Array },
): Properties {
  const { mesh, analysis } = model;
  const isPlaneStress = analysis.idealisation === 'plane-stress';
  const sections = sectionsOf(analysis, mesh.elementIds.length);
  const materialOf = (section: number) => analysis.materials[analysis.sections[section].material];

  const setConstants = (
    material: Material,
    initial: number,
    final: number,
    into: number[] | Float64Array,
    at: number,
  ) => {
    const { elastic, expansion, expansionZero = 0, density, conductivity } = material;
    if (step.physics === 'heat') {
      for (let axis = 0; axis < 3; axis++) into[at + axis] = valueAt(conductivity, 0, axis);
      into[at + 3] = 1;
      return;
    }
    const modulus = valueAt(elastic, final, 0);
    const ratio = valueAt(elastic, final, 1);
    const strain =
      valueAt(expansion, final, 0) * (final - expansionZero) -
      valueAt(expansion, initial, 0) * (initial - expansionZero);
    const confined = modulus / (1 - (isPlaneStress ? 1 : 2) * ratio);
    into[at] = (confined * ratio) / (1 + ratio);
    into[at + 1] = modulus / (2 + 2 * ratio);
    into[at + 2] = confined * strain;
    into[at + 3] = valueAt(density, initial, 0);
  };

  // A section that later ones cover may have any values, so only those in use become kinds.
  const kinds: number[][] = [];
  const kindOf = new Uint32Array(sections.length);
  const places = new Int32Array(analysis.sections.length).fill(-1);
  for (let element = 0; element < sections.length; element++) {
    const section = sections[element];
    if (places[section] < 0) {
      const kind = new Array<number>(KIND_SIZE).fill(0);
      setConstants(materialOf(section), 0, 0, kind, 0);
      kind[THICKNESS] = analysis.idealisation?.startsWith('plane')
        ? analysis.sections[section].thickness
        : 1;
      places[section] = kinds.push(kind) - 1;
    }
    kindOf[element] = places[section];
  }
  for (const load of step.bodyLoads) {
    const [added, loaded] = [fieldOf(load), new Map<number, number>()];
    for (const element of load.elements) {
      const kind = kindOf[element];
      kindOf[element] =
        loaded.get(kind) ??
        kinds.push(kinds[kind].map((value, i) => value + (i < LOAD ? 0 : added[i - LOAD]))) - 1;
      loaded.set(kind, kindOf[element]);
    }
  }
  if (!temperatures) return { kindOf, kinds };

  const atPoints = (element: number, into: Float64Array, at: number) => {
    const { nodes, points, temperatureShares } = elementOf(mesh.elementTypes[element]);
    const start = mesh.elementStarts[element];
    for (let point = 0; point < points; point++) {
      let initial = 0;
      let final = 0;
      for (let node = 0; node < nodes; node++) {
        const share = temperatureShares[point * nodes + node];
        initial += share * temperatures.initial[mesh.elementNodes[start + node]];
        final += share * temperatures.final[mesh.elementNodes[start + node]];
      }
      setConstants(materialOf(sections[element]), initial, final, into, at + CONSTANTS * point);
    }
  };
  return { kindOf, kinds, atPoints };
}

/** A property that a material lacks is 0. */
function valueAt(property: Property | undefined, temperature: number, index: number): number {
  if (!property) return 0;
  let above = 0;
  while (above < property.length - 1 && property[above].temperature < temperature) above++;
  const high = property[above];
  if (above === 0 || temperature >= high.temperature) return high.values[index];
  const low = property[above - 1];
  const share = (temperature - low.temperature) / (high.temperature - low.temperature);
  return low.values[index] + share * (high.values[index] - low.values[index]);
}

/** b + B x, by rows of 4. */
export function fieldOf(load: BodyLoad): number[] {
  return [0, 1, 2].flatMap((i) => {
    if (load.kind === 'source') return [i === 0 ? load.power : 0, 0, 0, 0];
    if (load.kind === 'gravity') return [load.acceleration[i], 0, 0, 0];
    // ω² (I − a aᵀ) (x − point)
    const row = load.axis.map(
      (along, j) => load.speedSquared * (Number(i === j) - load.axis[i] * along),
    );
    return [-row.reduce((sum, value, j) => sum + value * load.point[j], 0), ...row];
  });
}
