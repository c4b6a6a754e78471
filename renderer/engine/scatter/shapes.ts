import { call, type Call, type DeviceArray, type Step, type Workspace } from '../workspace.ts';
import { LIMITS, termsOf, WEIGHTS, type Fit } from './fit.ts';
import type { Neighbourhoods } from './neighbours.ts';
import { groupsFor, shaderIn, type Batch, type Dimension } from './places.ts';

/** The planes of a survey: two distances, and the number of terms that were dropped or faded. */
export const SURVEY = { nearest: 0, reach: 1, dropped: 2, planes: 3 };

/** The shape functions of a batch's queries, laid out as their `Neighbourhoods` are. */
export interface Shapes {
  functions: DeviceArray;
  /** Their full derivatives, like the offsets. */
  slopes?: DeviceArray;
  /** At `[plane * stride + query]`. */
  survey: DeviceArray;
}

export interface Shaping extends Shapes {
  axes: Dimension;
  offsets: DeviceArray;
  batch: Batch;
  fit: Fit;
}

export function shapesShader(axes: Dimension, fit: Fit, hasSlopes: boolean) {
  const conditions = {
    ORTHOGONAL: fit.method === 'orthogonal',
    INTERPOLATING: fit.method === 'interpolating',
    SLOPES: hasSlopes,
  };
  const constants = { TERMS: termsOf(axes, fit.degree), WEIGHT: WEIGHTS.indexOf(fit.weight) };
  return shaderIn(axes, 'shapes', conditions, { ...LIMITS, ...constants });
}

const shape: Step<Shaping> = {
  twin: ['scatter/shapes', 'shape'],
  reads: ({ axes, fit, batch }) =>
    (8 + termsOf(axes, fit.degree) ** 2 / 2) * fit.neighbours * batch.count,
  dispatches: (bound) => [
    {
      shader: shapesShader(bound.axes, bound.fit, !!bound.slopes),
      groups: groupsFor(bound.batch),
      bound,
    },
  ],
};

export function shapesIn(space: Workspace, lists: Neighbourhoods, hasSlopes: boolean): Shapes {
  const length = (lists.nearest - 1) * lists.stride;
  return {
    functions: space.array('shape functions', 'narrow', length),
    slopes: hasSlopes ? space.array('their slopes', 'narrow', lists.axes * length) : undefined,
    survey: space.array('survey', 'narrow', SURVEY.planes * lists.stride),
  };
}

export function releaseShapes(space: Workspace, { functions, slopes, survey }: Shapes): void {
  space.release(functions, slopes, survey);
}

/** The fit may take fewer neighbours than the lists have. */
export function findShapes(
  { axes, offsets }: Neighbourhoods,
  batch: Batch,
  fit: Fit,
  shapes: Shapes,
): Call {
  return call(shape, { ...shapes, axes, offsets, batch, fit });
}
