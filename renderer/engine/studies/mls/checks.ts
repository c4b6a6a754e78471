import { InputError } from '../../errors.ts';
import type { MeshInfo } from '../../models/mesh-model.ts';
import type { PointsInfo } from '../../models/points-model.ts';
import { termsOf } from '../../scatter/fit.ts';
import type { Dimension } from '../../scatter/places.ts';
import { counted, formatNumber } from '../../wording.ts';
import { mappingOf, queryAxesOf } from './columns.ts';
import { boundsOf, latticeOf, mayWrap } from './lattice.ts';
import type { Parameters } from './parameters.ts';
import { mayHaveStrays } from './strays.ts';

const MAX_COLUMNS = 200;
const MAX_SHAPE_ENTRIES = 5e7;

interface Described {
  points: PointsInfo;
  at?: PointsInfo;
  mesh?: MeshInfo;
}

export function checkInterpolation({ points, at, mesh }: Described, parameters: Parameters): void {
  const mapping = mappingOf(points, parameters);
  const { axes, values, inDegrees } = mapping;
  const { degree, neighbours, choose, cell, shapes, acrossScale, dip } = parameters;
  if (values.length > MAX_COLUMNS)
    throw new InputError(`Values: a run may have ${MAX_COLUMNS} columns at most.`);
  for (const place of values) {
    const missing = Math.max(...[place, ...axes].map((own) => points.columns[own].missing));
    checkCount(points, place, points.points - missing, axes.length as Dimension, parameters);
  }
  const terms = termsOf(axes.length as Dimension, degree);
  if (choose === 'nothing' && neighbours < terms)
    throw new InputError(`Neighbours: degree ${degree} in ${axes.length}D needs ${terms} or more.`);
  if (inDegrees && (acrossScale !== 1 || dip !== 0))
    throw new InputError(
      'A scale across strike, or a dip, needs x and y on a plane and not in degrees.',
    );
  if ([at, mesh, cell].filter((target) => target !== undefined).length > 1)
    throw new InputError('Choose one of queries (--at), a mesh (--mesh) and a cell size (--cell).');
  if (at) queryAxesOf(at, points, mapping, parameters.queryColumns);
  const listed = at?.points ?? mesh?.nodes;
  // Only the points can show that a grid is smaller than their bounds.
  if (listed === undefined && !mayWrap(points, mapping) && !mayHaveStrays(points, axes))
    latticeOf(boundsOf(points, axes), points.points, mapping, parameters);
  if (shapes === 'no') return;
  if (listed === undefined || values.length > 1)
    throw new InputError(
      'Shape functions are written for one column of values, at queries or on a mesh.',
    );
  if (listed * neighbours > MAX_SHAPE_ENTRIES)
    throw new InputError(
      `Shape functions may have ${formatNumber(MAX_SHAPE_ENTRIES)} entries at most.`,
    );
}

/** The weights fall to nothing at the first point beyond the neighbours, and a choice leaves one more out. */
export function checkCount(
  { source, columns }: PointsInfo,
  column: number,
  count: number,
  dimension: Dimension,
  { choose, degree, neighbours }: Parameters,
): void {
  const terms = termsOf(dimension, choose === 'both' ? 0 : degree);
  const needed = choose === 'nothing' ? neighbours + 1 : 2 * terms + 2;
  if (count >= needed) return;
  const wanted = choose === 'nothing' ? counted(neighbours, 'neighbour') : 'cross-validation';
  const advice =
    choose === 'nothing' && count > terms
      ? `Set the neighbours to ${count - 1} or fewer`
      : 'Add points, or lower the degree and the neighbours';
  throw new InputError(
    `${source.file}: too few points. Column "${columns[column].name}" has ` +
      `${counted(count, 'point')} with a place and a value, and a fit with ${wanted} needs ${needed}. ${advice}.`,
  );
}
