import type { Analysis, LoadStep } from '../../mesh/analysis.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Findings } from '../study.ts';

/** Counts of integration points. */
export interface Tally {
  points: number;
  /** Their nodes gave no sound fit. */
  plain: number;
  /** Their fit lacks a term of its degree. */
  reduced: number;
}

/** A few poor fits, as in corners, do no harm. More than this share of the points may. */
const MANY = 0.1;
/** Above this Poisson's ratio, a coarse model locks. */
const INCOMPRESSIBLE = 0.49;

export function findingsOf(
  { idealisation, materials, sections }: Analysis,
  { name }: LoadStep,
  { points, plain, reduced }: Tally,
): Findings {
  const share = (count: number) =>
    `${counted(count, 'integration point')} of ${formatNumber(points)}`;
  const notes = [];
  if (plain > 0)
    notes.push(
      `${name}: the nodes around ${share(plain)} are too few or too uneven for a fit, so those take their cell's own shape functions.`,
    );
  if (plain + reduced > MANY * points)
    notes.push(
      `${name}: the answer may be far too stiff, since there is no fit of the full degree at ${share(plain + reduced)}. Put at least three nodes through each thickness, and grade the mesh gently.`,
    );
  const rubbery = materials.filter(
    ({ elastic = [] }, index) =>
      elastic.some(({ values: [, ratio] }) => ratio > INCOMPRESSIBLE) &&
      sections.some(({ material }) => material === index),
  );
  if (idealisation !== 'plane-stress')
    for (const material of rubbery)
      notes.push(
        `${name}: the answer may be too stiff, since ${material.name} is nearly incompressible. Compare it with a finer mesh, or with quadratic finite elements.`,
      );
  const counts = {
    'Integration points': points,
    'Points with no fit': plain,
    'Points with a reduced fit': reduced,
  };
  return {
    results: Object.entries(counts).map(([quantity, value]) => ({
      step: name,
      quantity,
      value,
      where: null,
    })),
    notes,
  };
}
