import type { PointsInfo } from '../../models/points-model.ts';
import { counted, formatNumber } from '../../wording.ts';
import { usualColumn } from './columns.ts';
import { marginOf } from './coverage.ts';
import { boundsOf, type Bounds } from './lattice.ts';
import { parametersSchema, type Parameters } from './parameters.ts';
import type { Plan } from './plan.ts';
import type { Tally } from './tally.ts';

type Note = string | false | undefined;

const FOR_SOLIDS = ['verticalScale', 'dip', 'cellHeight', 'zRange'] as const;
const FOR_GRIDS = ['xRange', 'yRange', 'zRange', 'cellHeight'] as const;

export function notesOf(
  table: PointsInfo,
  plan: Plan,
  tallies: Tally[],
  parameters: Parameters,
): string[] {
  return [
    ...onCoordinates(table, plan, parameters),
    onUnused(plan, parameters),
    ...onTarget(table, plan),
    ...tallies.flatMap((tally) =>
      onField(table, plan, tally).map((note) => note && `"${tally.verdict.field.name}": ${note}`),
    ),
  ].filter((note) => typeof note === 'string');
}

function onCoordinates(table: PointsInfo, { mapping }: Plan, { coordinates }: Parameters): Note[] {
  const { axes, values, inDegrees } = mapping;
  const height = usualColumn(table, 2);
  const [[west, east], [south, north]] = boundsOf(table, axes);
  const mayBeDegrees =
    Math.max(-west, east) <= 180 &&
    Math.max(-south, north) <= 90 &&
    Math.max(east - west, north - south) < Math.max(south, -north) / 2;
  return [
    ...mapping.notes,
    inDegrees &&
      'x and y are longitude and latitude, so distances and gradients are in metres on the ground.',
    !inDegrees &&
      mayBeDegrees &&
      coordinates === 'auto' &&
      !table.reference &&
      'x and y are taken as lengths. If they are longitude and latitude, give --coordinates degrees.',
    height === axes[1] + 1 &&
      ![...axes, ...values].includes(height) &&
      `The fit is in 2D. For one in 3D, name the column "${table.columns[height].name}" with --z.`,
  ];
}

function onUnused({ frame, lattice }: Plan, parameters: Parameters): Note {
  const defaults = parametersSchema.parse({});
  const keys = new Set([...(frame.axes === 2 ? FOR_SOLIDS : []), ...(lattice ? [] : FOR_GRIDS)]);
  const titles = [...keys]
    .filter((key) => parameters[key] !== defaults[key])
    .map((key) => parametersSchema.shape[key].meta()?.title?.toLowerCase());
  return (
    titles.length > 0 &&
    `A fit in ${frame.axes}D${lattice ? '' : ' with no grid'} has no use for: ${titles.join(', ')}.`
  );
}

function onTarget(table: PointsInfo, plan: Plan): Note[] {
  const { mapping, lattice, listed, strays, reference, target } = plan;
  return [
    lattice &&
      `The grid has ${lattice.counts.map(formatNumber).join(' × ')} cells of ${lattice.sides.map(formatNumber).join(' × ')}` +
        `${reference.crs ? `, in ${reference.crs.name}` : ', whose unit is taken to be the metre'}.`,
    strays &&
      `It does not stretch to ${counted(strays.count, 'point')} far from all the rest, as at ` +
        `x = ${strays.example[0]}, y = ${strays.example[1]}. --x-range and --y-range set what it covers.`,
    listed?.rows && 'Queries with a coordinate missing keep their rows, and have no value.',
    isApart(boundsOf(table, mapping.axes), target.bounds, mapping.inDegrees) &&
      `The ${listed ? 'queries' : 'cells'} all lie outside the points. Check that both have the same coordinates, in the same order.`,
  ];
}

function onField(table: PointsInfo, { lattice, mapping }: Plan, tally: Tally): Note[] {
  const { verdict, coverage, estimates, reduced, nodata, trimmed, min, max } = tally;
  const { field, points, check } = verdict;
  const range = `the data's ${formatNumber(field.min)} to ${formatNumber(field.max)}`;
  return [
    points < table.points &&
      `left out ${counted(table.points - points, 'row')} with no value or no place.`,
    !check && 'there are too few points to leave one out, so the fit is not checked.',
    check &&
      check.rows.length < points &&
      `the errors are those of ${formatNumber(check.rows.length)} points, spread through the file.`,
    reduced > 0.01 * estimates &&
      `at ${formatNumber(reduced)} of ${counted(estimates, 'place')}, the neighbours lie on a line or a plane, ` +
        'or far to one side, so the terms that they do not determine were faded or dropped. More neighbours may help, ' +
        'and so may --across-scale for survey lines or --vertical-scale for boreholes.',
    lattice &&
      Math.max(field.min - min, max - field.max) > marginOf(field) &&
      `the grid runs beyond ${range}, as a trend carries on past the points. Degree 0 stays within the data.`,
    nodata > trimmed &&
      `no value at ${counted(nodata - trimmed, 'place')} further than ${formatNumber(coverage.maxDistance ?? 0)}` +
        `${mapping.inDegrees ? ' m' : ''} from every point. --max-distance sets that.`,
    trimmed > 0 &&
      `no value at ${counted(trimmed, 'place')} away from the points, where a trend runs well beyond ${range} or is not determined. ` +
        'With --max-distance they are kept.',
  ];
}

function isApart(a: Bounds, b: Bounds, inDegrees: boolean): boolean {
  return a.some(([low, high], axis) => {
    const margin = high - low;
    return (
      !(inDegrees && axis === 0) &&
      margin > 0 &&
      (b[axis][0] > high + margin || b[axis][1] < low - margin)
    );
  });
}
