import type { PointsInfo } from '../../models/points-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Outputs } from '../outputs.ts';
import type { Findings } from '../study.ts';
import { usualColumn } from './columns.ts';
import { boundsOf } from './lattice.ts';
import { writeTable, type Column } from './listed.ts';
import type { Parameters } from './parameters.ts';
import type { Plan } from './plan.ts';
import { coordinatesOf } from './sites.ts';
import type { Tally } from './tally.ts';
import type { Verdict } from './validation.ts';

export function resultOf(tally: Tally): Findings['results'][number] {
  const { verdict, estimates, reduced, nodata, maxDistance } = tally;
  const { field, points, fit, check } = verdict;
  return {
    column: field.name,
    points,
    degree: fit.degree,
    neighbours: fit.neighbours,
    rmse: check?.rmse ?? null,
    mae: check?.mae ?? null,
    bias: check?.bias ?? null,
    estimates,
    min: estimates > 0 ? tally.min : null,
    max: estimates > 0 ? tally.max : null,
    reduced,
    nodata,
    maxDistance: maxDistance ?? null,
    gain: fit.gain,
  };
}

export function notesOf(
  table: PointsInfo,
  plan: Plan,
  tallies: Tally[],
  parameters: Parameters,
): string[] {
  const { mapping, lattice, listed, reference, target } = plan;
  const { axes, values, inDegrees } = mapping;
  const nameOf = (place: number) => `"${table.columns[place].name}"`;
  const height = usualColumn(table, 2);
  const [[west, east], [south, north]] = boundsOf(table, axes);
  const mayBeDegrees =
    Math.max(-west, east) <= 180 &&
    Math.max(-south, north) <= 90 &&
    Math.max(east - west, north - south) < Math.max(south, -north) / 2;
  const notes = [
    ...mapping.notes,
    inDegrees &&
      'x and y are longitude and latitude, so distances and gradients are in metres on the ground.',
    !inDegrees &&
      mayBeDegrees &&
      parameters.coordinates === 'auto' &&
      !table.reference &&
      'x and y are taken as lengths. If they are longitude and latitude, set the coordinates to degrees.',
    height === axes[1] + 1 &&
      ![...axes, ...values].includes(height) &&
      `The fit is in 2D. For one in 3D, give ${nameOf(height)} as z.`,
    lattice &&
      `The grid has ${lattice.counts.map(formatNumber).join(' × ')} cells of ${lattice.sides.map(formatNumber).join(' × ')}` +
        `${reference.crs ? `, in ${reference.crs.name}` : ', whose unit is taken to be the metre'}.`,
    listed?.rows && 'Queries with a coordinate missing keep their rows, and have no value.',
    listed &&
      isApart(boundsOf(table, axes), target.bounds, inDegrees) &&
      'The queries all lie outside the points. Check that both have the same coordinates, in the same order.',
  ];
  for (const { verdict, estimates, reduced, nodata, maxDistance, min, max } of tallies) {
    const { field, points, check } = verdict;
    const about = (words: string) => `"${field.name}": ${words}`;
    notes.push(
      points < table.points &&
        about(`left out ${counted(table.points - points, 'row')} with no value or no place.`),
      !check && about('there are too few points to leave one out, so the fit is not checked.'),
      check &&
        check.rows.length < points &&
        about(
          `the errors are those of ${formatNumber(check.rows.length)} points, spread through the file.`,
        ),
      reduced > 0.01 * estimates &&
        about(
          `at ${formatNumber(reduced)} of ${counted(estimates, 'place')}, the neighbours lie on a line or a plane, ` +
            'or far to one side, so the terms that they do not determine were faded or dropped. More neighbours, or a scale for distance, may help.',
        ),
      lattice &&
        Math.max(field.min - min, max - field.max) >
          0.1 * (field.max - field.min) + 1e-6 * Math.abs(field.max) &&
        about(
          `the grid runs beyond the data's ${formatNumber(field.min)} to ${formatNumber(field.max)}, as a trend carries on past the points. ` +
            'A smaller greatest distance trims that, and degree 0 stays within the data.',
        ),
      nodata > 0 &&
        about(
          `no value at ${counted(nodata, 'place')} further than ${formatNumber(maxDistance ?? 0)}` +
            `${inDegrees ? ' m' : ''} from every point. The greatest distance sets that.`,
        ),
    );
  }
  return notes.filter((note) => typeof note === 'string');
}

function isApart(a: number[][], b: number[][], inDegrees: boolean): boolean {
  return a.some(([low, high], axis) => {
    const margin = high - low;
    return (
      !(inDegrees && axis === 0) &&
      margin > 0 &&
      (b[axis][0] > high + margin || b[axis][1] < low - margin)
    );
  });
}

/** Both tables have the rows of one field after another. */
export async function writeChecks(
  outputs: Outputs,
  { naming, frame }: Plan,
  verdicts: Verdict[],
): Promise<void> {
  const write = async (
    name: string,
    partsOf: (verdict: Verdict) => Record<string, ArrayLike<number>>,
  ) => {
    const parts = verdicts.map(partsOf);
    const lengths = parts.map((part) => Object.values(part).at(0)?.length ?? 0);
    const first = parts.find((_, field) => lengths[field] > 0);
    if (!first) return;
    const joined = (listOf: (field: number) => ArrayLike<number>) => {
      const values = new Float64Array(lengths.reduce((sum, length) => sum + length));
      lengths.reduce((at, length, field) => {
        if (length > 0) values.set(listOf(field), at);
        return at + length;
      }, 0);
      return values;
    };
    const columns: Column[] = Object.keys(first).map((heading) => ({
      heading,
      values: joined((field) => parts[field][heading]),
    }));
    const fields = joined((field) => new Float64Array(lengths[field]).fill(field));
    await writeTable(outputs, name, [
      { heading: 'column', labels: naming.safe, values: fields },
      ...columns,
    ]);
  };
  await write('residuals', ({ check }) => {
    if (!check) return {};
    const { rows, sites, observed, predicted } = check;
    const places = coordinatesOf(sites).slice(0, frame.axes);
    return {
      row: rows.map((row) => row + 1),
      ...Object.fromEntries(places.map((values, axis) => ['xyz'[axis], values])),
      observed,
      predicted,
      residual: observed.map((value, i) => value - predicted[i]),
    };
  });
  await write('choices', ({ tried }) => {
    const keys = ['degree', 'neighbours', 'rmse', 'mae', 'bias'] as const;
    return Object.fromEntries(keys.map((key) => [key, tried.map((own) => own[key])]));
  });
}
