import { dimensionOf } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { cloudShaders } from '../../scatter/cloud.ts';
import type { Fit } from '../../scatter/fit.ts';
import { offsetsShader } from '../../scatter/neighbours.ts';
import { shapesShader } from '../../scatter/shapes.ts';
import { layoutOf } from '../fem/solver/layout.ts';
import type { Method } from '../fem/solver/method.ts';
import type { RunContext } from '../study.ts';
import { cellOf } from './cells.ts';
import { MeshfreeDomain } from './domain.ts';
import { findingsOf } from './findings.ts';
import { CELL_SHADERS } from './kernels.ts';
import { writeShapeFunctions } from './matrices.ts';
import { USUAL_NEIGHBOURS, type Parameters } from './parameters.ts';
import { SAMPLING_SHADERS } from './sampling.ts';

/** The most values in the arrays of a batch. This keeps its assembly short, on a small GPU too. */
const BATCH_VALUES = 2 ** 24;
/** A cell is taken to have no more nodes than this many fits have, nor samples than this many times its points. */
const [FITS_PER_CELL, SAMPLES_PER_POINT] = [4, 7];
/** A gain that fades no term. A faded fit is not exact for its polynomials, so fits are vetted whole instead. */
const UNFADED = 1e6;

export function elementFree(
  { mesh, analysis }: MeshModel,
  parameters: Parameters,
  { outputs }: RunContext,
): Method {
  const dimension = dimensionOf(mesh) === 2 ? 2 : 3;
  const { degree, neighbours = USUAL_NEIGHBOURS[dimension][degree] } = parameters;
  // Functions that interpolate make each unknown a true displacement, and keep the matrix well conditioned.
  const fit: Fit = {
    method: 'interpolating',
    weight: 'wendland',
    degree,
    neighbours,
    gain: UNFADED,
  };
  let domain: MeshfreeDomain;
  return {
    elementOf: cellOf,
    shaders: [
      ...cloudShaders(dimension),
      offsetsShader(dimension),
      shapesShader(dimension, fit, true),
      ...SAMPLING_SHADERS,
      ...CELL_SHADERS,
    ],
    layoutOf(_, space) {
      const cells = Array.from(new Set(mesh.elementTypes), cellOf);
      const fitting = cells.map(({ nodes, points }) => {
        const perPoint = 4 * (neighbours + nodes) * points;
        return Math.min(
          Math.min(BATCH_VALUES, space.capacity('wide')) / (FITS_PER_CELL * perPoint),
          space.capacity('narrow') / (SAMPLES_PER_POINT * perPoint),
        );
      });
      return layoutOf(mesh, Math.max(1, Math.floor(Math.min(...fitting))));
    },
    doubtful: () => [],
    domainOf: (setting, properties, step) =>
      (domain = new MeshfreeDomain(setting, properties, step, fit)).open(properties),
    async report(step) {
      if (parameters.shapeFunctions === 'write' && step === analysis.steps.at(-1))
        await writeShapeFunctions(mesh, domain.cellPoints(), outputs);
      return findingsOf(analysis, step, domain.tally);
    },
  };
}
