import { WGS84_KEYS, type Reference } from '../../raster/crs.ts';
import type { Dimension } from '../../scatter/places.ts';
import type { Outputs } from '../outputs.ts';
import { checkCount } from './checks.ts';
import { mappingOf, queryAxesOf, safeNames, type Mapping } from './columns.ts';
import type { Field } from './estimator.ts';
import { Frame } from './frame.ts';
import { surfaceTarget, volumeTarget } from './gridded.ts';
import { boundsOf, gridOf, latticeOf, mayWrap, narrowest, type Lattice } from './lattice.ts';
import { meshTarget, queryTarget } from './listed.ts';
import type { Parameters } from './parameters.ts';
import { areSameRows, rowsOf, type Rows } from './sites.ts';
import { straysAmong, type Strays } from './strays.ts';
import type { Inputs } from './study.ts';
import type { Naming, Target } from './target.ts';

export interface Plan {
  mapping: Mapping;
  naming: Naming;
  reference: Reference;
  fields: Field[];
  /** Fields that have values at the same points share a search. */
  groups: { rows: Rows; fields: Field[] }[];
  frame: Frame;
  target: Target;
  /** One or the other. */
  lattice?: Lattice;
  listed?: Rows;
  /** The points that the lattice leaves out. */
  strays?: Strays;
}

export function planOf(
  { points, at, mesh }: Inputs,
  parameters: Parameters,
  outputs: Outputs,
): Plan {
  const mapping = mappingOf(points, parameters);
  const { axes, inDegrees } = mapping;
  const groups: Plan['groups'] = [];
  const fields = mapping.values.map((place) => {
    const { name, min, max } = points.columns[place];
    const field = { name, values: points.values[place], min: min ?? 0, max: max ?? 0 };
    const rows = rowsOf(points, axes, [place]);
    checkCount(points, place, rows.count, axes.length as Dimension, parameters);
    const group = groups.find((other) => areSameRows(other.rows, rows));
    if (group) group.fields.push(field);
    else groups.push({ rows, fields: [field] });
    return field;
  });
  const names = fields.map(({ name }) => name);
  const naming = { names, safe: safeNames(names), gradients: parameters.gradients === 'yes' };
  const reference = referenceFor(points.reference, inDegrees);
  const bounds = boundsOf(points, axes);
  if (mayWrap(points, mapping)) bounds[0] = narrowest(points.values[axes[0]], bounds[0]);

  const listed = at
    ? queryTarget(at, queryAxesOf(at, points, mapping, parameters.queryColumns), naming, outputs)
    : mesh && meshTarget(mesh.mesh, axes.length, naming, outputs);
  const framed = (target: Target, more: Pick<Plan, 'lattice' | 'listed' | 'strays'>) => {
    const frame = new Frame(groups[0].rows, [bounds, target.bounds], inDegrees, parameters);
    return { mapping, naming, reference, fields, groups, frame, target, ...more };
  };
  if (listed) return framed(listed, { listed });
  const isRanged = parameters.xRange && parameters.yRange;
  const strays =
    isRanged || mayWrap(points, mapping) ? undefined : straysAmong(rowsOf(points, axes), bounds);
  const covered = strays ? [...strays.bounds, ...bounds.slice(2)] : bounds;
  const lattice = latticeOf(covered, points.points, mapping, parameters);
  const gridded = axes.length === 3 ? volumeTarget : surfaceTarget;
  return framed(gridded(lattice, gridOf(lattice, reference), naming, outputs), { lattice, strays });
}

function referenceFor(stated: Reference | null, inDegrees: boolean): Reference {
  if (stated && (stated.unit === 'degrees') === inDegrees) return stated;
  const crs = inDegrees ? { name: 'EPSG:4326', geoKeys: WGS84_KEYS } : null;
  return { crs, unit: inDegrees ? 'degrees' : 'metres', metresPerUnit: [1, 1] };
}
