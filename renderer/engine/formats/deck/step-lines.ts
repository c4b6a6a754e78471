import type { AtNodes, FaceLoad, LoadStep, Temperatures } from '../../mesh/analysis.ts';
import { eachFacePoint } from '../../mesh/face-points.ts';
import { dimensionOf } from '../../mesh/mesh.ts';
import { dot, unit, vectorAt } from '../../mesh/vectors.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { axesIn } from '../../studies/fem/frames.ts';
import { numbers, type Numbering } from './numbering.ts';

/** A step that keeps no support or load from the one before. `loaded` names the set of each body load. */
export function* stepLines(
  model: MeshModel,
  step: LoadStep,
  numbering: Numbering,
  loaded: string[],
): Generator<string> {
  const isHeat = step.physics === 'heat';
  function* atNodes({ nodes, axes, values }: AtNodes, isRange: boolean) {
    for (let i = 0; i < nodes.length; i++) {
      const freedom = isHeat ? 11 : axes[i] + 1;
      const range = isRange ? `${freedom}, ${freedom}` : freedom;
      yield `${numbering.nodes[nodes[i]]}, ${range}, ${numbers(values[i])}`;
    }
  }
  const ofKind = (kind: FaceLoad['kind']) => step.faceLoads.filter((load) => load.kind === kind);

  yield `*STEP, NAME=${numbering.safeName('steps', step.name)}`;
  yield* isHeat ? ['*HEAT TRANSFER, STEADY STATE', '1., 1.'] : ['*STATIC'];
  yield '*BOUNDARY, OP=NEW';
  yield* atNodes(step.fixed, true);
  yield isHeat ? '*CFLUX, OP=NEW' : '*CLOAD, OP=NEW';
  yield* atNodes(step.nodalLoads, false);
  for (const traction of ofKind('traction')) yield* atNodes(forcesOf(model, traction), false);
  yield isHeat ? '*DFLUX, OP=NEW' : '*DLOAD, OP=NEW';
  for (const { faces, values } of ofKind(isHeat ? 'flux' : 'pressure'))
    for (let i = 0; i < faces.length; i++)
      yield `${numbering.face(faces[i], isHeat ? 'S' : 'P')}, ${numbers(values[i])}`;
  for (const [i, load] of step.bodyLoads.entries()) {
    if (load.kind === 'source') yield `${loaded[i]}, BF, ${numbers(load.power)}`;
    else if (load.kind === 'spin')
      yield `${loaded[i]}, CENTRIF, ${numbers(load.speedSquared, ...load.point, ...load.axis)}`;
    else if (load.acceleration.some(Boolean))
      yield `${loaded[i]}, GRAV, ${numbers(Math.hypot(...load.acceleration), ...unit(load.acceleration))}`;
  }
  if (isHeat) {
    yield '*FILM, OP=NEW';
    for (const [face, film] of mergedFilms(ofKind('film')))
      yield `${numbering.face(face, 'F')}, ${numbers(...film)}`;
  } else if (isThermal(model)) {
    // OP=NEW would also drop what a heat step left.
    if (step.heatStep === undefined) yield '*TEMPERATURE, OP=NEW';
    else if (step.temperatures) yield '*TEMPERATURE';
    if (step.temperatures) yield* temperatureLines(step.temperatures, numbering);
  }
  yield* ['*NODE FILE', isHeat ? 'NT, RFL' : 'U, RF', '*EL FILE', isHeat ? 'HFL' : 'S'];
  yield '*END STEP';
}

export function isThermal({ analysis: { initialTemperatures, steps } }: MeshModel): boolean {
  return (
    initialTemperatures !== undefined ||
    steps.some(({ physics, temperatures }) => physics === 'heat' || temperatures)
  );
}

export function* temperatureLines({ nodes, values }: Temperatures, numbering: Numbering) {
  for (let i = 0; i < nodes.length; i++)
    yield `${numbering.nodes[nodes[i]]}, ${numbers(values[i])}`;
}

/** CalculiX has no tractions. f = ∫ N t dA, in each node's own axes. */
function forcesOf(model: MeshModel, { faces, values }: FaceLoad): AtNodes {
  const forces = new Map<number, number[]>();
  eachFacePoint(model, faces, ({ index, nodes, shares, area }) => {
    const traction = vectorAt(values, index);
    nodes.forEach((node, k) => {
      const force = forces.get(node) ?? [0, 0, 0];
      for (let axis = 0; axis < 3; axis++) force[axis] += shares[k] * area * traction[axis];
      forces.set(node, force);
    });
  });
  const [axisOf, dimension] = [axesIn(model, 'elasticity'), dimensionOf(model.mesh)];
  const terms = [...forces]
    .flatMap(([node, force]) =>
      Array.from({ length: dimension }, (_, axis) => [node, axis, dot(force, axisOf(node, axis))]),
    )
    .filter(([, , value]) => value !== 0);
  return {
    nodes: Uint32Array.from(terms, ([node]) => node),
    axes: Uint32Array.from(terms, ([, axis]) => axis),
    values: Float64Array.from(terms, ([, , value]) => value),
  };
}

/** CalculiX keeps one film on a face. Several are one with h = Σ h and a sink at Σ h T / Σ h. */
function mergedFilms(films: FaceLoad[]): Map<number, [sink: number, coefficient: number]> {
  const merged: ReturnType<typeof mergedFilms> = new Map();
  for (const { faces, values } of films) {
    faces.forEach((face, i) => {
      const [sink, coefficient] = values.subarray(2 * i, 2 * i + 2);
      const [otherSink, other] = merged.get(face) ?? [0, 0];
      const sum = coefficient + other;
      merged.set(face, [other ? (coefficient * sink + other * otherSink) / sum : sink, sum]);
    });
  }
  return merged;
}
