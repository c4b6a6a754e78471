import { namesDegrees } from '../../formats/points/axis-names.ts';
import type { PointsInfo } from '../../models/points-model.ts';
import { isScan, usualColumn, valueColumns } from './columns.ts';
import type { Parameters } from './parameters.ts';

/** A guess at each column, so that the form starts from a study that runs. */
export function suggestionFor(points: PointsInfo): Partial<Parameters> {
  const { columns } = points;
  const numeric = valueColumns(points, []).filter((place) => !columns[place].word);
  const [x, y] = [0, 1].map((axis) => usualColumn(points, axis) ?? numeric.at(axis) ?? axis);
  const others = numeric.filter(
    (place) =>
      place !== x && place !== y && ![0, 1].some((axis) => namesDegrees(columns[place].name, axis)),
  );
  const [next, later] = [0, 1].map((rank) => others.filter((place) => place > y).at(rank));
  // A height beside x and y is a third coordinate where there is something more to interpolate.
  const isSolid =
    next === usualColumn(points, 2) && next === y + 1 && later !== undefined && !isScan(points);
  const nameOf = (place?: number) => (place === undefined ? undefined : columns.at(place)?.name);
  return {
    x: nameOf(x),
    y: nameOf(y),
    ...(isSolid && { z: nameOf(next) }),
    value: nameOf(isSolid ? later : (next ?? others.at(0))),
    neighbours: Math.max(3, Math.min(20, points.points - 2)),
  };
}
