import { sum } from 'd3-array';
import type { LoadStep } from '../../mesh/analysis.ts';
import { nodeLabel } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Findings } from '../study.ts';
import type { Parameters } from './parameters.ts';
import { sizesOf, type Solution } from './solution.ts';
import type { Outcome } from './solver/steps.ts';

/** The rows of the total loads. */
export const NET_HEAT = 'Net heat in, by sources and faces';
export const loadAlong = (axis: number) => `Load along ${'xyz'[axis]}`;

/** Why a step has no answer, if it has none. */
export function failureOf(
  step: LoadStep,
  { stop, iterations, residual }: Outcome,
  { preconditioner }: Parameters,
): string | undefined {
  if (stop === 'converged' || stop === 'floor') return undefined;
  const advice =
    preconditioner === 'diagonal'
      ? 'Choose the multigrid preconditioner.'
      : 'The part may be nearly free to move, or its stiffnesses too far apart.';
  return `${step.name} did not converge: after ${counted(iterations, 'iteration')} the relative residual is ${formatNumber(residual)}. ${advice}`;
}

export function findingsOf(
  { mesh, analysis }: MeshModel,
  step: LoadStep,
  outcome: Outcome,
  { unknowns, fluxes, reactions }: Solution,
): Findings {
  const row = (quantity: string, value: number, where: string | null = null) => ({
    step: step.name,
    quantity,
    value,
    where,
  });
  // A node that only equations have may stand for anything.
  const isOfPart = new Uint8Array(mesh.nodeIds.length);
  for (let k = 0; k < mesh.elementNodes.length; k++) isOfPart[mesh.elementNodes[k]] = 1;
  const extreme = (quantity: string, values: Float64Array, sign = 1) => {
    let [node] = mesh.elementNodes;
    for (let other = 0; other < values.length; other++)
      if (isOfPart[other] && sign * values[other] > sign * values[node]) node = other;
    return row(quantity, values[node], `node ${nodeLabel(mesh, node)}`);
  };
  const isHeat = step.physics === 'heat';
  // Radial forces cancel around the axis.
  const axes = isHeat
    ? [0]
    : analysis.idealisation === 'axisymmetric'
      ? [1]
      : analysis.idealisation === 'solid'
        ? [0, 1, 2]
        : [0, 1];
  const taken = reactions.values.map((values) => sum(values));
  const scale = Math.max(Math.hypot(...axes.map((axis) => outcome.load[axis])), outcome.force);
  const gap = Math.hypot(...axes.map((axis) => outcome.load[axis] + taken[axis]));
  // Where the loads balance themselves, all the forces are rounding.
  const imbalance = gap > outcome.rounding ? gap / scale : 0;
  // What is left of a total that cancels is only rounding.
  const total = (value: number) =>
    Math.abs(value) < Math.max(1e-7 * outcome.force, outcome.rounding) ? 0 : value;
  const totals = axes.flatMap((axis) => [
    row(isHeat ? NET_HEAT : loadAlong(axis), total(outcome.load[axis])),
    row(
      isHeat ? 'Net heat in, at fixed temperatures' : `Reaction along ${'xyz'[axis]}`,
      total(taken[axis]),
    ),
  ]);
  const extremes = isHeat
    ? [
        extreme('Highest temperature', unknowns[0]),
        extreme('Lowest temperature', unknowns[0], -1),
        extreme('Largest heat flux', sizesOf(fluxes)),
        row(
          'Heat entering at fixed temperatures',
          total(sum(reactions.values[0], (value) => Math.max(value, 0))),
        ),
      ]
    : [
        extreme('Largest displacement', sizesOf(unknowns)),
        extreme('Largest von Mises stress', sizesOf(fluxes)),
      ];

  const notes = [];
  if (outcome.isFactored)
    notes.push(
      `${step.name}: multigrid was slow on this part, so elimination on the CPU finished it.`,
    );
  if (outcome.stop === 'floor')
    notes.push(
      `${step.name}: rounding keeps the residual at ${formatNumber(outcome.residual)}. The answer was refined until it stopped changing.`,
    );
  if (imbalance > 1e-4 && analysis.equations.length > 0)
    notes.push(
      `${step.name}: the equations carry part of the load, so the reactions alone do not balance it.`,
    );
  return {
    results: [
      ...extremes,
      ...totals,
      row('Imbalance, relative', imbalance),
      row('Unknowns', outcome.free),
      row('Iterations', outcome.iterations),
      row('Residual, relative', outcome.residual),
    ],
    notes,
  };
}
